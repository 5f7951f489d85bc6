package capsule

import (
	_ "embed"
	"fmt"
	"runtime/debug"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/python"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

//go:embed bridge.py
var bridgeSource string

// The verbs of bridge.py.
const (
	verbUnpin = -1 - iota
	verbCollect
	verbExit
)

// A pin is a Go value that a Python object keeps alive.
type pin struct {
	value   any
	release func() // if not nil, it runs when the object dies
}

// The GIL guards these.
var (
	bridge  ref
	pins    = map[int64]pin{}
	lastPin int64
)

func (f *frame) startBridge() {
	if bridge != 0 {
		return
	}
	module := f.own(py("PyModule_New", python.Constant("mlirgo_capsule")))
	py("PyObject_SetAttr", module, f.str("enter"), f.own(python.NewFunction(enter)))
	builtins := f.importModule("builtins")
	code := f.method(builtins, "compile", f.str(bridgeSource), f.str("<Go>"), f.str("exec"))
	f.method(builtins, "exec", code, f.attr(module, "__dict__"))
	if bridge == 0 { // or else another thread ran meanwhile
		bridge = incref(module)
		f.method(bridge, "start")
	}
}

func (f *frame) pin(p pin) ref {
	lastPin++
	pins[lastPin] = p
	return f.method(bridge, "Pin", f.int(lastPin))
}

// enter is behind every call from Python.
func enter(args uintptr) uintptr {
	return forPython(func(f *frame) ref {
		items := f.items(args)
		switch key := f.toInt(items[0]); key {
		case verbUnpin:
			key = f.toInt(items[1])
			release := pins[key].release
			delete(pins, key)
			if release != nil {
				release()
			}
		case verbCollect:
			collect()
		case verbExit:
			beforeExit()
		default:
			return pins[key].value.(*function).run(f, items[1:])
		}
		return none()
	})
}

// forPython runs work for a C caller that holds the GIL. It returns a new
// reference, or 0 with an exception set. No panic leaves it.
func forPython(work func(*frame) ref) (result ref) {
	f := &frame{}
	defer func() {
		var exception ref
		if r := recover(); r != nil {
			exception = f.exceptionFor(panicError(r))
		}
		f.end()
		if exception != 0 {
			class := py("PyObject_Type", exception)
			py("PyErr_SetObject", class, exception)
			decref(class)
			decref(exception)
		}
	}()
	f.startBridge()
	return incref(work(f))
}

// panicError must be called while the panicking stack is still there.
func panicError(r any) *mlir.Error {
	if err, ok := r.(*mlir.Error); ok && err != nil {
		return err
	}
	return diag.New(nil, fmt.Sprintf("Go panic: %v\n\n%s", r, debug.Stack()))
}
