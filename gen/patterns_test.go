package gen

import (
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// What patterns do to IR is compared with C++ in testdata/twins/rules.

const patternOps = `include "mlir/IR/PatternBase.td"
def A : Op<D, "a"> { let arguments = (ins AnyType:$x); let results = (outs AnyType); }
def B : Op<D, "b"> { let arguments = (ins AnyType:$x, AnyAttr:$n); let results = (outs AnyType); }
def V : Op<D, "v"> { let arguments = (ins Variadic<AnyType>:$xs); let results = (outs AnyType, AnyType); }
def Plain : Pat<(A (A $x)), (replaceWithValue $x)>;
`

const hookedPattern = `def Next : NativeCodeCall<"next($0)">;
def Hooked : Pat<(B $x, I32Attr:$n), (B $x, (Next $n))>;
`

func TestPatternWithoutItsHook(t *testing.T) {
	d := newGoDialect(t, patternOps+hookedPattern)
	d.want(d.generated(), `"Plain"`, `"Hooked"`, "nativeNext(") // the compiler asks for it
	d.want(d.listed(), "{hook d nativeNext missing; it is needed for the pattern Hooked}")
	d.Partial = true
	d.want(d.generated(), `"Plain"`, `-"Hooked"`, "It leaves out 1 of them")

	d.Link, d.Partial = LinkNone, false
	d.want(d.listed(), "{pattern Plain Patterns }", "{pattern Hooked - left out: it needs the hooks nativeNext}")
	stubs, err := Hooks(t.Context(), d.Config, d.td)
	if err != nil {
		t.Fatal(err)
	}
	d.want(string(stubs), "func nativeNext(b *mlir.Builder, n mlir.Attribute) mlir.Attribute {")
	d.want(d.hooks("func nativeNext() {}").generated(), `"Plain"`, `-"Hooked"`, "UpgradeMlirgoIfUndefinedV2")
	d.want(d.hooks("func nativeNext(*mlir.Builder, mlir.Attribute) mlir.Attribute").generated(), `"Hooked"`)
}

func TestPatternsYield(t *testing.T) {
	d := newGoDialect(t, patternOps).hooks("var Patterns int")
	d.want(d.generated(), "error:", "the name Patterns is taken")
	d.Link = LinkNone
	d.want(d.generated(), "func NewAOp(", "-func Patterns", "-runtime/rewrite")
	d.want(d.listed(), "{pattern Plain - left out: the name Patterns is taken")

	d = newGoDialect(t, patternOps+`def Patterns : Op<D, "patterns">;`)
	d.Link = LinkNone
	d.want(d.generated(), "func Patterns(b *mlir.Builder", "-runtime/rewrite")
}

func TestNoPatternsNoImport(t *testing.T) {
	d := newGoDialect(t, binaryOps)
	d.Link = LinkNone
	d.want(d.generated(), "func New", "-Patterns", "-runtime/rewrite", "UpgradeMlirgoIfUndefinedV1")
}

func TestFaultyPatterns(t *testing.T) {
	faults := map[string]string{
		`Pat<(A $x, $y), (A $x)>`:                           "d.a takes 1 arguments, but the source pattern has 2",
		`Pat<(A $x), (B $x)>`:                               "d.b takes 2 arguments, but the result pattern has 1",
		`Pat<(A $x), (A $y)>`:                               "$y is not bound",
		`Pat<(A $x), (A:$x $x)>`:                            "$x is bound twice",
		`Pat<(B $x, $n), (B $n, $x)>`:                       "operand 'x' of d.b needs mlir.Value, but is given mlir.Attribute",
		`Pat<(V (A $x)), (V $x)>`:                           "operand 'xs' of d.v is variadic, so match its values with (variadic ...)",
		`Pat<(V:$v $x), (A $v__2)>`:                         "too few values",
		`Pat<(A $x), (V $x)>`:                               "gives both values that replace the root and values that do not",
		`Pat<(A (V:$v $x)), (A $v__2)>`:                     "$v has no result 2",
		`Pat<(B (either $x, $n)), (A $x)>`:                  "either takes two operands",
		`Pat<(A D:$x), (A $x)>`:                             "a def of class Dialect has no place in a pattern",
		`Pat<(A $x), (A $x), [], [], (addBenefit -2)>`:      "its benefit is -1",
		`Pat<(A $x), (A (NativeCodeCallVoid<"f($0)"> $x))>`: "gives nothing to pass on",
	}
	var records strings.Builder
	for pattern := range faults {
		records.WriteString("def : " + pattern + ";\n")
	}
	d := newGoDialect(t, patternOps+records.String())
	refusal := d.generated()
	d.Link = LinkNone
	listed := d.listed()
	for _, fault := range faults {
		d.want(refusal, "error:", "D.td:", fault)
		d.want(listed, fault)
	}
	d.want(d.generated(), `"Plain"`)
}

func TestNamesOfPatternHooks(t *testing.T) {
	d := newGoDialect(t, patternOps+`
class Like<string value> : NativeCodeCall<"like($_builder, " # value # ", $0)">;
def Fine : Constraint<CPred<"fine($0)">>;
def : Pat<(A $x), (A (Like<"1"> $x)), [(Fine $x)]>;
def : Pat<(B $x, $n), (A (Like<"-0.5"> $x)), [(Fine $n)]>;
def : Pat<(A $x), (A (NativeCodeCall<"ns::grow($0, 1)"> $x))>;
def : Pat<(A $x), (A (NativeCodeCall<"ns::grow($0, 2)"> (A $x)))>;`)
	stubs, err := Hooks(t.Context(), d.Config, d.td)
	if err != nil {
		t.Fatal(err)
	}
	d.want(string(stubs), "func nativeLike(b *mlir.Builder, x mlir.Value, literal0 float64) mlir.Value",
		"func checkFineForValue(x mlir.Value) bool", "func checkFineForAttribute(n mlir.Attribute) bool",
		"func buildA(b *mlir.Builder, x mlir.Value) mlir.Operation", "-func nativeGrow(")
	if count := strings.Count(string(stubs), "func nativeGrowX"); count != 2 {
		t.Errorf("two pieces of C++ have %d hooks:\n%s", count, stubs)
	}
}

// The package also has a name that an import would like.
func TestPatternsWithoutADialect(t *testing.T) {
	m := mlirtest.NewModule(t)
	m.Write("D.td", hookPreamble+patternOps+hookedPattern+`
def ElementOf : NativeCodeCall<"::mlir::TypeAttr::get(::llvm::cast<::mlir::ShapedType>($0.getType()).getElementType())">;
def Undefined : Pat<(A F32:$x), (B $x, (ElementOf $x))>;`)
	m.Write("main.go", `package main

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	patterns "github.com/mlirgo/mlirgo/runtime/rewrite"
)

func nativeNext(b *mlir.Builder, n mlir.Attribute) mlir.Attribute {
	return mlir.NewIntegerAttr(b.Context().I64(), n.(mlir.IntegerAttr).Int64()+1)
}

func rewrite(body string) {
	m, err := mlir.NewContext().ParseModule("func.func @f(%x: i32, %f: f32) {" + body + " return }")
	if err != nil {
		panic(err)
	}
	fmt.Println(patterns.Apply(m.Operation(), Patterns()), m)
}

func main() {
	rewrite(`+"`"+`%0 = "d.a"(%x) : (i32) -> i32 %1 = "d.a"(%0) : (i32) -> i32 %2 = "d.b"(%1) {n = 4 : i32} : (i32) -> i32`+"`"+`)
	rewrite(`+"`"+`%0 = "d.a"(%f) : (f32) -> f32`+"`"+`)
}
`)
	m.Generate("D.td")
	(&goDialect{T: t}).want(m.Go("run", "."), `"d.b"(%arg0) {n = 5 : i64}`, "in Undefined: a NativeCodeCall has no value for what was matched")
}
