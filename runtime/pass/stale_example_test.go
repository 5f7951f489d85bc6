package pass_test

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func ExampleRun_staleHandles() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m, _ := ctx.ParseModule(`func.func @f() { return }`)
	f, _ := m.Operation().LookupSymbol("f")
	if err := pass.Run(m.Operation(), pass.Text("canonicalize")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.IsValid()) // false

	f, _ = m.Operation().LookupSymbol("f")
	fmt.Println(f.Name()) // func.func
	// Output:
	// false
	// func.func
}
