package dialects_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestLinalgOpsWithBodiesAndMaps(t *testing.T) {
	wantIR(t, []string{"tensor<2x3xf32>", "tensor<3x2xf32>", "tensor<2xf32>", "tensor<3xf32>", "f32", "memref<4xf32>"}, func(b *mlir.Builder, args values) {
		ctx := b.Context()
		wide, tall, column, row, scalar, buffer := args[0], args[1], args[2], args[3], args[4], args[5]
		i, j := mlir.NewAffineDim(ctx, 0), mlir.NewAffineDim(ctx, 1)
		both, first, second := mlir.NewIdentityMap(ctx, 2), mlir.NewAffineMap(ctx, 2, 0, i), mlir.NewAffineMap(ctx, 2, 0, j)
		subtract := func(b *mlir.Builder, x values) { linalg.Yield(b, arith.SubF(b, x[0], x[len(x)-1])) }
		iterators := []linalg.IteratorType{linalg.IteratorTypeParallel, linalg.IteratorTypeReduction}
		sums := linalg.Generic(b, values{wide}, values{column}, []mlir.AffineMap{both, first}, iterators, subtract)
		linalg.Reduce(b, values{wide}, sums, []int64{1}, subtract)
		linalg.Map(b, values{buffer, buffer}, buffer, subtract)
		linalg.Transpose(b, linalg.Broadcast(b, row, wide, []int64{0}), tall, []int64{1, 0})
		linalg.Contract(b, wide, row, column, []mlir.AffineMap{both, second, first})
		linalg.Elementwise(b, linalg.ElementwiseKindMaxSigned, values{wide, scalar}, wide)
	}, `
		%0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
			ins(%a : tensor<2x3xf32>) outs(%c : tensor<2xf32>) {
		^body(%x: f32, %y: f32):
			%z = arith.subf %x, %y : f32
			linalg.yield %z : f32
		} -> tensor<2xf32>
		%1 = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%0 : tensor<2xf32>) dimensions = [1] (%x: f32, %y: f32) {
			%z = arith.subf %x, %y : f32
			linalg.yield %z : f32
		}
		linalg.map { arith.subf } ins(%f, %f : memref<4xf32>, memref<4xf32>) outs(%f : memref<4xf32>)
		%2 = linalg.broadcast ins(%d : tensor<3xf32>) outs(%a : tensor<2x3xf32>) dimensions = [0]
		%3 = linalg.transpose ins(%2 : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
		%4 = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]
			ins(%a, %d : tensor<2x3xf32>, tensor<3xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
		%5 = linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
			indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>]
			ins(%a, %e : tensor<2x3xf32>, f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>`)
}

func TestEveryElementwiseKind(t *testing.T) {
	m := newModule(t)
	inputs := parseTypes(t, m.Context(), "tensor<4xi1>", "tensor<4xf32>", "tensor<4xi32>")
	for kind := range linalg.ElementwiseKindSelect + 1 {
		built := 0
		funcops.Func(mlir.NewBuilder(m.Body()), fmt.Sprint(kind), inputs, nil, func(b *mlir.Builder, args values) {
			for _, x := range args {
				for _, operands := range []values{{x}, {x, x}, {args[0], x, x}} {
					if mlir.Try(func() { linalg.Elementwise(b, kind, operands, x) }) == nil {
						built++
					}
				}
			}
		})
		if !slices.Contains([]int{1, 2, 3}, built) {
			t.Errorf("%s was built %d times, want once for each type that has it", kind, built)
		}
	}
	wantModule(t, m, m.String())
}
