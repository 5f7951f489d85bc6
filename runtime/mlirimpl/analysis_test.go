package mlirimpl_test

import (
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR's interfaces take a valid op for granted, and a pass may ask about one that it has not finished.
func TestAnalysisSurvivesEveryUnfinishedOp(t *testing.T) {
	f := newFunction(t, "index")
	refusals := 0
	for _, info := range allOps() {
		for _, state := range []mlir.OperationState{
			{},
			{NumRegions: len(info.Regions)},
			{NumRegions: len(info.Regions), Operands: f.args, ResultTypes: []mlir.Type{f.ctx.I32()}},
		} {
			var op mlir.Operation
			if mlir.Try(func() { op = f.b.Create(info.Name, state) }) != nil {
				continue
			}
			for region := range op.Regions() {
				if state.Operands != nil {
					region.AddBlock()
				}
			}
			for _, ask := range questionsAbout(op) {
				if err := mlir.Try(ask); err != nil {
					if refusals++; !strings.Contains(err.Error(), "cannot analyze") {
						t.Errorf("%s: %v", info.Name, err)
					}
				}
			}
			op.Erase()
		}
	}
	if refusals == 0 {
		t.Error("no op was too malformed")
	}
}

// questionsAbout uses the values in the answers, which must be real ones.
func questionsAbout(op mlir.Operation) []func() {
	use := func(lists ...[]mlir.Value) {
		for _, values := range lists {
			for _, value := range values {
				if value != (mlir.Value{}) {
					_ = value.Type().String()
				}
			}
		}
	}
	return []func(){
		func() { analysis.IsPure(op) },
		func() { analysis.IsDead(op) },
		func() { analysis.Hash(op) },
		func() { analysis.Equivalent(op, op) },
		func() { analysis.CallableOf(op) },
		func() {
			for result := range op.Results() {
				analysis.Constant(result)
			}
		},
		func() {
			effects, _ := analysis.Effects(op)
			for _, effect := range effects {
				use([]mlir.Value{effect.Value})
			}
		},
		func() {
			loop, _ := analysis.LoopOf(op)
			use(loop.InductionVars, loop.Inits, loop.IterArgs, loop.Yielded, loop.Results)
		},
		func() {
			call, _ := analysis.CallOf(op)
			use(call.Arguments, []mlir.Value{call.Value})
		},
	}
}
