package verify

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR cannot see the traits of an op without C++, so it rejects valid ops that
// depend on those around them: a func.call finds no callee, a memref.alloca no
// scope. Verify then asks again about a copy, where MLIR can tell.

// withStandIns returns that copy of a top-level op, or false if it would be no different.
func withStandIns(root core.Op) (core.Op, bool) {
	if len(enclosers(mlir.Operation(root))) == 0 {
		return core.Op{}, false
	}
	clone := mlir.Operation(root).Clone()
	for _, op := range enclosers(clone) {
		standIn(op)
	}
	return core.Op(clone), true
}

// enclosers returns the ops within root that have regions and no C++.
func enclosers(root mlir.Operation) []mlir.Operation {
	return slices.DeleteFunc(slices.Collect(root.Preorder()), func(op mlir.Operation) bool {
		return op == root || op.NumRegions() == 0 || !core.NameOf(core.Op(op)).Unlinked
	})
}

func standIn(op mlir.Operation) {
	// A symbol lookup gives up at an unknown op with exactly one region.
	state := mlir.OperationState{
		Operands:   slices.Collect(op.Operands()),
		Successors: slices.Collect(op.Successors()),
		NumRegions: op.NumRegions() + 1,
	}
	for result := range op.Results() {
		state.ResultTypes = append(state.ResultTypes, result.Type())
	}
	if name, ok := op.Attribute("sym_name"); ok {
		state.Attributes = []mlir.NamedAttribute{{Name: "sym_name", Value: name}}
	}
	block, _ := op.Block()
	b := mlir.NewBuilder(block).Before(op).At(op.Location())
	replacement := b.Create(op.Name(), state)
	schema, _ := op.Schema()
	for i := range op.NumRegions() {
		scopeLike(b, schema, op.Region(i), replacement.Region(i)).TakeBody(op.Region(i))
	}
	op.ReplaceAllUsesWith(slices.Collect(replacement.Results())...)
	op.Erase()
}

// scopeLike returns the region that is to take the blocks of body: target, or
// that of a new op in it, if MLIR has one with the traits that body relies on.
func scopeLike(b *mlir.Builder, schema mlir.Schema, body, target mlir.Region) mlir.Region {
	if body.NumBlocks() == 0 {
		return target
	}
	var arguments []mlir.Type
	for argument := range body.Block(0).Arguments() {
		arguments = append(arguments, argument.Type())
	}
	ctx, name, state := b.Context(), "builtin.module", mlir.OperationState{NumRegions: 1}
	switch {
	case !schema.HasTrait("IsolatedFromAbove"):
		return target
	case schema.HasTrait("SymbolTable") && body.NumBlocks() == 1 && len(arguments) == 0:
	case actsAsFunction(schema, body):
		name, state.Attributes = "func.func", []mlir.NamedAttribute{
			{Name: "sym_name", Value: mlir.NewStringAttr(ctx, "body")},
			{Name: "function_type", Value: mlir.NewTypeAttr(mlir.NewFunctionType(ctx, arguments, nil))},
		}
	default:
		return target
	}
	return b.In(target.AddBlock()).Create(name, state).Region(0)
}

func actsAsFunction(schema mlir.Schema, body mlir.Region) bool {
	for block := range body.Blocks() {
		if last, ok := block.Terminator(); !ok || last.Name() == "func.return" {
			return false
		}
	}
	return !schema.Implements("RegionKindInterface") && (schema.HasTrait("AffineScope") || schema.HasTrait("AutomaticAllocationScope"))
}
