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
	text, records buffer
	crashed       bool
}

var _ [C.sizeof_MlirgoOutcome]byte = [unsafe.Sizeof(Outcome{})]byte{}

// A buffer is C memory that Go must free, which reading it does.
type buffer C.MlirgoBuffer

func (b buffer) read(use func([]byte)) {
	if b.data != nil {
		defer C.free(unsafe.Pointer(b.data))
	}
	if b.exhausted {
		diag.Fail("out of memory for what MLIR wrote, after %d bytes", b.length)
	}
	use(unsafe.Slice((*byte)(unsafe.Pointer(b.data)), b.length))
}

func (b buffer) text() (text string) {
	b.read(func(data []byte) { text = string(data) })
	return text
}

func elementsIn[T any](b buffer) (elements []T) {
	b.read(func(data []byte) {
		count := uintptr(len(data)) / unsafe.Sizeof(*new(T))
		elements = append(elements, unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), count)...)
	})
	return elements
}

// Text takes what the call wrote.
func (o *Outcome) Text() string { return o.text.text() }

// ListIn is [Outcome.Text] for a call that wrote values of type T.
func ListIn[T any](o *Outcome) []T { return elementsIn[T](o.text) }

// ReportOf takes the diagnostics of a call.
func (c *Context) ReportOf(o *Outcome) Report {
	return Report{Diagnostics: c.diagnosticsIn(o.records), Crashed: o.crashed, HookResult: c.TakeHookResult()}
}

func (c *Context) diagnosticsIn(records buffer) (all []diag.Diagnostic) {
	for _, r := range elementsIn[C.MlirgoRecord](records) {
		d := diag.NewDiagnostic(diag.Severity(r.severity), c.LocationPrint(Location(r.location)), withOurAdvice(buffer(r.message).text()))
		if r.isNote {
			parent := &all[len(all)-1]
			parent.Notes = append(parent.Notes, d)
		} else {
			all = append(all, d)
		}
	}
	return all
}
