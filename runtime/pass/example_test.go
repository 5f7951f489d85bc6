package pass_test

import (
	"fmt"
	"log"
	"os"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

const addZero = `
func.func @same(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}`

func Example() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(addZero)
	if err != nil {
		log.Fatal(err)
	}

	if err := pass.Run(m.Operation(), pass.Text("canonicalize,func.func(cse)")); err != nil {
		log.Fatal(err)
	}
	fmt.Print(m)
	// Output:
	// module {
	//   func.func @same(%arg0: i32) -> i32 {
	//     return %arg0 : i32
	//   }
	// }
}

func ExampleFunc() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(addZero)
	if err != nil {
		log.Fatal(err)
	}

	count := pass.Func("count", func(op mlir.Operation) error {
		f, _ := mlir.As[funcops.FuncOp](op)
		fmt.Println(f.SymName(), f.Body().Block(0).NumOperations())
		return nil
	})
	err = pass.Run(m.Operation(), pass.Nest("func.func", count, pass.Named("canonicalize"), count))
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// same 3
	// same 1
}

func ExampleManager() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(addZero)
	if err != nil {
		log.Fatal(err)
	}

	pm := pass.NewManager(ctx, pass.ManagerOpts{Print: pass.PrintOpts{To: os.Stdout, OnlyChanged: true}})
	defer pm.Close()
	if err := pm.Add(pass.Text("func.func(cse,canonicalize)")); err != nil {
		log.Fatal(err)
	}
	if err := pm.Run(m.Operation()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// // -----// IR Dump After canonicalize //----- //
	// func.func @same(%arg0: i32) -> i32 {
	//   return %arg0 : i32
	// }
}
