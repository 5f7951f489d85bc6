package core

// #include "mlirgo.h"
import "C"

import (
	"runtime"
	"unsafe"
)

// Version is the major version of the MLIR that the program links.
const Version = int(C.MLIRGO_MLIR_VERSION)

// Need panics unless MLIR has at least the given major version.
func Need(version int, feature string) {
	if Version < version {
		Fail("%s needs MLIR %d or later, but this program links MLIR %d", feature, version, Version)
	}
}

// As turns an address into a one-pointer C API struct, such as C.MlirType.
func As[T any](address uintptr) T { return *(*T)(unsafe.Pointer(&address)) }

// Address is the inverse of [As].
func Address[T any](object T) uintptr { return *(*uintptr)(unsafe.Pointer(&object)) }

// Keep returns the result of a C call, and keeps c alive until that call is over.
func Keep[T any](c *Context, result T) T {
	runtime.KeepAlive(c)
	return result
}

// StringRef lends s to one C call as an MlirStringRef, which has a string's layout.
func StringRef[T any](s string) T { return *(*T)(unsafe.Pointer(&s)) }

// GoString copies an MlirStringRef that c owns.
func GoString[T any](c *Context, ref T) string {
	r := (*C.MlirStringRef)(unsafe.Pointer(&ref))
	return Keep(c, string(unsafe.Slice((*byte)(unsafe.Pointer(r.data)), r.length)))
}

// TakeText copies and frees an MlirgoText that a call on c returned.
func TakeText[T any](c *Context, text T) string {
	t := (*C.MlirgoText)(unsafe.Pointer(&text))
	s := string(unsafe.Slice((*byte)(unsafe.Pointer(t.data)), t.length))
	C.free(unsafe.Pointer(t.data))
	return Keep(c, s)
}

func ref(s string) C.MlirStringRef { return StringRef[C.MlirStringRef](s) }

// words lends a slice of addresses to one C call.
func words(s []uintptr) *C.uintptr_t { return (*C.uintptr_t)(unsafe.Pointer(unsafe.SliceData(s))) }

// terminated copies text to C memory with the NUL that MLIR's lexer relies on.
func terminated(text string) (_ C.MlirStringRef, free func()) {
	data := C.CString(text)
	return C.MlirStringRef{data: data, length: C.size_t(len(text))}, func() { C.free(unsafe.Pointer(data)) }
}
