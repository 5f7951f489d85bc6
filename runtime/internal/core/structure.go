package core

// #include "tree.h"
// #cgo noescape mlirgoAddBlock
// #cgo nocallback mlirgoAddBlock
import "C"

import (
	"fmt"
	"runtime"
)

// This file has every change to the tree other than building an op. Each checks
// first and changes afterwards, so a refused call leaves the IR as it was.

// Module is a builtin.module at the top of a tree.
type Module struct{ op Op }

// Module returns the Module for a builtin.module op. One that Go owns outlives
// the callback that made it.
func (c *Context) Module(ptr uintptr) *Module {
	op := c.Op(ptr)
	if c.Owns(ptr) {
		op = op.Retained()
	}
	return &Module{op}
}

// NewModule returns an empty builtin.module that Go owns.
func (c *Context) NewModule() uintptr {
	c.Ptr()
	op := Address(C.mlirModuleCreateEmpty(As[C.MlirLocation](c.CallerLocation())))
	c.Own(op)
	return op
}

// Handle returns the module's handle as it was made, which may be stale.
func (m *Module) Handle() Op {
	if m == nil {
		return Op{}
	}
	return m.op
}

// Op returns a handle to the module's op, and panics unless the module is live.
func (m *Module) Op() Op {
	switch op := m.Handle(); {
	case op.IsZero():
		Fail("use of a nil or zero Module")
	case !op.Live():
		Fail("use of a stale Module: it or its Context was closed, it was handed over, or the callback that received it has returned")
	}
	return m.op.ctx.Op(uintptr(m.op.ptr))
}

// Own records that Go must free a module or a detached op.
func (c *Context) Own(op uintptr) { c.own.roots[op] = struct{}{} }

// Disown is the inverse of Own.
func (c *Context) Disown(op uintptr) { delete(c.own.roots, op) }

// Owns reports whether op is a module or a detached op that Go must free.
func (c *Context) Owns(op uintptr) bool {
	_, owned := c.own.roots[op]
	return owned
}

func cOp(op uintptr) C.MlirOperation   { return As[C.MlirOperation](op) }
func cBlock(block uintptr) C.MlirBlock { return As[C.MlirBlock](block) }

func ownerOf(block uintptr) uintptr { return Address(C.mlirBlockGetParentOperation(cBlock(block))) }

// describe names an op for an error message.
func (c *Context) describe(op uintptr) string {
	location := c.LocationText(Address(C.mlirOperationGetLocation(cOp(op))))
	return fmt.Sprintf("'%s' at %s", NameOf(c.Op(op)).Text, location)
}

// checkTakeable panics unless op may leave its place, and reports whether it is in a block.
func (c *Context) checkTakeable(verb string, op uintptr) (attached bool) {
	c.checkMayRemove(verb, op)
	attached = blockOf(op) != 0
	if !attached && !c.Owns(op) {
		Fail("cannot %s %s: foreign code, such as Python, owns it", verb, c.describe(op))
	}
	return attached
}

// Erase frees an op and all it holds.
func Erase(h Op) {
	c, op := h.Get()
	attached := c.checkTakeable("erase", op)
	if attached || !c.isOnlyTree(op) {
		if user := C.mlirgoUserOfOp(C.uintptr_t(op)); user != 0 {
			Fail("cannot erase %s: a value or block in it is still used by %s", c.describe(op), c.describe(uintptr(user)))
		}
	}
	c.beforeChange()
	c.own.beforeFree(op, false)
	if !attached {
		c.Disown(op)
	}
	C.mlirgoExpireOp(C.uintptr_t(op))
	if driver := c.DriverFor(op); driver != nil {
		driver.Erase(op)
	} else {
		C.mlirgoDestroy(C.uintptr_t(op))
	}
	runtime.KeepAlive(c)
}

// Detach takes an op out of its block and gives it to the context.
func Detach(h Op) {
	c, op := h.Get()
	if blockOf(op) == 0 {
		return
	}
	c.checkMayRemove("detach", op)
	if c.DriverFor(op) != nil {
		Fail("cannot detach %s inside a pattern: move it or erase it", c.describe(op))
	}
	c.beforeChange()
	C.mlirOperationRemoveFromParent(cOp(op))
	c.Own(op)
}

// Clone returns a detached copy of an op.
func Clone(h Op) Op {
	c, op := h.Get()
	checkClonable(h)
	clone := Address(C.mlirOperationClone(cOp(op)))
	c.Own(clone)
	c.noteChange(clone) // it uses the original's operands
	return c.Op(clone)
}

// Place puts an op, attached or not, into block: before an op of it, or at its end if before is 0.
func (c *Context) Place(op, block, before uintptr) {
	if op == before {
		return
	}
	attached := c.checkTakeable("move", op)
	c.checkDestination(op, ownerOf(block), int(C.mlirgoOpHeight(C.uintptr_t(op), MaxNesting)), c.DriverFor(op))
	c.adopt(op, 0, op, ownerOf(block))
	c.beforeChange()
	if attached {
		C.mlirOperationRemoveFromParent(cOp(op))
	} else {
		c.Disown(op)
	}
	C.mlirBlockInsertOwnedOperationBefore(cBlock(block), cOp(before), cOp(op))
	c.inserted(op)
}

// checkDestination panics unless moved, an op or a block that holds height levels
// of blocks and is now under driver, may go into a region of parent.
func (c *Context) checkDestination(moved, parent uintptr, height int, driver Driver) {
	if isInside(parent, moved) {
		Fail("cannot move IR into its own region, inside %s", c.describe(parent))
	}
	if driver != nil && c.DriverFor(parent) != driver {
		Fail("a pattern cannot move IR out of the op that is being rewritten, into %s", c.describe(parent))
	}
	checkRegionDepth(parent, height)
}

func checkRegionDepth(parent uintptr, height int) {
	if int(C.mlirgoDepth(C.uintptr_t(parent)))+height > MaxNesting {
		failTooDeep()
	}
}

func failTooDeep() { Fail("regions would nest deeper than the limit of %d", MaxNesting) }

// AddBlock appends a block with arguments of the given types to a region.
func (c *Context) AddBlock(region uintptr, types []uintptr) Block {
	c.beforeChange()
	block := uintptr(C.mlirgoAddBlock(C.uintptr_t(region), words(types), C.size_t(len(types)), MaxNesting))
	if block == 0 {
		failTooDeep()
	}
	if len(c.open) > 0 {
		c.Changed(ownerOf(block))
	}
	return c.Block(block)
}

// RegionOwner returns the op that holds a region.
func (c *Context) RegionOwner(region uintptr) uintptr {
	return Keep(c, uintptr(C.mlirgoRegionOwner(C.uintptr_t(region))))
}

// EraseBlock frees a block and all it holds.
func EraseBlock(h Block) {
	c, block := h.Get()
	owner := ownerOf(block)
	c.CheckMayEmpty("erase", owner)
	if user := C.mlirgoUserOfBlock(C.uintptr_t(block)); user != 0 {
		Fail("cannot erase a block of %s: it is still branched to, or a value in it is still used, by %s", c.describe(owner), c.describe(uintptr(user)))
	}
	c.beforeChange()
	c.own.beforeFreeBlock(block)
	C.mlirgoExpireBlock(C.uintptr_t(block))
	if driver := c.DriverFor(owner); driver != nil {
		eraseThrough(driver, block)
	}
	C.mlirBlockDetach(cBlock(block))
	C.mlirBlockDestroy(cBlock(block))
	c.Changed(owner)
}

// eraseThrough empties a block through a driver. Its ops may use each other in
// any order, so they lose their operands first.
func eraseThrough(driver Driver, block uintptr) {
	var ops []uintptr
	for op := C.mlirBlockGetFirstOperation(cBlock(block)); op.ptr != nil; op = C.mlirOperationGetNextInBlock(op) {
		C.mlirgoDropOperands(C.uintptr_t(Address(op)))
		ops = append(ops, Address(op))
	}
	for _, op := range ops {
		driver.Erase(op)
	}
}

// PlaceBlocks moves blocks of one region into region: before a block of it, or to its end if before is 0.
func (c *Context) PlaceBlocks(blocks []uintptr, region, before uintptr) {
	parent := c.RegionOwner(region)
	for _, block := range blocks {
		source := ownerOf(block)
		c.CheckMayEmpty("move", source)
		c.checkDestination(block, parent, int(C.mlirgoBlockHeight(C.uintptr_t(block), MaxNesting))-1, c.DriverFor(source))
	}
	c.beforeChange()
	for _, block := range blocks {
		if block != before {
			c.adopt(0, block, ownerOf(block), parent)
			C.mlirBlockDetach(cBlock(block))
			C.mlirRegionInsertOwnedBlockBefore(As[C.MlirRegion](region), cBlock(before), cBlock(block))
		}
	}
	c.Changed(parent)
}

// EraseArgument removes an unused argument of a block.
func EraseArgument(h Block, index int) {
	c, block := h.Get()
	CheckIndex("block argument", index, int(C.mlirBlockGetNumArguments(cBlock(block))))
	argument := C.mlirBlockGetArgument(cBlock(block), C.intptr_t(index))
	if use := C.mlirValueGetFirstUse(argument); use.ptr != nil {
		Fail("cannot erase block argument %d: it is still used by %s", index, c.describe(Address(C.mlirOpOperandGetOwner(use))))
	}
	C.mlirgoExpire(C.uintptr_t(Address(argument)))
	C.mlirBlockEraseArgument(cBlock(block), C.uint(index))
	c.Changed(ownerOf(block))
}

// ExpireBody ends the life of all handles to IR inside op. Call it before
// anything that may free that IR.
func (c *Context) ExpireBody(op uintptr) {
	c.own.beforeFree(op, true)
	c.Invalidate(op)
}

// ExpireOp is ExpireBody that includes op, its results and its regions.
func (c *Context) ExpireOp(op uintptr) {
	c.beforeChange()
	c.own.beforeFree(op, false)
	C.mlirgoExpireOp(C.uintptr_t(op))
	runtime.KeepAlive(c)
}

// CheckUnshared returns an error if an op outside op uses IR inside it, which
// would be left dangling if MLIR freed that IR.
func (c *Context) CheckUnshared(op uintptr) error {
	if c.isOnlyTree(op) {
		return nil
	}
	if user := C.mlirgoUserOfBody(C.uintptr_t(op)); user != 0 {
		return Errorf("a value or block inside %s is used outside it, by %s", c.describe(op), c.describe(uintptr(user)))
	}
	return nil
}

// isOnlyTree reports whether op is all the IR of its context.
func (c *Context) isOnlyTree(op uintptr) bool {
	return !c.Borrowed() && len(c.own.roots) == 1 && c.Owns(op)
}
