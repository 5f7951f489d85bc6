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

func TestComputedDefaults(t *testing.T) {
	d := loadText(t, `
def D_PoolOp : Op<D, "pool"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "1 << 4">:$align, DefaultValuedAttr<F32Attr, "-std::numeric_limits<float>::infinity()">:$low,
    DefaultValuedAttr<DenseI64ArrayAttr, "::llvm::ArrayRef<int64_t>{3, ShapedType::kDynamic}">:$window, DefaultValuedAttr<I64Attr, "pick()">:$seed);
}
def Box : TypeDef<D, "Box"> {
  let mnemonic = "box";
  let parameters = (ins DefaultValuedParameter<"int", "16">:$plain, DefaultValuedParameter<"int", "4 * 8">:$computed);
  let assemblyFormat = "struct(params)";
}`)
	wantSource(t, generate(t, d, Config{}), `Default: "16 : i64"`, `Default: "0xFF800000 : f32"`, `Default: "array<i64: 3, -9223372036854775808>"`,
		"Only C++ knows its default", "Default: int32(32)", "Plain() int32", "Computed() (int32, bool)")
}
