package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// This file reads and changes the edges between ops: operands, successors and uses.

// SetOperand replaces one operand.
func SetOperand(op Op, index int, value Value) {
	c, ptr := op.Get()
	diag.CheckIndex("operand", index, Operands.Len(op))
	c.keepingFlow(func() { c.native.OperationSetOperand(ptr, index, value.PtrIn(c)) })
	c.Changed(ptr)
}

// SetOperands replaces all operands.
func SetOperands(op Op, values []Value) {
	c, ptr := op.Get()
	addresses := make([]native.Value, len(values))
	for i, value := range values {
		addresses[i] = value.PtrIn(c)
	}
	if Operands.Len(op) == 0 && len(values) == 0 {
		return
	}
	if Operands.Len(op) == 0 && c.takesNoOperands(op) {
		diag.Fail("cannot give operands to %s, which takes none", c.describe(ptr))
	}
	c.keepingFlow(func() { c.native.OperationSetOperands(ptr, addresses) })
	c.Changed(ptr)
}

// takesNoOperands reports whether MLIR leaves the storage for operands out of ops like this one.
func (c *Context) takesNoOperands(op Op) bool {
	if !NameOf(op).Registered {
		return false
	}
	_, report := c.native.VerifyWithOperand(op.ptr)
	return len(report.Diagnostics) > 0 && native.TakesNoOperands(report.Diagnostics[0].Message)
}

// SetSuccessor replaces one successor.
func SetSuccessor(op Op, index int, block Block) {
	c, ptr := op.Get()
	diag.CheckIndex("successor", index, Successors.Len(op))
	c.native.OperationSetSuccessor(ptr, index, block.PtrIn(c))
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
	return c.uses(c.native.UsesOf(ptr))
}

// Branches lists the ops that have a block as a successor, once for each time.
func Branches(block Block) []Use {
	c, ptr := block.Get()
	return c.uses(c.native.BranchesTo(ptr))
}

func (c *Context) uses(found []native.Use) []Use {
	uses := make([]Use, len(found))
	for i, use := range found {
		uses[i] = Use{c.Op(use.Op), use.Index}
	}
	return uses
}

// ReplaceUses makes all users of a value, except some, use another.
func ReplaceUses(value, with Value, except []Op) {
	c, from := value.Get()
	to := with.PtrIn(c)
	excepted := map[native.Op]bool{}
	for _, op := range except {
		excepted[op.PtrIn(c)] = true
	}
	switch {
	case from == to: // MLIR would loop for ever
	case len(except) == 0 && len(c.open) == 0:
		c.keepingFlow(func() { c.native.ValueReplaceAllUsesOfWith(from, to) })
	default:
		for _, use := range Uses(value) {
			if !excepted[use.Op.ptr] {
				SetOperand(use.Op, use.Index, with)
			}
		}
	}
}
