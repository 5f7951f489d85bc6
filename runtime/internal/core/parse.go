package core

import (
	"os"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

const (
	bytecodeMagic = "ML\xefR"
	byteOrderMark = "\ufeff"
)

// IsBytecode reports whether data starts as MLIR bytecode does.
func IsBytecode(data string) bool { return strings.HasPrefix(data, bytecodeMagic) }

// ParseModule reads text or bytecode. If it fails, the error starts with failed.
func (c *Context) ParseModule(failed, source string) (native.Op, error) {
	return c.parse(failed, source, c.Native().ParseModule)
}

// ParseOperation reads exactly one op. name is the file name for its locations.
func (c *Context) ParseOperation(failed, source, name string) (native.Op, error) {
	return c.parse(failed, source, func(source string) (native.Op, native.Report) { return c.native.ParseOperation(source, name) })
}

// ParseFile is ParseModule for a file, with its path in the locations if MLIR can do that.
func (c *Context) ParseFile(path string) (native.Op, error) {
	c.Native()
	failed := "cannot parse " + path
	data, err := os.ReadFile(path)
	if err != nil {
		return 0, diag.From(err)
	}
	source := string(data)
	// MLIR reads the file again, which a pipe does not allow.
	if info, err := os.Stat(path); native.Version < 21 || err != nil || !info.Mode().IsRegular() || path == "-" || strings.HasPrefix(source, byteOrderMark) {
		return c.ParseModule(failed, source)
	}
	return c.parse(failed, source, func(string) (native.Op, native.Report) { return c.native.ParseFile(path) })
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
	c.syncDialects()
	op, report := parser(source)
	if op != 0 {
		if faults := c.checkParsed(op, IsBytecode(source)); len(faults) > 0 {
			c.native.ExpireOp(op)
			c.native.Destroy(op)
			op, report.Diagnostics = 0, append(report.Diagnostics, faults...)
		} else {
			c.Own(op)
		}
	}
	c.explainCustomForms(report.Diagnostics)
	c.explainRefusals(&report)
	err := c.Conclude(failed, op != 0, withCrashNoted(report))
	c.Native() // a handler may have closed the context
	return op, err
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

func (c *Context) checkParsed(op native.Op, fromBytecode bool) []diag.Diagnostic {
	if fromBytecode && c.native.OpHeight(op, MaxNesting) > MaxNesting {
		return []diag.Diagnostic{c.Complaint(op, "has regions that nest deeper than the limit of %d", MaxNesting)}
	}
	return c.verifyUnlinked(c.Op(op))
}
