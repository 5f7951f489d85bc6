package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// This file has every change to the tree other than building an op. Each checks
// first and changes afterwards, so a refused call leaves the IR as it was.

// checkTakeable panics unless op may leave its place, and reports whether it is in a block.
func (c *Context) checkTakeable(verb string, op native.Op) (attached bool) {
	c.checkMayRemove(verb, op)
	attached = c.native.OperationGetBlock(op) != 0
	if !attached && !c.Owns(op) {
		diag.Fail("cannot %s %s: foreign code, such as Python, owns it", verb, c.describe(op))
	}
	return attached
}

// Erase frees an op and all it holds.
func Erase(h Op) {
	c, op := h.Get()
	attached := c.checkTakeable("erase", op)
	if attached || !c.isOnlyTree(op) {
		if user := c.native.UserOfOp(op); user != 0 {
			diag.Fail("cannot erase %s: a value or block in it is still used by %s", c.describe(op), c.describe(user))
		}
	}
	c.beforeChange()
	c.own.beforeFree(op, false)
	if !attached {
		c.Disown(op)
	}
	if driver := c.DriverFor(op); driver != nil {
		c.native.ExpireOp(op)
		c.NoteLeaving(op)
		driver.Erase(op)
		return
	}
	c.takingOut(h, func() {
		c.native.ExpireOp(op)
		c.native.Destroy(op)
	})
}

// Detach takes an op out of its block and gives it to the context.
func Detach(h Op) {
	c, op := h.Get()
	if c.native.OperationGetBlock(op) == 0 {
		return
	}
	c.checkMayRemove("detach", op)
	if c.DriverFor(op) != nil {
		diag.Fail("cannot detach %s inside a pattern: move it or erase it", c.describe(op))
	}
	c.beforeChange()
	c.native.OperationRemoveFromParent(op)
	c.Own(op)
}

// Clone returns a detached copy of an op.
func Clone(h Op) Op {
	c, op := h.Get()
	checkClonable(h)
	var clone native.Op
	if Successors.Len(h) == 0 && Regions.Len(h) == 0 {
		c.keepingFlow(func() { clone = c.native.OperationClone(op) })
	} else {
		clone = c.native.OperationClone(op) // it may branch to the original's blocks
	}
	c.Own(clone)
	c.noteChange(clone) // it uses the original's operands
	return c.Op(clone)
}

// Place puts an op, attached or not, into block: before an op of it, or at its end if before is 0.
func (c *Context) Place(op native.Op, block native.Block, before native.Op) {
	if op == before {
		return
	}
	attached := c.checkTakeable("move", op)
	parent := c.native.BlockGetParentOperation(block)
	driver := c.DriverFor(op)
	c.checkDestination(parent, c.native.IsInside(parent, op), c.native.OpHeight(op, MaxNesting), driver)
	c.adopt(op, 0, op, parent)
	c.beforeChange()
	if attached {
		c.NoteLeaving(op)
	} else {
		c.Disown(op)
	}
	move := func() {
		if attached {
			c.native.OperationRemoveFromParent(op)
		}
		c.native.BlockInsertOwnedOperationBefore(block, before, op)
	}
	if before == 0 {
		move()
	} else {
		c.takingOut(c.Op(op), move)
	}
	if driver, tellsMoves := driver.(MoveDriver); tellsMoves {
		c.noteChange(op)
		driver.Moved(op)
	} else {
		c.inserted(op)
	}
}

// checkDestination panics unless IR that holds height levels of blocks, and is now
// under driver, may go into a region of parent. holdsParent says that parent lies in that IR.
func (c *Context) checkDestination(parent native.Op, holdsParent bool, height int, driver Driver) {
	if holdsParent {
		diag.Fail("cannot move IR into its own region, inside %s", c.describe(parent))
	}
	if driver != nil && c.DriverFor(parent) != driver {
		diag.Fail("a pattern cannot move IR out of the op that is being rewritten, into %s", c.describe(parent))
	}
	if c.native.Depth(parent)+height > MaxNesting {
		failTooDeep()
	}
}

func failTooDeep() { diag.Fail("regions would nest deeper than the limit of %d", MaxNesting) }

// AddBlock appends a block with arguments of the given types to a region.
func (c *Context) AddBlock(region native.Region, types []native.Type) Block {
	c.beforeChange()
	block := c.native.AddBlock(region, types, MaxNesting)
	if block == 0 {
		failTooDeep()
	}
	c.ChangedBlock(block)
	return c.Block(block)
}

// EraseBlock frees a block and all it holds.
func EraseBlock(h Block) {
	c, block := h.Get()
	owner := c.native.BlockGetParentOperation(block)
	c.CheckMayEmpty("erase", owner)
	if user := c.native.UserOfBlock(block); user != 0 {
		diag.Fail("cannot erase a block of %s: it is still branched to, or a value in it is still used, by %s", c.describe(owner), c.describe(user))
	}
	c.beforeChange()
	c.own.beforeFreeBlock(block)
	c.native.ExpireBlock(block)
	if driver := c.DriverFor(owner); driver != nil {
		c.eraseThrough(driver, block)
	}
	c.native.BlockDetach(block)
	c.native.BlockDestroy(block)
	c.Changed(owner)
}

// eraseThrough empties a block through a driver. Its ops may use each other in
// any order, so they lose their operands first.
func (c *Context) eraseThrough(driver Driver, block native.Block) {
	var ops []native.Op
	for op := c.native.BlockGetFirstOperation(block); op != 0; op = c.native.OperationGetNextInBlock(op) {
		c.native.DropOperands(op)
		ops = append(ops, op)
	}
	for _, op := range ops {
		driver.Erase(op)
	}
}

// PlaceBlocks moves blocks of one region into region: before a block of it, or to its end if before is 0.
func (c *Context) PlaceBlocks(blocks []native.Block, region native.Region, before native.Block) {
	parent := c.native.RegionOwner(region)
	for _, block := range blocks {
		source := c.native.BlockGetParentOperation(block)
		c.CheckMayEmpty("move", source)
		c.checkDestination(parent, c.native.IsInsideBlock(parent, block), c.native.BlockHeight(block, MaxNesting)-1, c.DriverFor(source))
	}
	c.beforeChange()
	for _, block := range blocks {
		if block != before {
			source := c.native.BlockGetParentOperation(block)
			c.adopt(0, block, source, parent)
			c.native.BlockDetach(block)
			c.native.RegionInsertOwnedBlockBefore(region, before, block)
			c.ChangedBlock(block)
			if c.DriverFor(source) != c.DriverFor(parent) {
				c.insertedAll(block)
			}
		}
	}
	c.Changed(parent)
}

// EraseArgument removes an unused argument of a block.
func EraseArgument(h Block, index int) {
	c, block := h.Get()
	argument := Arguments.At(h, index).ptr
	if user := c.native.FirstUser(argument); user != 0 {
		diag.Fail("cannot erase block argument %d: it is still used by %s", index, c.describe(user))
	}
	c.native.ExpireValue(argument)
	c.native.BlockEraseArgument(block, index)
	c.ChangedBlock(block)
}

// ExpireBody ends the life of all handles to IR inside op. Call it before
// anything that may free that IR.
func (c *Context) ExpireBody(op native.Op) {
	c.own.beforeFree(op, true)
	c.Invalidate(op)
}

// ExpireOp is ExpireBody that includes op, its results and its regions.
func (c *Context) ExpireOp(op native.Op) {
	c.beforeChange()
	c.own.beforeFree(op, false)
	c.native.ExpireOp(op)
}

// CheckUnshared returns an error if an op outside op uses IR inside it, which
// would be left dangling if MLIR freed that IR.
func (c *Context) CheckUnshared(op native.Op) error {
	if c.isOnlyTree(op) {
		return nil
	}
	if user := c.native.UserOfBody(op); user != 0 {
		return diag.Errorf("a value or block inside %s is used outside it, by %s", c.describe(op), c.describe(user))
	}
	return nil
}

// isOnlyTree reports whether op is all the IR of its context.
func (c *Context) isOnlyTree(op native.Op) bool {
	return !c.Borrowed() && len(c.own.roots) == 1 && c.Owns(op)
}

// SetLocation changes an op's location.
func SetLocation(op Op, location Location) {
	c, ptr := op.Get()
	native.Need(22, "changing an op's location")
	c.native.OperationSetLocation(ptr, location.PtrIn(c))
	c.Changed(ptr)
}
