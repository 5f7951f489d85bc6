// Package engine links compiled code into this process, calls it, and lets it call Go.
package engine

// #cgo CXXFLAGS: -std=c++17 -fno-rtti -O0 -g0
// #cgo linux LDFLAGS: -ldl
// #include <stdbool.h>
// #include <stdint.h>
import "C"

import (
	"runtime/cgo"
	"unsafe"

	_ "github.com/mlirgo/mlirgo/runtime/internal/native/codegen" // whose C this package calls
)

// A Callback is the handle by which compiled code calls a Go function.
type Callback cgo.Handle

// NewCallback returns a handle for f, which gets the frame of the call. If the
// compiled code was called from Go, f may panic: Go drops the frames in between.
func NewCallback(f func(frame unsafe.Pointer, calledFromGo bool)) Callback {
	return Callback(cgo.NewHandle(f))
}

// Release ends the life of the handle.
func (c Callback) Release() { cgo.Handle(c).Delete() }

//export mlirgoCallGo
func mlirgoCallGo(callback C.uintptr_t, frame unsafe.Pointer, calledFromGo C.bool) {
	cgo.Handle(callback).Value().(func(unsafe.Pointer, bool))(frame, bool(calledFromGo))
}
