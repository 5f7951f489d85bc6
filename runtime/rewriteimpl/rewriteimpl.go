// Package rewriteimpl is what the patterns that mlir-go-gen writes call. Like
// package mlirimpl, it is not for people to use, and only grows.
package rewriteimpl

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/drr"
	"github.com/mlirgo/mlirgo/runtime/internal/member"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// Pattern returns the pattern of a name for the ops named root. apply reports whether it matched.
func Pattern(name, root string, benefit int, apply func(*Match) bool) rewrite.Pattern {
	return rewrite.Named(root, func(b *mlir.Builder, op mlir.Operation) error {
		m := &Match{builder: b, matched: []mlir.Operation{op}, args: drr.Arguments{Context: op.Context()}}
		if err := mlir.Try(func() { apply(m) }); err != nil {
			return diag.Wrapped(fmt.Sprintf("in %s", name), err)
		}
		return nil
	}).WithBenefit(benefit)
}

// A Match is one attempt to apply a pattern. Where it takes any, it takes types, attributes,
// values, lists of values, and ops, which stand for their results.
type Match struct {
	// OK is for the bool that a call gives besides its other results.
	OK bool

	builder *mlir.Builder
	matched []mlir.Operation
	args    drr.Arguments
}

// FindConstantsWith sets how the constant of a value is found, which only some patterns need to link.
func (m *Match) FindConstantsWith(constant func(mlir.Value) (mlir.Attribute, bool)) {
	m.args.Constant = constant
}

// Root returns the op that the pattern is tried on.
func (m *Match) Root() mlir.Operation { return m.matched[0] }

// Matched notes an op for [Match.FusedLocation].
func (m *Match) Matched(op mlir.Operation) { m.matched = append(m.matched, op) }

// Definer returns the op that defines a value, if it has that name or the name is empty.
func (m *Match) Definer(v mlir.Value, name string) (mlir.Operation, bool) {
	if v == (mlir.Value{}) {
		return mlir.Operation{}, false
	}
	op, ok := v.DefiningOp()
	return op, ok && (name == "" || op.Name() == name)
}

// Either tries two values in both orders.
func (m *Match) Either(a, b mlir.Value, match func(a, b mlir.Value) bool) bool {
	return match(a, b) || match(b, a)
}

// Operand returns a single operand, or an optional one that is zero if it is absent.
func (m *Match) Operand(op mlir.Operation, info *mlirimpl.Op, index int) mlir.Value {
	return mlirimpl.Operand(op, info, index)
}

// Operands returns a variadic operand.
func (m *Match) Operands(op mlir.Operation, info *mlirimpl.Op, index int) []mlir.Value {
	return mlirimpl.Operands(op, info, index)
}

// Result is [Match.Operand] for a result.
func (m *Match) Result(op mlir.Operation, info *mlirimpl.Op, index int) mlir.Value {
	return mlirimpl.Result(op, info, index)
}

// Results returns a variadic result.
func (m *Match) Results(op mlir.Operation, info *mlirimpl.Op, index int) []mlir.Value {
	return mlirimpl.Results(op, info, index)
}

// Attribute returns an attribute or property, or nil.
func (m *Match) Attribute(op mlir.Operation, info *mlirimpl.Op, index int) mlir.Attribute {
	return member.AttributeAs[mlir.Attribute](member.Get(op, info, index))
}

// Or returns attr, or fallback if that is nil.
func (m *Match) Or(attr, fallback mlir.Attribute) mlir.Attribute {
	if attr == nil {
		return fallback
	}
	return attr
}

// Equal reports whether two attributes, values or lists of values are the same.
func (m *Match) Equal(a, b any) bool { return drr.Equal(a, b) }

// Holds reports whether a condition is true. One that C++ leaves undefined is not.
func (m *Match) Holds(condition string, args ...any) bool {
	m.args.Values = args
	result, _ := m.args.Evaluate(condition)
	return result == true
}

// Evaluate returns the value of an expression.
func (m *Match) Evaluate(expression string, args ...any) any {
	m.args.Values = args
	result, ok := m.args.Evaluate(expression)
	if !ok {
		diag.Fail("a NativeCodeCall has no value for what was matched; constrain the source pattern further. It computes %s", expression)
	}
	return result
}
