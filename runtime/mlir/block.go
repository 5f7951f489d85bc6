package mlir

import (
	"iter"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Block is a handle to a list of ops with arguments. A block is always in a
// region; [Region.AddBlock] makes one. See [Operation] for the life of a handle.
type Block core.Block

func (b Block) core() core.Block { return core.Block(b) }

// IsValid reports whether the handle is neither zero nor stale.
func (b Block) IsValid() bool { return b.core().Live() }

// Context returns the block's context.
func (b Block) Context() *Context {
	c, _ := b.core().Get()
	return (*Context)(c)
}

// Region returns the region that holds the block.
func (b Block) Region() Region {
	c, block := b.core().Get()
	return Region(c.Region(c.Native().BlockGetParentRegion(block)))
}

// Parent returns the op that holds the block.
func (b Block) Parent() Operation {
	c, block := b.core().Get()
	return Operation(c.Op(c.Native().BlockGetParentOperation(block)))
}

// NumArguments returns the number of arguments.
func (b Block) NumArguments() int { return core.Arguments.Len(b.core()) }

// Argument returns argument i.
func (b Block) Argument(i int) Value { return Value(core.Arguments.At(b.core(), i)) }

// Arguments yields the arguments.
func (b Block) Arguments() iter.Seq[Value] { return sequence(b.NumArguments, b.Argument) }

// AddArgument appends an argument. With a zero loc it has the location of the block's op.
func (b Block) AddArgument(t Type, loc Location) Value {
	return b.InsertArgument(b.NumArguments(), t, loc)
}

// InsertArgument is [Block.AddArgument] at index i.
func (b Block) InsertArgument(i int, t Type, loc Location) Value {
	if count := b.NumArguments(); i != count {
		diag.CheckIndex("block argument", i, count)
	}
	if loc == (Location{}) {
		loc = b.Parent().Location()
	}
	c, block := b.core().Get()
	argument := c.Native().BlockInsertArgument(block, i, core.TypeNode(t).TypeIn(c), loc.core().PtrIn(c))
	c.ChangedBlock(block)
	return Value(c.Value(argument))
}

// EraseArgument removes argument i. It panics if that is still used.
func (b Block) EraseArgument(i int) { core.EraseArgument(b.core(), i) }

// Operations yields the ops directly in the block. As with [Operation.Preorder],
// the loop may change the IR.
func (b Block) Operations() iter.Seq[Operation] {
	return func(yield func(Operation) bool) {
		core.WalkBlock(b.core(), func(h core.Op) bool { return yield(Operation(h)) })
	}
}

// NumOperations counts the ops directly in the block, one by one.
func (b Block) NumOperations() int { return count(b.Operations()) }

// Operation returns op i, counting from the start of the block.
func (b Block) Operation(i int) Operation { return nth("operation", b.Operations(), i) }

// First returns the block's first op, and false if it is empty.
func (b Block) First() (Operation, bool) {
	c, block := b.core().Get()
	return optionalOp(c, c.Native().BlockGetFirstOperation(block))
}

// Terminator returns the block's last op, if that is a terminator. An op
// without C++ or a generated package is taken for one.
func (b Block) Terminator() (Operation, bool) {
	c, block := b.core().Get()
	op, ok := optionalOp(c, c.Native().BlockGetTerminator(block))
	if ok {
		return op, true
	}
	// MLIR does not know the traits of a --link=none op.
	if op = Operation(core.LastOp(b.core())); op.IsValid() && !core.NameOf(op.core()).Registered {
		if schema, known := op.Schema(); !known || schema.IsTerminator() {
			return op, true
		}
	}
	return Operation{}, false
}

// Predecessors yields the blocks that branch to this one, once for each branch.
func (b Block) Predecessors() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for _, branch := range core.Branches(b.core()) {
			if !branch.Op.Live() {
				continue
			}
			if from, attached := Operation(branch.Op).Block(); attached && !yield(from) {
				return
			}
		}
	}
}

// Erase frees the block and everything in it now, and ends the life of their
// handles. It panics if an op outside branches to it or uses one of its values.
func (b Block) Erase() { core.EraseBlock(b.core()) }

// MoveBefore puts the block just before other, which may be in another region.
func (b Block) MoveBefore(other Block) {
	c, ptr := b.core().Get()
	c.PlaceBlocks([]native.Block{ptr}, other.Region().core().PtrIn(c), other.core().PtrIn(c))
}

// MoveToEnd puts the block at the end of region.
func (b Block) MoveToEnd(region Region) {
	c, ptr := b.core().Get()
	c.PlaceBlocks([]native.Block{ptr}, region.core().PtrIn(c), 0)
}

// String returns the block as text.
func (b Block) String() string {
	if b.core().IsZero() {
		return core.Absent
	}
	return core.PrintBlock(b.core())
}

func count[T any](all iter.Seq[T]) (n int) {
	for range all {
		n++
	}
	return n
}

// nth indexes a linked list.
func nth[T any](what string, all iter.Seq[T], index int) (found T) {
	n := 0
	for element := range all {
		if n == index {
			return element
		}
		n++
	}
	diag.CheckIndex(what, index, n)
	return found
}
