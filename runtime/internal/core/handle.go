package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Handle refers to IR, which may be freed at any time. It is live while its
// context is open, the counter at its address still has the value it was made
// at, and the callback it was made in, if any, has not returned.
type Handle[K Kind] struct {
	ctx        *Context
	ptr        K
	generation uint32
	scope      uint32
}

// The kinds of Handle.
type (
	Op     = Handle[native.Op]
	Value  = Handle[native.Value]
	Block  = Handle[native.Block]
	Region = Handle[native.Region]
)

func newHandle[K Kind](c *Context, ptr K) Handle[K] {
	if ptr == 0 {
		return Handle[K]{}
	}
	return Handle[K]{c, ptr, native.Generation(uintptr(ptr)), c.scope}
}

// Op returns a handle to an MlirOperation, or the zero handle for a null one.
func (c *Context) Op(ptr native.Op) Op { return newHandle(c, ptr) }

// Value is [Context.Op] for an MlirValue.
func (c *Context) Value(ptr native.Value) Value { return newHandle(c, ptr) }

// Block is [Context.Op] for an MlirBlock.
func (c *Context) Block(ptr native.Block) Block { return newHandle(c, ptr) }

// Region is [Context.Op] for an MlirRegion.
func (c *Context) Region(ptr native.Region) Region { return newHandle(c, ptr) }

// IsZero reports whether h is the zero handle.
func (h Handle[K]) IsZero() bool { return h.ctx == nil }

// Live reports whether h may be used.
func (h Handle[K]) Live() bool { return h.ctx.holds(uintptr(h.ptr), h.generation, h.scope) }

func (c *Context) holds(ptr uintptr, generation, scope uint32) bool {
	return c != nil && c.native.Raw != 0 && native.Generation(ptr) == generation && (scope == c.scope || c.isOpen(scope))
}

// holdsInScope is holds for an open context and a handle of its current scope.
// Unlike holds it is inlined, so building tries it first and falls back on holds.
func (c *Context) holdsInScope(ptr uintptr, generation, scope uint32) bool {
	return scope == c.scope && native.Generation(ptr) == generation
}

// Get returns the context and the address, and panics unless h is live.
func (h Handle[K]) Get() (*Context, K) {
	if !h.Live() {
		diag.Panic(h.fault(h.ctx))
	}
	h.ctx.checkIdle()
	return h.ctx, h.ptr
}

// PtrIn returns the address of an argument that must be live and belong to c.
func (h Handle[K]) PtrIn(c *Context) K {
	if h.ctx != c || !h.Live() {
		diag.Panic(h.fault(c))
	}
	return h.ptr
}

// Retained returns h, which must be live, without its tie to a callback.
func (h Handle[K]) Retained() Handle[K] {
	h.Get()
	h.scope = 0
	return h
}

// fault says why h cannot be used in c.
func (h Handle[K]) fault(c *Context) error { return handleFault(h.ptr.Kind(), h.ctx, h.scope, c) }

// handleFault is not generic, so that each generated package need not compile it again.
//
//go:noinline
func handleFault(kind string, own *Context, scope uint32, c *Context) error {
	switch {
	case own == nil:
		return diag.Errorf("use of a zero %s", kind)
	case own.Closed():
		return stale(kind, "its Context was closed")
	case !own.isOpen(scope):
		return stale(kind, "it was made inside a pass, pattern or capsule callback that has returned")
	case own != c:
		return foreign(kind)
	}
	return stale(kind, "it or an ancestor was erased, its module was closed, or a pass, a rewrite or Invalidate ran over it")
}
