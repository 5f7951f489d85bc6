package jit

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Element is the type of a [MemRef]'s elements.
type Element interface {
	~bool | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~complex64 | ~complex128
}

// MemRef is a slice with a shape. As an argument it is not copied, so the
// function's writes show in Data. A plain slice will do where the shape follows
// from its length: for a rank of one, or a static shape.
type MemRef[T Element] struct {
	// Data starts with the first element.
	Data []T
	// Shape is the size of each dimension.
	Shape []int
	// Strides is the distance in Data between neighbours in each dimension. If it is
	// nil, as it is in results, Data holds exactly the elements, in row-major order.
	Strides []int
}

// NewMemRef returns data as a row-major memref of the given shape.
func NewMemRef[T Element](data []T, shape ...int) MemRef[T] {
	return MemRef[T]{Data: data, Shape: shape}
}

// A buffer is a MemRef or a slice, of any element type.
type buffer struct {
	element        reflect.Type
	data           unsafe.Pointer
	length         int
	shape, strides []int
}

func (m MemRef[T]) buffer() buffer {
	return buffer{reflect.TypeFor[T](), unsafe.Pointer(unsafe.SliceData(m.Data)), len(m.Data), m.Shape, m.Strides}
}

// buffer returns an argument for p, with its shape and strides, if it fits.
func (p *parameter) buffer(arg any) (b buffer, err error) {
	value := reflect.ValueOf(arg)
	if m, ok := arg.(interface{ buffer() buffer }); ok && !(value.Kind() == reflect.Pointer && value.IsNil()) {
		b = m.buffer()
	} else if value.Kind() == reflect.Slice {
		b = buffer{element: value.Type().Elem(), data: value.UnsafePointer(), length: value.Len()}
		if b.shape, err = p.shapeOfSlice(b.length); err != nil {
			return b, err
		}
	}
	if b.element == nil || !p.element.isStoredAs(b.element) {
		return b, fmt.Errorf("got %s, want []%v or jit.MemRef[%[2]v]", describe(arg), p.element.goType)
	}
	if !slices.EqualFunc(p.shape, b.shape, func(want int64, got int) bool { return got >= 0 && fits(want, got) }) {
		return b, fmt.Errorf("got the shape %v", b.shape)
	}
	dense, count := rowMajor(b.shape)
	if b.strides == nil {
		if b.strides = dense; count != b.length {
			return b, fmt.Errorf("the shape %v does not fit a slice of length %d", b.shape, b.length)
		}
	} else if !b.inBounds() {
		return b, fmt.Errorf("the shape %v with the strides %v does not fit a slice of length %d", b.shape, b.strides, b.length)
	}
	for i, stride := range b.strides {
		want := int64(dense[i])
		if p.strides != nil {
			want = p.strides[i]
		}
		if count != 0 && b.shape[i] > 1 && !fits(want, stride) {
			return b, fmt.Errorf("dimension %d has the stride %d, want %d", i, stride, want)
		}
	}
	return b, nil
}

func fits(want int64, got int) bool { return want == mlir.Dynamic || want == int64(got) }

func (p *parameter) shapeOfSlice(length int) ([]int, error) {
	if len(p.shape) == 1 {
		return []int{length}, nil
	}
	shape := make([]int, len(p.shape))
	for i, size := range p.shape {
		if size == mlir.Dynamic {
			return nil, errors.New("a slice has no shape; pass jit.NewMemRef(slice, sizes...)")
		}
		shape[i] = int(size)
	}
	return shape, nil
}

// rowMajor returns the strides of a shape and its number of elements, which is -1 if that overflows.
func rowMajor(shape []int) (strides []int, count int) {
	strides, count = make([]int, len(shape)), 1
	for i, size := range slices.Backward(shape) {
		strides[i] = count
		if count = product(count, size); count < 0 {
			break
		}
	}
	return strides, count
}

// product multiplies two sizes. It is negative if that overflows or one is negative.
func product(a, b int) int {
	high, low := bits.Mul(uint(a), uint(b))
	if high != 0 || a < 0 || b < 0 {
		return -1
	}
	return int(low)
}

func (b buffer) inBounds() bool {
	if len(b.strides) != len(b.shape) {
		return false
	}
	if slices.Contains(b.shape, 0) {
		return true
	}
	room := b.length - 1
	for i, size := range b.shape {
		reach := product(size-1, b.strides[i])
		if reach < 0 || reach > room {
			return false
		}
		room -= reach
	}
	return room >= 0
}

// A descriptor is a memref as compiled code returns it.
type descriptor struct {
	allocated, aligned uintptr
	offset             int
	sizes, strides     []int
}

// gather copies the elements of a returned memref.
func gather[T Element](d descriptor) MemRef[T] {
	_, count := rowMajor(d.sizes)
	m := MemRef[T]{Data: make([]T, 0, max(count, 0)), Shape: slices.Clone(d.sizes)}
	if count > 0 {
		first := d.aligned + uintptr(d.offset)*unsafe.Sizeof(*new(T))
		m.Data = appendElements(m.Data, native.Pointer(first), d.sizes, d.strides)
	}
	return m
}

func appendElements[T Element](data []T, first unsafe.Pointer, sizes, strides []int) []T {
	switch {
	case len(sizes) == 0:
		return append(data, *(*T)(first))
	case len(sizes) == 1 && strides[0] == 1:
		return append(data, unsafe.Slice((*T)(first), sizes[0])...)
	}
	for i := range sizes[0] {
		data = appendElements(data, step[T](first, i*strides[0]), sizes[1:], strides[1:])
	}
	return data
}

func step[T Element](p unsafe.Pointer, elements int) unsafe.Pointer {
	return unsafe.Add(p, elements*int(unsafe.Sizeof(*new(T))))
}
