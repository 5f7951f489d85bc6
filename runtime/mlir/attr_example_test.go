package mlir_test

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func ExampleNewMemRefType() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	shape := []int64{mlir.Dynamic, 4}
	fmt.Println(mlir.NewMemRefType(shape, ctx.F32()))

	padded := mlir.NewMemRefType(shape, ctx.F32(), mlir.MemRefTypeOpts{
		Layout: mlir.NewStridedLayoutAttr(ctx, []int64{8, 1}, 0),
	})
	fmt.Println(padded)
	// Output:
	// memref<?x4xf32>
	// memref<?x4xf32, strided<[8, 1]>>
}

func ExampleShapedType() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	for _, t := range []mlir.Type{ctx.I32(), mlir.NewVectorType([]int64{2, 8}, ctx.F16())} {
		switch t := t.(type) {
		case mlir.IntegerType:
			fmt.Println(t.Width(), "bits")
		case mlir.ShapedType:
			fmt.Println(t.Shape(), "of", t.ElementType())
		}
	}
	// Output:
	// 32 bits
	// [2 8] of f16
}

func ExampleNewDictionaryAttr() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	fmt.Println(mlir.NewDictionaryAttr(ctx,
		mlir.NamedAttribute{Name: "unroll", Value: mlir.NewIntegerAttr(ctx.I32(), 4)},
		mlir.NamedAttribute{Name: "callee", Value: mlir.NewSymbolRefAttr(ctx, "kernels", "add")},
	))
	// Output: {callee = @kernels::@add, unroll = 4 : i32}
}

func ExampleNewDenseElementsAttr() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	matrix := mlir.NewRankedTensorType([]int64{2, 2}, ctx.I8())
	constant := mlir.NewDenseElementsAttr(matrix, []int{1, 2, 3, 4})
	fmt.Println(constant)
	fmt.Println(mlir.ToSlice[int8](constant))
	// Output:
	// dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
	// [1 2 3 4]
}

func ExampleNewAffineMap() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	i, offset := mlir.NewAffineDim(ctx, 0), mlir.NewAffineSymbol(ctx, 0)
	fmt.Println(mlir.NewAffineMap(ctx, 1, 1, i.FloorDivInt(8).Add(offset), i.ModInt(8)))
	// Output: (d0)[s0] -> (d0 floordiv 8 + s0, d0 mod 8)
}

func ExampleNewCallSiteLocation() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	callee := mlir.NewNameLocation("square", mlir.NewFileLocation(ctx, "lib.toy", 2, 3))
	fmt.Println(mlir.NewCallSiteLocation(callee, mlir.NewFileLocation(ctx, "main.toy", 9, 1)))
	// Output: loc(callsite("square"("lib.toy":2:3) at "main.toy":9:1))
}
