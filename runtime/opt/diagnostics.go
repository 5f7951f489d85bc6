package opt

import (
	"errors"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/tool"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR shows its own diagnostics as they come. This file hands it those that went through Go.

type errorKey struct{ location, message string }

// show prints a diagnostic with its source line, or matches it with one that the input expects.
func (p *part) show(d mlir.Diagnostic) {
	if d.Severity == mlir.SeverityError {
		p.shown[errorKey{d.Location, d.Message}] = true
	}
	for _, note := range d.Notes {
		tool.AddNote(p.native(), p.locate(note), note.Message)
	}
	tool.Show(p.native(), int(d.Severity), p.locate(d), d.Message)
}

// showError shows the errors among the diagnostics of err. If it has none, err itself is shown at a location.
func (p *part) showError(err error, at mlir.Location) {
	defer clear(p.shown)
	if err == nil || errors.Is(err, errShown) && !hasErrors(err) {
		return
	}
	if !hasErrors(err) {
		p.show(diag.NewDiagnostic(mlir.SeverityError, at.String(), err.Error()))
		return
	}
	e, _ := errors.AsType[*mlir.Error](err)
	for _, d := range e.Diagnostics {
		if isError(d) && !p.shown[errorKey{d.Location, d.Message}] {
			p.show(d)
		}
	}
}

func isError(d mlir.Diagnostic) bool { return d.Severity == mlir.SeverityError }

func hasErrors(err error) bool {
	e, ok := errors.AsType[*mlir.Error](err)
	return ok && slices.ContainsFunc(e.Diagnostics, isError)
}

func (p *part) locate(d mlir.Diagnostic) native.Location {
	n := p.native()
	if attr, err := p.core().ParseAttr(d.Location); err == nil && strings.HasPrefix(d.Location, "loc(") {
		return n.LocationFromAttribute(attr.Attr())
	}
	if at := d.Position; at != (mlir.Position{}) {
		return n.LocationFileLineColGet(at.File, at.Line, at.Column)
	}
	return n.LocationUnknownGet()
}
