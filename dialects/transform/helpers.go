package transform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

const yieldName = "transform.yield"

// Main builds the sequence that a script starts with. body gets a handle to the payload's root.
func Main(b *mlir.Builder, body func(b *mlir.Builder, root mlir.Value)) NamedSequenceOp {
	helper.Op("transform.named_sequence").NeedBody("body", body == nil)
	return NamedSequence(b, "__transform_main", anyOps(b, 1), func(b *mlir.Builder, args []mlir.Value) { body(b, args[0]) })
}

// NamedSequence builds a sequence in a module, and marks that as one that has such.
// Its results are what body passes to [Yield], which it may leave out if there are none.
//
// consumed are the indexes of the inputs whose ops body may rewrite or erase, as
// tiling does. The others are marked read-only.
func NamedSequence(b *mlir.Builder, name string, inputs []mlir.Type, body func(b *mlir.Builder, args []mlir.Value), consumed ...int) NamedSequenceOp {
	const op helper.Op = "transform.named_sequence"
	op.NeedBody("body", body == nil)
	ctx := b.Context()
	marked := func(effect string) mlir.Attribute {
		return mlir.NewDictionaryAttr(ctx, mlir.NamedAttribute{Name: effect, Value: mlir.NewUnitAttr(ctx)})
	}
	marks := slices.Repeat([]mlir.Attribute{marked("transform.readonly")}, len(inputs))
	for _, i := range consumed {
		if i < 0 || i >= len(inputs) {
			op.Fail("it cannot consume input #%d: there are %d", i, len(inputs))
		}
		marks[i] = marked("transform.consumed")
	}

	var draft helper.Draft
	defer draft.Discard()
	sequence := NewNamedSequenceOp(b, name, mlir.NewFunctionType(ctx, inputs, nil), NamedSequenceOpts{ArgAttrs: mlir.NewArrayAttr(ctx, marks...)})
	draft.Add(sequence.Operation())
	block := sequence.Body().AddBlock(inputs...)
	body(b.In(block), helper.Arguments(block))
	sequence.SetFunctionType(mlir.NewFunctionType(ctx, inputs, helper.OperandTypes(op.Terminator(b, "body", block, yieldName, true))))
	if parent, ok := sequence.Operation().Parent(); ok {
		parent.SetAttribute("transform.with_named_sequence", mlir.NewUnitAttr(ctx))
	}
	draft.Keep()
	return sequence
}

// Sequence builds a sequence inside another, on the ops of a handle, and returns what
// body passes to [Yield]. With [FailurePropagationModeSuppress] it goes on after a step that does not apply.
//
// The op is made once its types are known, so a listener hears of it after the ops in it.
func Sequence(b *mlir.Builder, target mlir.Value, mode FailurePropagationMode, body func(b *mlir.Builder, target mlir.Value)) []mlir.Value {
	const op helper.Op = "transform.sequence"
	op.NeedBody("body", body == nil)
	t := handleType(op, b, target)

	var draft helper.Draft
	defer draft.Discard()
	scaffold := NewSequenceOp(mlirimpl.Unheard(b), nil, mode, nil, SequenceOpts{Root: target})
	draft.Add(scaffold.Operation())
	block := scaffold.Body().AddBlock(t)
	body(b.In(block), block.Argument(0))
	types := helper.OperandTypes(op.Terminator(b, "body", block, yieldName, true))
	return draft.Replace(scaffold, NewSequenceOp(b.Before(scaffold.Operation()), types, mode, nil, SequenceOpts{Root: target}))
}

// MatchOps returns a handle to the ops inside target that have one of the names, such as "linalg.matmul".
func MatchOps(b *mlir.Builder, target mlir.Value, names ...string) mlir.Value {
	const op helper.Op = "transform.structured.match"
	handleType(op, b, target)
	if len(names) == 0 {
		op.Fail("it needs the name of an op")
	}
	return Match(b, NewAnyOpType(b.Context()), target, MatchOpts{Ops: names})
}

// ApplyPatterns rewrites what is inside target with the patterns that body names, as by [ApplyCanonicalizationPatterns].
func ApplyPatterns(b *mlir.Builder, target mlir.Value, body func(b *mlir.Builder), opts ...ApplyPatternsOpts) {
	const op helper.Op = "transform.apply_patterns"
	op.NeedBody("body", body == nil)
	var draft helper.Draft
	defer draft.Discard()
	apply := NewApplyPatternsOp(b, target, opts...)
	draft.Add(apply.Operation())
	body(b.In(apply.Patterns().AddBlock()))
	draft.KeepVerified()
}

// Tile puts each op of target in a nest of scf.for loops, and returns handles to the
// tiled ops and to the loops, the outermost first. A size is a Go integer, or a handle
// or parameter that holds one. A dimension whose size is 0 or left out gets no loop.
func Tile(b *mlir.Builder, target mlir.Value, sizes ...any) (tiled mlir.Value, loops []mlir.Value) {
	const op helper.Op = "transform.structured.tile_using_for"
	s, count := tileSizes(op, b, target, sizes)
	opts := TileUsingForOpts{StaticSizes: s.Static, ScalableSizes: make([]bool, len(sizes))}
	results := verified(NewTileUsingForOp(b, NewAnyOpType(b.Context()), anyOps(b, count), target, s.Values, opts))
	return results[0], results[1:]
}

// TileAndFuse is [Tile] that also moves the producers of the ops' operands into the loops.
func TileAndFuse(b *mlir.Builder, target mlir.Value, sizes ...any) (tiled mlir.Value, loops []mlir.Value) {
	const op helper.Op = "transform.structured.fuse"
	s, count := tileSizes(op, b, target, sizes)
	results := verified(NewFuseOp(b, NewAnyOpType(b.Context()), anyOps(b, count), target, s.Values, nil, FuseOpts{StaticTileSizes: s.Static}))
	return results[0], results[1:]
}

// TileForall is [Tile] with one scf.forall for all dimensions.
func TileForall(b *mlir.Builder, target mlir.Value, sizes ...any) (tiled, forall mlir.Value) {
	const op helper.Op = "transform.structured.tile_using_forall"
	s, count := tileSizes(op, b, target, sizes)
	if count == 0 {
		op.Fail("it needs a size other than 0")
	}
	handle := NewAnyOpType(b.Context())
	results := verified(NewTileUsingForallOp(b, handle, handle, target, nil, s.Values, TileUsingForallOpts{StaticTileSizes: s.Static}))
	return results[0], results[1]
}

func tileSizes(op helper.Op, b *mlir.Builder, target mlir.Value, sizes []any) (s helper.Mixed, loops int) {
	handleType(op, b, target)
	for i, size := range sizes {
		n := op.Number(b, fmt.Sprint("size #", i), size)
		if n.IsStatic() && n.Static < 0 {
			op.Fail("size #%d is %d, which is negative", i, n.Static)
		}
		if s.Add(n); n.Static != 0 {
			loops++
		}
	}
	return s, loops
}

// handleType returns the type of a target, and panics if that is a builtin one: a value of the payload.
func handleType(op helper.Op, b *mlir.Builder, target mlir.Value) mlir.Type {
	t := op.TypeOf(b, "the target", target)
	if !strings.HasPrefix(t.String(), "!") {
		op.Fail("the target must be a handle, such as a !transform.any_op, not %s", t)
	}
	return t
}

func anyOps(b *mlir.Builder, count int) []mlir.Type {
	return slices.Repeat([]mlir.Type{NewAnyOpType(b.Context())}, count)
}

func verified(op mlir.OpView) []mlir.Value {
	var draft helper.Draft
	defer draft.Discard()
	draft.Add(op.Operation())
	return draft.KeepVerified()
}
