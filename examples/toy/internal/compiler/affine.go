package compiler

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/affine"
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/examples/toy/internal/toy"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// ToAffine turns each tensor into a buffer, and the op that makes it into loops.
// The conversion is partial: toy.print stays, and prints a buffer.
var ToAffine = pass.Func("toy-to-affine", func(module mlir.Operation) error {
	return convert.Partial(module, convert.Conversion{
		Legal:   []string{"affine", "arith", "builtin", "func", "memref"},
		Illegal: []string{"toy"},
		LegalIf: map[string]func(mlir.Operation) bool{"toy.print": func(op mlir.Operation) bool {
			_, isBuffer := op.Operand(0).Type().(mlir.MemRefType)
			return isBuffer
		}},
		Patterns: []convert.Pattern{
			convert.Func(lowerFunc), convert.Func(lowerReturn), convert.Func(lowerPrintOperand),
			lowerConstants(module), convert.Func(lowerTranspose), convert.Func(lowerReshape),
			convert.Named("toy.add", lowerElementwise(arith.AddF)), convert.Named("toy.mul", lowerElementwise(arith.MulF)),
		},
		SkipFold: true,
	})
})

func lowerFunc(b *mlir.Builder, op toy.FuncOp, _ *convert.Rewriter) error {
	if t := op.FunctionType(); op.SymName() != "main" || t.NumInputs()+t.NumResults() > 0 {
		return convert.Decline("only main can be lowered, and it must take and return nothing")
	}
	funcops.NewFuncOp(b, op.SymName(), op.FunctionType()).Body().TakeBody(op.Body())
	op.Operation().Erase()
	return nil
}

func lowerReturn(b *mlir.Builder, op toy.ReturnOp, r *convert.Rewriter) error {
	funcops.Return(b)
	r.Replace(op.Operation())
	return nil
}

func lowerPrintOperand(_ *mlir.Builder, op toy.PrintOp, r *convert.Rewriter) error {
	op.SetInput(r.Operand(op.Input()))
	return nil
}

// lowerConstants returns a pattern that makes each constant a global. A store for each element would take LLVM far longer.
func lowerConstants(module mlir.Operation) convert.Pattern {
	count := 0
	return convert.Func(func(b *mlir.Builder, op toy.ConstantOp, r *convert.Rewriter) error {
		data := op.Value()
		if data.IsSplat() {
			number := arith.Constant(b, data.Element(0))
			return compute(b, op.Operation(), r, func(*mlir.Builder, []any) mlir.Value { return number })
		}
		count++
		name, t := fmt.Sprint("constant", count), mlir.NewMemRefType(data.ShapedType().Shape(), b.Context().F64())
		memref.Global(b.AtStart(module.Region(0).Block(0)), name, t, memref.GlobalOpts{SymVisibility: new("private"), InitialValue: data, Constant: true})
		r.Replace(op.Operation(), memref.GetGlobal(b, t, name))
		return nil
	})
}

func lowerTranspose(b *mlir.Builder, op toy.TransposeOp, r *convert.Rewriter) error {
	input := r.Operand(op.Input())
	return compute(b, op.Operation(), r, func(b *mlir.Builder, at []any) mlir.Value {
		reversed := slices.Clone(at)
		slices.Reverse(reversed)
		return affine.LoadAt(b, input, reversed...)
	})
}

func lowerReshape(b *mlir.Builder, op toy.ReshapeOp, r *convert.Rewriter) error {
	ctx, input := b.Context(), r.Operand(op.Input())
	return compute(b, op.Operation(), r, func(b *mlir.Builder, at []any) mlir.Value {
		// An element has the same position in row-major order in both shapes.
		var counters []mlir.Value
		position := mlir.NewAffineConstant(ctx, 0)
		for dim, size := range shapeOf(op.Output()) {
			counters = append(counters, at[dim].(mlir.Value))
			position = position.MulInt(size).Add(mlir.NewAffineDim(ctx, dim))
		}
		from := make([]mlir.AffineExpr, len(shapeOf(input)))
		for dim, size := range slices.Backward(shapeOf(input)) {
			from[dim], position = position.ModInt(size), position.FloorDivInt(size)
		}
		return affine.Load(b, ctx.F64(), input, counters, mlir.NewAffineMapAttr(mlir.NewAffineMap(ctx, len(at), 0, from...)))
	})
}

func lowerElementwise[Opts any](combine func(*mlir.Builder, mlir.Value, mlir.Value, ...Opts) mlir.Value) func(*mlir.Builder, mlir.Operation, *convert.Rewriter) error {
	return func(b *mlir.Builder, op mlir.Operation, r *convert.Rewriter) error {
		if t := op.Result(0).Type(); op.Operand(0).Type() != t || op.Operand(1).Type() != t {
			return convert.Decline("its operands and result differ in shape")
		}
		lhs, rhs := r.Operand(op.Operand(0)), r.Operand(op.Operand(1))
		return compute(b, op, r, func(b *mlir.Builder, at []any) mlir.Value {
			return combine(b, affine.LoadAt(b, lhs, at...), affine.LoadAt(b, rhs, at...))
		})
	}
}

// compute replaces op with a buffer, and loops that fill it with what element gives for each place.
func compute(b *mlir.Builder, op mlir.Operation, r *convert.Rewriter, element func(b *mlir.Builder, at []any) mlir.Value) error {
	buffer, err := allocate(b, op.Result(0))
	if err != nil {
		return err
	}
	loops(b, shapeOf(buffer), nil, func(b *mlir.Builder, at []any) { affine.StoreAt(b, element(b, at), buffer, at...) })
	r.Replace(op, buffer)
	return nil
}

// allocate returns a buffer for a tensor, which lives as long as the function runs.
func allocate(b *mlir.Builder, tensor mlir.Value) (mlir.Value, error) {
	t := tensor.Type().(mlir.ShapedType)
	if !t.HasStaticShape() {
		return mlir.Value{}, mlir.Errorf(tensor.Location(), "cannot lower a %v; infer its shape first", t)
	}
	buffer := memref.Alloc(b.AtStart(b.Block()), mlir.NewMemRefType(t.Shape(), t.ElementType()), nil, nil)
	end, _ := b.Block().Terminator()
	memref.Dealloc(b.Before(end), buffer)
	return buffer, nil
}

// loops builds a loop for each dimension, and calls body inside them all with their counters after those in at.
func loops(b *mlir.Builder, shape []int64, at []any, body func(b *mlir.Builder, at []any)) {
	if len(shape) == 0 {
		body(b, at)
		return
	}
	affine.For(b, 0, shape[0], 1, nil, func(b *mlir.Builder, i mlir.Value, _ []mlir.Value) {
		loops(b, shape[1:], append(at, i), body)
	})
}

func shapeOf(v mlir.Value) []int64 { return v.Type().(mlir.ShapedType).Shape() }
