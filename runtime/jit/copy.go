package jit

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
)

// This file reads the memrefs of compiled code, and makes new ones for it.

// at returns an address that compiled code has given as a pointer.
func at(address int) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// descriptorIn returns the descriptor of the value of p that starts at words.
func (p *parameter) descriptorIn(words []int) descriptor {
	if p.kind == unranked {
		return unsafe.Slice((*int)(at(words[1])), headerWords+2*words[0])
	}
	return words[:p.words]
}

func (p *parameter) first(d descriptor) int { return d[alignedWord] + d[offsetWord]*p.elementSize }

// shaped returns data as a value of t, which is its slice type or the MemRef of that.
func shaped(t reflect.Type, data reflect.Value, shape, strides []int) reflect.Value {
	if t.Kind() == reflect.Slice {
		return data.Convert(t)
	}
	m := reflect.New(t).Elem()
	m.Field(0).Set(data)
	m.Field(1).Set(reflect.ValueOf(slices.Clone(shape)))
	m.Field(2).Set(reflect.ValueOf(slices.Clone(strides)))
	return m
}

func sliceIn(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Slice {
		return t
	}
	return t.Field(0).Type
}

// gather copies the elements of a memref into a new value of t.
func (p *parameter) gather(d descriptor, t reflect.Type) reflect.Value {
	count := max(setRowMajor(make([]int, d.rank()), d.sizes()), 0)
	data := reflect.MakeSlice(sliceIn(t), count, count)
	if count > 0 {
		bytes := unsafe.Slice((*byte)(data.UnsafePointer()), count*p.elementSize)
		p.copyRows(bytes, p.first(d), d.sizes(), d.strides())
		if p.element.goType.Kind() == reflect.Bool {
			for i := range bytes {
				bytes[i] &= 1 // LLVM leaves the other bits undefined
			}
		}
	}
	return shaped(t, data, d.sizes(), nil)
}

// copyRows fills the start of to in row-major order, and returns the rest.
func (p *parameter) copyRows(to []byte, first int, sizes, strides []int) []byte {
	switch {
	case len(sizes) == 0:
		return to[copy(to, unsafe.Slice((*byte)(at(first)), p.elementSize)):]
	case len(sizes) == 1 && strides[0] == 1:
		return to[copy(to, unsafe.Slice((*byte)(at(first)), sizes[0]*p.elementSize)):]
	}
	for i := range sizes[0] {
		to = p.copyRows(to, first+i*strides[0]*p.elementSize, sizes[1:], strides[1:])
	}
	return to
}

// view returns a value of t that is a memref's own memory.
func (p *parameter) view(d descriptor, t reflect.Type) reflect.Value {
	first, length := span(d.sizes(), d.strides())
	data := reflect.Zero(sliceIn(t))
	if length > 0 {
		data = reflect.SliceAt(sliceIn(t).Elem(), at(p.first(d)-first*p.elementSize), length)
	}
	strides := make([]int, d.rank())
	if setRowMajor(strides, d.sizes()); slices.Equal(strides, d.strides()) {
		return shaped(t, data, d.sizes(), nil)
	}
	return shaped(t, data, d.sizes(), d.strides())
}

// allocate makes a row-major memref of zeros that compiled code can free, and puts it at words.
func (p *parameter) allocate(words, sizes []int) []byte {
	if p.kind == unranked {
		words[0], words[1] = len(sizes), zeroedMemory((headerWords+2*len(sizes))*wordSize)
	}
	d := p.descriptorIn(words)
	copy(d.sizes(), sizes)
	size := product(setRowMajor(d.strides(), sizes), p.elementSize)
	data := zeroedMemory(size)
	d[allocationWord], d[alignedWord], d[offsetWord] = data, data, 0
	return unsafe.Slice((*byte)(at(data)), size)
}

func zeroedMemory(size int) int {
	address := engine.ZeroedMemory(size)
	if address == 0 {
		diag.Fail("out of memory for a memref of %d bytes", size)
	}
	return int(address)
}
