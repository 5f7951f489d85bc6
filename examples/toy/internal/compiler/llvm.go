package compiler

import (
	"github.com/mlirgo/mlirgo/dialects/affine"
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/passes"
	"github.com/mlirgo/mlirgo/examples/toy/internal/toy"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// printNumber is the function that compiled code prints with. [Run] defines it, in Go.
const printNumber = "toy_print"

// ToLLVM takes what [ToAffine] leaves to the dialect llvm.
var ToLLVM = pass.Sequence(
	LowerPrint,
	passes.LowerAffine(),
	passes.ConvertSCFToCF(),
	passes.ConvertToLLVM(),
	passes.ReconcileUnrealizedCasts(),
)

// LowerPrint turns each toy.print of a buffer into loops. The conversion is full: nothing of toy may stay.
var LowerPrint = pass.Func("toy-lower-print", func(module mlir.Operation) error {
	ctx := module.Context()
	signature := mlir.NewFunctionType(ctx, []mlir.Type{ctx.F64(), ctx.I1()}, nil)
	funcops.NewFuncOp(mlir.NewBuilder(module.Region(0).Block(0)).At(module.Location()), printNumber, signature).SetSymVisibility("private")

	return convert.Full(module, convert.Conversion{
		Legal:    []string{"affine", "arith", "builtin", "func", "memref"},
		Patterns: []convert.Pattern{convert.Func(lowerPrint)},
	})
})

func lowerPrint(b *mlir.Builder, op toy.PrintOp, r *convert.Rewriter) error {
	buffer := op.Input()
	if t, ok := buffer.Type().(mlir.MemRefType); !ok || !t.HasStaticShape() {
		return convert.Decline("its operand is no buffer of a known shape")
	}
	shape := shapeOf(buffer)
	loops(b, shape, nil, func(b *mlir.Builder, at []any) {
		var endsRow mlir.Value
		if last := len(shape) - 1; last < 0 {
			endsRow = arith.Constant(b, mlir.NewBoolAttr(b.Context(), true))
		} else {
			end := arith.Constant(b, mlir.NewIntegerAttr(b.Context().Index(), shape[last]-1))
			endsRow = arith.CmpI(b, arith.CmpIPredicateEq, at[last].(mlir.Value), end)
		}
		funcops.Call(b, nil, printNumber, []mlir.Value{affine.LoadAt(b, buffer, at...), endsRow})
	})
	r.Replace(op.Operation())
	return nil
}
