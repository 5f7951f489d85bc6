package capsule

import (
	"runtime"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/python"
)

// ref is a PyObject*.
type ref = uintptr

func symbol(name string) uintptr {
	address := python.Lookup(name)
	if address == 0 {
		fail("RuntimeError", "this Python lacks %s: CPython 3.10 or later is needed", name)
	}
	return address
}

// py calls a function of Python's C API. Convert a C int result with int32.
func py(function string, args ...uintptr) uintptr {
	return python.Call(symbol(function), args...)
}

func none() ref { return symbol("_Py_NoneStruct") }

func incref(o ref) ref {
	py("Py_IncRef", o)
	return o
}

func decref(o ref) { py("Py_DecRef", o) }

// A frame is one stretch of Go code that holds the GIL on a locked thread. Its
// methods panic with an *mlir.Error, and their results live until it ends.
type frame struct {
	temporaries []ref
	contexts    []*core.Context // kept from the collector while only addresses are in use
	call        *call           // the Go function that this works for, or nil
	handed      map[native.Op]handover
}

func (f *frame) end() {
	for _, o := range f.temporaries {
		decref(o)
	}
	runtime.KeepAlive(f.contexts)
}

// own takes the new reference that a function of the C API returned.
func (f *frame) own(o ref) ref {
	if o == 0 {
		panic(f.takeException())
	}
	f.temporaries = append(f.temporaries, o)
	return o
}

// check is own for a result whose value cannot show failure.
func (f *frame) check() {
	if py("PyErr_Occurred") != 0 {
		panic(f.takeException())
	}
}

// fetch clears the current exception and returns it.
func (f *frame) fetch() ref {
	class, value, traceback := python.FetchException(symbol("PyErr_Fetch"), symbol("PyErr_NormalizeException"))
	if traceback != 0 {
		py("PyException_SetTraceback", value, traceback)
	}
	f.temporaries = append(f.temporaries, class, value, traceback)
	return value
}

func (f *frame) importModule(name string) ref { return f.own(py("PyImport_Import", f.str(name))) }

func (f *frame) attr(o ref, name string) ref { return f.own(py("PyObject_GetAttr", o, f.str(name))) }

func (f *frame) hasAttr(o ref, name string) bool {
	return int32(py("PyObject_HasAttr", o, f.str(name))) == 1
}

func (f *frame) method(o ref, name string, args ...ref) ref {
	return f.own(py("PyObject_Call", f.attr(o, name), f.tuple(args), 0))
}

func (f *frame) tuple(items []ref) ref {
	tuple := f.own(py("PyTuple_New", uintptr(len(items))))
	for i, item := range items {
		py("PyTuple_SetItem", tuple, uintptr(i), incref(item))
	}
	return tuple
}

// items returns the elements of an iterable.
func (f *frame) items(o ref) []ref {
	tuple := f.own(py("PySequence_Tuple", o))
	items := make([]ref, py("PyTuple_Size", tuple))
	for i := range items {
		items[i] = py("PyTuple_GetItem", tuple, uintptr(i))
	}
	return items
}

// is reports whether o is an instance of a built-in class, such as PyUnicode_Type.
func is(o ref, class string) bool { return int32(py("PyObject_IsInstance", o, symbol(class))) == 1 }

func (f *frame) className(o ref) string {
	return f.text(f.attr(f.own(py("PyObject_Type", o)), "__name__"))
}

// lossless makes bytes that are not UTF-8 survive a trip through Python.
const lossless = "surrogateescape"

func (f *frame) str(s string) (o ref) {
	python.WithString(s, func(data uintptr) { o = py("PyUnicode_DecodeUTF8", data, uintptr(len(s)), python.Constant(lossless)) })
	return f.own(o)
}

func (f *frame) text(str ref) string {
	return string(contents(f.own(py("PyUnicode_AsEncodedString", str, python.Constant("utf-8"), python.Constant(lossless)))))
}

func (f *frame) bytes(data []byte) ref {
	o := f.own(py("PyBytes_FromStringAndSize", 0, uintptr(len(data))))
	copy(contents(o), data)
	return o
}

// contents returns the memory of a bytes object.
func contents(o ref) []byte {
	return unsafe.Slice((*byte)(native.Pointer(py("PyBytes_AsString", o))), py("PyBytes_Size", o))
}

func (f *frame) int(n int64) ref { return f.own(py("PyLong_FromLongLong", uintptr(n))) }

func (f *frame) toInt(o ref) int64 {
	n := py("PyLong_AsLongLong", o)
	f.check()
	return int64(n)
}

func (f *frame) float(x float64) ref {
	return f.own(python.CallWithFloat(symbol("PyFloat_FromDouble"), x))
}

func (f *frame) toFloat(o ref) float64 {
	x := python.CallForFloat(symbol("PyFloat_AsDouble"), o)
	f.check()
	return x
}
