package mlir

/*
#include "../internal/core/mlirgo.h"

// The types of dense arrays that the C API knows, in the order of arrayElementType.
enum { ARRAY_BOOL, ARRAY_I8, ARRAY_I16, ARRAY_I32, ARRAY_I64, ARRAY_F32, ARRAY_F64, ARRAY_OTHER };

static int arrayKind(MlirAttribute a) {
  return mlirAttributeIsADenseI64Array(a)    ? ARRAY_I64
         : mlirAttributeIsADenseI32Array(a)  ? ARRAY_I32
         : mlirAttributeIsADenseBoolArray(a) ? ARRAY_BOOL
         : mlirAttributeIsADenseI8Array(a)   ? ARRAY_I8
         : mlirAttributeIsADenseI16Array(a)  ? ARRAY_I16
         : mlirAttributeIsADenseF32Array(a)  ? ARRAY_F32
         : mlirAttributeIsADenseF64Array(a)  ? ARRAY_F64
                                             : ARRAY_OTHER;
}

static void copyArray(MlirAttribute a, int kind, intptr_t first, intptr_t count, void *to) {
  for (intptr_t i = 0; i < count; i++)
    switch (kind) {
    case ARRAY_BOOL: ((bool *)to)[i] = mlirDenseBoolArrayGetElement(a, first + i); break;
    case ARRAY_I8: ((int8_t *)to)[i] = mlirDenseI8ArrayGetElement(a, first + i); break;
    case ARRAY_I16: ((int16_t *)to)[i] = mlirDenseI16ArrayGetElement(a, first + i); break;
    case ARRAY_I32: ((int32_t *)to)[i] = mlirDenseI32ArrayGetElement(a, first + i); break;
    case ARRAY_I64: ((int64_t *)to)[i] = mlirDenseI64ArrayGetElement(a, first + i); break;
    case ARRAY_F32: ((float *)to)[i] = mlirDenseF32ArrayGetElement(a, first + i); break;
    case ARRAY_F64: ((double *)to)[i] = mlirDenseF64ArrayGetElement(a, first + i); break;
    }
}
*/
import "C"

import (
	"iter"
	"slices"
	"strings"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// DenseArrayAttr is a flat list of numbers of one type, such as array<i32: 1, 2>. [ToSlice] reads it whole.
type DenseArrayAttr struct {
	_ distinct[DenseArrayAttr]
	attrBase
}

// NewDenseArrayAttr returns the array of i1, i8, i16, i32, i64, f32 or f64 that matches T.
func NewDenseArrayAttr[T bool | int8 | int16 | int32 | int64 | float32 | float64](ctx *Context, values []T) DenseArrayAttr {
	context, count := ctx.capi(), C.intptr_t(len(values))
	var array C.MlirAttribute
	switch any(*new(T)).(type) {
	case bool:
		array = C.mlirDenseBoolArrayGet(context, count, cArray[C.int](boolsAsInts(bytesOf(values))))
	case int8:
		array = C.mlirDenseI8ArrayGet(context, count, cArray[C.int8_t](values))
	case int16:
		array = C.mlirDenseI16ArrayGet(context, count, cArray[C.int16_t](values))
	case int32:
		array = C.mlirDenseI32ArrayGet(context, count, cArray[C.int32_t](values))
	case int64:
		array = C.mlirDenseI64ArrayGet(context, count, cArray[C.int64_t](values))
	case float32:
		array = C.mlirDenseF32ArrayGet(context, count, cArray[C.float](values))
	case float64:
		array = C.mlirDenseF64ArrayGet(context, count, cArray[C.double](values))
	}
	return attrAs[DenseArrayAttr](ctx.core(), core.Address(array))
}

func boolsAsInts(bools []byte) []C.int {
	ints := make([]C.int, len(bools))
	for i, b := range bools {
		ints[i] = C.int(b)
	}
	return ints
}

func (a DenseArrayAttr) kind() C.int { return core.Keep(a.owner(), C.arrayKind(a.capi())) }

// ElementType returns the type of the elements.
func (a DenseArrayAttr) ElementType() Type {
	if kind := a.kind(); kind != C.ARRAY_OTHER {
		common := [...]int{commonI1, commonI8, commonI16, commonI32, commonI64, commonF32, commonF64}
		return a.Context().commonType(common[kind]).Wrapper().(Type)
	}
	name, _ := a.printed()
	return mustParseAttr(a.owner(), name).Wrapper().(TypeAttr).Value()
}

// NumElements returns the length of the array.
func (a DenseArrayAttr) NumElements() int {
	return int(core.Keep(a.owner(), C.mlirDenseArrayGetNumElements(a.capi())))
}

// Element returns element i as an [IntegerAttr] or a [FloatAttr].
func (a DenseArrayAttr) Element(i int) Attribute {
	core.CheckIndex("array element", i, a.NumElements())
	return a.reader()(i)
}

// Elements yields the elements in order.
func (a DenseArrayAttr) Elements() iter.Seq[Attribute] { return eachIndex(a.NumElements(), a.reader()) }

func (a DenseArrayAttr) reader() func(int) Attribute {
	if a.kind() != C.ARRAY_OTHER {
		return func(i int) Attribute { return scalarFromBytes(a.ElementType(), a.bytes(i, 1)) }
	}
	name, values := a.printed()
	return func(i int) Attribute {
		if value := values[i]; value == "true" || value == "false" {
			return scalarFromBytes(a.ElementType(), bytesOf([]bool{value == "true"}))
		}
		return mustParseAttr(a.owner(), values[i]+" : "+name).Wrapper().(Attribute)
	}
}

// printed takes apart an array of a type that the C API cannot read, such as ui8 or f16.
func (a DenseArrayAttr) printed() (typeName string, values []string) {
	typeName, list, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(a.String(), "array<"), ">"), ": ")
	return typeName, strings.Split(list, ", ")
}

// bytes copies elements of an array whose kind the C API knows.
func (a DenseArrayAttr) bytes(first, count int) []byte {
	kind := a.kind()
	data := make([]byte, count*[...]int{1, 1, 2, 4, 8, 4, 8}[kind])
	C.copyArray(a.capi(), kind, C.intptr_t(first), C.intptr_t(count), unsafe.Pointer(unsafe.SliceData(data)))
	return core.Keep(a.owner(), data)
}

func denseArrayToSlice[T Scalar](a DenseArrayAttr) []T {
	if a.kind() == C.ARRAY_OTHER {
		return attrsToSlice[T](slices.Collect(a.Elements()))
	}
	count := a.NumElements()
	return decodeScalars[T](a.ElementType(), a.bytes(0, count), count)
}
