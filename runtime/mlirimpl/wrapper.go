package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type (
	typeRef = core.TypeRef
	attrRef = core.AttrRef
)

// TypeBase makes the struct that embeds it, and nothing else, an [mlir.Type].
type TypeBase struct{ typeRef }

// Context returns the type's context.
func (t TypeBase) Context() *mlir.Context { return (*mlir.Context)(core.TypeNode(t).Context()) }

// String returns the type as MLIR prints it.
func (t TypeBase) String() string { return core.OptionalType(t).String() }

// AttributeBase makes the struct that embeds it, and nothing else, an [mlir.Attribute].
type AttributeBase struct{ attrRef }

// Context returns the attribute's context.
func (a AttributeBase) Context() *mlir.Context { return (*mlir.Context)(core.AttrNode(a).Context()) }

// String returns the attribute as MLIR prints it.
func (a AttributeBase) String() string { return core.OptionalAttr(a).String() }

// ParseType parses a type that must be of the class of the wrapper W.
//
//go:noinline
func ParseType[W mlir.Type](ctx *mlir.Context, text string) (W, error) {
	n, err := format.ParseAs(ctx, text, (*W)(nil), true)
	return core.Wrap[W](n), err
}

// ParseAttribute parses an attribute that must be of the class of the wrapper W.
//
//go:noinline
func ParseAttribute[W mlir.Attribute](ctx *mlir.Context, text string) (W, error) {
	n, err := format.ParseAs(ctx, text, (*W)(nil), false)
	return core.Wrap[W](n), err
}
