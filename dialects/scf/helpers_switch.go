package scf

import (
	"fmt"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// A Case is a branch of [IndexSwitch].
type Case struct {
	// Value is the index for which the branch is taken.
	Value int64
	// Body builds the branch.
	Body func(b *mlir.Builder)
}

// IndexSwitch builds a choice on an index, and returns what the chosen branch passes
// to [Yield]. All must yield the same types. If that is nothing, they may leave out
// the Yield, and otherwise may be nil.
//
// The op is made once its types are known, so a listener hears of it after the ops in it.
func IndexSwitch(b *mlir.Builder, index mlir.Value, cases []Case, otherwise func(b *mlir.Builder)) []mlir.Value {
	const op helper.Op = "scf.index_switch"
	op.Index(b, "the index", index)
	values, seen := make([]int64, len(cases)), map[int64]bool{}
	for i, c := range cases {
		op.NeedBody(fmt.Sprint("case ", c.Value), c.Body == nil)
		if seen[c.Value] {
			op.Fail("it has two cases for %d", c.Value)
		}
		values[i], seen[c.Value] = c.Value, true
	}

	var draft helper.Draft
	defer draft.Discard()
	scaffold := NewIndexSwitchOp(mlirimpl.Unheard(b), nil, index, values, len(cases))
	draft.Add(scaffold.Operation())
	var types []mlir.Type
	branch := func(what string, region int, isFirst bool, body func(*mlir.Builder)) {
		block := scaffold.Operation().Region(region).AddBlock()
		if body != nil {
			body(b.In(block))
		} else if len(types) > 0 {
			op.Fail("its cases yield values, so its default cannot be nil")
		}
		if isFirst {
			types = helper.OperandTypes(op.Terminator(b, what, block, yieldName, true))
		}
		op.End(b, what, block, yieldName, types)
	}
	for i, c := range cases {
		branch(fmt.Sprint("case ", c.Value), 1+i, i == 0, c.Body)
	}
	branch("default", 0, len(cases) == 0, otherwise)
	return draft.Replace(scaffold, NewIndexSwitchOp(b.Before(scaffold.Operation()), types, index, values, len(cases)))
}
