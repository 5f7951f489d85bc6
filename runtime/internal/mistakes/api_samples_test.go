package mistakes

import (
	"bytes"
	"math/big"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
	"github.com/mlirgo/mlirgo/runtime/script"
)

// functions has every exported function of the runtime, which reflection cannot
// list, and some of the dialects'. TestAPIListIsWhole says when one is missing.
var functions = []any{
	mlir.All[arith.AddIOp], mlir.As[arith.AddIOp], mlir.Equal, mlir.Errorf, mlir.Misusef, mlir.NewDiagnostic, mlir.NewSymbolIndex, mlir.LiveContexts, mlir.NewBuilder, mlir.NewBuilderBefore, mlir.NewContext,
	mlir.PreferPackageOf[arith.AddIOp], mlir.Try, mlir.Version,

	mlir.NewComplexType, mlir.NewFloatType, mlir.NewFunctionType, mlir.NewIntegerType, mlir.NewMemRefType, mlir.NewNoneType,
	mlir.NewRankedTensorType, mlir.NewSignedIntegerType, mlir.NewTupleType, mlir.NewUnrankedMemRefType, mlir.NewUnrankedTensorType,
	mlir.NewUnsignedIntegerType, mlir.NewVectorType,

	mlir.NewArrayAttr, mlir.NewBigIntegerAttr, mlir.NewBoolAttr, mlir.NewDenseArrayAttr[int64], mlir.NewDenseElementsAttr[int8],
	mlir.NewDenseElementsAttrFromBytes, mlir.NewDenseResourceElementsAttr[int8], mlir.NewDenseResourceElementsAttrFromBytes,
	mlir.NewDictionaryAttr, mlir.NewFloatAttr, mlir.NewIntegerAttr, mlir.NewSparseElementsAttr[int8], mlir.NewSplatElementsAttr[int8],
	mlir.NewStridedLayoutAttr, mlir.NewStringAttr, mlir.NewSymbolRefAttr, mlir.NewTypeAttr, mlir.NewTypedStringAttr, mlir.NewUnitAttr,
	mlir.NewDistinctAttr,
	mlir.ToSlice[int8], mlir.TypeOf,

	mlir.NewAffineConstant, mlir.NewAffineDim, mlir.NewAffineMap, mlir.NewAffineMapAttr, mlir.NewAffineSymbol, mlir.NewIdentityMap,
	mlir.NewIntegerSet, mlir.NewIntegerSetAttr, mlir.NewPermutationMap,

	mlir.NewCallSiteLocation, mlir.NewFileLocation, mlir.NewFileRangeLocation, mlir.NewFusedLocation, mlir.NewLocationAttr,
	mlir.NewNameLocation, mlir.NewUnknownLocation,

	pass.Func, pass.FuncWith[struct{ Loud bool }], pass.Named, pass.Nest, pass.NewManager, pass.Run, pass.Sequence, pass.Text, pass.TextWith,
	script.Apply, script.LoadIRDL,
	rewrite.Apply, rewrite.Func[arith.AddIOp], rewrite.Named, rewrite.PDL, rewrite.Replace,
	jit.DefaultLowering, jit.Func[func()], jit.LLVMIR, jit.NewEngine, jit.NewMemRef[float32],

	convert.Full, convert.Func[arith.AddIOp], convert.Named, convert.Partial,
	analysis.CallOf, analysis.CallableOf, analysis.CommonDominator, analysis.Constant, analysis.Dominates[mlir.Operation],
	analysis.Dominates[mlir.Block], analysis.Effects, analysis.Equivalent, analysis.HasTrait, analysis.Hash, analysis.Implements,
	analysis.IsDead, analysis.IsPure, analysis.IsReachable, analysis.IsSpeculatable, analysis.LoopOf, analysis.PostDominates[mlir.Block],
	analysis.SymbolUses, analysis.ValueDominates,

	arith.AddI, arith.CmpI, arith.Constant, arith.ConstantIndex, arith.ConstantOf[int], cf.CondBranch, cf.Switch,
	funcops.Call, funcops.CallFunc, funcops.Func, funcops.NewFuncOp, funcops.Return, linalg.Generic, linalg.Map, linalg.Transpose,
	memref.Alloc, memref.DimAt, memref.LoadAt, memref.SubViewAt, scf.For[mlir.Value, mlir.Value, mlir.Value], scf.If, scf.While,
	tensor.ExtractAt, tensor.InsertSliceAt, scf.Forall, scf.IndexSwitch,
}

// samples returns usable values of every type that has methods or is a parameter.
func (f *fixture) samples() []any {
	dim := mlir.NewAffineDim(f.ctx, 0)
	one := f.typ("tensor<1xi8>").(mlir.ShapedType)
	schema, _ := f.unused.Schema()
	mapping := new(mlir.Mapping)
	mapping.MapBlock(f.exit, f.exit)
	all := []any{
		f.ctx, f.m, f.b, f.unused, f.branch.Operation(), f.fn.Operation(), f.x, f.entry, f.exit, f.fn.Body(), f.fn, f.add, f.less, f.branch,
		f.unused.Location(), dim, mlir.NewAffineConstant(f.ctx, 2), mlir.NewIdentityMap(f.ctx, 1),
		mlir.NewIntegerSet(f.ctx, 1, 0, mlir.AffineConstraint{Expr: dim}),
		mlir.NewSymbolIndex(f.m.Operation()), pass.NewManager(f.ctx), pass.Text("cse"), rewrite.Named("arith.addi", func(*mlir.Builder, mlir.Operation) error { return nil }),
		new(convert.TypeConverter), new(convert.Rewriter), analysis.Terminator, analysis.Reads, "mlir::BranchOpInterface",
		mapping, f.b.Placeholder(f.i32), schema, new(bytes.Buffer), big.NewInt(1), "a", "arith.addi", 0, 1, int64(1),
	}
	for _, text := range []string{
		"i32", "index", "f32", "none", "complex<f32>", "vector<1xi8>", "tensor<1xi8>", "tensor<*xi8>", "memref<1xi8>", "memref<*xi8>",
		"tuple<i32>", "(i32) -> i32",
	} {
		all = append(all, f.typ(text))
	}
	for _, text := range []string{
		"1 : i32", "1.0", `"a"`, "@a", "i32", "unit", "[1]", "{a}", "array<i8: 1>", "dense<1> : tensor<1xi8>", "strided<[1]>",
		"sparse<[[0]], [1]> : tensor<1xi8>", "affine_map<(d) -> (d)>", "affine_set<(d) : (d >= 0)>", "loc(unknown)", "#arith.overflow<nsw>",
	} {
		all = append(all, f.attr(text))
	}
	return append(all, mlir.NewDenseResourceElementsAttr(one, "blob", []int8{1}))
}
