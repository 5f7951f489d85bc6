package native

// #include "fiber.h"
import "C"

import "github.com/mlirgo/mlirgo/runtime/internal/diag"

// A Fiber is a call into MLIR that needs Go code on the way, as a pass manager
// with a Go pass does.
//
// It runs on a C stack of its own. Where MLIR would call back, the fiber stops
// and the cgo call returns. The user's function thus runs on the caller's
// goroutine with no C frame beneath it: a panic keeps its trace, a Goexit just
// works, and neither can unwind through C.
type Fiber struct {
	context *Context
	fiber   *C.MlirgoFiber
	stop    C.MlirgoStop
	hooks   HookResult
}

// Question is the arguments of one mlirgoAskGo.
type Question struct {
	Callback int
	Op       Op
	Extra    uintptr
}

// NewFiber wraps what mlirgoNewFiber returned, for a generated wrapper. Defer [Fiber.Close].
func (c *Context) NewFiber(address uintptr) *Fiber {
	if address == 0 {
		diag.Fail("out of memory for a stack to run MLIR on")
	}
	f := &Fiber{context: c, fiber: (*C.MlirgoFiber)(Pointer(address))}
	c.Runs++
	C.mlirgoAttachFiber(f.fiber, C.uintptr_t(c.Raw))
	return f
}

// Run makes the call, and has answer reply to its questions. It returns the
// call's result, or false as soon as answer gives an error or a hook fails.
func (f *Fiber) Run(answer func(Question) (bool, error)) (bool, error) {
	for reply := false; ; {
		if f.resume(reply); f.hooks.Failed {
			return false, f.hooks.Cause
		}
		if f.stop.done {
			return bool(f.stop.result), nil
		}
		var err error
		if reply, err = answer(Question{int(f.stop.callback), Op(f.stop.op), uintptr(f.stop.extra)}); err != nil {
			return false, err
		}
	}
}

func (f *Fiber) resume(reply bool) {
	c, returned := f.context.Enter(), false
	defer func() {
		// No more hooks run after one has ended the goroutine.
		f.hooks = c.TakeHookResult()
		f.hooks.Failed = f.hooks.Failed || !returned
		c.Leave()
	}()
	c.hooks = f.hooks
	f.stop = C.mlirgoResume(f.fiber, C.bool(reply))
	returned = true
}

// Cause returns the first error of a hook, or nil.
func (f *Fiber) Cause() error { return f.hooks.Cause }

// HookFailed reports whether a hook has ended Run. The call then waits in that hook, and not for an answer.
func (f *Fiber) HookFailed() bool { return f.hooks.Failed }

// Done reports whether the call has returned.
func (f *Fiber) Done() bool { return bool(f.stop.done) }

// Finish lets a call that Run left early return, with one reply to all its
// questions, unless a hook has left IR that MLIR cannot go on with.
func (f *Fiber) Finish(reply bool) {
	for !bool(f.stop.done) && !f.hooks.unsound {
		f.resume(reply)
	}
}

// Close frees the fiber, and returns what MLIR said. If the call is not done, what it allocated is lost.
func (f *Fiber) Close() Report {
	return Report{Diagnostics: f.context.diagnosticsIn(Buffer(C.mlirgoFreeFiber(f.fiber)))}
}
