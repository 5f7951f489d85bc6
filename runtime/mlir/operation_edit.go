package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Erase frees the op and everything in it now, and ends the life of their
// handles. It panics if an op outside still uses one of its values or blocks.
func (op Operation) Erase() { core.Erase(op.core()) }

// Detach takes the op out of its block, if it is in one. Its handles stay
// valid, and the context owns it until it is inserted or erased.
func (op Operation) Detach() { core.Detach(op.core()) }

// Clone returns a detached copy of the op and everything in it. The copy uses
// the same values from outside.
func (op Operation) Clone() Operation { return Operation(core.Clone(op.core())) }

// MoveBefore puts the op, attached or not, just before other.
func (op Operation) MoveBefore(other Operation) {
	c, ptr := op.get()
	c.Place(ptr, other.home().core().PtrIn(c), other.core().PtrIn(c))
}

// MoveAfter puts the op, attached or not, just after other.
func (op Operation) MoveAfter(other Operation) {
	if next, ok := other.Next(); ok {
		op.MoveBefore(next)
	} else {
		op.MoveToEnd(other.home())
	}
}

// MoveToEnd puts the op, attached or not, at the end of block.
func (op Operation) MoveToEnd(block Block) {
	c, ptr := op.get()
	c.Place(ptr, block.core().PtrIn(c), 0)
}

// home returns the block of an op that something is to be put next to.
func (op Operation) home() Block {
	block, attached := op.Block()
	if !attached {
		diag.Fail("cannot put an op next to '%s', which is detached", op.Name())
	}
	return block
}

// ReplaceAllUsesWith makes the users of each result use the value at its index instead.
func (op Operation) ReplaceAllUsesWith(values ...Value) {
	c, _ := op.get()
	if count := op.NumResults(); len(values) != count {
		diag.Fail("cannot replace the %d results of '%s' with %d values", count, op.Name(), len(values))
	}
	for _, v := range values {
		v.core().PtrIn(c)
	}
	// All uses are listed first, so that results can be swapped.
	uses := make([][]core.Use, 0, 4)
	for i := range values {
		uses = append(uses, core.Uses(op.Result(i).core()))
	}
	for i := range values {
		for _, use := range uses[i] {
			core.SetOperand(use.Op, use.Index, values[i].core())
		}
	}
}

// Invalidate ends the life of all handles to IR inside the op. Call it before
// foreign code, such as Python or C++, may erase that IR, and get new handles afterwards.
func (op Operation) Invalidate() {
	c, ptr := op.get()
	c.Invalidate(ptr)
}
