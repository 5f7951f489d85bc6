package native

// #include "mlirgo.h"
import "C"

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Version is the major version of the MLIR that the program links.
const Version = int(C.MLIRGO_MLIR_VERSION)

// HasCXX says whether the library offers MLIR's C++ API.
const HasCXX = C.MLIRGO_HAS_CXX != 0

// Lacks returns an error of the kind [errors.ErrUnsupported] if MLIR is older than version, and otherwise nil.
func Lacks(version int, feature string) error {
	if Version >= version {
		return nil
	}
	return diag.New(errors.ErrUnsupported, fmt.Sprintf("%s needs MLIR %d or later, but this program links MLIR %d", feature, version, Version))
}

// LacksCXX is [Lacks] for a feature that needs MLIR's C++ API.
func LacksCXX(feature string) error {
	if err := Lacks(22, feature); err != nil || HasCXX {
		return err
	}
	return diag.New(errors.ErrUnsupported, feature+" needs MLIR's C++ API, but this program links a library that offers only C")
}

// Need panics with the error of [Lacks], if there is one.
func Need(version int, feature string) {
	if err := Lacks(version, feature); err != nil {
		diag.Panic(err)
	}
}

// A Context is what the wrappers keep alive. It lies inside the Go value whose
// collection destroys the MlirContext.
type Context struct {
	Raw RawContext // 0 once closed

	busy  atomic.Bool // a call that may take long is running
	hooks HookResult
	// Runs counts the fibers that have started.
	Runs int
	// Changes counts the calls that may have changed IR. calls.txt says which do not.
	Changes uint64
}

// Enter marks the start of a call that may take long, and panics if another
// goroutine is in one. Whatever runs Go code from inside such a call must Leave
// first, and Enter again afterwards.
func (c *Context) Enter() *Context {
	if c.busy.Swap(true) {
		FailBusy()
	}
	return c
}

// Leave ends what Enter began.
func (c *Context) Leave() { c.busy.Store(false) }

// Busy reports whether a goroutine is between Enter and Leave.
func (c *Context) Busy() bool { return c.busy.Load() }

// FailBusy panics for the use of a context that is [Context.Busy].
//
//go:noinline
func FailBusy() {
	diag.Fail("two goroutines use one Context at once: wait for the other call to return, or give each its own Context")
}
