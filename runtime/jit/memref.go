package jit

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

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
	// Data starts with the element that has the lowest address. That is the first, unless a stride is negative.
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

// A buffer is a MemRef or a slice, of any element type. It has the layout of a MemRef.
type buffer struct {
	data             unsafe.Pointer
	length, capacity int
	shape, strides   []int
}

func (m MemRef[T]) buffer() (buffer, reflect.Type) {
	return buffer{unsafe.Pointer(unsafe.SliceData(m.Data)), len(m.Data), 0, m.Shape, m.Strides}, reflect.TypeFor[T]()
}

type anyMemRef interface {
	buffer() (buffer, reflect.Type)
}

// bufferOf returns the buffer in a value and the type of its elements, or nil.
func bufferOf(value reflect.Value) (b buffer, element reflect.Type) {
	switch {
	case !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil():
	case value.Kind() == reflect.Slice:
		return buffer{data: value.UnsafePointer(), length: value.Len()}, value.Type().Elem()
	case value.Type().Implements(reflect.TypeFor[anyMemRef]()):
		return value.Interface().(anyMemRef).buffer()
	}
	return buffer{}, nil
}

// A descriptor is a memref as compiled code has it: the words below, then its sizes, then its strides.
type descriptor []int

const (
	allocationWord = iota // what to free
	alignedWord           // where the offset counts from
	offsetWord
	headerWords
)

func newDescriptor(rank int) descriptor { return make(descriptor, headerWords+2*rank) }

func (d descriptor) rank() int      { return (len(d) - headerWords) / 2 }
func (d descriptor) sizes() []int   { return d[headerWords : headerWords+d.rank()] }
func (d descriptor) strides() []int { return d[headerWords+d.rank():] }

// rankOf returns the rank that a buffer has as a value of p.
func (p *parameter) rankOf(b *buffer, isSlice bool) int {
	switch {
	case p.kind == ranked:
		return len(p.shape)
	case isSlice:
		return 1
	}
	return len(b.shape)
}

// describe fills in d for a buffer, if that fits p. It allocates only for an error.
func (p *parameter) describe(d descriptor, b *buffer, isSlice bool) error {
	sizes, strides := d.sizes(), d.strides()
	if err := p.setSizes(sizes, b, isSlice); err != nil {
		return err
	}
	count, first := setRowMajor(strides, sizes), 0
	if b.strides == nil && count != b.length {
		return fmt.Errorf("the shape %v does not fit a slice of length %d", sizes, b.length)
	}
	if b.strides != nil {
		var length int
		if first, length = span(sizes, b.strides); length < 0 || length > b.length {
			return fmt.Errorf("the shape %v with the strides %v does not fit a slice of length %d", sizes, b.strides, b.length)
		}
	}
	for i, dense := range strides {
		want := int64(dense)
		if p.kind == unranked {
			want = mlir.Dynamic
		} else if p.strides != nil {
			want = p.strides[i]
		}
		if b.strides != nil {
			strides[i] = b.strides[i]
		}
		if count != 0 && sizes[i] > 1 && !fits(want, strides[i]) {
			return fmt.Errorf("dimension %d has the stride %d, want %d", i, strides[i], want)
		}
	}
	offset := int(p.offset)
	if p.offset == mlir.Dynamic {
		offset = 0
	}
	// With no allocation, a dealloc of the argument does nothing, and neither
	// does freeing a result that is a view of it.
	d[allocationWord], d[alignedWord], d[offsetWord] = 0, int(uintptr(b.data))+(first-offset)*p.elementSize, offset
	return nil
}

func (p *parameter) setSizes(sizes []int, b *buffer, isSlice bool) error {
	switch {
	case !isSlice:
		if len(b.shape) != len(sizes) {
			return fmt.Errorf("got the shape %v", b.shape)
		}
		copy(sizes, b.shape)
	case len(sizes) == 1:
		sizes[0] = b.length
	case slices.Contains(p.shape, mlir.Dynamic):
		return errNoShape
	default:
		for i, size := range p.shape {
			sizes[i] = int(size)
		}
	}
	for i, size := range sizes {
		if size < 0 || p.kind == ranked && !fits(p.shape[i], size) {
			return fmt.Errorf("got the shape %v", sizes)
		}
	}
	return nil
}

var errNoShape = errors.New("a slice has no shape; pass jit.NewMemRef(slice, sizes...)")

func fits(want int64, got int) bool { return want == mlir.Dynamic || want == int64(got) }

// setRowMajor fills in the strides of a shape, and returns its number of elements, or less than 0 if that overflows.
func setRowMajor(strides, shape []int) (count int) {
	count = 1
	for i := len(shape) - 1; i >= 0; i-- {
		strides[i] = count
		count = product(count, shape[i])
	}
	return count
}

// product multiplies two sizes. It is negative if that overflows or one is negative.
func product(a, b int) int {
	high, low := bits.Mul(uint(a), uint(b))
	if high != 0 || a < 0 || b < 0 {
		return -1
	}
	return int(low)
}

// span returns how many elements lie between the lowest and the highest of a memref, both included,
// and the place of the first among them. The length is negative if there is no such memref.
func span(sizes, strides []int) (first, length int) {
	if len(strides) != len(sizes) {
		return 0, -1
	}
	if slices.Contains(sizes, 0) {
		return 0, 0
	}
	length = 1
	for i, size := range sizes {
		reach := product(size-1, max(strides[i], -strides[i]))
		if length += reach; reach < 0 || length < 0 {
			return 0, -1
		}
		if strides[i] < 0 {
			first += reach
		}
	}
	return first, length
}
