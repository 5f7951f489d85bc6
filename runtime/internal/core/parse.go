package core

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/bytecode"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

const (
	byteOrderMark = "\ufeff"
)

// IsBytecode reports whether data starts as MLIR bytecode does.
func IsBytecode(data string) bool { return strings.HasPrefix(data, bytecode.Magic) }

// ParseModule reads text or bytecode. If it fails, the error starts with failed.
func (c *Context) ParseModule(failed, source string) (native.Op, error) {
	return c.parse(failed, source, c.Native().ParseModule)
}

// ParseOperation reads exactly one op. name is the file name for its locations.
func (c *Context) ParseOperation(failed, source, name string) (native.Op, error) {
	return c.parse(failed, source, func(source string) (native.Op, native.Report) { return c.native.ParseOperation(source, name) })
}

// ParseWith is ParseModule with another parser of the source.
func (c *Context) ParseWith(failed, source string, parser func(string) (native.Op, native.Report)) (native.Op, error) {
	return c.parse(failed, source, parser)
}

// withCrashNoted says so in the diagnostics if the parser crashed.
func withCrashNoted(report native.Report) native.Report {
	if report.Crashed {
		const message = "the input is malformed in a way that crashes MLIR's parser or verifier"
		report.Diagnostics = append(report.Diagnostics, diag.NewDiagnostic(diag.SeverityError, "loc(unknown)", message))
	}
	return report
}

func (c *Context) parse(failed, source string, parser func(string) (native.Op, native.Report)) (native.Op, error) {
	c.Native()
	source = strings.TrimPrefix(source, byteOrderMark)
	if !IsBytecode(source) {
		if _, err := mlirtext.Measure(source); err != nil {
			return 0, diag.Errorf("%s: %v", failed, err)
		}
	}
	var op native.Op
	err := c.Hold(func() error {
		c.syncDialects()
		var report native.Report
		c.OnOneThread(func() { op, report = parser(source) })
		if op != 0 {
			c.Own(op)
			if faults := c.checkParsed(op, source); len(faults) > 0 {
				Erase(c.Op(op))
				op, report.Diagnostics = 0, append(report.Diagnostics, faults...)
			}
		}
		if op != 0 && !report.Failed && c.isModule(op) {
			c.noteValid(op)
		}
		c.explainCustomForms(report.Diagnostics)
		c.explainRefusals(&report)
		return c.Conclude(failed, op != 0, withCrashNoted(report))
	})
	if err != nil {
		return 0, err
	}
	return op, nil
}

// explainCustomForms adds the reason where MLIR says that it lacks a dialect that the user did import.
func (c *Context) explainCustomForms(diagnostics []diag.Diagnostic) {
	for i, d := range diagnostics {
		if op, found := native.UnknownCustomOp(d.Message); found && c.isUnlinked(dialectOf(op)) {
			diagnostics[i].Message = strings.TrimSpace(d.Message) + "; its Go package has no C++ (--link=none), " +
				"so only the generic form parses: print that with --mlir-print-op-generic"
		}
	}
}

func (c *Context) checkParsed(op native.Op, source string) []diag.Diagnostic {
	if IsBytecode(source) && c.native.OpHeight(op, MaxNesting) > MaxNesting {
		return []diag.Diagnostic{c.Complaint(op, "has regions that nest deeper than the limit of %d", MaxNesting)}
	}
	if c.acceptsTooMuch() {
		where := "line"
		if IsBytecode(source) {
			source, where = Print(c.Op(op), PrintOpts{Generic: true, DebugInfo: true, ElideOver: 1}), "its generic text at line"
		}
		if line, dialect := c.firstUnknownDialect(source); dialect != "" {
			message := fmt.Sprintf("%s %d: %s", where, line, unknownDialect(dialect))
			return []diag.Diagnostic{diag.NewDiagnostic(diag.SeverityError, "loc(unknown)", message)}
		}
	}
	return c.verifyUnlinked(c.Op(op))
}

// acceptsTooMuch reports whether MLIR takes any dialect's types and attributes only because a --link=none package needs that.
func (c *Context) acceptsTooMuch() bool { return c.unlinked != nil && !c.allowsUnregistered }

// firstUnknownDialect finds a type or attribute in text whose dialect neither MLIR nor a package has.
func (c *Context) firstUnknownDialect(text string) (line int, dialect string) {
	known := map[string]bool{}
	for offset, name := range mlirtext.Dialects(text) {
		if known[name] = known[name] || c.isUnlinked(name) || c.LoadDialect(name); !known[name] {
			return 1 + strings.Count(text[:offset], "\n"), name
		}
	}
	return 0, ""
}
