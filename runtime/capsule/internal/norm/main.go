// Norm prints, in generic form, a function that uses eight dialects. The scripts
// compare it with what testdata/parity.py prints, and across MLIR versions.
package main

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/complexops"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/mathops"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func main() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m := ctx.NewModule()
	err := m.Build(build)
	if err == nil {
		err = m.Verify()
	}
	if err != nil {
		log.Fatalf("%+v", err)
	}
	fmt.Print(m.Operation().Text(mlir.PrintOpts{Generic: true}))
}

// build calls no helpers, so that it also compiles against freshly generated packages.
func build(b *mlir.Builder) {
	ctx := b.Context()
	f32, index := ctx.F32(), ctx.Index()
	buffer := mlir.NewMemRefType([]int64{mlir.Dynamic}, f32)
	pair := mlir.NewRankedTensorType([]int64{2}, f32)
	fast := arith.FastMathFlagsNnan | arith.FastMathFlagsNinf
	norm := funcops.NewFuncOp(b, "norm", mlir.NewFunctionType(ctx, []mlir.Type{buffer}, []mlir.Type{pair}))
	entry, done := norm.Body().AddBlock(buffer), norm.Body().AddBlock(f32)
	data := entry.Argument(0)

	b = b.In(entry)
	zero, one := arith.Constant(b, mlir.NewIntegerAttr(index, 0)), arith.Constant(b, mlir.NewIntegerAttr(index, 1))
	size := memref.Dim(b, data, zero)
	filled := arith.CmpI(b, arith.CmpIPredicateUgt, size, zero)
	cf.Assert(b, filled, `no "data"`)
	start := arith.Constant(b, mlir.NewFloatAttr(f32, 0.5))
	loop := scf.NewForOp(b, []mlir.Type{f32}, zero, size, one, []mlir.Value{start})
	cf.CondBranch(b, filled, loop.Results(), []mlir.Value{start}, done, done)

	body := loop.Region().AddBlock(index, f32)
	b = b.In(body)
	i := []mlir.Value{body.Argument(0)}
	z := complexops.Create(b, mlir.NewComplexType(f32), memref.Load(b, data, i), start)
	length := complexops.Abs(b, z)
	memref.Store(b, length, data, i)
	scf.Yield(b, arith.AddF(b, body.Argument(1), length, arith.AddFOpts{Fastmath: &fast}))

	b = b.In(done)
	total := done.Argument(0)
	funcops.Return(b, tensor.FromElements(b, pair, []mlir.Value{total, mathops.Sqrt(b, total)}))
}
