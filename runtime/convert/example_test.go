package convert_test

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/dialects/arith"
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
