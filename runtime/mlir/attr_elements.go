package mlir

import (
	"iter"
	"slices"
	"strings"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// ElementsAttr is a builtin constant of a [ShapedType]: dense, sparse or held in
// a resource. [ToSlice] reads any of them.
type ElementsAttr interface {
	TypedAttr
	// ShapedType returns the same as Type.
	ShapedType() ShapedType
	// NumElements returns the number of elements of the type, however few are stored.
	NumElements() int
}

type elementsBase struct{ typedBase }

// ShapedType returns the same as Type.
func (a elementsBase) ShapedType() ShapedType {
	t, ok := a.Type().(ShapedType)
	if !ok {
		diag.Fail("the type %s of the elements is not a builtin vector, tensor or memref", a.Type())
	}
	return t
}

// NumElements returns the number of elements of the type, however few are stored.
func (a elementsBase) NumElements() int { return a.ShapedType().NumElements() }

// constantSize returns how many elements a constant of type t has.
func constantSize(t ShapedType) int {
	if n := core.TypeNode(t); !t.HasStaticShape() {
		diag.Fail("a constant needs a type with a static shape, but got %s", n.Excerpt())
	}
	return t.NumElements()
}

func checkValueCount(t ShapedType, count int) {
	if want := constantSize(t); count != want {
		diag.Fail("%s has %d elements, but got %d values", t, want, count)
	}
}

// newElements wraps a constant of type t that MLIR has just made.
func newElements[W Attribute](t ShapedType, made native.Attr) W {
	c, ptr := typeParts(t)
	if made == 0 {
		diag.Fail("MLIR refused the data for a constant of %s, or memory ran out", t)
	}
	return attrAs[W](c, core.Nest(c, made, ptr))
}

// DenseElementsAttr is a constant that lists every element, or one for all, such as
// dense<[1, 2]> : tensor<2xi32>. Elements are in row-major order. [ToSlice] reads them all.
type DenseElementsAttr struct {
	_ distinct[DenseElementsAttr]
	elementsBase
}

// NewDenseElementsAttr returns the constant of type t with one value for each
// element. It converts them as [Scalar] describes.
func NewDenseElementsAttr[T Scalar](t ShapedType, values []T) DenseElementsAttr {
	checkValueCount(t, len(values))
	return denseFromScalars(t, values).checkScalable()
}

// NewSplatElementsAttr returns the constant of type t whose elements all have one value.
func NewSplatElementsAttr[T Scalar](t ShapedType, value T) DenseElementsAttr {
	if constantSize(t) == 0 {
		return denseFromScalars(t, []T{})
	}
	return denseFromScalars(t, []T{value})
}

// NewDenseElementsAttrFromBytes returns the constant of type t with the bits of
// its elements in data, laid out as [DenseElementsAttr.Bytes] returns them.
func NewDenseElementsAttrFromBytes(t ShapedType, data []byte) DenseElementsAttr {
	checkElementBytes(t, data)
	return denseFromBytes(t, data).checkScalable()
}

func (a DenseElementsAttr) checkScalable() DenseElementsAttr {
	if vector, ok := a.Type().(VectorType); ok && vector.IsScalable() && !a.IsSplat() {
		diag.Fail("%s is a scalable vector, so all its elements must have one value", vector)
	}
	return a
}

func denseFromScalars[T Scalar](t ShapedType, values []T) DenseElementsAttr {
	if scalarKindOf[T]() != stringScalar {
		return denseFromBytes(t, encodeScalars(t.ElementType(), values))
	}
	checkScalarKind[T](t.ElementType())
	texts := recast[string](values)
	lengths := make([]int64, len(texts))
	for i, text := range texts {
		lengths[i] = int64(len(text))
	}
	c, ptr := typeParts(t)
	return newElements[DenseElementsAttr](t, c.Native().NewDenseStrings(ptr, strings.Join(texts, ""), lengths))
}

// denseFromBytes takes the bytes of all elements, or of one for a splat.
func denseFromBytes(t ShapedType, data []byte) DenseElementsAttr {
	c, ptr := typeParts(t)
	if isOneBit(t.ElementType()) {
		return newElements[DenseElementsAttr](t, c.Native().NewDenseBools(ptr, data))
	}
	return newElements[DenseElementsAttr](t, c.Native().DenseElementsAttrRawBufferGet(ptr, data))
}

// scalarFromBytes has MLIR decode one element.
func scalarFromBytes(elem Type, data []byte) Attribute {
	return denseFromBytes(NewRankedTensorType(nil, elem), data).Element(0)
}

// bytesOfScalar has MLIR encode one element of the scalar tensor type t.
func bytesOfScalar(t ShapedType, value FloatAttr) []byte {
	return newElements[DenseElementsAttr](t, value.native().DenseElementsAttrSplatGet(core.TypeNode(t).Type(), value.ptr())).Bytes()
}

// IsSplat reports whether one stored value stands for all elements. Element(0) is that value.
func (a DenseElementsAttr) IsSplat() bool {
	return a.native().DenseElementsAttrIsSplat(a.ptr())
}

// Element returns element i in row-major order, as an [IntegerAttr], a [FloatAttr],
// a [StringAttr] or, for a complex number, an [ArrayAttr] of its two parts.
func (a DenseElementsAttr) Element(i int) Attribute {
	diag.CheckIndex("dense element", i, a.NumElements())
	index := a.ShapedType().Shape()
	rest := int64(i)
	for dim, size := range slices.Backward(index) {
		index[dim], rest = rest%size, rest/size
	}
	return attrAt(a.owner(), a.native().ElementsAttrGetValue(a.ptr(), index))
}

// Elements yields the elements in row-major order.
func (a DenseElementsAttr) Elements() iter.Seq[Attribute] {
	return eachIndex(a.NumElements(), a.Element)
}

// Bytes returns a copy of the bits of all elements, little-endian. Each number,
// also an i1, takes a whole number of bytes. It panics if the elements are strings.
func (a DenseElementsAttr) Bytes() []byte {
	if a.holdsStrings() {
		diag.Fail("the elements of %s are strings, which have no fixed size in bytes", a.Type())
	}
	if a.IsSplat() {
		return repeatElement(a, a.storedBytes(1))
	}
	return a.storedBytes(a.NumElements())
}

func (a DenseElementsAttr) holdsStrings() bool {
	return a.native().HoldsStrings(a.ptr())
}

func (a DenseElementsAttr) storedBytes(count int) []byte {
	elem := a.ShapedType().ElementType()
	data := make([]byte, count*elementSize(elem))
	if isOneBit(elem) {
		a.native().CopyDenseBools(a.ptr(), data)
	} else {
		a.native().CopyDenseBytes(a.ptr(), data)
	}
	return data
}

func denseToSlice[T Scalar](a DenseElementsAttr) []T {
	count, elem := a.NumElements(), a.ShapedType().ElementType()
	splat := a.IsSplat()
	if splat {
		count = 1
	}
	var values []T
	if a.holdsStrings() {
		checkScalarKind[T](NewNoneType(a.Context()))
		values = recast[T](slices.Collect(eachIndex(count, func(i int) string {
			return a.native().DenseElementsAttrGetStringValue(a.ptr(), i)
		})))
	} else {
		values = decodeScalars[T](elem, a.storedBytes(count), count)
	}
	if splat {
		return repeatElement(a, values)
	}
	return values
}

// repeatElement expands one element to the size of a, which a short text can make too large for any memory.
func repeatElement[T any](a ElementsAttr, element []T) []T {
	const limit = 1 << 32
	count := a.NumElements()
	if size := len(element) * int(unsafe.Sizeof(*new(T))); size > 0 && count > limit/size {
		diag.Fail("the %d elements of %s would expand to more than 4 GiB", count, a.Type())
	}
	return slices.Repeat(element, count)
}
