package lower

import (
	"math"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// flatten has an op work on vectors of one dimension.
func flatten(b builder, op mlir.Operation) {
	if vector, ok := op.Operand(0).Type().(mlir.VectorType); !ok || vector.Rank() < 2 || vector.IsScalable() {
		return
	}
	flat := func(v mlir.Value) mlir.Type {
		return mlir.NewVectorType([]int64{int64(v.Type().(mlir.VectorType).NumElements())}, elementOf(v.Type()))
	}
	for i, operand := range slices.Collect(op.Operands()) {
		op.SetOperand(i, b.value("vector.shape_cast", flat(operand), operand))
	}
	for _, result := range slices.Collect(op.Results()) {
		t := result.Type()
		result.SetType(flat(result))
		interpose(op, result, func(b builder, v mlir.Value) mlir.Value { return b.value("vector.shape_cast", t, v) })
	}
}

// classify returns the rewrite of a test for the kinds of float in a mask of llvm.is.fpclass.
func classify(mask int64) func(builder, mlir.Operation) {
	return func(b builder, op mlir.Operation) {
		replace(op, b.with("llvm.intr.is.fpclass", attribute("bit", mlir.NewIntegerAttr(b.Context().I32(), mask)), op.Result(0).Type(), op.Operand(0)))
	}
}

// clamp stands in for MLIR's own expansion, which swaps the bounds.
func clamp(b builder, op mlir.Operation) {
	t := op.Result(0).Type()
	replace(op, b.value("arith.maximumf", t, b.value("arith.minimumf", t, op.Operand(0), op.Operand(2)), op.Operand(1)))
}

// bitcastComplex takes the real part for the low half, as it lies in the memory of a little-endian machine.
func bitcastComplex(b builder, op mlir.Operation) {
	from, to := op.Operand(0), op.Result(0).Type()
	t, toComplex := to.(mlir.ComplexType)
	if source, fromComplex := from.Type().(mlir.ComplexType); fromComplex == toComplex {
		return
	} else if fromComplex {
		t = source
	}
	part := t.ElementType()
	width := widthOf(part)
	half, whole := mlir.NewIntegerType(b.Context(), width), mlir.NewIntegerType(b.Context(), 2*width)
	shift := b.constant(mlir.NewIntegerAttr(whole, int64(width)))
	if toComplex {
		bits := b.value("arith.bitcast", whole, from)
		low := func(v mlir.Value) mlir.Value { return b.value("arith.bitcast", part, b.value("arith.trunci", half, v)) }
		replace(op, b.value("complex.create", t, low(bits), low(b.value("arith.shrui", whole, bits, shift))))
		return
	}
	widened := func(getter string) mlir.Value {
		return b.value("arith.extui", whole, b.value("arith.bitcast", half, b.value(getter, part, from)))
	}
	replace(op, b.value("arith.bitcast", to, b.value("arith.ori", whole, widened("complex.re"), b.value("arith.shli", whole, widened("complex.im"), shift))))
}

// expm1 uses Kahan's formula. MLIR's exp(x)-1 loses all digits near zero, which the op exists to keep.
func expm1(b builder, op mlir.Operation) {
	x, t := op.Operand(0), op.Operand(0).Type()
	if vector, ok := t.(mlir.VectorType); ok && vector.IsScalable() {
		return
	}
	number := func(value float64) mlir.Value {
		scalar := b.constant(mlir.NewFloatAttr(elementOf(t), value))
		if elementOf(t) == t {
			return scalar
		}
		return b.value("vector.broadcast", t, scalar)
	}
	ifEqual := func(left, right, then, otherwise mlir.Value) mlir.Value {
		const orderedEqual = 1
		predicate := attribute("predicate", mlir.NewIntegerAttr(b.Context().I64(), orderedEqual))
		return b.value("arith.select", t, b.with("arith.cmpf", predicate, withElement(t, b.Context().I1()), left, right), then, otherwise)
	}
	power := b.value("math.exp", t, x)
	rough := b.value("arith.subf", t, power, number(1))
	result := b.value("arith.mulf", t, rough, b.value("arith.divf", t, x, b.value("math.log", t, power)))
	result = ifEqual(power, number(math.Inf(1)), power, result)
	result = ifEqual(rough, number(-1), rough, result)
	replace(op, ifEqual(power, number(1), x, result))
}
