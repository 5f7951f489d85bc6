package core

import (
	"fmt"
	"os"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// A handler is a user's function that sees diagnostics.
type handler struct {
	handle     func(diag.Diagnostic) (consumed bool)
	mayConsume bool
}

// Deliver shows diagnostics to the user's handlers, and returns those that none
// has consumed. A handler may do anything, even close the context, so call it
// when no raw address is needed any more.
func (c *Context) Deliver(diagnostics []diag.Diagnostic) (rest []diag.Diagnostic) {
	for _, d := range diagnostics {
		if !slices.ContainsFunc(c.handlers, func(h *handler) bool { return h.handle(d) }) {
			rest = append(rest, d)
		}
	}
	return rest
}

// Emit adds a diagnostic to those of the passes or patterns that are running, or else delivers it.
func (c *Context) Emit(d diag.Diagnostic) {
	c.Native()
	if c.report != nil {
		if last := len(c.open) - 1; last >= 0 && d.Severity == diag.SeverityError {
			c.open[last].emittedError = true
		}
		c.report.Diagnostics = append(c.report.Diagnostics, d)
		return
	}
	observed := slices.ContainsFunc(c.handlers, func(h *handler) bool { return !h.mayConsume })
	if rest := c.Deliver([]diag.Diagnostic{d}); len(rest) > 0 && !observed {
		fmt.Fprintln(os.Stderr, d)
	}
}

// AddHandler registers a handler for [Context.Deliver] and returns its removal.
// Those that may consume come first, the newest before the others.
func (c *Context) AddHandler(handle func(diag.Diagnostic) bool, mayConsume bool) (remove func()) {
	c.Native()
	added, place := &handler{handle, mayConsume}, len(c.handlers)
	if mayConsume {
		place = 0
	}
	// Copies, since a handler may add or remove one during delivery.
	c.handlers = slices.Insert(slices.Clone(c.handlers), place, added)
	return func() {
		c.handlers = slices.DeleteFunc(slices.Clone(c.handlers), func(h *handler) bool { return h == added })
	}
}

// Conclude delivers the diagnostics of a step that depends on input. Unless ok, it returns an error with the message.
func (c *Context) Conclude(message string, ok bool, report native.Report) error {
	if report.Diagnostics = c.Deliver(report.Diagnostics); ok && !report.Failed {
		return nil
	}
	return report.Err(message)
}

// Complaint returns an error diagnostic about op, in the verifier's style.
func (c *Context) Complaint(op native.Op, format string, args ...any) diag.Diagnostic {
	return diag.NewDiagnostic(diag.SeverityError, c.native.LocationPrint(c.native.OperationGetLocation(op)),
		"'"+NameOf(c.Op(op)).Text+"' op "+fmt.Sprintf(format, args...))
}

// describe names an op for an error message.
func (c *Context) describe(op native.Op) string {
	return fmt.Sprintf("'%s' at %s", NameOf(c.Op(op)).Text, c.native.LocationPrint(c.native.OperationGetLocation(op)))
}
