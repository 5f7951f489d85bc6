// Whole uses each part of the runtime that has C or C++. With arguments, it is an opt tool.
package main

import (
	"fmt"
	"log"
	"os"

	"example.com/user/acc"
	"github.com/mlirgo/mlirgo/dialects/arith"
	_ "github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/opt"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

var lower = pass.Func("lower-acc", func(root mlir.Operation) error {
	twice := convert.Func(func(b *mlir.Builder, op acc.TwiceOp, r *convert.Rewriter) error {
		r.Replace(op.Operation(), arith.AddI(b, r.Operand(op.Input()), r.Operand(op.Input())))
		return nil
	})
	return convert.Partial(root, convert.Conversion{Legal: []string{"arith"}, Illegal: []string{"acc"}, Patterns: []convert.Pattern{twice}})
})

// compile does nothing in a program that is built without compile.go.
var compile = func(*mlir.Module) {}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	if len(os.Args) > 1 {
		opt.Main(lower)
	}
	ctx := mlir.NewContext()
	defer ctx.Close()

	pair := llvm.NewLLVMStructType(ctx, []mlir.Type{ctx.F32(), ctx.F32()})
	fmt.Println(pair, "packed:", pair.IsPacked())
	product, err := ctx.ParseModule(`func.func @square(%m: memref<2x2xf32>) {
	  linalg.matmul ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>)
	  return
	}`)
	check(err)
	for op := range product.Operation().Preorder() {
		fmt.Println(op.Name(), "contracts:", linalg.IsContraction(op))
	}

	m, err := ctx.ParseFile("twice.mlir")
	check(err)
	for op := range m.Operation().Preorder() {
		fmt.Println(op.Name(), "pure:", analysis.IsPure(op), "terminator:", analysis.HasTrait(op, analysis.Terminator))
	}
	check(pass.Run(m.Operation(), pass.Text("inline,canonicalize"), lower))
	fmt.Println(m)
	compile(m)
}
