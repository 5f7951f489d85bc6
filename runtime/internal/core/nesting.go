package core

import (
	"slices"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// MaxNesting limits how deep regions, types, attributes and affine expressions nest.
const MaxNesting = mlirtext.MaxNesting

// The context records the depth of each type, attribute, location and affine
// expression that Go composes, so that none outgrows the stack that MLIR recurses on.

// DepthOf returns the depth of the deepest of parts. That of one which Go did not compose is 0.
func DepthOf[A ~uintptr](c *Context, parts ...A) (depth mlirtext.Depth) {
	for _, part := range parts {
		depth = max(depth, c.depths[uintptr(part)])
	}
	return depth
}

// WithDepth records the depth of what has just been made, and panics if that is too deep.
func WithDepth[A ~uintptr](c *Context, made A, depth mlirtext.Depth) A {
	// A constructor that simplifies may return one of its parts.
	if _, known := c.depths[uintptr(made)]; known || made == 0 {
		return made
	}
	if depth > mlirtext.MaxDepth {
		diag.Fail("a type, attribute, location or affine expression would nest %s", mlirtext.TooDeep())
	}
	put(&c.depths, uintptr(made), depth)
	return made
}

// Nest is [WithDepth] for what lies one level above its parts.
func Nest[A, P ~uintptr](c *Context, made A, parts ...P) A {
	return WithDepth(c, made, DepthOf(c, parts...)+mlirtext.Level)
}

// NestLocation is [Nest] for a location.
func (c *Context) NestLocation(made native.Location, parts ...native.Location) Location {
	return c.Location(WithDepth(c, made, DepthOf(c, parts...)+mlirtext.LocationLevel))
}

// FusedLocation fuses locations. MLIR flattens the parts that are fused with the same metadata, so those add no level.
func (c *Context) FusedLocation(parts []native.Location, metadata native.Attr) Location {
	depth := DepthOf(c, metadata) + mlirtext.LocationLevel
	for _, part := range parts {
		inner := DepthOf(c, part)
		if with, isFused := c.fusedWith[part]; !isFused || with != metadata {
			inner += mlirtext.LocationLevel
		}
		depth = max(depth, inner)
	}
	made := c.Native().LocationFusedGet(parts, metadata)
	if !slices.Contains(parts, made) {
		put(&c.fusedWith, made, metadata)
	}
	return c.Location(WithDepth(c, made, depth))
}

// NestAffine records the depth of an affine expression, from what MLIR has simplified it to.
func (c *Context) NestAffine(e native.AffineExpr) AffineExpr {
	const firstBinaryKind = 3
	if _, known := c.depths[uintptr(e)]; !known && c.native.AffineKind(e) >= firstBinaryKind {
		lhs, rhs := c.NestAffine(c.native.AffineBinaryOpExprGetLHS(e)), c.NestAffine(c.native.AffineBinaryOpExprGetRHS(e))
		Nest(c, e, lhs.ptr, rhs.ptr)
	}
	return c.AffineExpr(e)
}
