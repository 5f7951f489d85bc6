package dialects_test

import (
	"fmt"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A callback fills each region, and a loop returns the values that it carried.
func Example_loop() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	b, f32 := mlir.NewBuilder(ctx.NewModule().Body()), ctx.F32()

	vector := mlir.NewMemRefType([]int64{8}, f32)
	sum := funcops.Func(b, "sum", []mlir.Type{vector}, []mlir.Type{f32}, func(b *mlir.Builder, args []mlir.Value) {
		zero := arith.ConstantOf(b, f32, 0)
		total := scf.For(b, 0, 8, 1, []mlir.Value{zero}, func(b *mlir.Builder, i mlir.Value, carried []mlir.Value) {
			scf.Yield(b, arith.AddF(b, carried[0], memref.LoadAt(b, args[0], i)))
		})
		funcops.Return(b, total...)
	})
	fmt.Println(sum)
	// Output:
	// func.func @sum(%arg0: memref<8xf32>) -> f32 {
	//   %cst = arith.constant 0.000000e+00 : f32
	//   %c0 = arith.constant 0 : index
	//   %c8 = arith.constant 8 : index
	//   %c1 = arith.constant 1 : index
	//   %0 = scf.for %arg1 = %c0 to %c8 step %c1 iter_args(%arg2 = %cst) -> (f32) {
	//     %1 = memref.load %arg0[%arg1] : memref<8xf32>
	//     %2 = arith.addf %arg2, %1 : f32
	//     scf.yield %2 : f32
	//   }
	//   return %0 : f32
	// }
}

// While and If get their result types from what their callbacks yield.
func Example_controlFlow() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	b, i32 := mlir.NewBuilder(ctx.NewModule().Body()), ctx.I32()

	gcd := funcops.Func(b, "gcd", []mlir.Type{i32, i32}, []mlir.Type{i32}, func(b *mlir.Builder, args []mlir.Value) {
		last := scf.While(b, args, func(b *mlir.Builder, x []mlir.Value) {
			scf.Condition(b, arith.CmpI(b, arith.CmpIPredicateNe, x[0], x[1]), x...)
		}, func(b *mlir.Builder, x []mlir.Value) {
			next := scf.If(b, arith.CmpI(b, arith.CmpIPredicateUgt, x[0], x[1]), func(b *mlir.Builder) {
				scf.Yield(b, arith.SubI(b, x[0], x[1]), x[1])
			}, func(b *mlir.Builder) {
				scf.Yield(b, x[0], arith.SubI(b, x[1], x[0]))
			})
			scf.Yield(b, next...)
		})
		funcops.Return(b, last[0])
	})
	for op := range mlir.All[scf.IfOp](gcd.Operation()) {
		fmt.Println(len(op.Results()), op.Results()[0].Type())
	}
	fmt.Println(gcd.Operation().Verify())
	// Output:
	// 2 i32
	// <nil>
}

// Package llvm has constructors for the types whose syntax only C++ knows.
func Example_llvmTypes() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	name := llvm.NewLLVMArrayType(ctx.I8(), 16)
	record := llvm.NewLLVMStructType(ctx, []mlir.Type{ctx.I32(), name})
	fmt.Println(record, record.Element(1) == name)
	// Output: !llvm.struct<(i32, array<16 x i8>)> true
}

// A slice takes Go integers and values alike. A nil size drops its dimension.
func Example_slice() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	b := mlir.NewBuilder(ctx.NewModule().Body())

	matrix := mlir.NewRankedTensorType([]int64{8, 4}, ctx.F32())
	expRow := funcops.Func(b, "exp_row", []mlir.Type{matrix, ctx.Index()}, []mlir.Type{matrix}, func(b *mlir.Builder, args []mlir.Value) {
		offsets, sizes := []any{args[1], 0}, []any{nil, 4}
		row := tensor.ExtractSliceAt(b, args[0], offsets, sizes, nil)
		funcops.Return(b, tensor.InsertSliceAt(b, linalg.Exp(b, row, row), args[0], offsets, sizes, nil))
	})
	fmt.Println(expRow)
	// Output:
	// func.func @exp_row(%arg0: tensor<8x4xf32>, %arg1: index) -> tensor<8x4xf32> {
	//   %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
	//   %0 = linalg.exp ins(%extracted_slice : tensor<4xf32>) outs(%extracted_slice : tensor<4xf32>) -> tensor<4xf32>
	//   %inserted_slice = tensor.insert_slice %0 into %arg0[%arg1, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
	//   return %inserted_slice : tensor<8x4xf32>
	// }
}
