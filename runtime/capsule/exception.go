package capsule

import (
	"errors"
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/python"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Exception is an exception that Python raised. [errors.As] finds it in the
// [*mlir.Error] that this package returns. If a Go function returns that error,
// Python gets the same exception back.
type Exception struct {
	// Type is the name of its class, such as "ValueError".
	Type string
	// Message is what str gives for it.
	Message string
	// Traceback is what Python would print if nothing caught it.
	Traceback string

	object *Object
}

// Error returns the type and the message.
func (e *Exception) Error() string { return e.Type + ": " + e.Message }

// raisedAs is the cause of an error that Python should see as a given built-in class.
type raisedAs string

func (class raisedAs) Error() string { return string(class) }

func fail(class raisedAs, format string, args ...any) {
	panic(diag.New(class, fmt.Sprintf(format, args...)))
}

// takeException turns Python's current exception into an error.
func (f *frame) takeException() error {
	raised := f.fetch()
	e := &Exception{Type: f.className(raised), Message: "(it cannot be printed)", object: newObject(raised)}
	// Without own, which would come back here if describe failed.
	var parts ref
	if bridge != 0 {
		parts = py("PyObject_Call", f.attr(bridge, "describe"), f.tuple([]ref{raised}), 0)
	}
	if parts == 0 {
		py("PyErr_Clear")
	} else {
		texts := f.items(f.own(parts))
		e.Message, e.Traceback = f.printable(texts[0]), f.printable(texts[1])
	}
	return diag.New(e, e.Error())
}

// printable is text for a string that may hold any surrogate.
func (f *frame) printable(str ref) string {
	return string(contents(f.own(py("PyUnicode_AsEncodedString", str, python.Constant("utf-8"), python.Constant("backslashreplace")))))
}

// exceptionFor returns a new reference to the exception that stands for err.
func (f *frame) exceptionFor(err *mlir.Error) ref {
	var cause ref
	if e, ok := errors.AsType[*Exception](err); ok && e.object != nil {
		cause = incref(e.object.ref)
		if err.Error() == e.Error() {
			return cause
		}
	}
	class, ok := errors.AsType[raisedAs](err)
	if !ok {
		class = "RuntimeError"
	}
	var exception ref
	if mlir.Try(func() {
		exception = incref(f.method(f.importModule("builtins"), string(class), f.str(fmt.Sprintf("%+v", err))))
	}) != nil {
		// Python is out of memory or stack.
		py("PyErr_NoMemory")
		exception = incref(f.fetch())
	}
	if cause != 0 {
		py("PyException_SetCause", exception, cause)
	}
	return exception
}

// about prefixes the error that work panics with, if it is about a wrong value.
func about(subject func() string, work func()) {
	err := mlir.Try(work)
	if err == nil {
		return
	}
	class, _ := errors.AsType[raisedAs](err)
	if e, ok := errors.AsType[*Exception](err); ok && (e.Type == "TypeError" || e.Type == "OverflowError") {
		fail(raisedAs(e.Type), "%s: %s", subject(), e.Message)
	} else if class == "TypeError" || class == "OverflowError" {
		fail(class, "%s: %v", subject(), err)
	}
	panic(err)
}

// must turns an error into the panic that reports misuse.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
