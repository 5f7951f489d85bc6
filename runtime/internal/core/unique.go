package core

import "github.com/mlirgo/mlirgo/runtime/internal/native"

// Kind is an address tagged with what lies there. The tag keeps the public
// types from being converted to one another.
type Kind interface {
	~uintptr
	Kind() string
}

// Unique is an immutable object that lives as long as its context.
type Unique[K Kind] struct {
	ctx *Context
	ptr K
}

// The kinds of Unique.
type (
	Location   = Unique[native.Location]
	AffineExpr = Unique[native.AffineExpr]
	AffineMap  = Unique[native.AffineMap]
	IntegerSet = Unique[native.IntegerSet]
)

// Location wraps an MlirLocation.
func (c *Context) Location(ptr native.Location) Location { return Location{c, ptr} }

// AffineExpr wraps an MlirAffineExpr.
func (c *Context) AffineExpr(ptr native.AffineExpr) AffineExpr { return AffineExpr{c, ptr} }

// AffineMap wraps an MlirAffineMap.
func (c *Context) AffineMap(ptr native.AffineMap) AffineMap { return AffineMap{c, ptr} }

// IntegerSet wraps an MlirIntegerSet.
func (c *Context) IntegerSet(ptr native.IntegerSet) IntegerSet { return IntegerSet{c, ptr} }

// IsZero reports whether u is the zero value.
func (u Unique[K]) IsZero() bool { return u.ctx == nil }

// Ptr returns the address, and panics if u is zero or its context is closed.
func (u Unique[K]) Ptr() K {
	if u.ctx.Closed() {
		u.ctx.checkOpen(u.ptr.Kind())
	}
	return u.ptr
}

// PtrIn is Ptr for an argument that must belong to c.
func (u Unique[K]) PtrIn(c *Context) K {
	ptr := u.Ptr()
	if u.ctx != c {
		failForeign(u.ptr.Kind())
	}
	return ptr
}

// Context returns the context, with the checks of Ptr.
func (u Unique[K]) Context() *Context {
	u.Ptr()
	return u.ctx
}
