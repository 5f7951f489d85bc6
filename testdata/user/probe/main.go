// Probe runs a pipeline on some IR, and prints the result or the error.
package main

import (
	"fmt"
	"os"

	_ "github.com/mlirgo/mlirgo/dialects/arith"
	_ "github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func main() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m, err := ctx.ParseModule(os.Args[1])
	if err == nil {
		err = pass.Run(m.Operation(), pass.Text(os.Args[2]))
	}
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(m)
}
