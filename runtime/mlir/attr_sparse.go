package mlir

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// SparseElementsAttr is a constant that lists only some elements; the others are zero.
type SparseElementsAttr struct {
	_ distinct[SparseElementsAttr]
	elementsBase
}

// NewSparseElementsAttr returns the constant of type t that has values[i] at the
// coordinates indices[i]. It converts the values as [Scalar] describes.
func NewSparseElementsAttr[T Scalar](t ShapedType, indices [][]int64, values []T) SparseElementsAttr {
	constantSize(t)
	if _, isMemRef := ownWrapper(t).(MemRefType); isMemRef {
		diag.Fail("a sparse constant needs a tensor or vector type, but got %s", t)
	}
	if len(indices) != len(values) {
		diag.Fail("a sparse constant needs one value for each of its %d indices, but got %d", len(indices), len(values))
	}
	shape, seen := t.Shape(), map[int64]bool{}
	for _, index := range indices {
		position := rowMajorPosition(shape, index)
		if seen[position] {
			diag.Fail("a sparse constant has two values at index %v", index)
		}
		seen[position] = true
	}
	count := int64(len(values))
	where := NewDenseElementsAttr(NewRankedTensorType([]int64{count, int64(len(shape))}, t.Context().I64()), slices.Concat(indices...))
	what := NewDenseElementsAttr(NewRankedTensorType([]int64{count}, t.ElementType()), values)
	return newElements[SparseElementsAttr](t, what.native().SparseElementsAttribute(core.TypeNode(t).Type(), where.ptr(), what.ptr()))
}

func rowMajorPosition(shape, index []int64) (position int64) {
	if len(index) != len(shape) {
		diag.Fail("index %v needs %d coordinates", index, len(shape))
	}
	for dim, size := range shape {
		if index[dim] < 0 || index[dim] >= size {
			diag.Fail("index %v is out of range for the shape %v", index, shape)
		}
		position = position*size + index[dim]
	}
	return position
}

// Indices returns the coordinates of each listed element.
func (a SparseElementsAttr) Indices() [][]int64 {
	dense := attrAs[DenseElementsAttr](a.owner(), a.native().SparseElementsAttrGetIndices(a.ptr()))
	flat, rank := denseToSlice[int64](dense), a.ShapedType().Rank()
	return slices.Collect(eachIndex(int(dense.ShapedType().Dim(0)), func(i int) []int64 {
		return slices.Clip(flat[i*rank : (i+1)*rank])
	}))
}

// Values returns the listed elements, in the order of [SparseElementsAttr.Indices].
func (a SparseElementsAttr) Values() DenseElementsAttr {
	return attrAs[DenseElementsAttr](a.owner(), a.native().SparseElementsAttrGetValues(a.ptr()))
}

func sparseToSlice[T Scalar](a SparseElementsAttr) []T {
	values, shape := denseToSlice[T](a.Values()), a.ShapedType().Shape()
	all := repeatElement(a, make([]T, 1))
	// Of two values at one index, MLIR reads the first.
	for i, index := range slices.Backward(a.Indices()) {
		all[rowMajorPosition(shape, index)] = values[i]
	}
	return all
}
