// Package helper holds what the dialects' hand-written helpers share. Package
// dialects describes the convention that they follow.
package helper

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// Op is the name of the op that a helper builds.
type Op string

// Fail panics with an *mlir.Error about the op.
func (name Op) Fail(format string, args ...any) {
	mlirimpl.Fail("cannot build '%s': %s", name, fmt.Sprintf(format, args...))
}

// NeedBody panics if a callback is nil.
func (name Op) NeedBody(what string, isNil bool) {
	if isNil {
		name.Fail("its %s is nil", what)
	}
}

// TypeOf returns the type of an operand, and panics unless b may use it.
func (name Op) TypeOf(b *mlir.Builder, what string, v mlir.Value) mlir.Type {
	ctx := b.Context()
	if !v.IsValid() {
		var stale *mlir.Error
		errors.As(mlir.Try(func() { v.Type() }), &stale)
		name.Fail("%s: %s", what, stale.Message)
	}
	if v.Context() != ctx {
		name.Fail("%s belongs to another Context", what)
	}
	return v.Type()
}

// TypesOf is [Op.TypeOf] for a list.
func (name Op) TypesOf(b *mlir.Builder, what string, values []mlir.Value) []mlir.Type {
	types := make([]mlir.Type, len(values))
	for i, v := range values {
		types[i] = name.TypeOf(b, what, v)
	}
	return types
}

// Expect panics unless two lists of types are equal. what says whose the first is, as in "its body yields".
func (name Op) Expect(what string, got, want []mlir.Type) {
	if !slices.EqualFunc(got, want, func(a, b mlir.Type) bool { return mlir.Equal(a, b) }) {
		name.Fail("%s %s, but should be %s", what, list(got), list(want))
	}
}

func list(types []mlir.Type) string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = t.String()
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// A Draft is the ops that a helper has built so far. Defer [Draft.Discard], so
// that a panic in the helper or in a callback leaves none behind.
type Draft struct{ ops []mlir.Operation }

// Add records an op.
func (d *Draft) Add(op mlir.Operation) { d.ops = append(d.ops, op) }

// AddValue records the op that defines v, and returns v.
func (d *Draft) AddValue(v mlir.Value) mlir.Value {
	op, _ := v.DefiningOp()
	d.Add(op)
	return v
}

// Keep ends the draft, and returns the results of its last op.
func (d *Draft) Keep() []mlir.Value {
	last := d.ops[len(d.ops)-1]
	d.ops = nil
	return slices.Collect(last.Results())
}

// KeepVerified is [Draft.Keep] if MLIR's verifier accepts the last op, and panics otherwise.
func (d *Draft) KeepVerified() []mlir.Value {
	last := d.ops[len(d.ops)-1]
	var invalid *mlir.Error
	if errors.As(last.Verify(), &invalid) {
		var refused *mlir.Error
		errors.As(mlir.Try(func() { mlirimpl.Fail("cannot build '%s'", last.Name()) }), &refused)
		refused.Diagnostics = invalid.Diagnostics
		panic(refused)
	}
	return d.Keep()
}

// Replace moves the regions of a scaffold, which had no results, into the final op, and keeps that.
func (d *Draft) Replace(scaffold, final mlir.OpView) []mlir.Value {
	from, to := scaffold.Operation(), final.Operation()
	d.Add(to)
	for i := range from.NumRegions() {
		to.Region(i).TakeBody(from.Region(i))
	}
	from.Erase()
	return d.Keep()
}

// Discard erases the ops, unless they were kept.
func (d *Draft) Discard() {
	for _, op := range slices.Backward(d.ops) {
		// A callback may have erased the op, or used its values outside it. The
		// panic under way says more than that.
		_ = mlir.Try(op.Erase)
	}
}

// Arguments returns the arguments of a block.
func Arguments(block mlir.Block) []mlir.Value { return slices.Collect(block.Arguments()) }

// OperandTypes returns the types of an op's operands.
func OperandTypes(op mlir.Operation) []mlir.Type {
	types := make([]mlir.Type, op.NumOperands())
	for i := range types {
		types[i] = op.Operand(i).Type()
	}
	return types
}

// Terminator returns the op named terminator that a callback ended block with.
// If there is none and optional is true, it builds one without operands.
func (name Op) Terminator(b *mlir.Builder, what string, block mlir.Block, terminator string, optional bool) mlir.Operation {
	last, ok := block.Terminator()
	switch {
	case !ok && optional:
		return b.In(block).Create(terminator, mlir.OperationState{})
	case !ok:
		name.Fail("its %s must end with '%s'", what, terminator)
	case last.Name() != terminator:
		name.Fail("its %s must end with '%s', not '%s'", what, terminator, last.Name())
	}
	return last
}

// End makes sure that block ends with an op named terminator whose operands have the wanted types.
func (name Op) End(b *mlir.Builder, what string, block mlir.Block, terminator string, want []mlir.Type) {
	last := name.Terminator(b, what, block, terminator, len(want) == 0)
	name.Expect("the operands of the '"+terminator+"' in its "+what+" are", OperandTypes(last), want)
}
