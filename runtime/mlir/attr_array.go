package mlir

import (
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// DenseArrayAttr is a flat list of numbers of one type, such as array<i32: 1, 2>. [ToSlice] reads it whole.
type DenseArrayAttr struct {
	_ distinct[DenseArrayAttr]
	attrBase
}

// NewDenseArrayAttr returns the array of i1, i8, i16, i32, i64, f32 or f64 that matches T.
func NewDenseArrayAttr[T bool | int8 | int16 | int32 | int64 | float32 | float64](ctx *Context, values []T) DenseArrayAttr {
	return attrAs[DenseArrayAttr](ctx.core(), core.NewDenseArray(ctx.core(), values))
}

func (a DenseArrayAttr) kind() native.ArrayKind { return a.native().DenseArrayKind(a.ptr()) }

// ElementType returns the type of the elements.
func (a DenseArrayAttr) ElementType() Type {
	if kind := a.kind(); kind != native.ArrayOfOther {
		common := [...]int{commonI1, commonI8, commonI16, commonI32, commonI64, commonF32, commonF64}
		return a.Context().commonType(common[kind]).Wrapper().(Type)
	}
	// The C API cannot read an array of another type, such as ui8 or f16.
	name, _ := mlirtext.DenseArray(a.String())
	return mustParseAttr(a.owner(), name).Wrapper().(TypeAttr).Value()
}

// NumElements returns the length of the array.
func (a DenseArrayAttr) NumElements() int {
	return a.native().DenseArrayGetNumElements(a.ptr())
}

// Element returns element i as an [IntegerAttr] or a [FloatAttr].
func (a DenseArrayAttr) Element(i int) Attribute {
	diag.CheckIndex("array element", i, a.NumElements())
	return a.reader()(i)
}

// Elements yields the elements in order.
func (a DenseArrayAttr) Elements() iter.Seq[Attribute] { return eachIndex(a.NumElements(), a.reader()) }

func (a DenseArrayAttr) reader() func(int) Attribute {
	if a.kind() != native.ArrayOfOther {
		return func(i int) Attribute { return scalarFromBytes(a.ElementType(), a.bytes(i, 1)) }
	}
	name, values := mlirtext.DenseArray(a.String())
	return func(i int) Attribute {
		if value := values[i]; value == "true" || value == "false" {
			return scalarFromBytes(a.ElementType(), bytesOf([]bool{value == "true"}))
		}
		return mustParseAttr(a.owner(), values[i]+" : "+name).Wrapper().(Attribute)
	}
}

// bytes copies elements of an array whose kind the C API knows.
func (a DenseArrayAttr) bytes(first, count int) []byte {
	kind := a.kind()
	data := make([]byte, count*[...]int{1, 1, 2, 4, 8, 4, 8}[kind])
	a.native().CopyDenseArray(a.ptr(), first, count, data)
	return data
}

func denseArrayToSlice[T Scalar](a DenseArrayAttr) []T {
	if a.kind() == native.ArrayOfOther {
		return attrsToSlice[T](slices.Collect(a.Elements()))
	}
	count := a.NumElements()
	return decodeScalars[T](a.ElementType(), a.bytes(0, count), count)
}
