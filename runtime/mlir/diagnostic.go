package mlir

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// Severity is the weight of a [Diagnostic].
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
	return nameOfConstant("Severity", int(s), "error", "warning", "note", "remark")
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

func newDiagnostic(d core.Diagnostic) Diagnostic {
	position, _ := positionIn(d.Location)
	return Diagnostic{Severity(d.Severity), position, d.Location, d.Message, newDiagnostics(d.Notes)}
}

func newDiagnostics(from []core.Diagnostic) []Diagnostic {
	var all []Diagnostic
	for _, d := range from {
		all = append(all, newDiagnostic(d))
	}
	return all
}

func coreDiagnostics(from []Diagnostic) []core.Diagnostic {
	var all []core.Diagnostic
	for _, d := range from {
		all = append(all, core.Diagnostic{Severity: core.Severity(d.Severity), Location: d.Location, Message: d.Message, Notes: coreDiagnostics(d.Notes)})
	}
	return all
}

// String returns the diagnostic in a compiler's usual form, with its notes indented below.
func (d Diagnostic) String() string {
	text := d.Severity.String() + ": " + d.Message
	if d.Position != (Position{}) {
		text = d.Position.String() + ": " + text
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

var (
	quotedPosition = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"((?:[^"\\]|\\.)*)"(?::(\d+)(?::(\d+))?)?`)
	})
	stringEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(?:[[:xdigit:]]{2}|.)`) })
)

// positionIn finds the first file position in a printed location. Reading the
// text works on every MLIR version; the C API can inspect locations only from 21.
func positionIn(location string) (Position, bool) {
	for _, m := range quotedPosition().FindAllStringSubmatch(location, -1) {
		if m[2] != "" {
			line, _ := strconv.Atoi(m[2])
			column, _ := strconv.Atoi(m[3])
			return Position{unescape(m[1]), line, column}, true
		}
	}
	return Position{}, false
}

// unescape decodes the inside of a string literal that MLIR printed.
func unescape(text string) string {
	return stringEscape().ReplaceAllStringFunc(text, func(escape string) string {
		if b, err := strconv.ParseUint(escape[1:], 16, 8); err == nil {
			return string([]byte{byte(b)})
		}
		return escape[1:]
	})
}
