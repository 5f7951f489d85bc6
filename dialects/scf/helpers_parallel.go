package scf

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Forall builds a nest of loops whose iterations run in any order, and returns the
// final values of outputs, which are tensors. There is one loop for each of uppers.
// A bound or step is a Go integer or an index value. Nil lowers are all 0, and nil steps all 1.
//
// body gets the induction variables and the tensors that all iterations share. It
// writes to those in [InParallel], which it may leave out.
func Forall(b *mlir.Builder, lowers, uppers, steps []any, outputs []mlir.Value,
	body func(b *mlir.Builder, ivs, shared []mlir.Value), opts ...ForallOpts,
) []mlir.Value {
	const op helper.Op = "scf.forall"
	op.NeedBody("body", body == nil)
	types := op.TypesOf(b, "an output", outputs)
	for _, t := range types {
		if _, ok := t.(mlir.RankedTensorType); !ok {
			op.Fail("an output must be a ranked tensor, not %s", t)
		}
	}
	perLoop := func(noun string, list []any, orNil int) helper.Mixed {
		if list == nil {
			list = slices.Repeat([]any{orNil}, len(uppers))
		}
		if len(list) != len(uppers) {
			op.Fail("it takes one %s for each of its %d upper bounds, but got %d", noun, len(uppers), len(list))
		}
		var m helper.Mixed
		for i, number := range list {
			m.Add(op.Index(b, fmt.Sprintf("%s #%d", noun, i), number))
		}
		return m
	}
	lower, upper, step := perLoop("lower bound", lowers, 0), perLoop("upper bound", uppers, 0), perLoop("step", steps, 1)
	for i, n := range step.Static {
		if n <= 0 && n != mlir.Dynamic {
			op.Fail("step #%d must be positive, not %d", i, n)
		}
	}

	var draft helper.Draft
	defer draft.Discard()
	loop := NewForallOp(b, types, lower.Values, upper.Values, step.Values, lower.Static, upper.Static, step.Static, outputs, opts...)
	draft.Add(loop.Operation())
	block := loop.Region().AddBlock(append(slices.Repeat([]mlir.Type{b.Context().Index()}, len(uppers)), types...)...)
	args := helper.Arguments(block)
	body(b.In(block), args[:len(uppers):len(uppers)], args[len(uppers):])
	if _, ended := block.Terminator(); !ended {
		InParallel(b.In(block), func(*mlir.Builder) {})
	}
	op.Terminator(b, "body", block, inParallelName, false)
	return draft.Keep()
}

const inParallelName = "scf.forall.in_parallel"

// InParallel ends the body of a [Forall]. body builds its writes to the shared
// tensors, as with tensor.ParallelInsertSliceAt, and nothing else.
func InParallel(b *mlir.Builder, body func(b *mlir.Builder)) {
	const op helper.Op = inParallelName
	op.NeedBody("body", body == nil)
	var draft helper.Draft
	defer draft.Discard()
	end := NewInParallelOp(b)
	draft.Add(end.Operation())
	body(b.In(end.Region().AddBlock()))
	draft.Keep()
}
