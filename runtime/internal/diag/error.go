// Package diag has the runtime's one error type, its kinds, and diagnostics.
// Package mlir gives them their public names.
package diag

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// The kinds of error, besides [errors.ErrUnsupported]. Package mlir describes them.
var (
	ErrStale   = errors.New("the handle is stale")
	ErrCrashed = errors.New("MLIR crashed")
)

// Error is every error of the runtime. What depends on input, such as parsing
// and verifying, returns one. Misuse, such as a stale handle or a bad index,
// panics with one and changes no IR; [Try] and [Module.Build] return that panic.
//
// An Error is plain data that outlives its context. It prints on one line, and
// whole with %+v.
type Error struct {
	// Message says what failed.
	Message string
	// Caller is the Go line that misused the API. It is zero for other errors.
	Caller Position
	// Diagnostics are what MLIR reported, in order.
	Diagnostics []Diagnostic

	cause error
}

// New returns an error. cause is its kind, or the Go error behind it, or nil.
func New(cause error, message string, diagnostics ...Diagnostic) *Error {
	return &Error{Message: message, Diagnostics: diagnostics, cause: cause}
}

// Errorf returns an [*Error], for faults that depend on input.
func Errorf(format string, args ...any) error { return New(nil, fmt.Sprintf(format, args...)) }

// From returns a copy of err if that is an [*Error], and otherwise one that wraps it.
func From(err error) *Error {
	if e, ok := err.(*Error); ok {
		return new(*e)
	}
	return New(err, err.Error())
}

// Wrapped returns an error that says what failed, and then what cause says.
func Wrapped(failed string, cause error) *Error {
	e := From(cause)
	if e.Message != "" {
		failed += ": " + e.Message
	}
	e.Message, e.cause = failed, cause
	return e
}

// Error returns the message and the first error among the diagnostics.
func (e *Error) Error() string {
	parts := e.heading()
	var errors []Diagnostic
	for _, d := range e.Diagnostics {
		if d.Severity == SeverityError {
			errors = append(errors, d)
		}
	}
	if len(errors) > 0 {
		if place := errors[0].place(); place != "" && place != e.Caller.String() {
			parts = append(parts, place)
		}
		parts = append(parts, errors[0].Message)
	}
	text := strings.Join(parts, ": ")
	if len(errors) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(errors)-1)
	}
	return text
}

func (e *Error) heading() []string {
	var parts []string
	if e.Caller != (Position{}) {
		parts = append(parts, e.Caller.String())
	}
	if e.Message != "" {
		parts = append(parts, e.Message)
	}
	return parts
}

// Unwrap returns the Go error behind e, such as the one that a pass returned, or its kind, or nil.
func (e *Error) Unwrap() error { return e.cause }

// Format implements [fmt.Formatter]: %+v prints every diagnostic with its notes.
func (e *Error) Format(f fmt.State, verb rune) {
	if verb != 'v' || !f.Flag('+') {
		fmt.Fprintf(f, fmt.FormatString(f, verb), e.Error())
		return
	}
	var lines []string
	if heading := e.heading(); heading != nil {
		lines = append(lines, strings.Join(heading, ": "))
	}
	for _, d := range e.Diagnostics {
		lines = append(lines, d.String())
	}
	io.WriteString(f, strings.Join(lines, "\n"))
}
