package core

/*
#include "tree.h"

static uintptr_t lookupSymbol(uintptr_t table, uintptr_t name) {
  FOR_REGIONS(region, AS(MlirOperation, table))
    FOR_BLOCKS(block, region)
      FOR_OPS(op, block)
        if (ADDRESS(mlirOperationGetAttributeByName(op, mlirSymbolTableGetSymbolAttributeName())) == name)
          return ADDRESS(op);
  return 0;
}

// hasSymbolTableTrait asks a stand-in, since making a table reads every op in it.
static bool hasSymbolTableTrait(MlirOperation op) {
  MlirOperationState state = mlirOperationStateGet(mlirIdentifierStr(mlirOperationGetName(op)), mlirOperationGetLocation(op));
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, mlirBlockCreate(0, NULL, NULL));
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  MlirOperation blank = mlirOperationCreate(&state);
  MlirSymbolTable table = mlirSymbolTableCreate(blank);
  if (table.ptr)
    mlirSymbolTableDestroy(table);
  mlirOperationDestroy(blank);
  return table.ptr != NULL;
}
*/
import "C"

import "slices"

const symbolName = "sym_name"

// LookupSymbol returns the op directly in table that defines a symbol, or the zero handle.
func LookupSymbol(table Op, name string) Op {
	c, ptr := table.Get()
	return c.Op(uintptr(C.lookupSymbol(C.uintptr_t(ptr), C.uintptr_t(c.stringAttr(name).ptr))))
}

func (c *Context) stringAttr(s string) *Node {
	return c.Attr(Address(C.mlirStringAttrGet(c.c(), ref(s))))
}

// IsSymbolTable reports whether an op has the SymbolTable trait.
func IsSymbolTable(op Op) bool {
	c, ptr := op.Get()
	if name := NameOf(op); name.Unlinked {
		return slices.Contains(name.Info().Traits, "SymbolTable")
	}
	return Keep(c, bool(C.hasSymbolTableTrait(cOp(ptr))))
}

// RenameSymbol renames the symbol that op defines, and the references to it inside table.
func RenameSymbol(op, table Op, name string) error {
	c, ptr := op.Get()
	failed := "cannot rename " + c.describe(ptr)
	attr := Attr(op, symbolName)
	if attr == nil || !C.mlirAttributeIsAString(As[C.MlirAttribute](attr.ptr)) {
		return Errorf("%s: it defines no symbol", failed)
	}
	old := GoString(c, C.mlirStringAttrGetValue(As[C.MlirAttribute](attr.ptr)))
	switch {
	case name == old:
		return nil
	case name == "":
		return Errorf("%s: a symbol's name cannot be empty", failed)
	case !LookupSymbol(table, name).IsZero():
		return Errorf("%s: the symbol %q exists already", failed, name)
	}
	return c.Run(failed, func() bool {
		SetAttr(op, symbolName, c.stringAttr(name))
		return bool(C.mlirLogicalResultIsSuccess(C.mlirSymbolTableReplaceAllSymbolUses(ref(old), ref(name), cOp(table.PtrIn(c)))))
	})
}
