package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// This file splits and joins blocks. As in structure.go, a refused call changes nothing.

// SplitBlock moves an op of block, and all after it, to a new block that follows.
func SplitBlock(h Block, before Op) Block {
	c, block := h.Get()
	op := before.PtrIn(c)
	if c.native.OperationGetBlock(op) != block {
		diag.Fail("cannot split a block before %s, which is not directly in it", c.describe(op))
	}
	c.CheckMayEmpty("split", c.native.BlockGetParentOperation(block))
	c.beforeChange()
	second := c.native.SplitBlock(op)
	c.ChangedBlock(block)
	c.ChangedBlock(second)
	return c.Block(second)
}

// Inline moves the ops of a block to the builder's place, has them use values for its arguments, and erases it.
func (b *Builder) Inline(h Block, values []Value) {
	c, destination, before := b.Point()
	source := h.PtrIn(c)
	owner, parent := c.native.BlockGetParentOperation(source), c.native.BlockGetParentOperation(destination)
	arguments := Arguments.Slice(h, 0, Arguments.Len(h))
	if len(values) != len(arguments) {
		diag.Fail("cannot inline a block that has %d arguments with %d values", len(arguments), len(values))
	}
	for _, value := range values {
		if ptr := value.PtrIn(c); !c.native.ValueIsAOpResult(ptr) && c.native.BlockArgumentGetOwner(ptr) == source {
			diag.Fail("cannot inline a block with one of its own arguments as a value")
		}
	}
	if source == destination {
		diag.Fail("cannot inline a block into itself")
	}
	if branches := c.native.BranchesTo(source); len(branches) > 0 {
		diag.Fail("cannot inline a block that %s still branches to", c.describe(branches[0].Op))
	}
	c.CheckMayEmpty("inline", owner)
	c.checkDestination(parent, c.native.IsInsideBlock(parent, source), c.native.BlockHeight(source, MaxNesting)-1, c.DriverFor(owner))

	for i, argument := range arguments {
		ReplaceUses(argument, values[i], nil)
	}
	var moved []Op
	for op := c.native.BlockGetFirstOperation(source); op != 0; op = c.native.BlockGetFirstOperation(source) {
		c.Place(op, destination, before)
		if b.listener != nil {
			moved = append(moved, c.Op(op))
		}
	}
	EraseBlock(h)
	for _, op := range moved {
		if op.Live() {
			b.Announce(op)
		}
	}
}

// MoveRegion puts all blocks of a region just before a block of another.
func MoveRegion(h Region, before Block) {
	c, source := h.Get()
	destination := c.native.BlockGetParentRegion(before.PtrIn(c))
	if destination == source {
		diag.Fail("cannot move a region's blocks before one of themselves")
	}
	c.PlaceBlocks(c.blocksOf(source), destination, before.ptr)
}

func (c *Context) blocksOf(region native.Region) (blocks []native.Block) {
	for block := c.native.RegionGetFirstBlock(region); block != 0; block = c.native.BlockGetNextInRegion(block) {
		blocks = append(blocks, block)
	}
	return blocks
}

// insertedAll tells a driver of the ops in a block that has come from outside its reach.
func (c *Context) insertedAll(block native.Block) {
	for op := c.native.BlockGetFirstOperation(block); op != 0; op = c.native.OperationGetNextInBlock(op) {
		c.inserted(op)
	}
}

// IsBefore reports whether op comes before another op of its block.
func IsBefore(h, other Op) bool {
	c, op := h.Get()
	if block := c.native.OperationGetBlock(op); block != c.native.OperationGetBlock(other.PtrIn(c)) || block == 0 {
		diag.Fail("%s and %s have no order: they are not in the same block", c.describe(op), c.describe(other.ptr))
	}
	return c.native.IsBefore(op, other.ptr)
}
