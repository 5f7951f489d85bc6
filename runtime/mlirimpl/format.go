package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type (
	// Format describes the parameters of a type or attribute, and their text.
	Format = table.Format
	// Param describes one parameter of a Format, or the elements of a list.
	Param = table.Param
)

// The values of a Param's Kind that a Storage cannot have.
const (
	KindAttribute = table.KindAttribute
	KindAffineMap = table.KindAffineMap
	KindList      = table.KindList
	KindText      = table.KindText
)

// NewType returns the type that has the given parameters. Each argument has its
// getter's type or points to it. An optional one may be nil or a zero wrapper.
func NewType(ctx *mlir.Context, f *Format, args ...any) TypeBase {
	return core.Wrap[TypeBase](format.Construct((*core.Context)(ctx), f, true, args))
}

// NewAttribute is [NewType] for an attribute.
func NewAttribute(ctx *mlir.Context, f *Format, args ...any) AttributeBase {
	return core.Wrap[AttributeBase](format.Construct((*core.Context)(ctx), f, false, args))
}

// A base is a TypeBase or an AttributeBase.
type base interface{ node() *core.Node }

func (t TypeBase) node() *core.Node      { return core.TypeNode(t.typeRef) }
func (a AttributeBase) node() *core.Node { return core.AttrNode(a.attrRef) }

// GetParam returns a parameter of a TypeBase or an AttributeBase, or its default.
func GetParam[T any](of base, f *Format, index int) T {
	value, _ := LookupParam[T](of, f, index)
	return value
}

// LookupParam is [GetParam] for a parameter that may have no value.
func LookupParam[T any](of base, f *Format, index int) (T, bool) {
	value, ok := format.Parameter(of.node(), f, index, (*T)(nil)).(T)
	return value, ok
}
