package lower

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR has no lowering for tensor.gather, tensor.scatter and tensor.bitcast.

func (b builder) size(tensor mlir.Value, dimension int) mlir.Value {
	return b.value("tensor.dim", b.Context().Index(), tensor, b.index(int64(dimension)))
}

func (b builder) extract(tensor mlir.Value, position ...mlir.Value) mlir.Value {
	return b.value("tensor.extract", elementOf(tensor.Type()), append([]mlir.Value{tensor}, position...)...)
}

// generate builds a tensor from its elements. It asks size only for dynamic dimensions.
func (b builder) generate(t mlir.RankedTensorType, size func(dimension int) mlir.Value, element func(builder, []mlir.Value) mlir.Value) mlir.Value {
	var sizes []mlir.Value
	for i, n := range t.Shape() {
		if n == mlir.Dynamic {
			sizes = append(sizes, size(i))
		}
	}
	op := b.Create("tensor.generate", mlir.OperationState{Operands: sizes, ResultTypes: []mlir.Type{t}, NumRegions: 1})
	block := op.Region(0).AddBlock(slices.Repeat([]mlir.Type{b.Context().Index()}, t.Rank())...)
	inner := builder{b.In(block)}
	inner.do("tensor.yield", element(inner, slices.Collect(block.Arguments())))
	return op.Result(0)
}

func bitcast(b builder, op mlir.Operation) {
	from := op.Operand(0)
	t, ranked := op.Result(0).Type().(mlir.RankedTensorType)
	if _, fromRanked := from.Type().(mlir.RankedTensorType); !ranked || !fromRanked {
		return
	}
	// arith has no signed or unsigned types. LLVM has none either, so these casts vanish.
	signless := func(t mlir.Type) mlir.Type {
		if integer, ok := t.(mlir.IntegerType); ok {
			return mlir.NewIntegerType(b.Context(), integer.Width())
		}
		return t
	}
	replace(op, b.generate(t, func(i int) mlir.Value { return b.size(from, i) }, func(b builder, position []mlir.Value) mlir.Value {
		bits := b.value(castOp, signless(elementOf(from.Type())), b.extract(from, position...))
		return b.value(castOp, t.ElementType(), b.value("arith.bitcast", signless(t.ElementType()), bits))
	}))
}

// A selection relates the whole tensor of a gather or a scatter to the tensor of its slices.
type selection struct {
	indices mlir.Value
	batch   int   // how many dimensions of the slices choose a row of indices
	sources []int // for each dimension of the whole: that of the slices, or else -1 minus the column of indices
}

func newSelection(op mlir.Operation, dimensions string, whole, indices, parts mlir.Value) selection {
	rank := func(v mlir.Value) int { return v.Type().(mlir.ShapedType).Rank() }
	attr, _ := op.Attribute(dimensions)
	chosen := mlir.ToSlice[int64](attr)
	s := selection{indices: indices, batch: rank(indices) - 1}
	keepsRank, next := rank(parts) == s.batch+rank(whole), s.batch
	for i := range rank(whole) {
		column := slices.Index(chosen, int64(i))
		if column >= 0 {
			s.sources = append(s.sources, -1-column)
		} else {
			s.sources = append(s.sources, next)
		}
		if column < 0 || keepsRank {
			next++
		}
	}
	return s
}

// inWhole returns where an element of the slices lies in the whole.
func (s selection) inWhole(b builder, inParts []mlir.Value) (position []mlir.Value) {
	for _, source := range s.sources {
		if source >= 0 {
			position = append(position, inParts[source])
			continue
		}
		n := b.extract(s.indices, append(slices.Clone(inParts[:s.batch]), b.index(int64(-1-source)))...)
		if _, isIndex := n.Type().(mlir.IndexType); !isIndex {
			n = b.value("arith.index_cast", b.Context().Index(), n)
		}
		position = append(position, n)
	}
	return position
}

func gather(b builder, op mlir.Operation) {
	whole, parts := op.Operand(0), op.Result(0)
	s := newSelection(op, "gather_dims", whole, op.Operand(1), parts)
	size := func(i int) mlir.Value {
		if i < s.batch {
			return b.size(s.indices, i)
		}
		return b.size(whole, slices.Index(s.sources, i))
	}
	replace(op, b.generate(parts.Type().(mlir.RankedTensorType), size, func(b builder, position []mlir.Value) mlir.Value {
		return b.extract(whole, s.inWhole(b, position)...)
	}))
}

func scatter(b builder, op mlir.Operation) {
	parts := op.Operand(0)
	s := newSelection(op, "scatter_dims", op.Operand(1), op.Operand(2), parts)
	var fill func(b builder, whole mlir.Value, position []mlir.Value) mlir.Value
	fill = func(b builder, whole mlir.Value, position []mlir.Value) mlir.Value {
		if len(position) == parts.Type().(mlir.ShapedType).Rank() {
			return b.value("tensor.insert", whole.Type(), append([]mlir.Value{b.extract(parts, position...), whole}, s.inWhole(b, position)...)...)
		}
		loop := b.Create("scf.for", mlir.OperationState{
			Operands:    []mlir.Value{b.index(0), b.size(parts, len(position)), b.index(1), whole},
			ResultTypes: []mlir.Type{whole.Type()}, NumRegions: 1,
		})
		block := loop.Region(0).AddBlock(b.Context().Index(), whole.Type())
		inner := builder{b.In(block)}
		inner.do("scf.yield", fill(inner, block.Argument(1), append(position, block.Argument(0))))
		return loop.Result(0)
	}
	replace(op, fill(b, op.Operand(1), nil))
}
