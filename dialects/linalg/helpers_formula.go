package linalg

import (
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The bodies of the named ops are built here, op for op as MLIR's parser builds
// them. The C API has a function for that, but it aborts on an element type that
// does not suit, and its ops would get no Go line and bypass listeners and rewrite drivers.

// A formula is the body of a named op.
type formula interface {
	// apply returns the output's new element.
	apply(s scalars, in values, out mlir.Value) mlir.Value
}

// function applies an elementwise function to the inputs.
type function ElementwiseKind

func (f function) apply(s scalars, in values, _ mlir.Value) mlir.Value {
	return s.call(ElementwiseKind(f), in...)
}

// pooling folds the first input into the output. The second only gives the window's shape.
type pooling ElementwiseKind

func (p pooling) apply(s scalars, in values, out mlir.Value) mlir.Value {
	kind := ElementwiseKind(p)
	s.unsigned = kind == ElementwiseKindMaxUnsigned || kind == ElementwiseKindMinUnsigned
	return s.call(kind, out, s.convert(in[0], out.Type()))
}

// fixed is one of the formulas that have no parameter.
type fixed int

const (
	unchanged fixed = iota
	converted
	multiplyAdd
	quantizedMultiplyAdd
	random
)

func (f fixed) apply(s scalars, in values, out mlir.Value) mlir.Value {
	t := out.Type()
	switch f {
	case converted:
		return s.convert(in[0], t)
	case multiplyAdd:
		return s.add(out, s.mul(s.convert(in[0], t), s.convert(in[1], t)))
	case quantizedMultiplyAdd:
		lhs := s.sub(s.convert(in[0], t), s.convert(in[2], t))
		rhs := s.sub(s.convert(in[1], t), s.convert(in[3], t))
		return s.add(out, s.mul(lhs, rhs))
	case random:
		return s.convert(s.random(in[0], in[1], in[2]), t)
	}
	return in[0]
}

// random returns a number between low and high from two steps of a linear
// congruential generator, which mix the seed with the row and the column.
func (s scalars) random(low, high, seed mlir.Value) mlir.Value {
	const multiplier, increment, maxInt32, perUint32 = 1103515245, 12345, 1<<31 - 1, 2.3283064e-10
	ctx := s.b.Context()
	i32, f64 := ctx.I32(), ctx.F64()
	number := func(n int64, t mlir.Type) mlir.Value { return s.convert(arith.ConstantOf(s.b, ctx.I64(), n), t) }
	step := func(state mlir.Value) mlir.Value {
		return s.add(s.mul(state, number(multiplier, i32)), number(increment, i32))
	}

	shift := number(maxInt32, f64)
	column := s.convert(Index(s.b, 1), i32)
	row := s.convert(Index(s.b, 0), i32)
	state := step(s.add(column, step(s.add(row, seed))))
	shifted := s.add(shift, s.convert(state, f64))
	scale := s.mul(s.sub(high, low), arith.ConstantOf(s.b, f64, perUint32))
	return s.add(s.mul(shifted, scale), low)
}
