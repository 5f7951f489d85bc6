// Quickstart builds a function, verifies and prints it, and then parses the
// text and edits it through typed views.
package main

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func main() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m := ctx.NewModule()
	i32 := ctx.I32()
	err := m.Build(func(b *mlir.Builder) {
		sig := mlir.NewFunctionType(ctx, []mlir.Type{i32, i32}, []mlir.Type{i32})
		entry := funcops.NewFuncOp(b, "max", sig).Body().AddBlock(i32, i32)
		b = b.In(entry)
		x, y := entry.Argument(0), entry.Argument(1)
		less := arith.CmpI(b, arith.CmpIPredicateSlt, x, y)
		funcops.Return(b, arith.Select(b, less, y, x))
	})
	if err == nil {
		err = m.Verify()
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)

	m, err = ctx.ParseModule(text)
	if err != nil {
		log.Fatal(err)
	}
	for cmp := range mlir.All[arith.CmpIOp](m.Operation()) {
		fmt.Println("//", cmp.Predicate(), cmp.Lhs().Type(), cmp.Operation().Location())
	}
	for op := range m.Operation().Preorder() {
		switch v := op.View().(type) {
		case arith.AddIOp:
			v.SetOverflowFlags(arith.IntegerOverflowFlagsNsw)
		}
	}
	fmt.Println(m)
}

const text = `
func.func @wraps(%x: i64, %y: i64) -> i1 {
  %sum = arith.addi %x, %y : i64
  %wrapped = arith.cmpi ult, %sum, %x : i64 loc("wraps.c":3:14)
  return %wrapped : i1
}`
