package linalg

import (
	"github.com/mlirgo/mlirgo/runtime/linalgimpl"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// IsContraction reports whether op, named or generic, multiplies two inputs and adds
// the products up, as a matmul does. Like the other queries, it needs MLIR 21,
// and panics with an *mlir.Error if it has to examine an op that is invalid.
func IsContraction(op mlir.Operation) bool { return linalgimpl.Is(op, false) }

// IsConvolution reports whether op, named or generic, slides a window over an input, as a convolution or a pooling does.
func IsConvolution(op mlir.Operation) bool { return linalgimpl.Is(op, true) }

// ContractionDims are the positions of an op's loops, by their roles in a matmul.
type ContractionDims struct {
	Batch []int // in both inputs and the output
	M     []int // in the first input and the output
	N     []int // in the second input and the output
	K     []int // in both inputs, and reduced
}

// InferContractionDims sorts the loops of a structured op with two inputs and one output. It returns
// false for any other op. It reads only the indexing maps; [IsContraction] also reads the body.
func InferContractionDims(op mlir.Operation) (ContractionDims, bool) {
	fields, ok := linalgimpl.Dims(op, false)
	if !ok {
		return ContractionDims{}, false
	}
	at := func(i int) []int { return numbers[int](fields.Element(i)) }
	return ContractionDims{at(0), at(1), at(2), at(3)}, true
}

// ConvolutionDims are the positions of an op's loops, by their roles in a convolution.
type ConvolutionDims struct {
	Batch         []int // in the input and the output
	OutputImage   []int // in the output, and added to a FilterLoop in the input
	OutputChannel []int // in the filter and the output
	FilterLoop    []int // over the window
	InputChannel  []int // in the input and the filter, and reduced
	Depth         []int // in all three

	Strides   []int64 // of each OutputImage
	Dilations []int64 // of each FilterLoop
}

// InferConvolutionDims sorts the loops of a structured op that slides a window. It returns false for any other op.
func InferConvolutionDims(op mlir.Operation) (ConvolutionDims, bool) {
	fields, ok := linalgimpl.Dims(op, true)
	if !ok {
		return ConvolutionDims{}, false
	}
	at := func(i int) []int { return numbers[int](fields.Element(i)) }
	return ConvolutionDims{at(0), at(1), at(2), at(3), at(4), at(5), numbers[int64](fields.Element(6)), numbers[int64](fields.Element(7))}, true
}

func numbers[T int | int64](array mlir.Attribute) (list []T) {
	for element := range array.(mlir.DenseArrayAttr).Elements() {
		list = append(list, T(element.(mlir.IntegerAttr).Int64()))
	}
	return list
}
