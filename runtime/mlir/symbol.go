package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// LookupSymbol returns the op directly inside this one, such as a function in a
// module, whose sym_name is name. Names have no "@". Further names go on into nested
// symbol tables, as @outer::@inner does. It takes time in proportion to the ops it passes.
//
// It does not look outwards: to find a callee, start at the call's [Operation.SymbolTable].
func (op Operation) LookupSymbol(name string, nested ...string) (Operation, bool) {
	found := Operation(core.LookupSymbol(op.core(), name))
	if found.IsValid() && len(nested) > 0 {
		return found.LookupSymbol(nested[0], nested[1:]...)
	}
	return found, found.IsValid()
}

// SymbolTable returns the nearest op around this one that is a symbol table. A
// symbol that this op refers to, such as a callee, is looked up there.
func (op Operation) SymbolTable() (Operation, bool) {
	table, ok := op.Parent()
	for ok && !core.IsSymbolTable(table.core()) {
		table, ok = table.Parent()
	}
	return table, ok
}

// RenameSymbol gives the symbol that this op defines a new name, and updates the
// references to it in its symbol table. It returns an [*Error], and changes
// nothing, if the name is taken.
func (op Operation) RenameSymbol(name string) error {
	table, ok := op.SymbolTable()
	if !ok {
		return diag.Errorf("cannot rename '%s': it is not in a symbol table", op.Name())
	}
	return core.RenameSymbol(op.core(), table.core(), name)
}
