package core

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

const symbolName = "sym_name"

// LookupSymbol returns the op directly in within that defines a symbol, or the zero handle.
func LookupSymbol(within Op, name string) Op {
	c, ptr := within.Get()
	return c.Op(c.native.LookupSymbol(ptr, c.native.StringAttrGet(name)))
}

func (c *Context) stringAttr(s string) *Node {
	return c.Attr(c.native.StringAttrGet(s))
}

// IsSymbolTable reports whether an op has the SymbolTable trait.
func IsSymbolTable(op Op) bool {
	c, ptr := op.Get()
	if name := NameOf(op); name.Unlinked {
		return slices.Contains(name.Info().Traits, "SymbolTable")
	}
	return c.native.IsSymbolTable(ptr)
}

// RenameSymbol renames the symbol that op defines, and the references to it inside within.
func RenameSymbol(op, within Op, name string) error {
	c, ptr := op.Get()
	failed := "cannot rename " + c.describe(ptr)
	attr := Attr(op, symbolName)
	if attr == nil || !c.native.AttributeIsAString(attr.Attr()) {
		return diag.Errorf("%s: it defines no symbol", failed)
	}
	old := c.native.StringAttrGetValue(attr.Attr())
	switch {
	case name == old:
		return nil
	case name == "":
		return diag.Errorf("%s: a symbol's name cannot be empty", failed)
	case !LookupSymbol(within, name).IsZero():
		return diag.Errorf("%s: the symbol %q exists already", failed, name)
	}
	SetAttr(op, symbolName, c.stringAttr(name))
	ok, report := c.native.SymbolTableReplaceAllSymbolUses(old, name, within.PtrIn(c))
	return c.Conclude(failed, ok, report)
}
