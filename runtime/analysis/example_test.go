package analysis_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This moves invariant code out of the loops of any dialect.
func Example() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
func.func @f(%x: f32, %out: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %square = arith.mulf %x, %x : f32
    affine.store %square, %out[%i] : memref<8xf32>
  }
  return
}`)
	if err != nil {
		log.Fatal(err)
	}

	for op := range m.Operation().Postorder() {
		loop, _ := op.Parent()
		if !loop.IsValid() || !analysis.Implements(loop, "mlir::LoopLikeOpInterface") {
			continue
		}
		varies := func(v mlir.Value) bool { return !analysis.ValueDominates(v, loop) }
		movable := analysis.IsPure(op) && !analysis.HasTrait(op, analysis.Terminator) && op.NumRegions() == 0
		if movable && !slices.ContainsFunc(slices.Collect(op.Operands()), varies) {
			op.MoveBefore(loop)
		}
	}
	fmt.Print(m)
	// Output:
	// module {
	//   func.func @f(%arg0: f32, %arg1: memref<8xf32>) {
	//     %0 = arith.mulf %arg0, %arg0 : f32
	//     affine.for %arg2 = 0 to 8 {
	//       affine.store %0, %arg1[%arg2] : memref<8xf32>
	//     }
	//     return
	//   }
	// }
}
