package core

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Deliver shows diagnostics to the user's handlers. These may do anything, even
// close the context, so call it when no raw address is needed any more.
func (c *Context) Deliver(diagnostics []diag.Diagnostic) {
	for _, d := range diagnostics {
		for _, handler := range c.handlers {
			(*handler)(d)
		}
	}
}

// AddHandler registers a handler for [Context.Deliver] and returns its removal.
func (c *Context) AddHandler(handler func(diag.Diagnostic)) (remove func()) {
	c.Native()
	c.handlers = append(c.handlers, &handler)
	return func() {
		// A copy, since a handler may remove itself during delivery.
		c.handlers = slices.DeleteFunc(slices.Clone(c.handlers), func(h *func(diag.Diagnostic)) bool { return h == &handler })
	}
}

// Conclude delivers the diagnostics of a step that depends on input. Unless ok, it returns an error with the message.
func (c *Context) Conclude(message string, ok bool, report native.Report) error {
	if c.Deliver(report.Diagnostics); ok {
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
