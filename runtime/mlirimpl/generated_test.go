package mlirimpl_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/dialects/mathops"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/sparsetensor"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/dialects/vector"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestEnumsInCustomForms(t *testing.T) {
	f := newFunction(t, "i32", "f32")
	cmp := arith.NewCmpIOp(f.b, arith.CmpIPredicateUge, f.args[0], f.args[0])
	flags := arith.FastMathFlagsNnan | arith.FastMathFlagsAfn
	sqrt := mathops.NewSqrtOp(f.b, f.args[1], mathops.SqrtOpts{Fastmath: &flags})
	funcops.Return(f.b)
	wantText(t, cmp, "arith.cmpi uge,")
	wantText(t, sqrt, "fastmath<nnan,afn>")
	if got := sqrt.Fastmath(); !got.Has(arith.FastMathFlagsAfn) || got.Has(arith.FastMathFlagsFast) {
		t.Errorf("got %v, want it to have afn but not all of fast", got)
	}
}

func TestEnumText(t *testing.T) {
	for want, value := range map[string]fmt.Stringer{
		"slt": arith.CmpIPredicateSlt, "CmpIPredicate(99)": arith.CmpIPredicate(99),
		"none": arith.FastMathFlagsNone, "fast": arith.FastMathFlags(0x7f), "FastMathFlags(0x102)": arith.FastMathFlags(0x102),
	} {
		if got := value.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got, err := arith.ParseFastMathFlags("ninf , nnan"); got != arith.FastMathFlagsNnan|arith.FastMathFlagsNinf || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	wantPanic(t, `"less" is not a case of CmpIPredicate, which has "eq", "ne"`, func() {
		_, err := arith.ParseCmpIPredicate("less")
		panic(err)
	})
}

func TestResultTypes(t *testing.T) {
	f := newFunction(t, "vector<4xi32>", "tensor<?xf32>", "index")
	v, dynamic, index := f.args[0], f.args[1], f.args[2]
	for want, got := range map[string]mlir.Value{
		"vector<4xi32>": arith.AddI(f.b, v, v),
		"vector<4xi1>":  arith.CmpI(f.b, arith.CmpIPredicateEq, v, v),
		"f32":           tensor.Extract(f.b, dynamic, []mlir.Value{index}),
		"index":         tensor.Rank(f.b, dynamic),
		"i32":           arith.Constant(f.b, mlir.NewIntegerAttr(f.ctx.I32(), 1)),
		"i64":           arith.AddI(f.b, v, v, arith.AddIOpts{ResultTypes: []mlir.Type{mlir.NewIntegerType(f.ctx, 64)}}),
	} {
		if got.Type().String() != want {
			t.Errorf("%s has the type %s, want %s", got, got.Type(), want)
		}
	}
}

func TestWrappers(t *testing.T) {
	f := newFunction(t, "!llvm.ptr<3>")
	pointer, err := llvm.ParseLLVMPointerType(f.ctx, "!llvm.ptr<3>")
	if err != nil || f.args[0].Type() != mlir.Type(pointer) || pointer.Context() != f.ctx {
		t.Errorf("got %v, %v; want the argument's type", pointer, err)
	}
	wantPanic(t, "i32 is no !llvm.ptr", func() {
		_, err := llvm.ParseLLVMPointerType(f.ctx, "i32")
		panic(err)
	})
	wantPanic(t, "use of a nil or zero Type", func() { llvm.LLVMPointerType{}.Context() })
	for _, pair := range [][2]any{{arith.AddIOp{}, arith.SubIOp{}}, {llvm.LLVMPointerType{}, llvm.LLVMArrayType{}}} {
		if reflect.TypeOf(pair[0]).ConvertibleTo(reflect.TypeOf(pair[1])) {
			t.Errorf("%T converts to %T", pair[0], pair[1])
		}
	}
}

func TestBuildersRefuse(t *testing.T) {
	f := newFunction(t, "i32", "f32", "tensor<2xf32>")
	b, x, pair := f.b, f.args[0], f.args[2]
	wantPanic(t, "cannot build 'arith.cmpi': attribute 'predicate' cannot take its value: 99 is not a case of CmpIPredicate", func() {
		arith.CmpI(b, 99, x, x)
	})
	wantPanic(t, "256 is not a case of IntegerOverflowFlags", func() {
		llvm.Add(b, x, x, llvm.AddOpts{OverflowFlags: new(llvm.IntegerOverflowFlags(256))})
	})
	wantPanic(t, "it takes one options struct, but got 2", func() { arith.AddI(b, x, x, arith.AddIOpts{}, arith.AddIOpts{}) })
	wantPanic(t, "attribute 'value' is required", func() { arith.Constant(b, nil) })
	wantPanic(t, "attribute 'function_type' is required", func() { funcops.NewFuncOp(b, "g", mlir.FunctionType{}) })
	wantPanic(t, "attribute 'value' must be TypedAttr instance, but got unit", func() { arith.Constant(b, mlir.NewUnitAttr(f.ctx)) })
	wantPanic(t, "operand 'rhs': use of a zero Value", func() { arith.AddI(b, x, mlir.Value{}) })
	wantPanic(t, "operand 'tensor' must be ranked tensor", func() { tensor.Extract(b, x, nil) })
	wantPanic(t, "must have the same length", func() { linalg.NewReduceOp(b, nil, []mlir.Value{pair, pair}, []mlir.Value{pair}, nil) })
	for op := range b.Block().Operations() {
		t.Errorf("a refused builder left %s", op)
	}
}

func TestGettersRefuseMalformedOps(t *testing.T) {
	f := newFunction(t, "i32")
	cmp, _ := mlir.As[arith.CmpIOp](f.b.Create("arith.cmpi", mlir.OperationState{}))
	wantPanic(t, "cannot read attribute 'predicate' of a malformed 'arith.cmpi': it is absent", func() { cmp.Predicate() })
	wantPanic(t, "operand 'rhs' of a malformed 'arith.cmpi'", func() { cmp.Rhs() })

	alloc := memref.NewAllocOp(f.b, mlir.NewMemRefType([]int64{1}, f.ctx.F32()), nil, nil)
	alloc.Operation().SetAttribute("alignment", mlir.NewIntegerAttr(f.ctx.I32(), 8))
	wantPanic(t, "it must be 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0, but has 8 : i32", func() { alloc.Alignment() })

	function := f.b.Block().Parent()
	core.SetAttr(core.Op(function), "function_type", core.AttrNode(mlir.NewTypeAttr(f.ctx.I32())))
	view, _ := mlir.As[funcops.FuncOp](function)
	wantPanic(t, "it must be type attribute of function type, but has i32", func() { view.FunctionType() })
}

// The predicate of sparse_tensor's bit sets fixes only the width.
func TestGettersTakeAnySignedness(t *testing.T) {
	ctx := newContext(t)
	for _, bits := range []string{"i64", "si64", "ui64"} {
		m, err := ctx.ParseModule(fmt.Sprintf(`
#rows = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(%%space: !sparse_tensor.iter_space<#rows, lvls = 0>) {
  "sparse_tensor.iterate"(%%space) <{crdUsedLvls = 1 : %s}> ({
  ^bb0(%%crd: index, %%it: !sparse_tensor.iterator<#rows, lvls = 0>):
    "sparse_tensor.yield"() : () -> ()
  }) : (!sparse_tensor.iter_space<#rows, lvls = 0>) -> ()
  return
}`, bits))
		if err != nil {
			t.Fatal(err)
		}
		var got []int64
		for loop := range mlir.All[sparsetensor.IterateOp](m.Operation()) {
			got = append(got, loop.CrdUsedLvls())
		}
		if !reflect.DeepEqual(got, []int64{1}) {
			t.Errorf("1 : %s reads as %v", bits, got)
		}
	}
}

func TestBuildersDoNotAllocate(t *testing.T) {
	f := newFunction(t, "i32", "i1", "vector<2x3xf32>")
	b, x, bit, matrix := f.b, f.args[0], f.args[1], f.args[2]
	block, transposed := b.Block(), mlir.NewVectorType([]int64{3, 2}, f.ctx.F32())
	for name, build := range map[string]func(){
		"fixed result": func() { arith.AddI(b, x, x, arith.AddIOpts{OverflowFlags: new(arith.IntegerOverflowFlagsNsw)}) },
		"inference":    func() { arith.CmpI(b, arith.CmpIPredicateSlt, x, x) },
		"segments":     func() { cf.CondBranch(b, bit, []mlir.Value{x}, nil, block, block) },
		"nested":       func() { cf.Switch(b, x, nil, [][]mlir.Value{{x}, {x, x}}, block, []mlir.Block{block, block}) },
		"dense array":  func() { vector.Transpose(b, transposed, matrix, []int64{1, 0}) },
		"string":       func() { cf.Assert(b, bit, "message") },
		"spread":       func() { funcops.Return(b, x, x) },
	} {
		if allocations := testing.AllocsPerRun(100, build); allocations != 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}
