package jit

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
)

// Call calls a function of the module, and returns its results. [Func] is faster.
//
// The function works on the memory of slices, pointers and [MemRef] arguments, and must
// not keep it. A memref that it returns is copied into a new MemRef. If the function
// allocated it, and the module has not stored it anywhere, Call then frees it.
func (e *Engine) Call(name string, args ...any) ([]any, error) {
	e.enter()
	defer e.leave()
	f, err := e.function(name)
	if err == nil && len(args) != len(f.inputs) {
		err = fmt.Errorf("got %d arguments, but its type is %s", len(args), f.signature)
	}
	var values []reflect.Value
	if err == nil {
		values, err = e.call(f, args, func(i int) reflect.Type { return f.results[i].goType })
	}
	if err != nil {
		return nil, cannotCall(name, err)
	}
	var results []any
	for _, v := range values {
		results = append(results, v.Interface())
	}
	return results, nil
}

func cannotCall(name string, err error) error { return diag.Wrapped("cannot call @"+name, err) }

func (e *Engine) function(name string) (*function, error) {
	const longestList = 10
	if f := e.functions[name]; f != nil {
		return f, f.fault
	}
	list := ""
	if len(e.functions) > 0 && len(e.functions) <= longestList {
		list = "; it has @" + strings.Join(slices.Sorted(maps.Keys(e.functions)), ", @")
	}
	return nil, fmt.Errorf("the module defines no such function%s", list)
}

// A frame lies on the heap, since a goroutine's stack may move while compiled code calls Go.
type frame struct {
	words       []int
	descriptors []descriptor // of unranked arguments
}

var frames = sync.Pool{New: func() any { return new(frame) }}

func (f *function) newFrame() *frame {
	fr := frames.Get().(*frame)
	fr.words, fr.descriptors = slices.Grow(fr.words[:0], f.words)[:f.words], fr.descriptors[:0]
	return fr
}

func (fr *frame) address(p *parameter) unsafe.Pointer { return unsafe.Pointer(&fr.words[p.at]) }

func (fr *frame) putBuffer(p *parameter, b *buffer, isSlice bool) error {
	if p.kind == ranked {
		return p.describe(fr.words[p.at:][:p.words], b, isSlice)
	}
	// The descriptors of earlier calls are used again.
	rank, last := p.rankOf(b, isSlice), len(fr.descriptors)
	fr.descriptors = slices.Grow(fr.descriptors, 1)[:last+1]
	d := slices.Grow(fr.descriptors[last][:0], headerWords+2*rank)[:headerWords+2*rank]
	fr.descriptors[last], fr.words[p.at], fr.words[p.at+1] = d, rank, int(uintptr(unsafe.Pointer(&d[0])))
	return p.describe(d, b, isSlice)
}

// put converts an argument as Call does.
func (fr *frame) put(p *parameter, arg any) error {
	value := reflect.ValueOf(arg)
	switch {
	case p.kind != plain:
		if b, element := bufferOf(value); element != nil && p.element.isStoredAs(element) {
			return fr.putBuffer(p, &b, value.Kind() == reflect.Slice)
		}
	case p.shape == nil:
		return p.element.store(fr.address(p), arg)
	case arg != nil && p.isStoredAs(value.Type()):
		reflect.NewAt(value.Type(), fr.address(p)).Elem().Set(value)
		return nil
	}
	return p.mismatch(describe(arg))
}

func (e *Engine) run(f *function, fr *frame) error {
	defer runtime.KeepAlive(fr)
	return e.callbacks.call(f.entry, uintptr(unsafe.Pointer(&fr.words[0])))
}

// call returns each result as a value of the type that goType gives for its index.
func (e *Engine) call(f *function, args []any, goType func(int) reflect.Type) ([]reflect.Value, error) {
	defer runtime.KeepAlive(args) // the frame has only their addresses
	fr := f.newFrame()
	defer frames.Put(fr)
	for i, arg := range args {
		if err := fr.put(&f.inputs[i], arg); err != nil {
			return nil, f.inputs[i].faulty("argument", i, err)
		}
	}
	if err := e.run(f, fr); err != nil {
		return nil, err
	}
	results := make([]reflect.Value, len(f.results))
	for i := range results {
		if p := &f.results[i]; p.kind == plain {
			results[i] = copyOf(goType(i), fr.address(p))
		} else {
			results[i] = p.gather(p.descriptorIn(fr.words[p.at:]), goType(i))
		}
	}
	f.freeResults(fr.words)
	return results, nil
}

func copyOf(t reflect.Type, address unsafe.Pointer) reflect.Value {
	v := reflect.New(t).Elem()
	v.Set(reflect.NewAt(t, address).Elem())
	return v
}

// globalMarker is what MLIR gives as the allocation of a global's memref.
const globalMarker = 0xdeadbeef

func (f *function) freeResults(words []int) {
	var owned, kept []int
	for i := range f.results {
		p := &f.results[i]
		if p.kind == plain {
			continue
		}
		if allocation := p.descriptorIn(words[p.at:])[allocationWord]; p.isKept {
			kept = append(kept, allocation)
		} else {
			owned = append(owned, allocation)
		}
		if p.kind == unranked { // whose descriptor is always a copy
			owned = append(owned, words[p.at+1])
		}
	}
	slices.Sort(owned)
	for _, allocation := range slices.Compact(owned) {
		if allocation != 0 && allocation != globalMarker && !slices.Contains(kept, allocation) {
			engine.FreeMemory(uintptr(allocation))
		}
	}
}
