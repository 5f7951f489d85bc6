// Package python is the native side of package capsule: the loader, and calls of
// CPython's stable ABI by address. Objects and C strings are plain addresses.
package python

/*
#cgo linux LDFLAGS: -ldl
#include "cpython.h"
*/
import "C"

import (
	"errors"
	"runtime/cgo"
	"sync"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

var symbols, constants sync.Map

// Constant returns s as a C string that is never freed.
func Constant(s string) uintptr {
	address, ok := constants.Load(s)
	if !ok {
		address, _ = constants.LoadOrStore(s, uintptr(unsafe.Pointer(C.CString(s))))
	}
	return address.(uintptr)
}

func cString(address uintptr) *C.char { return (*C.char)(native.Pointer(address)) }

// WithString lends s to use as a C string.
func WithString(s string, use func(address uintptr)) {
	data := unsafe.Pointer(C.CString(s))
	defer C.free(data)
	use(uintptr(data))
}

// GoString copies a C string.
func GoString(address uintptr) string { return C.GoString(cString(address)) }

// Load loads libpython.
func Load(library string) error {
	if problem := C.mlirgoOpenPython(cString(Constant(library))); problem != nil {
		defer C.free(unsafe.Pointer(problem))
		return errors.New(C.GoString(problem))
	}
	return nil
}

// Lookup returns the address of one of Python's symbols, or 0 if it is not loaded.
func Lookup(name string) uintptr {
	if address, ok := symbols.Load(name); ok {
		return address.(uintptr)
	}
	address := uintptr(C.mlirgoSymbol(cString(Constant(name))))
	if address != 0 {
		symbols.Store(name, address)
	}
	return address
}

// Call calls a function of up to three integers or pointers.
func Call(function uintptr, args ...uintptr) uintptr {
	var a [3]uintptr
	copy(a[:], args)
	return uintptr(C.mlirgoCall(C.uintptr_t(function), C.uintptr_t(a[0]), C.uintptr_t(a[1]), C.uintptr_t(a[2])))
}

// CallWithFloat calls a function of one double.
func CallWithFloat(function uintptr, x float64) uintptr {
	return uintptr(C.mlirgoFromDouble(C.uintptr_t(function), C.double(x)))
}

// CallForFloat calls a function that returns a double.
func CallForFloat(function, object uintptr) float64 {
	return float64(C.mlirgoToDouble(C.uintptr_t(function), C.uintptr_t(object)))
}

// FetchException takes the current exception, given PyErr_Fetch and PyErr_NormalizeException.
func FetchException(fetch, normalize uintptr) (class, value, traceback uintptr) {
	raised := C.mlirgoFetchException(C.uintptr_t(fetch), C.uintptr_t(normalize))
	return uintptr(raised.class), uintptr(raised.value), uintptr(raised.traceback)
}

// NewFunction returns a Python function that calls body with the tuple of its
// arguments. body returns a new reference, or 0 with an exception set. It is never freed.
func NewFunction(body func(args uintptr) uintptr) uintptr {
	self := Call(Lookup("PyLong_FromVoidPtr"), uintptr(cgo.NewHandle(body)))
	return Call(Lookup("PyCFunction_NewEx"), uintptr(C.mlirgoEntryDef()), self, 0)
}

//export mlirgoEnter
func mlirgoEnter(self, args uintptr) uintptr {
	return cgo.Handle(Call(Lookup("PyLong_AsVoidPtr"), self)).Value().(func(uintptr) uintptr)(args)
}

// NewModuleDef returns a PyModuleDef without methods, which is never freed.
func NewModuleDef(name string) uintptr {
	return uintptr(C.mlirgoModuleDef(C.uintptr_t(Constant(name))))
}

// Thread identifies the calling thread.
func Thread() uintptr { return uintptr(C.mlirgoThread()) }

// OwnMLIR returns an address that identifies the copy of MLIR that Go calls.
func OwnMLIR() uintptr { return uintptr(C.mlirgoOwnMLIR()) }

// MLIROf is [OwnMLIR] for a library that is loaded already. It is 0 if that exports none.
func MLIROf(library string) uintptr { return uintptr(C.mlirgoMLIROf(cString(Constant(library)))) }

// FileOf returns the name by which the loader knows the file that holds an address.
func FileOf(address uintptr) string { return C.GoString(C.mlirgoFileOf(C.uintptr_t(address))) }
