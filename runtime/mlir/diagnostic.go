package mlir

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Severity is the weight of a [Diagnostic]. It prints as "error", "warning", "note" or "remark".
type Severity = diag.Severity

// The severities.
const (
	SeverityError   = diag.SeverityError
	SeverityWarning = diag.SeverityWarning
	SeverityNote    = diag.SeverityNote
	SeverityRemark  = diag.SeverityRemark
)

// Diagnostic is a message from MLIR, as plain data. It prints in a compiler's
// usual form, with its notes indented below; d.WithSource(os.ReadFile) adds the
// lines of source, as mlir-opt does. Its fields are:
//
//	Severity Severity
//	Position Position // the first file position in the location, or zero
//	Location string   // the whole location, as MLIR prints it
//	Message  string
//	Notes    []Diagnostic
type Diagnostic = diag.Diagnostic

// Position is a place in a file, and prints as "file:line:column". Its fields are:
//
//	File         string
//	Line, Column int // these count from 1; 0 is unknown
type Position = diag.Position

// NewDiagnostic returns a diagnostic at loc, for [Context.Emit] or for the Notes of another.
func NewDiagnostic(severity Severity, loc Location, format string, args ...any) Diagnostic {
	if severity < SeverityError || severity > SeverityRemark {
		diag.Fail("%v is no severity", severity)
	}
	return diag.NewDiagnostic(severity, loc.text(), fmt.Sprintf(format, args...))
}
