package dialects_test

import (
	"fmt"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Each op that has the attribute "is" says there what the queries find.
const structuredOps = `
func.func @f(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>, %c: tensor<2x3x5xf32>, %x: f32, %m: memref<4x4xf32>,
    %image: tensor<1x9x9x3xf32>, %filter: tensor<3x3x3x8xf32>, %out: tensor<1x4x5x8xf32>) attributes {is = ""} {
  linalg.batch_matmul {is = "contraction {[0] [1] [2] [3]}"} ins(%a, %b : tensor<2x3x4xf32>, tensor<2x4x5xf32>) outs(%c : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  linalg.generic {is = "contraction {[] [2] [1] [0]}", iterator_types = ["reduction", "parallel", "parallel"],
      indexing_maps = [affine_map<(k, n, m) -> (m, k)>, affine_map<(k, n, m) -> (k, n)>, affine_map<(k, n, m) -> (m, n)>]}
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>) {
  ^bb0(%p: f32, %q: f32, %sum: f32):
    %product = arith.mulf %p, %q {is = ""} : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  }
  linalg.conv_2d_nhwc_hwcf {is = "convolution {[0] [1 2] [3] [4 5] [6] [] [2 1] [1 2]}",
      strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x9x9x3xf32>, tensor<3x3x3x8xf32>) outs(%out : tensor<1x4x5x8xf32>) -> tensor<1x4x5x8xf32>
  linalg.add {is = ""} ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.fill {is = ""} ins(%x : f32) outs(%m : memref<4x4xf32>)
  memref.copy %m, %m {is = ""} : memref<4x4xf32> to memref<4x4xf32>
  return
}`

func TestContractionsAndConvolutions(t *testing.T) {
	m, err := newModule(t).Context().ParseModule(structuredOps)
	if err != nil {
		t.Fatalf("%+v", err)
	}
	for op := range m.Operation().Preorder() {
		var got string
		contraction, hasContractionDims := linalg.InferContractionDims(op)
		convolution, hasConvolutionDims := linalg.InferConvolutionDims(op)
		if linalg.IsContraction(op) && hasContractionDims {
			got += fmt.Sprint("contraction ", contraction)
		}
		if linalg.IsConvolution(op) && hasConvolutionDims {
			got += fmt.Sprint("convolution ", convolution)
		}
		var want string
		if is, ok := op.Attribute("is"); ok {
			want = is.(mlir.StringAttr).Value()
		}
		if got != want || op.NumRegions() == 0 && (hasContractionDims || hasConvolutionDims) {
			t.Errorf("%s is %q, want %q", op.Name(), got, want)
		}
	}

	for generic := range mlir.All[linalg.GenericOp](m.Operation()) {
		op := generic.Operation()
		op.SetAttribute("indexing_maps", mlir.NewArrayAttr(m.Context()))
		wantRefusals(t, map[string]func(){
			"cannot examine the loops": func() { linalg.InferContractionDims(op) },
			"indexing_map":             func() { linalg.IsConvolution(op) },
			"zero":                     func() { linalg.IsContraction(mlir.Operation{}) },
		})
	}
}
