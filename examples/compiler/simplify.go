package main

import (
	"github.com/mlirgo/mlirgo/examples/compiler/internal/calc"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// simplify applies the patterns until none changes anything.
var simplify = pass.Func("simplify-calc", func(module mlir.Operation) error {
	return rewrite.Apply(module, []rewrite.Pattern{rewrite.Func(simplifyMul), rewrite.Func(eraseUnused)})
})

// simplifyMul works out a product of two ints, and drops a factor of 1.
func simplifyMul(b *mlir.Builder, mul calc.MulOp) error {
	lhs, lhsKnown := knownInt(mul.Lhs())
	rhs, rhsKnown := knownInt(mul.Rhs())
	switch {
	case lhsKnown && rhsKnown:
		rewrite.Replace(mul.Operation(), calc.Constant(b, mlir.NewIntegerAttr(mul.Result().Type(), lhs*rhs)))
	case lhsKnown && lhs == 1:
		rewrite.Replace(mul.Operation(), mul.Rhs())
	case rhsKnown && rhs == 1:
		rewrite.Replace(mul.Operation(), mul.Lhs())
	}
	return nil
}

// eraseUnused does what MLIR would, if it knew that the op is pure.
func eraseUnused(_ *mlir.Builder, constant calc.ConstantOp) error {
	if !constant.Result().HasUses() {
		constant.Operation().Erase()
	}
	return nil
}

func knownInt(v mlir.Value) (int64, bool) {
	if op, ok := v.DefiningOp(); ok {
		if constant, ok := mlir.As[calc.ConstantOp](op); ok {
			if n, ok := constant.Value().(mlir.IntegerAttr); ok {
				return n.Int64(), true
			}
		}
	}
	return 0, false
}
