package rewrite_test

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

func Example() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
		func.func @double(%x: i32) -> i32 {
		  %sum = arith.addi %x, %x : i32
		  return %sum : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}

	addToShift := rewrite.Func(func(b *mlir.Builder, add arith.AddIOp) error {
		if x := add.Lhs(); x == add.Rhs() {
			one := arith.Constant(b, mlir.NewIntegerAttr(x.Type(), 1))
			rewrite.Replace(add.Operation(), arith.ShLI(b, x, one))
		}
		return nil
	})
	if err := rewrite.Apply(m.Operation(), []rewrite.Pattern{addToShift}); err != nil {
		log.Fatal(err)
	}
	fmt.Print(m)
	// Output:
	// module {
	//   func.func @double(%arg0: i32) -> i32 {
	//     %c1_i32 = arith.constant 1 : i32
	//     %0 = arith.shli %arg0, %c1_i32 : i32
	//     return %0 : i32
	//   }
	// }
}
