package core

import "slices"

// LookupSymbol returns the op directly in within that defines a symbol, or the zero handle.
func LookupSymbol(within Op, name string) Op {
	c, ptr := within.Get()
	return c.Op(c.native.LookupSymbol(ptr, c.native.StringAttrGet(name)))
}

// IsSymbolTable reports whether an op has the SymbolTable trait.
func IsSymbolTable(op Op) bool {
	c, ptr := op.Get()
	name := NameOf(op)
	if name.Unlinked {
		return slices.Contains(name.Info().Traits, "SymbolTable")
	}
	if name.isSymbolTable == nil {
		name.isSymbolTable = new(c.native.IsSymbolTable(ptr))
	}
	return *name.isSymbolTable
}
