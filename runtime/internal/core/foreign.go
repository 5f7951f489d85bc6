package core

/*
#include "tree.h"

static uintptr_t firstOp(uintptr_t block) { return ADDRESS(mlirBlockGetFirstOperation(AS(MlirBlock, block))); }
static uintptr_t nextOp(uintptr_t op) { return ADDRESS(mlirOperationGetNextInBlock(AS(MlirOperation, op))); }
*/
import "C"

import (
	"reflect"
	"runtime"
)

// This file is for contexts and IR that foreign code, such as Python, also uses.

// A Watcher is told just before Go or MLIR may free an op and all inside it, or
// with bodyOnly just what is inside. It must not refer to the Context.
type Watcher func(op uintptr, bodyOnly bool)

// Share leaves the MlirContext to foreign code, as if [BorrowContext] had made c.
// It reports whether Go owned it, in which case the caller must destroy it in the end.
func (c *Context) Share(giveBack func(release func()), watcher Watcher) (owned bool) {
	c.Ptr()
	owned = !c.Borrowed()
	c.own.giveBack, c.own.watcher = giveBack, watcher
	return owned
}

func (own *resources) beforeFree(op uintptr, bodyOnly bool) {
	if own.watcher != nil {
		own.watcher(op, bodyOnly)
	}
}

func (own *resources) beforeFreeBlock(block uintptr) {
	if own.watcher != nil {
		for op := C.firstOp(C.uintptr_t(block)); op != 0; op = C.nextOp(op) {
			own.watcher(uintptr(op), false)
		}
	}
}

// Resync reads again the settings that foreign code may have changed.
func (c *Context) Resync() {
	if !c.hasUnlinked {
		c.allowsUnregistered = bool(C.mlirContextGetAllowUnregisteredDialects(c.c()))
	}
	c.AllowUnregistered(c.allowsUnregistered)
}

// Suspend is for a callback that calls foreign code, where callbacks of other
// threads may start and end. resume ties new handles to this one again.
func (c *Context) Suspend() (resume func()) {
	id := c.scope
	return func() {
		if c.isOpen(id) {
			c.scope = id
		}
	}
}

// Invalidate ends the life of all handles to IR inside op, which foreign code
// is about to use. Unlike [Context.ExpireBody], it does not tell the Watcher.
func (c *Context) Invalidate(op uintptr) {
	c.beforeChange()
	C.mlirgoExpireBody(C.uintptr_t(op))
	runtime.KeepAlive(c)
}

// CheckMayGiveUp panics unless Go may lose the tree under top.
func (c *Context) CheckMayGiveUp(top uintptr) {
	c.checkMayRemove("give up", top)
	if user := C.mlirgoUserOfOp(C.uintptr_t(top)); user != 0 && c.Owns(top) {
		Fail("cannot hand over %s: a value or block in it is still used by %s", c.describe(top), c.describe(uintptr(user)))
	}
}

// GiveUp leaves the tree under top to foreign code, and ends the life of its handles.
func (c *Context) GiveUp(top uintptr) {
	c.beforeChange()
	c.Disown(top)
	C.mlirgoExpireOp(C.uintptr_t(top))
	runtime.KeepAlive(c)
}

// Retained returns the module, which must be live, without its tie to a callback.
func (m *Module) Retained() *Module { return &Module{m.Op().Retained()} }

// Top returns the outermost ancestor of op, which may be op.
func (c *Context) Top(op uintptr) uintptr { return Keep(c, topOf(op)) }

// A Movable is a type of another runtime package whose MLIR object can be
// handed to foreign code. It lets package capsule do that without importing it.
type Movable struct {
	// Class is the Python class below the bindings' package, such as "passmanager.PassManager".
	Class string
	// Offer returns the object behind v and the context it needs, if any. It
	// panics if v cannot be handed over. After commit, v is as if closed, but the
	// object is not freed.
	Offer func(v any) (c *Context, ptr uintptr, commit func())
}

// Movables is filled by init functions, under pointer types such as *pass.Manager.
var Movables = map[reflect.Type]Movable{}
