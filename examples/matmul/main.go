// Command matmul computes max(x·y, 0) for matrices of any size, once with scf
// loops and once with linalg's named ops. testdata/python/matmul.py does the same in Python.
package main

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func compile() (*jit.Engine, error) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m := ctx.NewModule()
	b := mlir.NewBuilder(m.Body())
	matrix := mlir.NewMemRefType([]int64{mlir.Dynamic, mlir.Dynamic}, ctx.F32())

	funcops.Func(b, "loops", []mlir.Type{matrix, matrix, matrix}, nil, func(b *mlir.Builder, args []mlir.Value) {
		x, y, out, zero := args[0], args[1], args[2], arith.ConstantOf(b, ctx.F32(), 0)
		scf.For(b, 0, memref.DimAt(b, out, 0), 1, nil, func(b *mlir.Builder, i mlir.Value, _ []mlir.Value) {
			scf.For(b, 0, memref.DimAt(b, out, 1), 1, nil, func(b *mlir.Builder, j mlir.Value, _ []mlir.Value) {
				dot := scf.For(b, 0, memref.DimAt(b, x, 1), 1, []mlir.Value{zero}, func(b *mlir.Builder, k mlir.Value, sum []mlir.Value) {
					product := arith.MulF(b, memref.LoadAt(b, x, i, k), memref.LoadAt(b, y, k, j))
					scf.Yield(b, arith.AddF(b, sum[0], product))
				})
				memref.StoreAt(b, arith.MaximumF(b, dot[0], zero), out, i, j)
			})
		})
	})

	funcops.Func(b, "named", []mlir.Type{matrix, matrix, matrix}, nil, func(b *mlir.Builder, args []mlir.Value) {
		x, y, out, zero := args[0], args[1], args[2], arith.ConstantOf(b, ctx.F32(), 0)
		linalg.Fill(b, zero, out)
		linalg.Matmul(b, x, y, out)
		linalg.Max(b, out, zero, out)
	})
	return jit.NewEngine(m)
}

func main() {
	engine, err := compile()
	if err != nil {
		log.Fatal(err)
	}
	x := jit.NewMemRef([]float32{1, 2, 3, -4, -5, -6}, 2, 3)
	y := jit.NewMemRef([]float32{1, -1, 0, 2, 1, -3}, 3, 2)
	for _, name := range []string{"loops", "named"} {
		out := jit.NewMemRef(make([]float32, 4), 2, 2)
		if _, err := engine.Call(name, x, y, out); err != nil {
			log.Fatal(err)
		}
		fmt.Println(name, out.Data)
	}
}
