package main

import (
	"github.com/mlirgo/mlirgo/examples/compiler/internal/calc"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// simplify folds ops, erases unused ones and applies the pattern, until nothing changes.
var simplify = pass.Func("simplify-calc", func(module mlir.Operation) error {
	return rewrite.Apply(module, []rewrite.Pattern{rewrite.Func(cancelSum)})
})

// cancelSum turns (x + y) - y into x. That holds for ints, but not for floats.
func cancelSum(_ *mlir.Builder, sub calc.SubOp) error {
	if source, ok := sub.Lhs().DefiningOp(); ok && !isFloat(sub.Result()) {
		if sum, ok := mlir.As[calc.AddOp](source); ok && sum.Rhs() == sub.Rhs() {
			rewrite.Replace(sub.Operation(), sum.Lhs())
		}
	}
	return nil
}
