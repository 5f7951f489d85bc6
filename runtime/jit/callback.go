package jit

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// callbacks are the Go functions of one engine. Its methods accept nil, for none.
type callbacks struct {
	all     []*callback
	handles []engine.Callback
	// stray is the latest panic on a thread that compiled code started, where no caller could take it.
	stray atomic.Pointer[any]
}

type callback struct {
	*function
	owner *callbacks
	run   reflect.Value
	fails bool // run has an error result
}

func newCallbacks(source, lowered *mlir.Module, functions map[string]any) (*callbacks, error) {
	if len(functions) == 0 {
		return nil, nil
	}
	written, symbols, c := lower.Symbols(source.Operation()), lower.Symbols(lowered.Operation()), new(callbacks)
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		one, err := newCallback(name, functions[name], written[name], symbols)
		if err != nil {
			return nil, fmt.Errorf("EngineOpts.Functions[%q]: %v", name, err)
		}
		if one != nil {
			one.owner, c.all = c, append(c.all, one)
		}
	}
	if len(c.all) == 0 {
		return nil, nil
	}
	return c, nil
}

// newCallback returns nil if the module has no use for the function.
func newCallback(name string, goFunction any, original mlir.Operation, symbols map[string]mlir.Operation) (*callback, error) {
	run := reflect.ValueOf(goFunction)
	if run.Kind() != reflect.Func || run.IsNil() {
		return nil, fmt.Errorf("got %s, want a function that is not nil", describe(goFunction))
	}
	if original.IsValid() && !(lower.IsFunction(original) && lower.IsDeclaration(original)) {
		return nil, errors.New("the module has a definition or a global of that name")
	}
	op, ok := symbols[lower.Aside(name)]
	if !ok && !lower.InCLibrary(name) { // or else it is the lowering's call of the C library
		op, ok = symbols[name]
	}
	if !ok || op.Name() != lower.LLVMFuncOp {
		return nil, nil
	}
	c := &callback{function: newFunction(original, op), run: run}
	var err error
	if c.fails, err = c.check(run.Type()); err != nil {
		return nil, err
	}
	for i, p := range c.inputs {
		if run.Type().In(i).Kind() == reflect.Slice && !p.isRowMajor() {
			return nil, p.faulty("argument", i, errors.New("a slice has no strides; take a jit.MemRef"))
		}
	}
	for i, p := range c.results {
		if p.kind == ranked && p.strides != nil {
			return nil, p.faulty("result", i, errors.New("a new memref has the default layout"))
		}
		if run.Type().Out(i).Kind() == reflect.Slice && !p.hasShapeOfSlice() {
			return nil, p.faulty("result", i, errNoShape)
		}
	}
	return c, nil
}

// define gives the declarations bodies that call Go.
func (c *callbacks) define(module mlir.Operation) error {
	if c == nil {
		return nil
	}
	var text strings.Builder
	symbols, kept := lower.Symbols(module), map[string][]mlir.NamedAttribute{}
	for _, one := range c.all {
		handle := engine.NewCallback(one.serve)
		c.handles = append(c.handles, handle)
		one.writeExit(&text, handle)
		for _, name := range []string{"arg_attrs", "res_attrs"} { // which say how values are passed
			if attr, ok := symbols[one.symbol].Attribute(name); ok {
				kept[one.symbol] = append(kept[one.symbol], mlir.NamedAttribute{Name: name, Value: attr})
			}
		}
	}
	if err := lower.Append(module, text.String()); err != nil {
		return err
	}
	for name, op := range lower.Symbols(module) {
		for _, attr := range kept[name] {
			op.SetAttribute(attr.Name, attr.Value)
		}
	}
	return nil
}

func (c *callbacks) release() {
	if c != nil {
		for _, handle := range c.handles {
			handle.Release()
		}
	}
}

// call runs compiled code, and returns the error that a Go function has stopped it with.
func (c *callbacks) call(entry, frame uintptr) error {
	if c == nil {
		engine.CallEntry(entry, frame)
		return nil
	}
	return mlir.Try(func() {
		earlier := c.stray.Load()
		engine.CallEntry(entry, frame)
		// There is no telling which call the thread worked for, so all that were running fail.
		if latest := c.stray.Load(); latest != earlier {
			panic(*latest)
		}
	})
}

// serve is what compiled code calls.
func (c *callback) serve(frame unsafe.Pointer, calledFromGo bool) {
	words := unsafe.Slice((*int)(frame), c.words)
	if !calledFromGo {
		defer func() {
			if cause := recover(); cause != nil {
				c.owner.stray.Store(&cause)
				c.putZeros(words)
			}
		}()
	}
	args := make([]reflect.Value, len(c.inputs))
	for i := range args {
		if p, t := &c.inputs[i], c.run.Type().In(i); p.kind == plain {
			args[i] = copyOf(t, unsafe.Pointer(&words[p.at]))
		} else {
			args[i] = p.view(p.descriptorIn(words[p.at:]), t)
		}
	}
	results := c.run.Call(args)
	var err error
	if c.fails {
		err, _ = results[len(c.results)].Interface().(error)
	}
	for i := 0; i < len(c.results) && err == nil; i++ {
		if err = c.results[i].putResult(words[c.results[i].at:], results[i]); err != nil {
			err = c.results[i].faulty("result", i, err)
		}
	}
	if err != nil {
		panic(diag.Wrapped("the Go function for @"+c.name+" failed", err))
	}
}

func (p *parameter) putResult(words []int, value reflect.Value) error {
	if p.kind == plain {
		// As bytes, since words are C's memory, where Go may store no pointer.
		held, size := reflect.New(value.Type()), value.Type().Size()
		held.Elem().Set(value)
		copy(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size), unsafe.Slice((*byte)(held.UnsafePointer()), size))
		return nil
	}
	b, _ := bufferOf(value)
	defer runtime.KeepAlive(b.data)
	// The copy is row-major, whatever the strides of the value.
	anyLayout, isSlice := *p, value.Kind() == reflect.Slice
	anyLayout.strides = slices.Repeat([]int64{mlir.Dynamic}, len(p.shape))
	d := newDescriptor(p.rankOf(&b, isSlice))
	if err := anyLayout.describe(d, &b, isSlice); err != nil {
		return err
	}
	if data := p.allocate(words, d.sizes()); len(data) > 0 {
		p.copyRows(data, p.first(d), d.sizes(), d.strides())
	}
	return nil
}

// putZeros gives compiled code that cannot be stopped something to go on with.
func (c *callback) putZeros(words []int) {
	clear(words)
	for _, p := range c.results {
		if p.kind != plain {
			sizes := make([]int, len(p.shape))
			for i, size := range p.shape {
				sizes[i] = int(max(size, 0))
			}
			p.allocate(words[p.at:], sizes)
		}
	}
}

// insideCallback reports whether compiled code is waiting for this goroutine.
func insideCallback() bool {
	serve := runtime.FuncForPC(reflect.ValueOf((*callback).serve).Pointer()).Name()
	var callers [64]uintptr
	for skip := 0; ; skip += len(callers) {
		count := runtime.Callers(skip, callers[:])
		for frames, more := runtime.CallersFrames(callers[:count]), count > 0; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); frame.Function == serve {
				return true
			}
		}
		if count < len(callers) {
			return false
		}
	}
}
