package diag

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
)

// Severity is the weight of a [Diagnostic]. It has the values of MlirDiagnosticSeverity.
type Severity int

// The severities.
const (
	SeverityError Severity = iota
	SeverityWarning
	SeverityNote
	SeverityRemark
)

// String returns "error", "warning", "note" or "remark".
func (s Severity) String() string {
	if s < SeverityError || s > SeverityRemark {
		return fmt.Sprintf("Severity(%d)", int(s))
	}
	return [...]string{"error", "warning", "note", "remark"}[s]
}

// Diagnostic is a message from MLIR, as plain data.
type Diagnostic struct {
	Severity Severity
	// Position is the first file position in the location, or zero.
	Position Position
	// Location is the whole location, as MLIR prints it.
	Location string
	Message  string
	Notes    []Diagnostic
}

// NewDiagnostic returns a diagnostic at a printed location.
func NewDiagnostic(severity Severity, location, message string) Diagnostic {
	position, _ := PositionIn(location)
	return Diagnostic{Severity: severity, Position: position, Location: location, Message: message}
}

// place says where the diagnostic is: its position, or else its name, such as a layer's. It may be "".
func (d Diagnostic) place() string {
	if d.Position != (Position{}) {
		return d.Position.String()
	}
	if _, hasFile := mlirtext.FirstFile(d.Location); hasFile {
		return ""
	}
	name, _ := mlirtext.FirstName(d.Location)
	return name
}

// String returns the diagnostic in a compiler's usual form, with its notes indented below.
func (d Diagnostic) String() string {
	text := d.Severity.String() + ": " + d.Message
	if place := d.place(); place != "" {
		text = place + ": " + text
	}
	for _, note := range d.Notes {
		text += strings.ReplaceAll("\n"+note.String(), "\n", "\n\t")
	}
	return text
}

// Position is a place in a file. Lines and columns count from 1; 0 is unknown.
type Position struct {
	File   string
	Line   int
	Column int
}

// String returns "file:line:column", without the numbers that are unknown.
// The zero Position is "unknown".
func (p Position) String() string {
	switch {
	case p == Position{}:
		return "unknown"
	case p.Line == 0 && p.Column == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// PositionIn returns the first file position in a printed location.
func PositionIn(location string) (Position, bool) {
	r, ok := mlirtext.FirstFile(location)
	return Position{r.File, r.Line, r.Column}, ok
}
