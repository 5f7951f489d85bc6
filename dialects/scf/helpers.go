package scf

import (
	"github.com/mlirgo/mlirgo/dialects/internal/constant"
	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

const yieldName = "scf.yield"

// For builds a loop from lower up to but not including upper, and returns the
// last values that it carried. A Go integer becomes a constant of the other
// bounds' type, or of index.
//
// body gets the induction variable and the carried values, which start as inits.
// It passes the next ones to [Yield], which it may leave out if there are none.
func For[L, U, S int | int64 | mlir.Value](b *mlir.Builder, lower L, upper U, step S, inits []mlir.Value,
	body func(b *mlir.Builder, i mlir.Value, carried []mlir.Value), opts ...ForOpts,
) []mlir.Value {
	const op helper.Op = "scf.for"
	op.NeedBody("body", body == nil)
	types := op.TypesOf(b, "an initial value", inits)
	bounds := []helper.Index{op.Number(b, "the lower bound", lower), op.Number(b, "the upper bound", upper), op.Number(b, "the step", step)}
	if step := bounds[2]; step.IsStatic() && step.Static <= 0 {
		op.Fail("the step must be positive, not %d", step.Static)
	}
	counter := counterType(op, b, bounds)

	var draft helper.Draft
	defer draft.Discard()
	values := constant.Values(b, &draft, counter, bounds...)
	loop := NewForOp(b, types, values[0], values[1], values[2], inits, opts...)
	draft.Add(loop.Operation())
	block := loop.Region().AddBlock(append([]mlir.Type{counter}, types...)...)
	args := helper.Arguments(block)
	body(b.In(block), args[0], args[1:])
	op.End(b, "body", block, yieldName, types)
	return draft.Keep()
}

// counterType returns the one type of the bounds that are values, or index if none is.
func counterType(op helper.Op, b *mlir.Builder, bounds []helper.Index) (t mlir.Type) {
	for _, bound := range bounds {
		if bound.IsStatic() {
			continue
		}
		if t != nil && bound.Value.Type() != t {
			op.Fail("the bounds and the step must be of one type, not %s and %s", t, bound.Value.Type())
		}
		t = bound.Value.Type()
	}
	index := b.Context().Index()
	if t == nil || t == mlir.Type(index) {
		return index
	}
	if integer, ok := t.(mlir.IntegerType); !ok || !integer.IsSignless() {
		op.Fail("the bounds and the step must be signless integers or indexes, not %s", t)
	}
	return t
}

// If builds a choice on an i1, and returns what the chosen branch passes to
// [Yield]. Both must yield the same types. If that is nothing, they may leave
// out the Yield, and otherwise may be nil.
//
// The op is made once its types are known, so a listener hears of it after the ops in it.
func If(b *mlir.Builder, condition mlir.Value, then, otherwise func(b *mlir.Builder)) []mlir.Value {
	const op helper.Op = "scf.if"
	op.NeedBody("then branch", then == nil)
	expectCondition(op, b, condition)

	var draft helper.Draft
	defer draft.Discard()
	scaffold := NewIfOp(mlirimpl.Unheard(b), nil, condition)
	draft.Add(scaffold.Operation())
	block := scaffold.ThenRegion().AddBlock()
	then(b.In(block))
	types := helper.OperandTypes(op.Terminator(b, "then branch", block, yieldName, true))
	if otherwise != nil {
		block = scaffold.ElseRegion().AddBlock()
		otherwise(b.In(block))
		op.End(b, "else branch", block, yieldName, types)
	} else if len(types) > 0 {
		op.Fail("its then branch yields values, so its else branch cannot be nil")
	}
	return draft.Replace(scaffold, NewIfOp(b.Before(scaffold.Operation()), types, condition))
}

// While builds a loop that carries values, which start as inits. before gets
// them and ends with [Condition]. While that holds, after gets the condition's
// other operands, and passes the next carried values to [Yield]. Once it fails,
// those operands are the results.
//
// The op is made once its types are known, so a listener hears of it after the ops in it.
func While(b *mlir.Builder, inits []mlir.Value, before, after func(b *mlir.Builder, args []mlir.Value)) []mlir.Value {
	const op helper.Op = "scf.while"
	op.NeedBody("before region", before == nil)
	op.NeedBody("after region", after == nil)
	carried := op.TypesOf(b, "an initial value", inits)

	var draft helper.Draft
	defer draft.Discard()
	scaffold := NewWhileOp(mlirimpl.Unheard(b), nil, inits)
	draft.Add(scaffold.Operation())
	block := scaffold.Before().AddBlock(carried...)
	before(b.In(block), helper.Arguments(block))
	condition := op.Terminator(b, "before region", block, "scf.condition", false)
	expectCondition(op, b, condition.Operand(0))
	types := helper.OperandTypes(condition)[1:]
	block = scaffold.After().AddBlock(types...)
	after(b.In(block), helper.Arguments(block))
	op.End(b, "after region", block, yieldName, carried)
	return draft.Replace(scaffold, NewWhileOp(b.Before(scaffold.Operation()), types, inits))
}

func expectCondition(op helper.Op, b *mlir.Builder, condition mlir.Value) {
	if t := op.TypeOf(b, "the condition", condition); t != mlir.Type(b.Context().I1()) {
		op.Fail("the condition must be an i1, not %s", t)
	}
}
