package core

/*
#include "mlirgo.h"

// replaceProperties swaps the dictionary that an unregistered op prints as <{...}>,
// for which the C API has no function. MLIR stores it right after the op and its
// operand storage; nothing is written unless the old one is found there.
static bool replaceProperties(uintptr_t op, uintptr_t old, uintptr_t replacement) {
  uintptr_t *stored = (uintptr_t *)(op + 80);
  if (sizeof op != 8 || *stored != old)
    return false;
  *stored = replacement;
  return true;
}
*/
import "C"

import (
	"slices"
	"unsafe"
)

// Def returns the row and the package that describe n, or nils.
func (n *Node) Def() (*NodeDef, *Dialect) { return n.ctx.findDef(n.Class(), n.isType) }

// CheckAttr panics if ODS says that an op's attribute cannot hold value. verb is "build" or "change".
func CheckAttr(verb string, op *OpName, name string, value *Node) {
	if info := op.Info(); info != nil && Hooks.RefusesAttr != nil {
		if m := findMember(info.Attrs, name); m != nil && Hooks.RefusesAttr(m, value) {
			failWrongAttr(verb, op, name, value)
		}
	}
}

// removeProperty removes an entry from the <{...}> of an unregistered op, and reports whether it could.
func removeProperty(op Op, name string) bool {
	c, ptr := op.Get()
	printed := properties(op)
	if printed == nil {
		return false
	}
	// The values come from the op, since text loses the identity of a distinct attribute.
	var entries []C.MlirNamedAttribute
	for i := range C.mlirDictionaryAttrGetNumElements(As[C.MlirAttribute](printed.ptr)) {
		entry := C.mlirDictionaryAttrGetElement(As[C.MlirAttribute](printed.ptr), i)
		entry.attribute = C.mlirOperationGetAttributeByName(cOp(ptr), C.mlirIdentifierStr(entry.name))
		entries = append(entries, entry)
	}
	dictionary := func() C.uintptr_t {
		if len(entries) == 0 {
			return 0
		}
		return C.uintptr_t(Address(C.mlirDictionaryAttrGet(c.c(), C.intptr_t(len(entries)), unsafe.SliceData(entries))))
	}
	old, id := dictionary(), c.Identifier(name)
	entries = slices.DeleteFunc(entries, func(entry C.MlirNamedAttribute) bool { return Address(entry.name) == id })
	return Keep(c, bool(C.replaceProperties(C.uintptr_t(ptr), old, dictionary())))
}
