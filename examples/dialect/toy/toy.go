// Package toy is a dialect with one op, and no C++.
package toy

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

//go:generate go tool mlir-go-gen --link go Toy.td

func (op TransposeOp) verify() error {
	in, out := op.Input().Type().(mlir.ShapedType).Shape(), op.Output().Type().(mlir.ShapedType).Shape()
	if in[0] != out[1] || in[1] != out[0] {
		return fmt.Errorf("cannot turn %v into %v", in, out)
	}
	return nil
}

// fold cancels a transpose of a transpose.
func (op TransposeOp) fold(dialect.Constants) dialect.Folded {
	if source, ok := op.Input().DefiningOp(); ok {
		if inner, ok := mlir.As[TransposeOp](source); ok {
			return inner.Input()
		}
	}
	return nil
}
