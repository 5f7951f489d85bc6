// Package dialectimpl is what code that was generated with --link=go calls,
// besides package mlirimpl. It is not for people to use. Importing it compiles
// the C++ that registers a dialect with MLIR.
//
// Like mlirimpl, it only grows.
package dialectimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/host"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// The tables that complete those of mlirimpl.
type (
	// Definition has the dialect's hooks, and the rows below.
	Definition = table.Definition
	// Op completes the row of an op.
	Op = table.OpDefinition
	// Def completes the row of a type or attribute.
	Def = table.NodeDefinition
	// Effect is a memory effect that ODS states.
	Effect = table.Effect
	// TypeSource says how a result gets its type.
	TypeSource = table.TypeSource
	// Call says where a call has its callee and its arguments.
	Call = table.Call
	// Check is a hook for a condition that ODS states only in C++.
	Check = table.Check
	// ParamCheck is the constraint on a parameter.
	ParamCheck = table.ParamCheck
)

// The lists that a member's index may be in.
const (
	RoleOperand = table.RoleOperand
	RoleResult  = table.RoleResult
	RoleAttr    = table.RoleAttr
)

// Register makes a generated package known to all contexts, and its dialect to
// MLIR. define is called once, when the dialect is first used.
func Register(d *mlirimpl.Dialect, define func() *Definition) { host.Register(d, define) }

// NewType returns the type that has the given parameters. Each argument has its
// getter's type or points to it. An optional one may be nil or a zero wrapper.
func NewType(ctx *mlir.Context, format *mlirimpl.Format, args ...any) mlirimpl.TypeBase {
	return core.Wrap[mlirimpl.TypeBase](host.Construct((*core.Context)(ctx), format, args))
}

// NewAttribute is [NewType] for an attribute.
func NewAttribute(ctx *mlir.Context, format *mlirimpl.Format, args ...any) mlirimpl.AttributeBase {
	return core.Wrap[mlirimpl.AttributeBase](host.Construct((*core.Context)(ctx), format, args))
}

// GetParam returns a parameter of a TypeBase or an AttributeBase, or its default.
func GetParam[T any](of any, format *mlirimpl.Format, index int) T {
	value, _ := LookupParam[T](of, format, index)
	return value
}

// LookupParam is [GetParam] for a parameter that may have no value.
func LookupParam[T any](of any, format *mlirimpl.Format, index int) (T, bool) {
	value, ok := host.Parameter(of, format, index, (*T)(nil)).(T)
	return value, ok
}
