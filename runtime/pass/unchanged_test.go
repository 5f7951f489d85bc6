package pass_test

import (
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// A run does not verify IR that was valid and is unchanged, so every kind of change must count.
func TestIRThatBrokeAfterItWasVerifiedIsRefused(t *testing.T) {
	const text = `func.func @f(%x: i32, %wide: i64) -> i32 {
	  %sum = arith.addi %x, %x : i32
	  return %sum : i32
	}`
	type parts struct {
		function, add, last mlir.Operation
		block               mlir.Block
	}
	for name, damage := range map[string]func(parts){
		"build":     func(p parts) { arith.AddI(mlir.NewBuilder(p.block), p.add.Result(0), p.add.Result(0)) },
		"erase":     func(p parts) { p.last.Erase() },
		"detach":    func(p parts) { p.last.Detach() },
		"move":      func(p parts) { p.add.MoveAfter(p.last) },
		"operand":   func(p parts) { p.add.SetOperand(0, p.block.Argument(1)) },
		"uses":      func(p parts) { p.add.Result(0).ReplaceAllUsesWith(p.block.Argument(1)) },
		"type":      func(p parts) { p.add.Result(0).SetType(p.block.Argument(1).Type()) },
		"attribute": func(p parts) { p.function.SetAttribute("sym_visibility", mlir.NewStringAttr(p.add.Context(), "no")) },
		"argument":  func(p parts) { p.block.EraseArgument(1) },
		"block":     func(p parts) { p.function.Region(0).AddBlock() },
	} {
		ctx := mlir.NewContext()
		defer ctx.Close()
		m, err := ctx.ParseModule(text)
		if err != nil {
			t.Fatal(err)
		}
		root := m.Operation()
		p := parts{function: expect.First(t, root, "func.func"), add: expect.First(t, root, "arith.addi"), last: expect.First(t, root, "func.return")}
		p.block, _ = p.add.Block()
		damage(p)
		if err := pass.Run(root, pass.Text("cse")); err == nil || !strings.Contains(err.Error(), "invalid IR") {
			t.Errorf("%s: got %v, want the IR refused before the pass", name, err)
		}
	}
}
