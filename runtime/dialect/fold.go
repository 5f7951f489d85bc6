package dialect

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/host/lent"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Folded is what a result folds to: an [mlir.Value] that exists already, or an
// [mlir.Attribute], for which the dialect makes a constant. A fold hook returns
// nil if the op stays, also after it has changed the op's operands or attributes.
type Folded interface {
	// Context returns the context of the value or attribute.
	Context() *mlir.Context
	// String returns it as text.
	String() string
}

// Constants tells a hook which operands of its op are constants. An analysis may
// know more than the ops that define them show.
type Constants lent.Constants

// Of returns the constant that an operand of the op is, or nil.
func (c Constants) Of(operand mlir.Value) mlir.Attribute {
	if n := lent.ConstantOf(lent.Constants(c), core.Value(operand)); n != nil {
		return n.Wrapper().(mlir.Attribute)
	}
	return nil
}
