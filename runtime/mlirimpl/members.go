package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The functions here are not inlined, since thousands of one-line methods call
// them, and each copy would add to the time that a dialect takes to compile.

// Operand returns a single operand.
//
//go:noinline
func Operand(op mlir.Operation, info *Op, member int) mlir.Value {
	return mlir.Value(core.OperandMember(core.Op(op), info, member))
}

// OptionalOperand returns an optional operand, and whether it is present.
//
//go:noinline
func OptionalOperand(op mlir.Operation, info *Op, member int) (mlir.Value, bool) {
	v := Operand(op, info, member)
	return v, v != mlir.Value{}
}

// Operands returns a variadic operand.
//
//go:noinline
func Operands(op mlir.Operation, info *Op, member int) []mlir.Value {
	return core.CastSlice[mlir.Value](core.Operands.Group(core.Op(op), info, member))
}

// OperandGroups returns a variadic of variadic operand.
//
//go:noinline
func OperandGroups(op mlir.Operation, info *Op, member int) [][]mlir.Value {
	return core.CastSlice[[]mlir.Value](core.NestedOperands(core.Op(op), info, member))
}

// SetOperand replaces a single operand.
//
//go:noinline
func SetOperand(op mlir.Operation, info *Op, member int, v mlir.Value) {
	start, _ := core.Operands.Range(core.Op(op), info, member)
	core.SetOperand(core.Op(op), start, core.Value(v))
}

// SetOptionalOperand replaces an optional operand, or removes it if v is zero.
func SetOptionalOperand(op mlir.Operation, info *Op, member int, v mlir.Value) {
	var values []mlir.Value
	if v != (mlir.Value{}) {
		values = append(values, v)
	}
	SetOperands(op, info, member, values)
}

// SetOperands replaces the values of an operand of variable length.
//
//go:noinline
func SetOperands(op mlir.Operation, info *Op, member int, values []mlir.Value) {
	core.SetOperandMember(core.Op(op), info, member, core.CastSlice[core.Value](values), nil)
}

// SetOperandGroups replaces a variadic of variadic operand.
func SetOperandGroups(op mlir.Operation, info *Op, member int, groups [][]mlir.Value) {
	var values []mlir.Value
	var sizes []int32
	for _, group := range groups {
		values, sizes = append(values, group...), append(sizes, int32(len(group)))
	}
	core.SetOperandMember(core.Op(op), info, member, core.CastSlice[core.Value](values), sizes)
}

// Result returns a single result, or an optional one that is zero if it is absent.
func Result(op mlir.Operation, info *Op, member int) mlir.Value {
	return mlir.Value(core.ResultMember(core.Op(op), info, member))
}

// OptionalResult returns an optional result, and whether it is present.
//
//go:noinline
func OptionalResult(op mlir.Operation, info *Op, member int) (mlir.Value, bool) {
	v := Result(op, info, member)
	return v, v != mlir.Value{}
}

// Results returns a variadic result.
//
//go:noinline
func Results(op mlir.Operation, info *Op, member int) []mlir.Value {
	return core.CastSlice[mlir.Value](core.Results.Group(core.Op(op), info, member))
}

// Region returns a single region.
//
//go:noinline
func Region(op mlir.Operation, info *Op, member int) mlir.Region {
	return mlir.Region(core.Regions.One(core.Op(op), info, member))
}

// Regions returns the variadic regions.
//
//go:noinline
func Regions(op mlir.Operation, info *Op, member int) []mlir.Region {
	return core.CastSlice[mlir.Region](core.Regions.Group(core.Op(op), info, member))
}

// Successor returns a single successor.
//
//go:noinline
func Successor(op mlir.Operation, info *Op, member int) mlir.Block {
	return mlir.Block(core.Successors.One(core.Op(op), info, member))
}

// Successors returns the variadic successors.
//
//go:noinline
func Successors(op mlir.Operation, info *Op, member int) []mlir.Block {
	return core.CastSlice[mlir.Block](core.Successors.Group(core.Op(op), info, member))
}

// SetSuccessor replaces a single successor.
//
//go:noinline
func SetSuccessor(op mlir.Operation, info *Op, member int, block mlir.Block) {
	SetSuccessors(op, info, member, []mlir.Block{block})
}

// SetSuccessors replaces the variadic successors by as many others.
//
//go:noinline
func SetSuccessors(op mlir.Operation, info *Op, member int, blocks []mlir.Block) {
	core.SetSuccessorMember(core.Op(op), info, member, core.CastSlice[core.Block](blocks))
}
