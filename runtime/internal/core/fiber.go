package core

// #include "fiber.h"
import "C"

import "unsafe"

// A Fiber is a call into MLIR that needs Go code on the way, as a pass manager
// with a Go pass does.
//
// It runs on a C stack of its own. Where MLIR would call back, the fiber stops
// and the cgo call returns. The user's function thus runs on the caller's
// goroutine with no C frame beneath it: a panic keeps its trace, a Goexit just
// works, and neither can unwind through C.
type Fiber struct {
	fiber *C.MlirgoFiber
	stop  C.MlirgoStop
}

// Question is the arguments of one mlirgoAskGo.
type Question struct{ Callback, Op, Extra uintptr }

// NewFiber prepares a call of entry, an MlirgoEntry. Defer [Fiber.Close].
func NewFiber(entry unsafe.Pointer, a, b, c uintptr) *Fiber {
	fiber := C.mlirgoNewFiber(C.MlirgoEntry(entry), C.uintptr_t(a), C.uintptr_t(b), C.uintptr_t(c))
	if fiber == nil {
		Fail("out of memory for a stack to run MLIR on")
	}
	return &Fiber{fiber: fiber}
}

// Run makes the call, and has answer reply to its questions. It returns the
// call's result, or false as soon as answer gives an error.
func (f *Fiber) Run(answer func(Question) (bool, error)) (bool, error) {
	for reply := false; ; {
		if f.stop = C.mlirgoResume(f.fiber, C.bool(reply)); f.stop.done {
			return bool(f.stop.result), nil
		}
		var err error
		if reply, err = answer(Question{uintptr(f.stop.callback), uintptr(f.stop.op), uintptr(f.stop.extra)}); err != nil {
			return false, err
		}
	}
}

// Close frees the fiber. If Run ended early, and mayGoOn agrees, the call first
// gets to finish, with false for each reply. Otherwise what it allocated is lost.
func (f *Fiber) Close(mayGoOn func() bool) {
	if !bool(f.stop.done) && mayGoOn() {
		for !f.stop.done {
			f.stop = C.mlirgoResume(f.fiber, false)
		}
	}
	C.mlirgoFreeFiber(f.fiber)
}
