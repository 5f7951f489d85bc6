package mlir

/*
#include "../internal/core/mlirgo.h"

static bool holdsStrings(MlirAttribute a) {
  return !mlirTypeIDEqual(mlirAttributeGetTypeID(a), mlirDenseIntOrFPElementsAttrGetTypeID());
}

// The strings lie end to end, since C may not be lent Go memory that holds pointers.
static MlirAttribute denseStrings(MlirType type, const char *text, const int64_t *lengths, intptr_t count) {
  MlirStringRef *strings = malloc((count + 1) * sizeof *strings);
  for (intptr_t i = 0; i < count; text += lengths[i++])
    strings[i] = mlirStringRefCreate(text, lengths[i]);
  MlirAttribute dense = mlirDenseElementsAttrStringGet(type, count, strings);
  free(strings);
  return dense;
}

static void copyBools(MlirAttribute a, intptr_t count, bool *to) {
  for (intptr_t i = 0; i < count; i++)
    to[i] = mlirDenseElementsAttrGetBoolValue(a, i);
}

static void freeBlob(void *blob, const void *data, size_t size, size_t alignment) { free(blob); }

static MlirAttribute denseResource(MlirType type, MlirStringRef name, const void *data, size_t size, size_t alignment) {
  void *blob = malloc(size + 1);
  if (size > 0)
    memcpy(blob, data, size);
  return mlirUnmanagedDenseResourceElementsAttrGet(type, name, blob, size, alignment, false, freeBlob, blob);
}

// The C API's getters crash if a resource has no data or too little, and
// only the printer of an op tells how much there is.
static MlirgoText printResource(MlirAttribute a) {
  MlirgoText text = {0};
  MlirModule holder = mlirModuleCreateEmpty(mlirLocationUnknownGet(mlirAttributeGetContext(a)));
  MlirOperation op = mlirModuleGetOperation(holder);
  mlirOperationSetDiscardableAttributeByName(op, mlirStringRefCreateFromCString("builtin.data"), a);
  mlirOperationPrint(op, mlirgoAppend, &text);
  mlirModuleDestroy(holder);
  return text;
}
*/
import "C"

import (
	"bytes"
	"encoding/hex"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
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
		core.Fail("the type %s of the elements is not a builtin vector, tensor or memref", a.Type())
	}
	return t
}

// NumElements returns the number of elements of the type, however few are stored.
func (a elementsBase) NumElements() int { return a.ShapedType().NumElements() }

// constantSize returns how many elements a constant of type t has.
func constantSize(t ShapedType) int {
	if n := core.TypeNode(t); !t.HasStaticShape() {
		core.Fail("a constant needs a type with a static shape, but got %s", n.Excerpt())
	}
	return t.NumElements()
}

func checkValueCount(t ShapedType, count int) {
	if want := constantSize(t); count != want {
		core.Fail("%s has %d elements, but got %d values", t, want, count)
	}
}

// newElements runs a constructor of a constant of type t.
func newElements[W Attribute](t ShapedType, build func(C.MlirType) C.MlirAttribute) W {
	c, ptr := typeParts(t)
	return attrAs[W](c, c.Nest(func() uintptr {
		built := core.Address(build(core.As[C.MlirType](ptr)))
		if built == 0 {
			core.Fail("MLIR refused the data for a constant of %s", t)
		}
		return built
	}, ptr))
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
		core.Fail("%s is a scalable vector, so all its elements must have one value", vector)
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
	joined := []byte(strings.Join(texts, "") + "\x00")
	return newElements[DenseElementsAttr](t, func(t C.MlirType) C.MlirAttribute {
		return C.denseStrings(t, cArray[C.char](joined), cArray[C.int64_t](lengths), C.intptr_t(len(texts)))
	})
}

// denseFromBytes takes the bytes of all elements, or of one for a splat.
func denseFromBytes(t ShapedType, data []byte) DenseElementsAttr {
	packed := isOneBit(t.ElementType())
	return newElements[DenseElementsAttr](t, func(t C.MlirType) C.MlirAttribute {
		if packed {
			return C.mlirDenseElementsAttrBoolGet(t, C.intptr_t(len(data)), cArray[C.int](boolsAsInts(data)))
		}
		return C.mlirDenseElementsAttrRawBufferGet(t, C.size_t(len(data)), unsafe.Pointer(unsafe.SliceData(data)))
	})
}

// scalarFromBytes has MLIR decode one element.
func scalarFromBytes(elem Type, data []byte) Attribute {
	return denseFromBytes(NewRankedTensorType(nil, elem), data).Element(0)
}

// bytesOfScalar has MLIR encode one element of the scalar tensor type t.
func bytesOfScalar(t ShapedType, value FloatAttr) []byte {
	return newElements[DenseElementsAttr](t, func(t C.MlirType) C.MlirAttribute {
		return C.mlirDenseElementsAttrSplatGet(t, value.capi())
	}).Bytes()
}

// IsSplat reports whether one stored value stands for all elements. Element(0) is that value.
func (a DenseElementsAttr) IsSplat() bool {
	return bool(core.Keep(a.owner(), C.mlirDenseElementsAttrIsSplat(a.capi())))
}

// Element returns element i in row-major order, as an [IntegerAttr], a [FloatAttr],
// a [StringAttr] or, for a complex number, an [ArrayAttr] of its two parts.
func (a DenseElementsAttr) Element(i int) Attribute {
	core.CheckIndex("dense element", i, a.NumElements())
	index := a.ShapedType().Shape()
	rest := int64(i)
	for dim, size := range slices.Backward(index) {
		index[dim], rest = rest%size, rest/size
	}
	return attrAt(a.owner(), core.Address(C.mlirElementsAttrGetValue(a.capi(), C.intptr_t(len(index)), cArray[C.uint64_t](index))))
}

// Elements yields the elements in row-major order.
func (a DenseElementsAttr) Elements() iter.Seq[Attribute] {
	return eachIndex(a.NumElements(), a.Element)
}

// Bytes returns a copy of the bits of all elements, little-endian. Each number,
// also an i1, takes a whole number of bytes. It panics if the elements are strings.
func (a DenseElementsAttr) Bytes() []byte {
	if a.holdsStrings() {
		core.Fail("the elements of %s are strings, which have no fixed size in bytes", a.Type())
	}
	if a.IsSplat() {
		return repeatElement(a, a.storedBytes(1))
	}
	return a.storedBytes(a.NumElements())
}

func (a DenseElementsAttr) holdsStrings() bool {
	return bool(core.Keep(a.owner(), C.holdsStrings(a.capi())))
}

func (a DenseElementsAttr) storedBytes(count int) []byte {
	elem := a.ShapedType().ElementType()
	if isOneBit(elem) {
		data := make([]byte, count)
		C.copyBools(a.capi(), C.intptr_t(count), cArray[C.bool](data))
		return core.Keep(a.owner(), data)
	}
	stored := unsafe.Slice((*byte)(C.mlirDenseElementsAttrGetRawData(a.capi())), count*elementSize(elem))
	return core.Keep(a.owner(), bytes.Clone(stored))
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
			return core.GoString(a.owner(), C.mlirDenseElementsAttrGetStringValue(a.capi(), C.intptr_t(i)))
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
		core.Fail("the %d elements of %s would expand to more than 4 GiB", count, a.Type())
	}
	return slices.Repeat(element, count)
}

// SparseElementsAttr is a constant that lists only some elements; the others are zero.
type SparseElementsAttr struct {
	_ distinct[SparseElementsAttr]
	elementsBase
}

// NewSparseElementsAttr returns the constant of type t that has values[i] at the
// coordinates indices[i]. It converts the values as [Scalar] describes.
func NewSparseElementsAttr[T Scalar](t ShapedType, indices [][]int64, values []T) SparseElementsAttr {
	constantSize(t)
	if len(indices) != len(values) {
		core.Fail("a sparse constant needs one value for each of its %d indices, but got %d", len(indices), len(values))
	}
	shape, seen := t.Shape(), map[int64]bool{}
	for _, index := range indices {
		position := rowMajorPosition(shape, index)
		if seen[position] {
			core.Fail("a sparse constant has two values at index %v", index)
		}
		seen[position] = true
	}
	count := int64(len(values))
	where := NewDenseElementsAttr(NewRankedTensorType([]int64{count, int64(len(shape))}, t.Context().I64()), slices.Concat(indices...))
	what := NewDenseElementsAttr(NewRankedTensorType([]int64{count}, t.ElementType()), values)
	return newElements[SparseElementsAttr](t, func(t C.MlirType) C.MlirAttribute {
		return C.mlirSparseElementsAttribute(t, where.capi(), what.capi())
	})
}

func rowMajorPosition(shape, index []int64) (position int64) {
	if len(index) != len(shape) {
		core.Fail("index %v needs %d coordinates", index, len(shape))
	}
	for dim, size := range shape {
		if index[dim] < 0 || index[dim] >= size {
			core.Fail("index %v is out of range for the shape %v", index, shape)
		}
		position = position*size + index[dim]
	}
	return position
}

// Indices returns the coordinates of each listed element.
func (a SparseElementsAttr) Indices() [][]int64 {
	dense := attrAs[DenseElementsAttr](a.owner(), core.Address(C.mlirSparseElementsAttrGetIndices(a.capi())))
	flat, rank := denseToSlice[int64](dense), a.ShapedType().Rank()
	return slices.Collect(eachIndex(int(dense.ShapedType().Dim(0)), func(i int) []int64 {
		return slices.Clip(flat[i*rank : (i+1)*rank])
	}))
}

// Values returns the listed elements, in the order of [SparseElementsAttr.Indices].
func (a SparseElementsAttr) Values() DenseElementsAttr {
	return attrAs[DenseElementsAttr](a.owner(), core.Address(C.mlirSparseElementsAttrGetValues(a.capi())))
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

// DenseResourceElementsAttr is a constant whose data lies in a named blob, such as
// dense_resource<weights> : tensor<1024xf32>. The blob prints once, at the end of
// the file, and MLIR does not hash it, which suits large constants.
type DenseResourceElementsAttr struct {
	_ distinct[DenseResourceElementsAttr]
	elementsBase
}

var bareIdentifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_][\w$.]*$`) })

// NewDenseResourceElementsAttr is [NewDenseElementsAttr] for a copy of the values
// in a new blob. MLIR adds a suffix to the name if the context already has it.
func NewDenseResourceElementsAttr[T Scalar](t ShapedType, name string, values []T) DenseResourceElementsAttr {
	checkValueCount(t, len(values))
	return resourceFromBytes(t, name, encodeScalars(t.ElementType(), values))
}

// NewDenseResourceElementsAttrFromBytes is [NewDenseElementsAttrFromBytes] for a copy of data in a new blob.
func NewDenseResourceElementsAttrFromBytes(t ShapedType, name string, data []byte) DenseResourceElementsAttr {
	checkElementBytes(t, data)
	return resourceFromBytes(t, name, data)
}

func resourceFromBytes(t ShapedType, name string, data []byte) DenseResourceElementsAttr {
	if !bareIdentifier().MatchString(name) {
		core.Fail(`the resource name %q must be a letter or "_" followed by letters, digits and "_$."`, name)
	}
	size := elementSize(t.ElementType())
	alignment := min(max(size&-size, 1), 16) // malloc gives 16
	return newElements[DenseResourceElementsAttr](t, func(t C.MlirType) C.MlirAttribute {
		return C.denseResource(t, core.StringRef[C.MlirStringRef](name),
			unsafe.Pointer(unsafe.SliceData(data)), C.size_t(len(data)), C.size_t(alignment))
	})
}

// Name returns the name of the blob.
func (a DenseResourceElementsAttr) Name() string {
	rest := strings.TrimPrefix(a.String(), "dense_resource<")
	if strings.HasPrefix(rest, `"`) {
		return unescape(quotedPosition().FindStringSubmatch(rest)[1])
	}
	name, _, _ := strings.Cut(rest, ">")
	return name
}

// Bytes returns a copy of the blob. ok is false if it has no data, as when the printer elided it.
func (a DenseResourceElementsAttr) Bytes() (data []byte, ok bool) {
	const alignmentDigits = 8 // these precede the data
	text := core.TakeText(a.owner(), C.printResource(a.capi()))
	_, section, _ := strings.Cut(text, "\n{-#\n")
	for line := range strings.Lines(section) {
		key, digits, found := strings.Cut(strings.TrimSpace(line), `: "0x`)
		if found && unescape(strings.Trim(key, `"`)) == a.Name() {
			data, err := hex.DecodeString(strings.TrimRight(digits, `",`)[alignmentDigits:])
			return data, err == nil
		}
	}
	return nil, false
}

func resourceToSlice[T Scalar](a DenseResourceElementsAttr) []T {
	data, ok := a.Bytes()
	if !ok {
		core.Fail("the resource %q has no data", a.Name())
	}
	checkElementBytes(a.ShapedType(), data)
	return decodeScalars[T](a.ShapedType().ElementType(), data, a.NumElements())
}
