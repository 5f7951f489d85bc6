package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Builder is an insertion point, with what to do for each op built there.
type Builder struct {
	block    Block // used if before is zero
	before   Op
	location Location // zero for the Go caller's
	listener func(Op)
}

// Moved returns a copy of b that inserts before an op, or if that is zero, at the end of block.
func (b Builder) Moved(block Block, before Op) *Builder {
	b.block, b.before = block, before
	return &b
}

// At returns a copy of b with a fixed location.
func (b Builder) At(location Location) *Builder {
	b.location = location
	return &b
}

// Listening returns a copy of b that tells listener of each op, after any earlier listener.
func (b Builder) Listening(listener func(Op)) *Builder {
	b.listener, listener = listener, b.listener
	if later := b.listener; listener != nil {
		b.listener = func(op Op) {
			listener(op)
			later(op)
		}
	}
	return &b
}

// WithoutListeners returns a copy of b that has no listener.
func (b Builder) WithoutListeners() *Builder {
	b.listener = nil
	return &b
}

// Point returns the context, the block, and the op to insert before or 0. It
// panics unless they are live.
func (b *Builder) Point() (c *Context, block native.Block, before native.Op) {
	if b != nil {
		h := &b.block
		if c := h.ctx; !c.Closed() && c.holdsInScope(uintptr(h.ptr), h.generation, h.scope) {
			return c, h.ptr, 0
		}
	}
	return b.checkedPoint()
}

func (b *Builder) checkedPoint() (c *Context, block native.Block, before native.Op) {
	if b == nil || b.block.IsZero() && b.before.IsZero() {
		diag.Fail("use of a nil or zero Builder: make one with mlir.NewBuilder")
	}
	if b.before.IsZero() {
		if !b.block.Live() {
			diag.Panic(diag.Wrapped("the Builder's block is gone", b.block.fault(b.block.ctx)))
		}
		return b.block.ctx, b.block.ptr, 0
	}
	if !b.before.Live() {
		diag.Panic(diag.Wrapped("the op that the Builder inserts before is gone", b.before.fault(b.before.ctx)))
	}
	c, before = b.before.ctx, b.before.ptr
	if block = c.native.OperationGetBlock(before); block == 0 {
		diag.Fail("cannot insert next to %s: it is detached", c.describe(before))
	}
	return c, block, before
}

// Location returns the location for an op built now.
func (b *Builder) Location(c *Context) native.Location {
	if b.location.IsZero() {
		return c.CallerLocation()
	}
	return b.location.PtrIn(c)
}

// Announce tells the listener of an op that has just been inserted.
func (b *Builder) Announce(op Op) {
	if b.listener != nil {
		b.listener(op)
	}
}

// CallerLocation returns the location of the user's line that led to this call.
func (c *Context) CallerLocation() native.Location {
	for depth := 0; ; depth++ {
		pc := callsite.ReturnPC(depth)
		if pc == 0 {
			return c.native.LocationUnknownGet()
		}
		recent := &c.recentCallers[(pc^pc>>7)%uintptr(len(c.recentCallers))]
		if recent.pc != pc {
			*recent = caller{pc, c.locationOfCall(pc)}
		}
		if recent.location != 0 {
			return recent.location
		}
	}
}

type caller struct {
	pc       uintptr
	location native.Location
}

// locationOfCall returns the location of a return address, or 0 if that is not in user code.
func (c *Context) locationOfCall(pc uintptr) native.Location {
	location, known := c.callers[pc]
	if !known {
		if site, isUser := callsite.At(pc); isUser {
			location = c.native.LocationFileLineColGet(site.File, site.Line, 0)
		}
		put(&c.callers, pc, location)
	}
	return location
}
