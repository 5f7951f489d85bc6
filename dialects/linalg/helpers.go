package linalg

import (
	"slices"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Generic builds a loop nest with one loop for each iterator. maps has a map
// for each input and then each output, from the loops to that operand's indexes.
// It returns a tensor for each output that is one.
//
// body gets an element of each input and output, and passes the new elements of the outputs to [Yield].
func Generic(b *mlir.Builder, inputs, outputs []mlir.Value, maps []mlir.AffineMap, iterators []IteratorType,
	body func(b *mlir.Builder, args []mlir.Value), opts ...GenericOpts,
) []mlir.Value {
	return withBody(b, NewGenericOp(b, tensorTypes(outputs...), inputs, outputs, mapArray(b.Context(), maps), iterators, opts...), len(outputs), body)
}

// Map builds a function of the elements at each index of inputs, which have the
// shape of out. It returns the new tensor, or a zero Value if out is a memref.
//
// body gets an element of each input, and passes one to [Yield].
func Map(b *mlir.Builder, inputs []mlir.Value, out mlir.Value, body func(b *mlir.Builder, args []mlir.Value)) mlir.Value {
	helper.Op("linalg.map").NeedBody("body", body == nil)
	return only(withBody(b, NewMapOp(b, tensorTypes(out), inputs, out), 1, func(b *mlir.Builder, args []mlir.Value) {
		if mlir.Version() < 22 { // the block has no argument for the output
			b.Block().EraseArgument(len(inputs))
		}
		body(b, args[:len(inputs)])
	}))
}

// Reduce builds a fold of the inputs along dimensions, which the outputs lack.
// It returns a tensor for each output that is one.
//
// body gets an element of each input and output, and passes the new elements of the outputs to [Yield].
func Reduce(b *mlir.Builder, inputs, outputs []mlir.Value, dimensions []int64, body func(b *mlir.Builder, args []mlir.Value)) []mlir.Value {
	return withBody(b, NewReduceOp(b, tensorTypes(outputs...), inputs, outputs, dimensions), len(outputs), body)
}

// Transpose builds a copy in which dimension i of out is dimension permutation[i]
// of input. It returns what [Matmul] does.
func Transpose(b *mlir.Builder, input, out mlir.Value, permutation []int64) mlir.Value {
	return named(b, NewTransposeOp(b, tensorTypes(out), input, out, permutation), unchanged)
}

// Broadcast builds a copy that repeats input along the given dimensions of out.
// It returns what [Matmul] does.
func Broadcast(b *mlir.Builder, input, out mlir.Value, dimensions []int64) mlir.Value {
	return named(b, NewBroadcastOp(b, tensorTypes(out), input, out, dimensions), unchanged)
}

// Contract builds a sum of products, like einsum. maps go from the loops to the
// indexes of lhs, rhs and out. It returns what [Matmul] does.
func Contract(b *mlir.Builder, lhs, rhs, out mlir.Value, maps []mlir.AffineMap, opts ...ContractOpts) mlir.Value {
	return named(b, NewContractOp(b, tensorTypes(out), values{lhs, rhs}, values{out}, mapArray(b.Context(), maps), opts...), multiplyAdd)
}

// Elementwise builds the function kind of the elements at each index of inputs.
// Unless opts has maps, an input is a scalar, which is used at every index, or
// has the shape of out. It returns what [Matmul] does.
func Elementwise(b *mlir.Builder, kind ElementwiseKind, inputs []mlir.Value, out mlir.Value, opts ...ElementwiseOpts) mlir.Value {
	const op helper.Op = "linalg.elementwise"
	if want := arity(kind); len(inputs) != want {
		op.Fail("%s takes %d inputs, but got %d", kind, want, len(inputs))
	}
	if len(opts) == 0 || len(opts) == 1 && opts[0] == (ElementwiseOpts{}) {
		opts = []ElementwiseOpts{{IndexingMaps: elementwiseMaps(op, b, inputs, out)}}
	}
	return named(b, NewElementwiseOp(b, tensorTypes(out), inputs, values{out}, kind, opts...), function(kind))
}

func elementwiseMaps(op helper.Op, b *mlir.Builder, inputs values, out mlir.Value) mlir.ArrayAttr {
	ctx, rank := b.Context(), helper.Shaped[mlir.ShapedType](op, b, "the output", "tensor or memref", out).Rank()
	var maps []mlir.AffineMap
	for _, t := range op.TypesOf(b, "an input", inputs) {
		if elementType(t) == t {
			maps = append(maps, mlir.NewAffineMap(ctx, rank, 0))
		} else {
			maps = append(maps, mlir.NewIdentityMap(ctx, rank))
		}
	}
	return mapArray(ctx, append(maps, mlir.NewIdentityMap(ctx, rank)))
}

// productMaps gives a matrix product the maps that MLIR's parser would, unless it
// has its own. batch is 1 if the inputs have a batch dimension, and outBatch if the
// output has. Before MLIR version since, the op had no such attribute.
func productMaps[Op interface {
	mlir.OpView
	SetIndexingMaps(mlir.ArrayAttr)
}](op Op, since, batch, outBatch int) Op {
	if _, given := op.Operation().Attribute("indexing_maps"); given || mlir.Version() < since {
		return op
	}
	ctx := op.Operation().Context()
	loops := slices.Collect(mlir.NewIdentityMap(ctx, batch+3).Results())
	m, n, k := loops[batch], loops[batch+1], loops[batch+2]
	op.SetIndexingMaps(mapArray(ctx, []mlir.AffineMap{
		mlir.NewAffineMap(ctx, len(loops), 0, append(loops[:batch:batch], m, k)...),
		mlir.NewAffineMap(ctx, len(loops), 0, append(loops[:batch:batch], k, n)...),
		mlir.NewAffineMap(ctx, len(loops), 0, append(loops[:outBatch:outBatch], m, n)...),
	}))
	return op
}

type values = []mlir.Value

// withBody fills the region of a new op, whose last operands are its outputs.
// It erases the op and panics unless the result verifies.
func withBody(b *mlir.Builder, view mlir.OpView, numOutputs int, body func(*mlir.Builder, values)) values {
	var draft helper.Draft
	defer draft.Discard()
	structured := view.Operation()
	draft.Add(structured)
	op := helper.Op(structured.Name())
	op.NeedBody("body", body == nil)
	checkMaps(op, structured)

	types := helper.OperandTypes(structured)
	firstOutput := len(types) - numOutputs
	for i, t := range types {
		types[i] = elementType(t)
		if _, shaped := t.(mlir.ShapedType); shaped && !t.(mlir.ShapedType).HasRank() || i >= firstOutput && types[i] == t {
			op.Fail("operand #%d must be a ranked tensor or memref, not %s", i, t)
		}
	}
	block := structured.Region(0).AddBlock(types...)
	body(b.In(block), helper.Arguments(block))
	op.End(b, "body", block, "linalg.yield", types[firstOutput:])
	return draft.KeepVerified()
}

// checkMaps checks what the verifiers of some ops take for granted.
func checkMaps(op helper.Op, structured mlir.Operation) {
	attr, _ := structured.Attribute("indexing_maps")
	maps, ok := attr.(mlir.ArrayAttr)
	if !ok {
		return
	}
	if maps.NumElements() != structured.NumOperands() {
		op.Fail("it takes one map for each of its %d operands, but got %d", structured.NumOperands(), maps.NumElements())
	}
	for i, element := range slices.Collect(maps.Elements()) {
		m, ok := element.(mlir.AffineMapAttr)
		if !ok {
			op.Fail("map #%d is %s, which is no affine map", i, element)
		}
		if loops := maps.Element(0).(mlir.AffineMapAttr).Value().NumDims(); m.Value().NumDims() != loops {
			op.Fail("map #%d has %d dimensions, but map #0 has %d", i, m.Value().NumDims(), loops)
		}
	}
}

// named is withBody for an op that has one output and a fixed formula.
func named(b *mlir.Builder, view mlir.OpView, f formula) mlir.Value {
	return only(withBody(b, view, 1, func(b *mlir.Builder, args values) {
		Yield(b, f.apply(newScalars(b, view), args[:len(args)-1], args[len(args)-1]))
	}))
}

func only(results values) mlir.Value {
	if len(results) == 0 {
		return mlir.Value{}
	}
	return results[0]
}

// tensorTypes returns the result types for outputs. It leaves a stale one for the builder to report.
func tensorTypes(outputs ...mlir.Value) (types []mlir.Type) {
	for _, out := range outputs {
		if !out.IsValid() {
			continue
		}
		if t, ok := out.Type().(mlir.RankedTensorType); ok {
			types = append(types, t)
		}
	}
	return types
}

// elementType returns what the body sees of an operand. A vector is a scalar there.
func elementType(t mlir.Type) mlir.Type {
	switch t := t.(type) {
	case mlir.RankedTensorType:
		return t.ElementType()
	case mlir.MemRefType:
		return t.ElementType()
	}
	return t
}

func mapArray(ctx *mlir.Context, maps []mlir.AffineMap) mlir.ArrayAttr {
	attrs := make([]mlir.Attribute, len(maps))
	for i, m := range maps {
		attrs[i] = mlir.NewAffineMapAttr(m)
	}
	return mlir.NewArrayAttr(ctx, attrs...)
}
