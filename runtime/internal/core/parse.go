package core

/*
#include "guard.h"
#include "tree.h"

enum { MODULE, OPERATION, MODULE_FILE };

static uintptr_t parseAs(int form, MlirContext context, MlirStringRef source, MlirStringRef name) {
  switch (form) {
  case OPERATION: return ADDRESS(mlirOperationCreateParse(context, source, name));
#if MLIRGO_MLIR_VERSION >= 21
  case MODULE_FILE: return ADDRESS(mlirModuleCreateParseFromFile(context, name));
#endif
  default: return ADDRESS(mlirModuleCreateParse(context, source));
  }
}

static bool parseGuarded(int form, MlirContext context, MlirStringRef source, MlirStringRef name, uintptr_t *op) {
  bool crashed;
  GUARDED(crashed, *op = parseAs(form, context, source, name));
  return crashed;
}
*/
import "C"

import (
	"os"
	"strings"
)

const (
	bytecodeMagic = "ML\xefR"
	byteOrderMark = "\ufeff"
)

// IsBytecode reports whether data starts as MLIR bytecode does.
func IsBytecode(data string) bool { return strings.HasPrefix(data, bytecodeMagic) }

// ParseModule reads text or bytecode. If it fails, the error starts with failed.
func (c *Context) ParseModule(failed, source string) (uintptr, error) {
	return c.parse(failed, C.MODULE, source, "")
}

// ParseOperation reads exactly one op. name is the file name for its locations.
func (c *Context) ParseOperation(failed, source, name string) (uintptr, error) {
	return c.parse(failed, C.OPERATION, source, name)
}

// ParseFile is ParseModule for a file, with its path in the locations if MLIR can do that.
func (c *Context) ParseFile(path string) (uintptr, error) {
	c.Ptr()
	failed := "cannot parse " + path
	data, err := os.ReadFile(path)
	if err != nil {
		return 0, Failure{Message: err.Error(), Cause: err}.Err()
	}
	source := string(data)
	// MLIR reads the file again, which a pipe does not allow.
	if info, err := os.Stat(path); Version < 21 || err != nil || !info.Mode().IsRegular() || path == "-" || strings.HasPrefix(source, byteOrderMark) {
		return c.ParseModule(failed, source)
	}
	return c.parse(failed, C.MODULE_FILE, source, path)
}

// parseUnowned returns the op in source, which the caller must free, or 0.
func (c *Context) parseUnowned(form C.int, source, name string) (uintptr, []Diagnostic) {
	text, free := terminated(source)
	defer free()
	var op C.uintptr_t
	diagnostics, crashed := c.guarded(func() C.bool { return C.parseGuarded(form, c.c(), text, ref(name), &op) })
	if crashed {
		diagnostics = append(diagnostics, parserCrashed)
	}
	return uintptr(op), diagnostics
}

var parserCrashed = Diagnostic{Location: "loc(unknown)", Message: "the input is malformed in a way that crashes MLIR's parser or verifier"}

// parseTemplate is parseUnowned for a module.
func (c *Context) parseTemplate(source string) (uintptr, []Diagnostic) {
	return c.parseUnowned(C.MODULE, source, "")
}

func (c *Context) parse(failed string, form C.int, source, name string) (uintptr, error) {
	c.Ptr()
	source = strings.TrimPrefix(source, byteOrderMark)
	if !IsBytecode(source) {
		if _, err := textDepth(source); err != nil {
			return 0, Errorf("%s: %v", failed, err)
		}
	}
	c.syncDialects()
	op, diagnostics := c.parseUnowned(form, source, name)
	if op != 0 {
		if faults := c.checkParsed(op, IsBytecode(source)); len(faults) > 0 {
			C.mlirgoExpireOp(C.uintptr_t(op))
			C.mlirgoDestroy(C.uintptr_t(op))
			op, diagnostics = 0, append(diagnostics, faults...)
		} else {
			c.Own(op)
		}
	}
	c.explainCustomForms(diagnostics)
	c.Deliver(diagnostics)
	if c.Ptr(); op == 0 {
		return 0, Failure{Message: failed, Diagnostics: diagnostics}.Err()
	}
	return op, nil
}

// explainCustomForms adds the reason where MLIR says that it lacks a dialect that the user did import.
func (c *Context) explainCustomForms(diagnostics []Diagnostic) {
	for i, d := range diagnostics {
		_, rest, found := strings.Cut(d.Message, "not found for custom op '")
		if op, _, _ := strings.Cut(rest, "'"); found && c.isUnlinked(dialectOf(op)) {
			diagnostics[i].Message = strings.TrimSpace(d.Message) + "; its Go package has no C++ (--link=none), " +
				"so only the generic form parses: print that with --mlir-print-op-generic"
		}
	}
}

func (c *Context) checkParsed(op uintptr, fromBytecode bool) []Diagnostic {
	if fromBytecode && C.mlirgoOpHeight(C.uintptr_t(op), MaxNesting) > MaxNesting {
		return []Diagnostic{c.Complaint(op, "has regions that nest deeper than the limit of %d", MaxNesting)}
	}
	return c.verifyUnlinked(c.Op(op))
}
