package helper

import (
	"fmt"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// An Index is a number that is known either now or when the program runs.
type Index struct {
	Static int64 // mlir.Dynamic if Value has it
	Value  mlir.Value
}

// IsStatic reports whether the number is known now.
func (i Index) IsStatic() bool { return i.Static != mlir.Dynamic }

// Number takes a Go integer or an mlir.Value of any type.
func (name Op) Number(b *mlir.Builder, what string, number any) Index {
	if v, ok := number.(mlir.Value); ok {
		name.TypeOf(b, what, v)
		return Index{mlir.Dynamic, v}
	}
	var static int64
	switch v := reflect.ValueOf(number); {
	case v.CanInt():
		static = v.Int()
	case v.CanUint() && int64(v.Uint()) >= 0:
		static = int64(v.Uint())
	case v.CanUint():
		name.Fail("%s is %d, which does not fit in an index", what, number)
	default:
		name.Fail("%s must be a Go integer or an mlir.Value, not %T", what, number)
	}
	if static == mlir.Dynamic {
		name.Fail("%s is mlir.Dynamic: pass the mlir.Value that holds it", what)
	}
	return Index{Static: static}
}

// Index takes a Go integer or an mlir.Value of type index.
func (name Op) Index(b *mlir.Builder, what string, index any) Index {
	i := name.Number(b, what, index)
	if !i.IsStatic() && i.Value.Type() != mlir.Type(b.Context().Index()) {
		name.Fail("%s must be of type index, not %s", what, i.Value.Type())
	}
	return i
}

// Shaped returns the type of an operand that must be a T, which kind describes.
func Shaped[T mlir.ShapedType](name Op, b *mlir.Builder, what, kind string, v mlir.Value) T {
	t, ok := name.TypeOf(b, what, v).(T)
	if !ok {
		name.Fail("%s must be a %s, not %s", what, kind, v.Type())
	}
	return t
}

// perDimension takes one index for each dimension of t. A nil one stands for
// orNil, unless that is nil too.
func (name Op) perDimension(b *mlir.Builder, noun string, t mlir.ShapedType, list []any, orNil any) []Index {
	if len(list) != t.Rank() {
		name.Fail("%s takes one %s for each of its %d dimensions, but got %d", t, noun, t.Rank(), len(list))
	}
	indexes := make([]Index, len(list))
	for i, index := range list {
		if index == nil {
			index = orNil
		}
		indexes[i] = name.Index(b, fmt.Sprintf("%s #%d", noun, i), index)
	}
	return indexes
}

// Element takes the indexes of one element of t.
func (name Op) Element(b *mlir.Builder, t mlir.ShapedType, list []any) []Index {
	indexes := name.perDimension(b, "index", t, list, nil)
	for dim, i := range indexes {
		if i.IsStatic() && (i.Static < 0 || t.Dim(dim) != mlir.Dynamic && i.Static >= t.Dim(dim)) {
			name.Fail("index #%d is %d, which is outside %s", dim, i.Static, t)
		}
	}
	return indexes
}

// ExpectElement panics unless v can be stored in t.
func (name Op) ExpectElement(b *mlir.Builder, v mlir.Value, t mlir.ShapedType) {
	if got := name.TypeOf(b, "the value", v); !mlir.Equal(got, t.ElementType()) {
		name.Fail("a value of type %s cannot be an element of %s", got, t)
	}
}

// CheckDim panics unless t has a dimension dim.
func (name Op) CheckDim(t mlir.ShapedType, dim int) {
	if dim < 0 || t.HasRank() && dim >= t.Rank() {
		name.Fail("%s has no dimension %d", t, dim)
	}
}

// Mixed is a list of indexes as ops hold it: Static has mlir.Dynamic for each of Values.
type Mixed struct {
	Static []int64
	Values []mlir.Value
}

// Add appends an index.
func (m *Mixed) Add(i Index) {
	if m.Static = append(m.Static, i.Static); !i.IsStatic() {
		m.Values = append(m.Values, i.Value)
	}
}

func mixed(indexes []Index) Mixed {
	m := Mixed{Static: make([]int64, 0, len(indexes))}
	for _, i := range indexes {
		m.Add(i)
	}
	return m
}

// A Slice is a part of a tensor or memref.
type Slice struct {
	Offsets, Sizes, Strides Mixed
	dropped                 []bool
}

// Slice takes a part of t. A nil size is 1 and drops its dimension, and nil strides are all 1.
func (name Op) Slice(b *mlir.Builder, t mlir.ShapedType, offsets, sizes, strides []any) Slice {
	if strides == nil {
		strides = make([]any, t.Rank())
	}
	s := Slice{
		Offsets: mixed(name.perDimension(b, "offset", t, offsets, nil)),
		Sizes:   mixed(name.perDimension(b, "size", t, sizes, 1)),
		Strides: mixed(name.perDimension(b, "stride", t, strides, 1)),
	}
	for dim, size := range s.Sizes.Static {
		if size < 0 && size != mlir.Dynamic {
			name.Fail("size #%d is %d, which is negative", dim, size)
		}
		s.dropped = append(s.dropped, sizes[dim] == nil)
	}
	return s
}

// Kept returns the numbers of the dimensions that the slice does not drop.
func (s Slice) Kept(perDimension []int64) []int64 {
	var kept []int64
	for dim, n := range perDimension {
		if !s.dropped[dim] {
			kept = append(kept, n)
		}
	}
	return kept
}
