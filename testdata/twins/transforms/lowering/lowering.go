// Package lowering is a conversion that lowering.h also has, in C++. It splits
// complex numbers into their parts, widens i16 to i32, and drops empty tuples.
package lowering

import (
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/complexops"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Modes are the ways to [Run] it.
var Modes = []string{"partial", "casts", "unfolded", "full"}

// Run converts a module.
func Run(m *mlir.Module, mode string) error {
	types := &convert.TypeConverter{Convert: widen, Expand: split, Source: source, Target: target}
	c := convert.Conversion{
		Legal:   []string{"builtin.module", "arith", "complex.abs", "complex.constant"},
		Illegal: []string{"complex"},
		LegalIf: map[string]func(mlir.Operation) bool{
			"arith.constant": types.IsLegal, "arith.addi": types.IsLegal, "arith.muli": types.IsLegal,
			"scf.execute_region": types.IsLegal, "scf.yield": types.IsLegal,
		},
		Patterns: []convert.Pattern{
			convert.Func(create), convert.Func(re), convert.Func(im), convert.Func(add), convert.Func(mul), convert.Func(conj),
			convert.Func(constant), convert.Func(addI), convert.Func(mulI), convert.Func(executeRegion),
		},
		Types:      types,
		Structural: []string{"func", "scf", "cf"},
		KeepCasts:  mode == "casts",
		SkipFold:   mode == "unfolded",
	}
	if mode == "full" {
		return convert.Full(m.Operation(), c)
	}
	return convert.Partial(m.Operation(), c)
}

func widen(t mlir.Type) mlir.Type {
	if integer, ok := t.(mlir.IntegerType); ok && integer.Width() == 16 {
		return t.Context().I32()
	}
	return t
}

func split(t mlir.Type) ([]mlir.Type, bool) {
	switch t := t.(type) {
	case mlir.ComplexType:
		return []mlir.Type{t.ElementType(), t.ElementType()}, true
	case mlir.TupleType:
		return nil, t.NumElements() == 0
	}
	return nil, false
}

func source(b *mlir.Builder, from []mlir.Value, to mlir.Type) mlir.Value {
	switch len(from) {
	case 1:
		return arith.TruncI(b, to, from[0])
	case 2:
		return complexops.Create(b, to, from[0], from[1])
	}
	return mlir.Value{}
}

func target(b *mlir.Builder, from []mlir.Value, to []mlir.Type) []mlir.Value {
	if len(to) == 1 {
		return []mlir.Value{arith.ExtSI(b, to[0], from[0])}
	}
	return []mlir.Value{complexops.Re(b, from[0]), complexops.Im(b, from[0])}
}

func create(_ *mlir.Builder, op complexops.CreateOp, r *convert.Rewriter) error {
	r.ReplaceGroups(op.Operation(), r.Operands(op.Real(), op.Imaginary()))
	return nil
}

func re(_ *mlir.Builder, op complexops.ReOp, r *convert.Rewriter) error {
	r.Replace(op.Operation(), r.Operands(op.Complex())[0])
	return nil
}

func im(_ *mlir.Builder, op complexops.ImOp, r *convert.Rewriter) error {
	r.Replace(op.Operation(), r.Operands(op.Complex())[1])
	return nil
}

func add(b *mlir.Builder, op complexops.AddOp, r *convert.Rewriter) error {
	x, y := r.Operands(op.Lhs()), r.Operands(op.Rhs())
	r.ReplaceGroups(op.Operation(), []mlir.Value{arith.AddF(b, x[0], y[0]), arith.AddF(b, x[1], y[1])})
	return nil
}

func mul(b *mlir.Builder, op complexops.MulOp, r *convert.Rewriter) error {
	if op.Fastmath() != arith.FastMathFlagsNone {
		return convert.Decline("it has fastmath flags")
	}
	x, y := r.Operands(op.Lhs()), r.Operands(op.Rhs())
	re := arith.SubF(b, arith.MulF(b, x[0], y[0]), arith.MulF(b, x[1], y[1]))
	im := arith.AddF(b, arith.MulF(b, x[0], y[1]), arith.MulF(b, x[1], y[0]))
	r.ReplaceGroups(op.Operation(), []mlir.Value{re, im})
	return nil
}

// conj builds an op that is illegal in its turn.
func conj(b *mlir.Builder, op complexops.ConjOp, r *convert.Rewriter) error {
	x := r.Operands(op.Complex())
	r.Replace(op.Operation(), complexops.Create(b, op.Result().Type(), x[0], arith.NegF(b, x[1])))
	return nil
}

func constant(b *mlir.Builder, op arith.ConstantOp, r *convert.Rewriter) error {
	value := mlir.NewIntegerAttr(r.Type(op.Result().Type()), op.Value().(mlir.IntegerAttr).Int64())
	r.Replace(op.Operation(), arith.Constant(b, value))
	return nil
}

func addI(b *mlir.Builder, op arith.AddIOp, r *convert.Rewriter) error {
	r.Replace(op.Operation(), arith.AddI(b, r.Operand(op.Lhs()), r.Operand(op.Rhs())))
	return nil
}

func mulI(b *mlir.Builder, op arith.MulIOp, r *convert.Rewriter) error {
	r.Replace(op.Operation(), arith.MulI(b, r.Operand(op.Lhs()), r.Operand(op.Rhs())))
	return nil
}

// executeRegion moves a region, and converts its blocks.
func executeRegion(b *mlir.Builder, op scf.ExecuteRegionOp, r *convert.Rewriter) error {
	var types []mlir.Type
	for _, result := range op.Results() {
		types = append(types, r.Types(result.Type())...)
	}
	converted := scf.NewExecuteRegionOp(b, types)
	converted.Region().TakeBody(op.Region())
	r.ConvertRegion(converted.Region())
	var groups [][]mlir.Value
	rest := converted.Results()
	for _, result := range op.Results() {
		count := len(r.Types(result.Type()))
		groups, rest = append(groups, rest[:count]), rest[count:]
	}
	r.ReplaceGroups(op.Operation(), groups...)
	return nil
}
