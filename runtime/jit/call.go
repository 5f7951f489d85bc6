package jit

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A slot holds one argument of a lowered function. The largest is a complex128.
type slot [2]uint64

// globalMarker is what MLIR gives as the allocation of a global's memref.
const globalMarker = 0xdeadbeef

// Call calls a function of the module, and returns its results.
//
// The function works on the memory of slices and [MemRef] arguments, and must not
// keep it. A memref that it returns is copied into a new MemRef. If the function
// allocated it, Call then frees it.
func (e *Engine) Call(name string, args ...any) ([]any, error) {
	defer e.use()()
	f := e.functions[name]
	if f == nil {
		return nil, diag.Errorf("cannot call @%s: the module defines no such function%s", name, e.listFunctions())
	}
	results, err := f.call(args)
	if err != nil {
		return nil, diag.Errorf("cannot call @%s: %v", name, err)
	}
	return results, nil
}

func (e *Engine) listFunctions() string {
	const longest = 10
	names := slices.Sorted(maps.Keys(e.functions))
	if len(names) == 0 || len(names) > longest {
		return ""
	}
	return "; it has @" + strings.Join(names, ", @")
}

func (f *function) call(args []any) ([]any, error) {
	if f.fault != nil {
		return nil, f.fault
	}
	if len(args) != len(f.inputs) {
		return nil, fmt.Errorf("got %d arguments, but its type is %s", len(args), f.signature)
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	slots := make([]slot, 0, 32)
	for i, arg := range args {
		var err error
		if slots, err = f.inputs[i].pack(slots, arg, &pinner); err != nil {
			return nil, fmt.Errorf("argument %d is %s: %v", i, f.inputs[i].text, err)
		}
	}
	// The results come back as one struct, in the slots after the arguments.
	count := len(slots)
	for _, p := range f.results {
		slots = append(slots, make([]slot, 2+len(p.shape))...)
	}
	invoke(f.entry, slots, count)
	return f.unpack(slots[count:]), nil
}

// pack appends the slots of one argument.
func (p *parameter) pack(slots []slot, arg any, pinner *runtime.Pinner) ([]slot, error) {
	if !p.shaped {
		slots = append(slots, slot{})
		return slots, p.element.store(&slots[len(slots)-1], arg)
	}
	b, err := p.buffer(arg)
	if err != nil {
		return nil, err
	}
	if b.data != nil {
		pinner.Pin(b.data)
	}
	offset := p.offset
	if offset == mlir.Dynamic {
		offset = 0
	}
	aligned := uint64(uintptr(b.data)) - uint64(offset)*uint64(b.element.Size())
	// With no allocation, a dealloc of the argument does nothing, and neither
	// does freeing a result that is a view of it.
	slots = append(slots, slot{0}, slot{aligned}, slot{uint64(offset)})
	for _, list := range [...][]int{b.shape, b.strides} {
		for _, n := range list {
			slots = append(slots, slot{uint64(n)})
		}
	}
	return slots, nil
}

// unpack reads the results, which have the layout of a C struct.
func (f *function) unpack(slots []slot) []any {
	if len(f.results) == 0 {
		return nil
	}
	results, used := make([]any, len(f.results)), 0
	field := func(size, align int) unsafe.Pointer {
		start := (used + align - 1) / align * align
		used = start + size
		return unsafe.Add(unsafe.Pointer(&slots[0]), start)
	}
	var allocations []uintptr
	for i, p := range f.results {
		if t := p.element.goType; !p.shaped {
			at := field(int(t.Size()), t.Align())
			if t.Kind() == reflect.Bool {
				*(*byte)(at) &= 1 // LLVM leaves the other bits undefined
			}
			results[i] = p.element.load(at)
			continue
		}
		const wordSize, header = 8, 3
		rank := len(p.shape)
		words := unsafe.Slice((*int)(field((header+2*rank)*wordSize, wordSize)), header+2*rank)
		d := descriptor{uintptr(words[0]), uintptr(words[1]), words[2], words[header : header+rank], words[header+rank:]}
		results[i] = p.element.gather(d)
		if d.allocated != globalMarker && !slices.Contains(allocations, d.allocated) {
			allocations = append(allocations, d.allocated)
		}
	}
	for _, allocation := range allocations {
		free(allocation)
	}
	return results
}
