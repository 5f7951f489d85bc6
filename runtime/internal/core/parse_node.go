package core

/*
#include "guard.h"

static bool parseNodeGuarded(MlirContext context, MlirStringRef source, bool isType, uintptr_t *node) {
  bool crashed;
  GUARDED(crashed, *node = isType ? ADDRESS(mlirTypeParseGet(context, source)) : ADDRESS(mlirAttributeParseGet(context, source)));
  return crashed;
}
*/
import "C"

import "strings"

// ParseType parses a type. Results are cached, so it suits the texts in generated tables.
func (c *Context) ParseType(text string) (*Node, error) {
	c.Ptr()
	return c.parseNode(&c.parsedTypes, text, true)
}

// ParseAttr is ParseType for an attribute.
func (c *Context) ParseAttr(text string) (*Node, error) {
	c.Ptr()
	return c.parseNode(&c.parsedAttrs, text, false)
}

func (c *Context) parseNode(cache *map[string]*Node, text string, isType bool) (*Node, error) {
	if n := (*cache)[text]; n != nil {
		return n, nil
	}
	message := "cannot parse the attribute"
	if isType {
		message = "cannot parse the type"
	}
	depth, err := textDepth(text)
	if err != nil {
		return nil, Errorf("%s: %v", message, err)
	}
	c.syncDialects()
	source, free := terminated(text)
	defer free()
	var ptr C.uintptr_t
	diagnostics, crashed := c.guarded(func() C.bool { return C.parseNodeGuarded(c.c(), source, C.bool(isType), &ptr) })
	if crashed {
		diagnostics = append(diagnostics, parserCrashed)
	}
	n := c.node(uintptr(ptr), isType)
	if n == nil {
		return nil, Failure{Message: message, Diagnostics: diagnostics}.Err()
	}
	c.noteDepth(n.ptr, depth)
	if n.Opaque() && !c.isUnlinked(n.Class().Dialect) {
		if !c.allowsUnregistered {
			return nil, Errorf("%s: %s", message, unknownDialect(n.Class().Dialect))
		}
		return n, nil
	}
	// Each parse of a distinct attribute must make a new one.
	if len(text) <= 256 && !strings.Contains(text, "distinct") {
		put(cache, strings.Clone(text), n)
	}
	return n, nil
}

func unknownDialect(name string) string {
	return "unknown dialect \"" + name + "\": import its generated package, or call Context.AllowUnregisteredDialects"
}
