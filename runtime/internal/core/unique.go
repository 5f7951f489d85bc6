package core

/*
#include "mlirgo.h"
MLIRGO_PRINTER(printLocation, MlirLocation, mlirLocationPrint)
*/
import "C"

// Kind is an address tagged with what lies there. The tag keeps the public
// types from being converted to one another.
type Kind interface {
	~uintptr
	kind() string
}

type (
	locationPtr   uintptr
	affineExprPtr uintptr
	affineMapPtr  uintptr
	integerSetPtr uintptr
)

func (locationPtr) kind() string   { return "Location" }
func (affineExprPtr) kind() string { return "AffineExpr" }
func (affineMapPtr) kind() string  { return "AffineMap" }
func (integerSetPtr) kind() string { return "IntegerSet" }

// Unique is an immutable object that lives as long as its context.
type Unique[K Kind] struct {
	ctx *Context
	ptr K
}

// The kinds of Unique.
type (
	Location   = Unique[locationPtr]
	AffineExpr = Unique[affineExprPtr]
	AffineMap  = Unique[affineMapPtr]
	IntegerSet = Unique[integerSetPtr]
)

// Location wraps an MlirLocation.
func (c *Context) Location(ptr uintptr) Location { return Location{c, locationPtr(ptr)} }

// AffineExpr wraps an MlirAffineExpr.
func (c *Context) AffineExpr(ptr uintptr) AffineExpr { return AffineExpr{c, affineExprPtr(ptr)} }

// AffineMap wraps an MlirAffineMap.
func (c *Context) AffineMap(ptr uintptr) AffineMap { return AffineMap{c, affineMapPtr(ptr)} }

// IntegerSet wraps an MlirIntegerSet.
func (c *Context) IntegerSet(ptr uintptr) IntegerSet { return IntegerSet{c, integerSetPtr(ptr)} }

// IsZero reports whether u is the zero value.
func (u Unique[K]) IsZero() bool { return u.ctx == nil }

// Ptr returns the address, and panics if u is zero or its context is closed.
func (u Unique[K]) Ptr() uintptr {
	if u.ctx.Closed() {
		u.ctx.checkOpen(u.ptr.kind())
	}
	return uintptr(u.ptr)
}

// PtrIn is Ptr for an argument that must belong to c.
func (u Unique[K]) PtrIn(c *Context) uintptr {
	ptr := u.Ptr()
	if u.ctx != c {
		failForeign(u.ptr.kind())
	}
	return ptr
}

// Context returns the context, with the checks of Ptr.
func (u Unique[K]) Context() *Context {
	u.Ptr()
	return u.ctx
}

// LocationText prints an MlirLocation.
func (c *Context) LocationText(ptr uintptr) string {
	return TakeText(c, C.printLocation(C.uintptr_t(ptr)))
}

// FileLocation returns the MlirLocation of a position in a file.
func (c *Context) FileLocation(file string, line, column int) uintptr {
	return Keep(c, Address(C.mlirLocationFileLineColGet(c.c(), ref(file), C.uint(line), C.uint(column))))
}

// UnknownLocation returns the unknown MlirLocation.
func (c *Context) UnknownLocation() uintptr {
	return Keep(c, Address(C.mlirLocationUnknownGet(c.c())))
}
