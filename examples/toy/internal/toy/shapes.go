package toy

import (
	"fmt"
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Shaped is an op that can tell the shape of its result from those of its operands.
// Any view with this method implements it, so it needs no ODS.
type Shaped interface {
	mlir.OpView
	// InferShape returns the type of the result. All operands are ranked.
	InferShape() (mlir.Type, error)
}

// InferShape implements [Shaped].
func (op ConstantOp) InferShape() (mlir.Type, error) { return op.Value().Type(), nil }

// InferShape implements [Shaped].
func (op ReshapeOp) InferShape() (mlir.Type, error) { return op.Output().Type(), nil }

// InferShape implements [Shaped].
func (op CastOp) InferShape() (mlir.Type, error) { return op.Input().Type(), nil }

// InferShape implements [Shaped].
func (op TransposeOp) InferShape() (mlir.Type, error) { return transposed(op.Input().Type()), nil }

// InferShape implements [Shaped].
func (op AddOp) InferShape() (mlir.Type, error) { return shared(op.Lhs().Type(), op.Rhs().Type()) }

// InferShape implements [Shaped].
func (op MulOp) InferShape() (mlir.Type, error) { return shared(op.Lhs().Type(), op.Rhs().Type()) }

func shared(lhs, rhs mlir.Type) (mlir.Type, error) {
	if lhs != rhs {
		return nil, fmt.Errorf("needs two tensors of one shape, not %v and %v", lhs, rhs)
	}
	return lhs, nil
}

func transposed(t mlir.Type) mlir.Type {
	ranked, ok := t.(mlir.RankedTensorType)
	if !ok {
		return t
	}
	shape := ranked.Shape()
	slices.Reverse(shape)
	return mlir.NewRankedTensorType(shape, ranked.ElementType())
}

// fills reports whether a tensor of one static shape can be reshaped to another.
func fills(from, to mlir.ShapedType) bool {
	return from.NumElements() == 1 || from.NumElements() == to.NumElements()
}

// compatible reports whether two types are the same, but for a shape that one of them lacks.
func compatible(a, b mlir.Type) bool {
	x, isX := a.(mlir.ShapedType)
	y, isY := b.(mlir.ShapedType)
	return a == b || isX && isY && x.ElementType() == y.ElementType() && !(x.HasRank() && y.HasRank())
}

func expect(got, want mlir.Type) error {
	if !compatible(got, want) {
		return fmt.Errorf("has a %v where it needs a %v", got, want)
	}
	return nil
}

// expectAll compares values with a function's arguments or results, as what says.
func expectAll(what string, values iter.Seq[mlir.Value], types iter.Seq[mlir.Type]) error {
	got, want := slices.Collect(values), slices.Collect(types)
	if len(got) != len(want) {
		return fmt.Errorf("has %d %s, but the function has %d", len(got), what, len(want))
	}
	for i, v := range got {
		if err := expect(v.Type(), want[i]); err != nil {
			return err
		}
	}
	return nil
}
