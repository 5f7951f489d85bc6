package gen

import "testing"

func TestWhoseDialect(t *testing.T) {
	const op = `def GuessOp : Op<Mine, "guess">;`
	var notes string
	d := newGoDialect(t, `def Mine : Dialect { let name = "arith"; let cppNamespace = "::mine"; }`+op)
	d.Link, d.Note = "", func(note string) { notes += note }
	d.want(d.generated(), "mlirimpl.LinkNone", "namesake.Take", "UpgradeMlirgoIfUndefinedV2")

	d.write("D.td", hookPreamble+`def Mine : Dialect { let name = "arith"; let cppNamespace = "::mlir::arith"; }`+op)
	d.want(d.generated(), "mlirimpl.LinkUpstream", "-namesake")
	d.want(notes, "if it is your own, set --link")
	d.Link = LinkGo
	d.want(d.generated(), "namesake.Take")

	d.write("D.td", `include "mlir/Dialect/Arith/IR/ArithBase.td"
def GuessOp : Op<Arith_Dialect, "guess">;`)
	d.want(d.generated(), "error:", "only C++ can add ops", "register FUNCTION")
}
