package core

/*
#include "tree.h"

// usesOf lists the uses of a value or block as pairs of an op and an operand index.
static MlirgoText usesOf(uintptr_t used, bool isValue) {
  MlirgoText pairs = {0};
  FOR_USES(use, used) {
    uintptr_t pair[2] = {ADDRESS(mlirOpOperandGetOwner(use)), isValue ? mlirOpOperandGetOperandNumber(use) : 0};
    mlirgoAppend(mlirStringRefCreate((const char *)pair, sizeof pair), &pairs);
  }
  return pairs;
}
*/
import "C"

import (
	"runtime"
	"unsafe"
)

// This file reads and changes the edges between ops: operands, successors and uses.

// SetOperand replaces one operand.
func SetOperand(op Op, index int, value Value) {
	c, ptr := op.Get()
	CheckIndex("operand", index, Operands.Len(op))
	C.mlirOperationSetOperand(cOp(ptr), C.intptr_t(index), As[C.MlirValue](value.PtrIn(c)))
	c.Changed(ptr)
}

// SetOperands replaces all operands.
func SetOperands(op Op, values []Value) {
	c, ptr := op.Get()
	addresses := make([]uintptr, len(values))
	for i, value := range values {
		addresses[i] = value.PtrIn(c)
	}
	if Operands.Len(op) == 0 && len(values) == 0 {
		return
	}
	if Operands.Len(op) == 0 && !c.hasOperandStorage(op) {
		Fail("cannot give operands to %s, which takes none", c.describe(ptr))
	}
	setOperands(ptr, addresses)
	c.Changed(ptr)
}

// hasOperandStorage reports whether an op that has no operands now can be given
// some. MLIR leaves the storage out of ops that take none, and then ignores the call.
func (c *Context) hasOperandStorage(op Op) bool {
	_, ptr := op.Get()
	holder, none, location := C.mlirBlockCreate(0, nil, nil), C.mlirNoneTypeGet(c.c()), C.mlirOperationGetLocation(cOp(ptr))
	defer C.mlirBlockDestroy(holder)
	setOperands(ptr, []uintptr{Address(C.mlirBlockAddArgument(holder, none, location))})
	defer setOperands(ptr, nil)
	return Operands.Len(op) == 1
}

func setOperands(op uintptr, values []uintptr) {
	C.mlirOperationSetOperands(cOp(op), C.intptr_t(len(values)), (*C.MlirValue)(unsafe.Pointer(words(values))))
}

// SetSuccessor replaces one successor.
func SetSuccessor(op Op, index int, block Block) {
	c, ptr := op.Get()
	CheckIndex("successor", index, Successors.Len(op))
	C.mlirOperationSetSuccessor(cOp(ptr), C.intptr_t(index), cBlock(block.PtrIn(c)))
	c.Changed(ptr)
}

// Use is an op that uses a value or a block. Index is the operand's, for a value.
type Use struct {
	Op    Op
	Index int
}

// Uses lists the uses of a value.
func Uses(value Value) []Use {
	c, ptr := value.Get()
	return c.uses(ptr, true)
}

// Branches lists the ops that have a block as a successor, once for each time.
func Branches(block Block) []Use {
	c, ptr := block.Get()
	return c.uses(ptr, false)
}

func (c *Context) uses(used uintptr, isValue bool) []Use {
	text := C.usesOf(C.uintptr_t(used), C.bool(isValue))
	defer C.free(unsafe.Pointer(text.data))
	pairs := unsafe.Slice((*[2]uintptr)(unsafe.Pointer(text.data)), uintptr(text.length)/unsafe.Sizeof([2]uintptr{}))
	uses := make([]Use, len(pairs))
	for i, pair := range pairs {
		uses[i] = Use{c.Op(pair[0]), int(pair[1])}
	}
	return Keep(c, uses)
}

// ReplaceUses makes all users of a value, except some, use another.
func ReplaceUses(value, with Value, except []Op) {
	c, from := value.Get()
	to := with.PtrIn(c)
	excepted := map[uintptr]bool{}
	for _, op := range except {
		excepted[op.PtrIn(c)] = true
	}
	switch {
	case from == to: // MLIR would loop for ever
	case len(except) == 0 && len(c.open) == 0:
		C.mlirValueReplaceAllUsesOfWith(As[C.MlirValue](from), As[C.MlirValue](to))
	default:
		for _, use := range Uses(value) {
			if !excepted[uintptr(use.Op.ptr)] {
				SetOperand(use.Op, use.Index, with)
			}
		}
	}
	runtime.KeepAlive(c)
}
