package core

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// This file is for contexts and IR that foreign code, such as Python, also uses.

// A Watcher is told just before Go or MLIR may free an op and all inside it, or
// with bodyOnly just what is inside. It must not refer to the Context.
type Watcher func(op native.Op, bodyOnly bool)

// Share leaves the MlirContext to foreign code, as if [BorrowContext] had made c.
// It reports whether Go owned it, in which case the caller must destroy it in the end.
func (c *Context) Share(giveBack func(release func()), watcher Watcher) (owned bool) {
	c.Native()
	c.Expose()
	owned = !c.Borrowed()
	c.own.giveBack, c.own.watcher = giveBack, watcher
	return owned
}

func (own *resources) beforeFree(op native.Op, bodyOnly bool) {
	if own.watcher != nil {
		own.watcher(op, bodyOnly)
	}
}

func (own *resources) beforeFreeBlock(block native.Block) {
	if own.watcher != nil {
		for op := own.native.BlockGetFirstOperation(block); op != 0; op = own.native.OperationGetNextInBlock(op) {
			own.watcher(op, false)
		}
	}
}

// Resync reads again the settings that foreign code may have changed.
func (c *Context) Resync() {
	if c.unlinked == nil {
		c.allowsUnregistered = c.Native().ContextGetAllowUnregisteredDialects()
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
func (c *Context) Invalidate(op native.Op) {
	c.beforeChange()
	c.native.ExpireBody(op)
}

// CheckMayGiveUp panics unless Go may lose the tree under top.
func (c *Context) CheckMayGiveUp(top native.Op) {
	c.checkMayRemove("give up", top)
	if user := c.native.UserOfOp(top); user != 0 && c.Owns(top) {
		diag.Fail("cannot hand over %s: a value or block in it is still used by %s", c.describe(top), c.describe(user))
	}
}

// GiveUp leaves the tree under top to foreign code, and ends the life of its handles.
func (c *Context) GiveUp(top native.Op) {
	c.beforeChange()
	c.Disown(top)
	c.native.ExpireOp(top)
}

// Retained returns the module, which must be live, without its tie to a callback.
func (m *Module) Retained() *Module { return &Module{m.Op().Retained()} }

// An Offer is an object that is about to be handed to foreign code.
type Offer struct {
	Resource *Resource
	// Commit leaves the Go value as if it were closed, but does not free the object.
	Commit func()
}

// Movable makes the struct that embeds it a [Mover]. So package capsule can hand
// over a pass manager or an engine without importing its package.
type Movable struct{ makeOffer func() Offer }

// A Mover holds an object of MLIR that foreign code can take.
type Mover interface{ movable() Movable }

func (m Movable) movable() Movable { return m }

// NewMovable returns a Movable. makeOffer panics if the object cannot be handed over now.
func NewMovable(makeOffer func() Offer) Movable { return Movable{makeOffer} }

// OfferOf returns the object behind m, and panics if it cannot be handed over.
func OfferOf(m Mover) Offer {
	if m.movable().makeOffer == nil {
		diag.Fail("use of a nil or zero %s", strings.TrimPrefix(fmt.Sprintf("%T", m), "*"))
	}
	return m.movable().makeOffer()
}
