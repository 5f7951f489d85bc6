package mlir

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Error is every error of the runtime. What depends on input, such as parsing
// and verifying, returns one. Misuse, such as a stale handle or a bad index,
// panics with one and changes no IR; [Try] and [Module.Build] return that panic.
//
// An Error is plain data that outlives its context. It prints on one line, and
// whole with %+v. Its fields are:
//
//	Message     string       // what failed
//	Caller      Position     // the Go line that misused the API; zero for other errors
//	Diagnostics []Diagnostic // what MLIR reported, in order
//
// [errors.Is] finds the Go error behind it, such as the one that a pass returned,
// and its kind: [ErrStale], [ErrCrashed], or [errors.ErrUnsupported] for a
// feature that the linked MLIR lacks.
type Error = diag.Error

// Kinds of [Error], for [errors.Is].
var (
	// ErrStale is the use of IR, a context or a manager after its life has ended.
	ErrStale = diag.ErrStale
	// ErrCrashed is a crash inside MLIR, on malformed input, that the runtime has
	// survived. The context stays usable, but the memory of that call is lost.
	ErrCrashed = diag.ErrCrashed
)

// Errorf returns an [*Error] with one diagnostic at loc, for a front end or a
// pass that finds a fault of its own. It formats and wraps as [fmt.Errorf] does.
func Errorf(loc Location, format string, args ...any) error {
	cause := fmt.Errorf(format, args...)
	return diag.New(cause, "", diag.NewDiagnostic(SeverityError, loc.text(), cause.Error()))
}

// Misusef returns an [*Error] for a helper to panic with when it is called
// wrongly, as the runtime does. It formats and wraps as [fmt.Errorf] does.
//
// The error's Caller is the line skip calls up, as for [runtime.Caller]: with 1
// it is the line that called the helper.
func Misusef(skip int, format string, args ...any) error {
	cause := fmt.Errorf(format, args...)
	e, site := diag.New(cause, cause.Error()), callsite.Find(1+max(skip, 0))
	e.Caller = Position{File: site.File, Line: site.Line}
	return e
}

// Try runs f and returns the [*Error] that it panics with, or nil. Other panics pass through.
func Try(f func()) (err error) {
	needFunc(f == nil, "Try")
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}
