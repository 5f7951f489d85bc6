// Package makefunc is reflect.MakeFunc without allocations, at a tenth of its cost.
//
// It relies on the layout of a closure and on Go's register ABI, as
// cmd/compile/abi-internal.md gives them for amd64. Elsewhere [Plan] says no.
package makefunc

import (
	"reflect"
	"runtime"
	"unsafe"
)

const (
	wordSize       = 8
	intRegisters   = 9
	floatRegisters = 15
	maxPointers    = 36 // in the arguments
)

// A Frame is the arguments of one call, and takes its results. It lies on the stack, so it must not be kept.
type Frame struct {
	registers [intRegisters + floatRegisters]uint64
	_         [2]uintptr // the frame pointer and the return address. The caller's stack follows.
}

// A piece is a run of bytes of a value, and where it lies in a Frame.
type piece struct{ inValue, inFrame, size uintptr }

// A Place says where an argument or a result lies.
type Place []piece

// Register returns the register that holds all of a value, if there is one.
func (p Place) Register() (int, bool) {
	if len(p) != 1 || p[0].inFrame >= unsafe.Sizeof(Frame{}.registers) {
		return 0, false
	}
	return int(p[0].inFrame / wordSize), true
}

// Register returns the place of a value that [Place.Register] has found. The bits above a narrow one mean nothing.
func (f *Frame) Register(i int) *uint64 { return &f.registers[i] }

// Read copies an argument. If that has pointers, to must be on the stack.
func (f *Frame) Read(p Place, to unsafe.Pointer) {
	for _, part := range p {
		move(unsafe.Add(to, part.inValue), unsafe.Add(unsafe.Pointer(f), part.inFrame), part.size)
	}
}

// Write sets a result.
func (f *Frame) Write(p Place, from unsafe.Pointer) {
	for _, part := range p {
		move(unsafe.Add(unsafe.Pointer(f), part.inFrame), unsafe.Add(from, part.inValue), part.size)
	}
}

func move(to, from unsafe.Pointer, size uintptr) {
	if size == wordSize {
		*(*[wordSize]byte)(to) = *(*[wordSize]byte)(from)
	} else {
		copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
	}
}

// A Layout is where the arguments and the results of a function type lie.
type Layout struct {
	In, Out   []Place   // Out leaves out a last result of type error
	pointers  []uintptr // in the arguments
	failure   []uintptr // the two words of that error
	hasFloats bool      // in registers
}

// Plan returns the layout of a function type, if [Make] can make one. Its values may be
// numbers, pointers, slices, and arrays and structs of those. The last result may be an error.
func Plan(t reflect.Type) (l Layout, ok bool) {
	a := assigner{stack: unsafe.Sizeof(Frame{})}
	for in := range t.Ins() {
		place, pointers := a.assign(in)
		l.In, l.pointers = append(l.In, place), append(l.pointers, pointers...)
	}
	l.hasFloats = a.floats > 0
	a = assigner{stack: alignUp(a.stack, wordSize)}
	for i := range t.NumOut() {
		place, _ := a.assign(t.Out(i))
		if i < t.NumOut()-1 || t.Out(i) != reflect.TypeFor[error]() {
			l.Out = append(l.Out, place)
		} else if len(place) == 2 {
			l.failure = []uintptr{place[0].inFrame, place[1].inFrame}
		} else {
			l.failure = []uintptr{place[0].inFrame, place[0].inFrame + wordSize}
		}
	}
	l.hasFloats = l.hasFloats || a.floats > 0
	return l, supported && len(l.pointers) <= maxPointers
}

// A closure is what a func value points to.
type closure struct {
	code    uintptr
	handler func(*Frame) error
	layout  Layout
}

// Make returns a function that calls handler. If F has no error result, it panics with
// handler's error. A pointer in a result must point outside Go's memory, or into an argument's.
func Make[F any](l Layout, handler func(*Frame) error) F {
	c := &closure{stubAddress(l.hasFloats), handler, l}
	return *(*F)(unsafe.Pointer(&c))
}

// dispatch is called by the stub. The collector sees no pointer in a Frame, so
// until they are held in variables, and after those end, it must not run.
//
//lint:ignore U1000 only assembly calls it
//go:nosplit
//go:norace
//go:nocheckptr
func dispatch(c *closure, f *Frame) {
	var err error
	if len(c.layout.pointers) == 0 {
		err = c.handler(f)
	} else {
		var held [maxPointers]unsafe.Pointer
		for i, at := range c.layout.pointers {
			held[i] = *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(f), at))
		}
		err = c.handler(f)
		runtime.KeepAlive(&held)
	}
	if c.layout.failure == nil && err != nil {
		panic(err)
	}
	for i, at := range c.layout.failure {
		*(*uintptr)(unsafe.Add(unsafe.Pointer(f), at)) = (*[2]uintptr)(unsafe.Pointer(&err))[i]
	}
}
