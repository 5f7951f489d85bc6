package capsule

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/python"
)

// Extension returns the Python module that has the given members: functions, and
// any other values that [ToPython] takes. Return it from an exported function
// named PyInit_ and then name, in a main package built with -buildmode=c-shared
// into name.so. If a member cannot be converted, the import raises a TypeError.
//
// A function takes what [FromPython] gives and returns what [ToPython] takes,
// several results as a tuple. A last result of type error, if not nil, is raised
// as a RuntimeError, and so is a panic.
func Extension(name string, members map[string]any) unsafe.Pointer {
	if !holdsGIL() {
		diag.Fail("capsule.Extension must be called by Python's import, from PyInit_%s", name)
	}
	const stableABI = 3
	return native.Pointer(forPython(func(f *frame) ref {
		module := f.own(py("PyModule_Create2", python.NewModuleDef(name), stableABI))
		for _, key := range slices.Sorted(maps.Keys(members)) {
			about(func() string { return name + "." + key }, func() {
				py("PyObject_SetAttr", module, f.str(key), f.member(key, reflect.ValueOf(members[key])))
				f.check()
			})
		}
		return module
	}))
}

func (f *frame) member(name string, v reflect.Value) ref {
	if v.Kind() == reflect.Func && !v.IsNil() {
		return f.function(name, v)
	}
	return f.sendAll([]reflect.Value{v})[0]
}

// A function is a Go function that Python can call.
type function struct {
	name    string
	value   reflect.Value
	mayFail bool // its last result is an error
}

func (f *frame) function(name string, v reflect.Value) ref {
	t := v.Type()
	fn := &function{name, v, t.NumOut() > 0 && t.Out(t.NumOut()-1) == errorType}
	for i := range t.NumIn() {
		checkReceivable(t.In(i))
	}
	for i := range t.NumOut() {
		checkSendable(t.Out(i))
	}
	return f.method(bridge, "function", f.str(name), f.str("Go: "+t.String()), f.pin(pin{value: fn}))
}

func (fn *function) run(f *frame, args []ref) ref {
	settle()
	c := &call{requests: make(chan request), scopes: map[*core.Context]*scope{}, owners: map[native.Op]ref{}, starting: true}
	f.call = c
	defer c.end(f)
	in := fn.arguments(f, args)
	c.starting = false
	c.resume()
	epoch.Add(1)

	var out []reflect.Value
	failure := diag.Errorf("%s() called runtime.Goexit", fn.name)
	c.serve(func() {
		defer func() {
			if r := recover(); r != nil {
				failure = panicError(r)
			}
		}()
		out, failure = fn.split(fn.value.Call(in))
	})
	epoch.Add(1)
	must(failure)
	switch results := f.sendAll(out); len(results) {
	case 0:
		return none()
	case 1:
		return results[0]
	default:
		return f.tuple(results)
	}
}

func (fn *function) arguments(f *frame, args []ref) []reflect.Value {
	t := fn.value.Type()
	fixed, atLeast := t.NumIn(), ""
	if t.IsVariadic() {
		fixed, atLeast = fixed-1, "at least "
	}
	if len(args) < fixed || len(args) > fixed && !t.IsVariadic() {
		fail("TypeError", "%s() got %d arguments, but takes %s%d", fn.name, len(args), atLeast, fixed)
	}
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		parameter := t.In(min(i, t.NumIn()-1))
		if i >= fixed {
			parameter = parameter.Elem()
		}
		about(func() string { return fmt.Sprintf("%s() argument %d", fn.name, i+1) }, func() { in[i] = f.receive(arg, parameter) })
	}
	return in
}

// split takes the error off the results, as an *mlir.Error.
func (fn *function) split(out []reflect.Value) ([]reflect.Value, error) {
	if !fn.mayFail {
		return out, nil
	}
	if err, _ := out[len(out)-1].Interface().(error); err != nil {
		return nil, diag.New(err, fmt.Sprintf("%+v", err))
	}
	return out[:len(out)-1], nil
}

// A call is a Go function that is running for Python.
type call struct {
	requests chan request
	starting bool // its arguments are being converted
	scopes   map[*core.Context]*scope
	owners   map[native.Op]ref // of the trees that it has handles into, by their top op
	objects  []*Object         // its arguments
}

type scope struct {
	id     uint32
	resume func()
}

// expiring has the arguments of running calls that are not retained. The GIL guards it.
var expiring = map[*Object]bool{}

// enter makes the handles of a context expire when the call ends.
func (c *call) enter(context *core.Context) {
	if c.scopes[context] == nil {
		id := context.OpenScope(0, nil)
		c.scopes[context] = &scope{id, context.Suspend()}
	}
}

// suspend and resume go around Python code, where other threads may call Go in the same contexts.
func (c *call) suspend() {
	for context, s := range c.scopes {
		s.resume = context.Suspend()
	}
}

func (c *call) resume() {
	for _, s := range c.scopes {
		s.resume()
	}
}

func (c *call) end(f *frame) {
	for context, s := range c.scopes {
		context.CloseScope(s.id)
	}
	for _, o := range c.objects {
		if expiring[o] {
			delete(expiring, o)
			o.drop()
		}
	}
	f.temporaries = slices.AppendSeq(f.temporaries, maps.Values(c.owners))
	settle()
}
