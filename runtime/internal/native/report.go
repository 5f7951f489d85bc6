package native

// #include "guard.h"
import "C"

import (
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// A Report is what MLIR said during one call.
type Report struct {
	Diagnostics []diag.Diagnostic
	// Crashed says that the call was abandoned by the guard. Its other results mean nothing.
	Crashed bool
	HookResult
}

// Err returns an error with the message and the diagnostics.
func (r Report) Err(message string) *diag.Error {
	if r.Failed {
		e := diag.Wrapped(message, r.Cause)
		e.Diagnostics = slices.Concat(e.Diagnostics, r.Diagnostics)
		return e
	}
	if r.Crashed {
		return diag.New(diag.ErrCrashed, message, r.Diagnostics...)
	}
	return diag.New(r.Cause, message, r.Diagnostics...)
}

// An Outcome is an MlirgoOutcome, which only generated wrappers see.
type Outcome struct {
	Value         uintptr
	text, records Buffer
	crashed       bool
}

var _ [C.sizeof_MlirgoOutcome]byte = [unsafe.Sizeof(Outcome{})]byte{}

// Text takes what the call wrote.
func (o *Outcome) Text() string { return o.text.Text() }

// ListIn is [Outcome.Text] for a call that wrote values of type T.
func ListIn[T any](o *Outcome) []T { return ElementsIn[T](o.text) }

// ReportOf takes the diagnostics of a call.
func (c *Context) ReportOf(o *Outcome) Report {
	return Report{Diagnostics: c.diagnosticsIn(o.records), Crashed: o.crashed, HookResult: c.TakeHookResult()}
}

func (c *Context) diagnosticsIn(records Buffer) (all []diag.Diagnostic) {
	for _, r := range ElementsIn[C.MlirgoRecord](records) {
		d := diag.NewDiagnostic(diag.Severity(r.severity), c.LocationPrint(Location(r.location)), withOurAdvice(Buffer(r.message).Text()))
		if r.isNote {
			parent := &all[len(all)-1]
			parent.Notes = append(parent.Notes, d)
		} else {
			all = append(all, d)
		}
	}
	return all
}
