package mlir

import (
	"fmt"
	"io"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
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

func init() {
	core.Hooks.NewError = func(f core.Failure) error {
		return &Error{
			Message:     f.Message,
			Caller:      Position{File: f.Caller.File, Line: f.Caller.Line},
			Diagnostics: newDiagnostics(f.Diagnostics),
			cause:       f.Cause,
		}
	}
	core.Hooks.FailureOf = func(err error) core.Failure {
		e, ok := err.(*Error)
		if !ok {
			return core.Failure{Message: err.Error(), Cause: err}
		}
		caller := callsite.Site{File: e.Caller.File, Line: e.Caller.Line}
		return core.Failure{Message: e.Message, Caller: caller, Diagnostics: coreDiagnostics(e.Diagnostics), Cause: e.cause}
	}
}

// Errorf returns an [*Error] with one diagnostic at loc, for a front end or a
// pass that finds a fault of its own. It formats and wraps as [fmt.Errorf] does.
func Errorf(loc Location, format string, args ...any) error {
	cause := fmt.Errorf(format, args...)
	diagnostic := core.Diagnostic{Location: loc.String(), Message: cause.Error()}
	return core.Failure{Diagnostics: []core.Diagnostic{diagnostic}, Cause: cause}.Err()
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
		if at := errors[0].Position; at != (Position{}) && at != e.Caller {
			parts = append(parts, errors[0].Position.String())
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

// Unwrap returns the Go error behind e, such as the one that a pass returned, or nil.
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
