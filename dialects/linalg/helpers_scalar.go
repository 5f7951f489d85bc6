package linalg

import (
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/complexops"
	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/dialects/mathops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// scalars does arithmetic in the body of a named op, with the ops that suit each type.
type scalars struct {
	b        *mlir.Builder
	op       helper.Op
	unsigned bool // how conversions read integers
}

func newScalars(b *mlir.Builder, view mlir.OpView) scalars {
	s := scalars{b: b, op: helper.Op(view.Operation().Name())}
	if view, ok := view.(interface{ Cast() (TypeFn, bool) }); ok {
		cast, _ := view.Cast()
		s.unsigned = cast == TypeFnCastUnsigned
	}
	return s
}

func (s scalars) add(x, y mlir.Value) mlir.Value { return s.call(ElementwiseKindAdd, x, y) }
func (s scalars) sub(x, y mlir.Value) mlir.Value { return s.call(ElementwiseKindSub, x, y) }
func (s scalars) mul(x, y mlir.Value) mlir.Value { return s.call(ElementwiseKindMul, x, y) }

func arity(kind ElementwiseKind) int {
	switch {
	case kind < ElementwiseKindAdd:
		return 1
	case kind < ElementwiseKindSelect:
		return 2
	}
	return 3
}

// call applies a function to as many arguments as it takes.
func (s scalars) call(kind ElementwiseKind, args ...mlir.Value) mlir.Value {
	x, y := args[max(len(args)-2, 0)], args[len(args)-1]
	if x.Type() != y.Type() {
		s.op.Fail("%s needs elements of one type, not %s and %s", kind, x.Type(), y.Type())
	}
	if kind == ElementwiseKindSelect {
		if t := args[0].Type(); t != mlir.Type(s.b.Context().I1()) {
			s.op.Fail("the elements of the condition must be i1, not %s", t)
		}
		return arith.Select(s.b, args[0], x, y)
	}
	var result mlir.Value
	switch t := x.Type().(type) {
	case mlir.FloatType:
		result = callFloat(s.b, kind, x, y)
	case mlir.ComplexType:
		result = callComplex(s.b, kind, x, y)
	case mlir.IntegerType:
		if t.IsSignless() {
			result = callInteger(s.b, kind, x, y, t.Width() == 1)
		}
	}
	if !result.IsValid() {
		s.op.Fail("%s is not defined on %s", kind, x.Type())
	}
	return result
}

// callFloat, callComplex and callInteger return a zero Value for a function that the type lacks.
func callFloat(b *mlir.Builder, kind ElementwiseKind, x, y mlir.Value) mlir.Value {
	switch kind {
	case ElementwiseKindExp:
		return mathops.Exp(b, x)
	case ElementwiseKindLog:
		return mathops.Log(b, x)
	case ElementwiseKindAbs:
		return mathops.AbsF(b, x)
	case ElementwiseKindCeil:
		return mathops.Ceil(b, x)
	case ElementwiseKindFloor:
		return mathops.Floor(b, x)
	case ElementwiseKindNegf:
		return arith.NegF(b, x)
	case ElementwiseKindReciprocal:
		return arith.DivF(b, arith.ConstantOf(b, x.Type(), 1), x)
	case ElementwiseKindRound:
		return mathops.Round(b, x)
	case ElementwiseKindSqrt:
		return mathops.Sqrt(b, x)
	case ElementwiseKindRsqrt:
		return mathops.Rsqrt(b, x)
	case ElementwiseKindSquare:
		return arith.MulF(b, x, x)
	case ElementwiseKindTanh:
		return mathops.Tanh(b, x)
	case ElementwiseKindErf:
		return mathops.Erf(b, x)
	case ElementwiseKindAdd:
		return arith.AddF(b, x, y)
	case ElementwiseKindSub:
		return arith.SubF(b, x, y)
	case ElementwiseKindMul:
		return arith.MulF(b, x, y)
	case ElementwiseKindDiv:
		return arith.DivF(b, x, y)
	case ElementwiseKindMaxSigned:
		return arith.MaximumF(b, x, y)
	case ElementwiseKindMinSigned:
		return arith.MinimumF(b, x, y)
	case ElementwiseKindPowf:
		return mathops.PowF(b, x, y)
	}
	return mlir.Value{}
}

func callComplex(b *mlir.Builder, kind ElementwiseKind, x, y mlir.Value) mlir.Value {
	switch kind {
	case ElementwiseKindAdd:
		return complexops.Add(b, x, y)
	case ElementwiseKindSub:
		return complexops.Sub(b, x, y)
	case ElementwiseKindMul:
		return complexops.Mul(b, x, y)
	case ElementwiseKindDiv:
		return complexops.Div(b, x, y)
	}
	return mlir.Value{}
}

func callInteger(b *mlir.Builder, kind ElementwiseKind, x, y mlir.Value, isBool bool) mlir.Value {
	switch {
	case kind == ElementwiseKindMaxSigned:
		return arith.MaxSI(b, x, y)
	case kind == ElementwiseKindMinSigned:
		return arith.MinSI(b, x, y)
	case isBool && kind == ElementwiseKindAdd:
		return arith.OrI(b, x, y)
	case isBool && kind == ElementwiseKindMul:
		return arith.AndI(b, x, y)
	case isBool:
	case kind == ElementwiseKindMaxUnsigned:
		return arith.MaxUI(b, x, y)
	case kind == ElementwiseKindMinUnsigned:
		return arith.MinUI(b, x, y)
	case kind == ElementwiseKindAdd:
		return arith.AddI(b, x, y)
	case kind == ElementwiseKindSub:
		return arith.SubI(b, x, y)
	case kind == ElementwiseKindMul:
		return arith.MulI(b, x, y)
	case kind == ElementwiseKindDiv:
		return arith.DivSI(b, x, y)
	case kind == ElementwiseKindDivUnsigned:
		return arith.DivUI(b, x, y)
	}
	return mlir.Value{}
}

// convert returns the number v as one of type to.
func (s scalars) convert(v mlir.Value, to mlir.Type) mlir.Value {
	if v.Type() == to {
		return v
	}
	var result mlir.Value
	switch to := to.(type) {
	case mlir.IntegerType:
		result = s.toInteger(v, to)
	case mlir.FloatType:
		result = s.toFloat(v, to)
	case mlir.ComplexType:
		result = s.toComplex(v, to)
	}
	if !result.IsValid() {
		s.op.Fail("it cannot convert %s to %s", v.Type(), to)
	}
	return result
}

func (s scalars) toInteger(v mlir.Value, to mlir.IntegerType) mlir.Value {
	switch from := v.Type().(type) {
	case mlir.IndexType:
		return arith.IndexCast(s.b, to, v)
	case mlir.FloatType:
		if s.unsigned {
			return arith.FPToUI(s.b, to, v)
		}
		return arith.FPToSI(s.b, to, v)
	case mlir.IntegerType:
		switch {
		case from.Width() > to.Width():
			return arith.TruncI(s.b, to, v)
		case from.Width() < to.Width() && s.unsigned:
			return arith.ExtUI(s.b, to, v)
		case from.Width() < to.Width():
			return arith.ExtSI(s.b, to, v)
		}
	}
	return mlir.Value{}
}

func (s scalars) toFloat(v mlir.Value, to mlir.FloatType) mlir.Value {
	switch from := v.Type().(type) {
	case mlir.IntegerType:
		if s.unsigned {
			return arith.UIToFP(s.b, to, v)
		}
		return arith.SIToFP(s.b, to, v)
	case mlir.FloatType:
		switch {
		case from.Width() > to.Width():
			return arith.TruncF(s.b, to, v)
		case from.Width() < to.Width():
			return arith.ExtF(s.b, to, v)
		}
	}
	return mlir.Value{}
}

func (s scalars) toComplex(v mlir.Value, to mlir.ComplexType) mlir.Value {
	part := to.ElementType()
	if _, isComplex := v.Type().(mlir.ComplexType); isComplex {
		re, im := complexops.Re(s.b, v), complexops.Im(s.b, v)
		return complexops.Create(s.b, to, s.convert(re, part), s.convert(im, part))
	}
	return complexops.Create(s.b, to, s.convert(v, part), arith.ConstantOf(s.b, part, 0))
}
