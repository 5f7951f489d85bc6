// Tour builds, inspects, transforms and runs a function. main.py does the same
// with MLIR's Python bindings, and prints the same.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/passes"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func main() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m, i64 := ctx.NewModule(), ctx.I64()
	err := m.Build(func(b *mlir.Builder) {
		funcops.Func(b, "sum", []mlir.Type{i64}, []mlir.Type{i64}, func(b *mlir.Builder, args []mlir.Value) {
			zero, one := arith.ConstantOf(b, i64, 0), arith.ConstantOf(b, i64, 1)
			total := scf.For(b, zero, args[0], one, []mlir.Value{zero}, func(b *mlir.Builder, i mlir.Value, carried []mlir.Value) {
				scf.Yield(b, arith.AddI(b, carried[0], arith.MulI(b, i, one)))
			})
			funcops.Return(b, total...)
		})
	})
	check(err)

	for add := range mlir.All[arith.AddIOp](m.Operation()) {
		fmt.Println("adds", add.Lhs().Type())
		add.SetOverflowFlags(arith.IntegerOverflowFlagsNsw)
	}

	err = pass.Run(m.Operation(), pass.Nest("func.func", passes.Canonicalize(), passes.CSE()))
	check(err)
	fmt.Println(m)

	engine, err := jit.NewEngine(m)
	check(err)
	defer engine.Close()
	results, err := engine.Call("sum", 10)
	check(err)
	fmt.Println(results[0])

	_, err = ctx.ParseModule("func.func @f() -> i32 { return }")
	if failure, ok := errors.AsType[*mlir.Error](err); ok {
		fmt.Println(failure.Diagnostics[0].Message)
	}
}

func check(err error) {
	if err != nil {
		log.Fatalf("%+v", err)
	}
}
