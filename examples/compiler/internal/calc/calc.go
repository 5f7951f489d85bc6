// Package calc is the dialect of the calc language.
package calc

import (
	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

//go:generate go tool mlir-go-gen --link go CalcOps.td

// fold works out a product of two ints, and drops a factor of 1. The op is
// Commutative, so MLIR moves a constant to the right.
func (op MulOp) fold(c dialect.Constants) dialect.Folded {
	lhs, lhsKnown := c.Of(op.Lhs()).(mlir.IntegerAttr)
	rhs, rhsKnown := c.Of(op.Rhs()).(mlir.IntegerAttr)
	switch {
	case lhsKnown && rhsKnown:
		return mlir.NewIntegerAttr(op.Result().Type(), lhs.Int64()*rhs.Int64())
	case rhsKnown && rhs.Int64() == 1:
		return op.Lhs()
	}
	return nil
}

// materializeConstant builds the op for an attribute that a fold returned.
func materializeConstant(b *mlir.Builder, value mlir.Attribute, _ mlir.Type) mlir.Value {
	return Constant(b, value)
}
