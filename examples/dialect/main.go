// Command dialect parses, simplifies and checks IR of a dialect that is a .td
// file and two Go methods. docs/own-dialect.md walks through it.
package main

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/passes"
	"github.com/mlirgo/mlirgo/examples/dialect/toy"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func main() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	fmt.Print(simplified(ctx))
	fmt.Println(mistaken(ctx))
}

func simplified(ctx *mlir.Context) *mlir.Module {
	m, err := ctx.ParseModule(`
		func.func @thrice(%m: tensor<2x3xf64>) -> tensor<3x2xf64> {
		  %0 = toy.transpose %m : tensor<2x3xf64> to tensor<3x2xf64>
		  %1 = toy.transpose %0 : tensor<3x2xf64> to tensor<2x3xf64>
		  %2 = toy.transpose %1 : tensor<2x3xf64> to tensor<3x2xf64>
		  return %2 : tensor<3x2xf64>
		}`)
	if err == nil {
		err = pass.Run(m.Operation(), passes.Canonicalize())
	}
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func mistaken(ctx *mlir.Context) error {
	m, matrix := ctx.NewModule(), mlir.NewRankedTensorType([]int64{2, 3}, ctx.F64())
	funcops.Func(mlir.NewBuilder(m.Body()), "wrong", []mlir.Type{matrix}, nil, func(b *mlir.Builder, args []mlir.Value) {
		toy.Transpose(b, matrix, args[0])
	})
	return m.Verify()
}
