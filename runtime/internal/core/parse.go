package core

/*
#include "tree.h"

static MlirModule parseFile(MlirContext context, MlirStringRef path) {
#if MLIRGO_MLIR_VERSION >= 21
  return mlirModuleCreateParseFromFile(context, path);
#else
  return (MlirModule){0};
#endif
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
	return c.parse(failed, source, func(text C.MlirStringRef) uintptr {
		return Address(C.mlirModuleCreateParse(c.c(), text))
	})
}

// ParseOperation reads exactly one op. name is the file name for its locations.
func (c *Context) ParseOperation(failed, source, name string) (uintptr, error) {
	return c.parse(failed, source, func(text C.MlirStringRef) uintptr {
		return Address(C.mlirOperationCreateParse(c.c(), text, ref(name)))
	})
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
	return c.parse(failed, source, func(C.MlirStringRef) uintptr { return Address(C.parseFile(c.c(), ref(path))) })
}

func (c *Context) parse(failed, source string, parser func(C.MlirStringRef) uintptr) (uintptr, error) {
	c.Ptr()
	source = strings.TrimPrefix(source, byteOrderMark)
	if !IsBytecode(source) {
		if _, err := textDepth(source); err != nil {
			return 0, Errorf("%s: %v", failed, err)
		}
	}
	c.syncDialects()
	text, free := terminated(source)
	defer free()
	var op uintptr
	diagnostics := c.Capture(func() { op = parser(text) })
	if op != 0 {
		if faults := c.checkParsed(op, IsBytecode(source)); len(faults) > 0 {
			C.mlirgoExpireOp(C.uintptr_t(op))
			C.mlirgoDestroy(C.uintptr_t(op))
			op, diagnostics = 0, append(diagnostics, faults...)
		} else {
			c.Own(op)
		}
	}
	c.Deliver(diagnostics)
	if c.Ptr(); op == 0 {
		return 0, Failure{Message: failed, Diagnostics: diagnostics}.Err()
	}
	return op, nil
}

func (c *Context) checkParsed(op uintptr, fromBytecode bool) []Diagnostic {
	if fromBytecode && C.mlirgoOpHeight(C.uintptr_t(op), MaxNesting) > MaxNesting {
		return []Diagnostic{c.Complaint(op, "has regions that nest deeper than the limit of %d", MaxNesting)}
	}
	return c.verifyUnlinked(c.Op(op))
}
