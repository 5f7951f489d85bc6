package convert_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/mlprogram"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This turns f16 into f32. The negation has no pattern, and keeps its type.
func Example() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
func.func @f(%x: f16) -> f16 {
  %twice = arith.addf %x, %x : f16
  %negated = arith.negf %twice : f16
  return %negated : f16
}`)
	if err != nil {
		log.Fatal(err)
	}

	types := &convert.TypeConverter{
		Convert: func(t mlir.Type) mlir.Type {
			if t == mlir.NewFloatType(ctx, mlir.Float16) {
				return ctx.F32()
			}
			return t
		},
		Source: func(b *mlir.Builder, from []mlir.Value, to mlir.Type) mlir.Value {
			return arith.TruncF(b, to, from[0])
		},
		Target: func(b *mlir.Builder, from []mlir.Value, to []mlir.Type) []mlir.Value {
			return []mlir.Value{arith.ExtF(b, to[0], from[0])}
		},
	}
	add := convert.Func(func(b *mlir.Builder, op arith.AddFOp, r *convert.Rewriter) error {
		r.Replace(op.Operation(), arith.AddF(b, r.Operand(op.Lhs()), r.Operand(op.Rhs())))
		return nil
	})
	err = convert.Partial(m.Operation(), convert.Conversion{
		LegalIf:    map[string]func(mlir.Operation) bool{"arith.addf": types.IsLegal},
		Patterns:   []convert.Pattern{add},
		Types:      types,
		Structural: []string{"func"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(m)
	// Output:
	// module {
	//   func.func @f(%arg0: f32) -> f32 {
	//     %0 = arith.addf %arg0, %arg0 : f32
	//     %1 = arith.truncf %0 : f32 to f16
	//     %2 = arith.negf %1 : f16
	//     %3 = arith.extf %2 : f16 to f32
	//     return %3 : f32
	//   }
	// }
}

// This lowers the functions of another dialect to func.func, and their index to i64.
func ExampleRewriter_ConvertRegion() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`ml_program.func private @same(%x: index) -> index { ml_program.return %x : index }`)
	if err != nil {
		log.Fatal(err)
	}

	function := convert.Func(func(b *mlir.Builder, op mlprogram.FuncOp, r *convert.Rewriter) error {
		inputs, results := slices.Collect(op.FunctionType().Inputs()), slices.Collect(op.FunctionType().Results())
		lowered := funcops.NewFuncOp(b, op.SymName(), mlir.NewFunctionType(ctx, r.Types(inputs...), r.Types(results...)))
		if visibility, ok := op.SymVisibility(); ok {
			lowered.SetSymVisibility(visibility)
		}
		lowered.Body().TakeBody(op.Body())
		r.ConvertRegion(lowered.Body())
		r.Replace(op.Operation())
		return nil
	})
	terminator := convert.Func(func(b *mlir.Builder, op mlprogram.ReturnOp, r *convert.Rewriter) error {
		funcops.Return(b, r.Operands(op.Operands()...)...)
		r.Replace(op.Operation())
		return nil
	})
	err = convert.Partial(m.Operation(), convert.Conversion{
		Illegal:  []string{"ml_program"},
		Patterns: []convert.Pattern{function, terminator},
		Types: &convert.TypeConverter{Convert: func(t mlir.Type) mlir.Type {
			if t == ctx.Index() {
				return ctx.I64()
			}
			return t
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(m)
	// Output:
	// module {
	//   func.func private @same(%arg0: i64) -> i64 {
	//     return %arg0 : i64
	//   }
	// }
}
