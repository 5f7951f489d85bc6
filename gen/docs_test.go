package gen

import (
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
)

func TestDocsSpellDefaultsAsGoDoes(t *testing.T) {
	d := loadText(t, `include "mlir/Dialect/Arith/IR/ArithBase.td"
def Pace : I32EnumAttr<"Pace", "", [I32EnumAttrCase<"Slow", 1, "slow">, I32EnumAttrCase<"Fast", 5, "fast">]>;
def D_RunOp : Op<D, "run"> {
  let arguments = (ins Arg<Variadic<I8>, "the laps">:$laps, DefaultValuedAttr<Pace, "Pace::Fast">:$pace,
    DefaultValuedAttr<Arith_FastMathAttr, "FastMathFlags::nnan | FastMathFlags::ninf">:$flags,
    DefaultValuedAttr<DenseI32ArrayAttr, "{1, -2}">:$steps, DefaultValuedStrAttr<StrAttr, "x">:$label);
}`)
	wantSource(t, generate(t, d, Config{}), "pace (default [PaceFast])",
		`Laps returns the operands "laps". The laps. Type of each: 8-bit signless integer.`,
		`Pace is the attribute "pace". Constraint: a case of Pace. The default is [PaceFast].`,
		"The default is [arith.FastMathFlagsNnan] | [arith.FastMathFlagsNinf].",
		"The default is []int32{1, -2}.", `Constraint: string attribute. The default is "x".`)
}

func TestDocsNameHelpers(t *testing.T) {
	p, err := Config{}.plan(loadText(t, `
def D_ForOp : Op<D, "for"> { let regions = (region AnyRegion:$body); }
def D_ForAllOp : Op<D, "for_all">;
def Cell : TypeDef<D, "Cell"> { let mnemonic = "cell"; let hasCustomAssemblyFormat = 1; }`), catalog.Committed(), new(folder.Folder))
	if err != nil {
		t.Fatal(err)
	}
	p.pkg.NoteHelpers([]string{"For", "ForAllOf", "Format", "NewCellType"})
	files, err := p.print()
	if err != nil {
		t.Fatal(err)
	}
	wantSource(t, files, "Build one with [For] or [NewForOp]. Regions:",
		"Build one with [ForAll] or [NewForAllOp]. See also [ForAllOf].", "Make one with [NewCellType] or [ParseCellType].")
}
