package core

// #include "tree.h"
import "C"

import "slices"

// Driver is a rewrite driver that keeps a worklist of ops. While a pattern runs
// it must hear of every change, or it would visit freed ops.
type Driver interface {
	// Inserted is told of an op that has just been put into a block.
	Inserted(op uintptr)
	// Changed is told of an op whose operands, attributes, types or place have just changed.
	Changed(op uintptr)
	// Erase frees an op that nothing outside it uses.
	Erase(op uintptr)
}

// A scope is a running callback: MLIR or Python called Go, and may free IR
// without telling once Go returns.
type scope struct {
	id     uint32
	root   uintptr // the op that the caller is working on, or 0
	driver Driver
}

type scopes struct {
	scope     uint32 // the innermost one's id, or 0
	lastScope uint32
	open      []scope
}

// OpenScope starts a callback. Handles made from now on expire at CloseScope.
// Until then, the tree of root, if there is one, may lose IR only from within
// root, and driver, if there is one, hears of changes there.
func (c *Context) OpenScope(root uintptr, driver Driver) (id uint32) {
	c.lastScope = max(c.lastScope+1, 1)
	c.scope = c.lastScope
	c.open = append(c.open, scope{c.scope, root, driver})
	return c.scope
}

// CloseScope ends a callback.
func (c *Context) CloseScope(id uint32) {
	c.open = slices.DeleteFunc(c.open, func(s scope) bool { return s.id == id })
	c.scope = 0
	if len(c.open) > 0 {
		c.scope = c.open[len(c.open)-1].id
	}
}

func (c *Context) isOpen(id uint32) bool {
	return id == 0 || slices.ContainsFunc(c.open, func(s scope) bool { return s.id == id })
}

// DriverFor returns the driver whose pattern is running over op, or nil.
func (c *Context) DriverFor(op uintptr) Driver {
	for _, s := range slices.Backward(c.open) {
		if s.driver != nil && isInside(op, s.root) {
			return s.driver
		}
	}
	return nil
}

// Changed must be called after changing an op in place.
func (c *Context) Changed(op uintptr) {
	if driver := c.DriverFor(op); driver != nil {
		driver.Changed(op)
	}
}

func (c *Context) inserted(op uintptr) {
	if driver := c.DriverFor(op); driver != nil {
		driver.Inserted(op)
	}
}

// CheckMayEmpty panics if a running callback's caller relies on the IR inside holder.
func (c *Context) CheckMayEmpty(verb string, holder uintptr) {
	for _, s := range c.open {
		if s.root != 0 && topOf(holder) == topOf(s.root) && !isInside(holder, s.root) {
			c.failOutOfReach(verb, s)
		}
	}
}

// checkMayRemove is CheckMayEmpty for op itself.
func (c *Context) checkMayRemove(verb string, op uintptr) {
	for _, s := range c.open {
		if s.root != 0 && topOf(op) == topOf(s.root) && (op == s.root || !isInside(op, s.root)) {
			c.failOutOfReach(verb, s)
		}
	}
}

func (c *Context) failOutOfReach(verb string, s scope) {
	Fail("cannot %s this IR from a pass or pattern that runs on %s: only what lies inside that op may be removed", verb, c.describe(s.root))
}

func isInside(op, root uintptr) bool {
	return bool(C.mlirgoIsInside(C.uintptr_t(op), C.uintptr_t(root)))
}

func topOf(op uintptr) uintptr { return uintptr(C.mlirgoTop(C.uintptr_t(op))) }
