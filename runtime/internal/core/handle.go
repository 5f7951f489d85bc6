package core

// #include "tree.h"
import "C"

import "unsafe"

type (
	opPtr     uintptr
	valuePtr  uintptr
	blockPtr  uintptr
	regionPtr uintptr
)

func (opPtr) kind() string     { return "Operation" }
func (valuePtr) kind() string  { return "Value" }
func (blockPtr) kind() string  { return "Block" }
func (regionPtr) kind() string { return "Region" }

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
	Op     = Handle[opPtr]
	Value  = Handle[valuePtr]
	Block  = Handle[blockPtr]
	Region = Handle[regionPtr]
)

const (
	levelBits = C.MLIRGO_LEVEL_BITS
	levelSize = 1 << levelBits
)

var generations = (*[1 << C.MLIRGO_TOP_BITS]*[levelSize]*[levelSize]uint32)(unsafe.Pointer(&C.mlirgoGenerations))

// generationAt reads the table that generation.c writes.
func generationAt(address uintptr) uint32 {
	cell := address >> C.MLIRGO_CELL_BITS
	if middle := generations[uint16(cell>>(2*levelBits))]; middle != nil {
		if leaf := middle[cell>>levelBits%levelSize]; leaf != nil {
			return leaf[cell%levelSize]
		}
	}
	return 0
}

func newHandle[K Kind](c *Context, ptr uintptr) Handle[K] {
	if ptr == 0 {
		return Handle[K]{}
	}
	return Handle[K]{c, K(ptr), generationAt(ptr), c.scope}
}

// Op returns a handle to an MlirOperation, or the zero handle for a null one.
func (c *Context) Op(ptr uintptr) Op { return newHandle[opPtr](c, ptr) }

// Value is [Context.Op] for an MlirValue.
func (c *Context) Value(ptr uintptr) Value { return newHandle[valuePtr](c, ptr) }

// Block is [Context.Op] for an MlirBlock.
func (c *Context) Block(ptr uintptr) Block { return newHandle[blockPtr](c, ptr) }

// Region is [Context.Op] for an MlirRegion.
func (c *Context) Region(ptr uintptr) Region { return newHandle[regionPtr](c, ptr) }

// IsZero reports whether h is the zero handle.
func (h Handle[K]) IsZero() bool { return h.ctx == nil }

// Live reports whether h may be used.
func (h Handle[K]) Live() bool { return h.ctx.holds(uintptr(h.ptr), h.generation, h.scope) }

func (c *Context) holds(ptr uintptr, generation, scope uint32) bool {
	return c != nil && c.ptr != 0 && generationAt(ptr) == generation && (scope == c.scope || c.isOpen(scope))
}

// holdsInScope is holds for an open context and a handle of its current scope.
// Unlike holds it is inlined, so building tries it first and falls back on holds.
func (c *Context) holdsInScope(ptr uintptr, generation, scope uint32) bool {
	return scope == c.scope && generationAt(ptr) == generation
}

// Get returns the context and the address, and panics unless h is live.
func (h Handle[K]) Get() (*Context, uintptr) {
	if !h.Live() {
		failWith(h.fault(h.ctx))
	}
	return h.ctx, uintptr(h.ptr)
}

// PtrIn returns the address of an argument that must be live and belong to c.
func (h Handle[K]) PtrIn(c *Context) uintptr {
	if h.ctx != c || !h.Live() {
		failWith(h.fault(c))
	}
	return uintptr(h.ptr)
}

// Retained returns h, which must be live, without its tie to a callback.
func (h Handle[K]) Retained() Handle[K] {
	h.Get()
	h.scope = 0
	return h
}

// fault says why h cannot be used in c.
func (h Handle[K]) fault(c *Context) string { return handleFault(h.ptr.kind(), h.ctx, h.scope, c) }

// handleFault is not generic, so that each generated package need not compile it again.
//
//go:noinline
func handleFault(kind string, own *Context, scope uint32, c *Context) string {
	switch {
	case own == nil:
		return "use of a zero " + kind
	case own.ptr == 0:
		return "use of a stale " + kind + ": its Context was closed"
	case !own.isOpen(scope):
		return "use of a stale " + kind + ": it was made inside a pass, pattern or capsule callback that has returned"
	case own != c:
		return foreignMessage(kind)
	}
	return "use of a stale " + kind + ": it or an ancestor was erased, its module was closed, or a pass, a rewrite or Invalidate ran over it"
}

//go:noinline
func failWith(message string) { Fail("%s", message) }
