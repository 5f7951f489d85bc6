package funcops

import (
	"slices"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Func builds a function. body gets a builder in the entry block and the
// arguments, and ends with [Return], which it may leave out if there are no
// results. It may add blocks to b.Block().Region().
//
// For a function without a body, use [NewFuncOp].
func Func(b *mlir.Builder, name string, inputs, results []mlir.Type, body func(b *mlir.Builder, args []mlir.Value), opts ...FuncOpts) FuncOp {
	const op helper.Op = "func.func"
	op.NeedBody("body", body == nil)
	var draft helper.Draft
	defer draft.Discard()
	function := NewFuncOp(b, name, mlir.NewFunctionType(b.Context(), inputs, results), opts...)
	draft.Add(function.Operation())

	entry := function.Body().AddBlock(inputs...)
	body(b.In(entry), helper.Arguments(entry))
	results = slices.Collect(function.FunctionType().Results())
	for block := range function.Body().Blocks() {
		if last, ok := block.Terminator(); !ok || last.Name() == "func.return" {
			op.End(b, "body", block, "func.return", results)
		}
	}
	draft.Keep()
	return function
}

// CallFunc builds a call to callee, and returns its results. It panics unless
// args are of the types that callee takes.
func CallFunc(b *mlir.Builder, callee FuncOp, args ...mlir.Value) []mlir.Value {
	const op helper.Op = "func.call"
	name, signature := callee.SymName(), callee.FunctionType()
	if signature.Context() != b.Context() {
		op.Fail("@%s belongs to another Context", name)
	}
	op.Expect("the arguments for @"+name+" are", op.TypesOf(b, "an argument", args), slices.Collect(signature.Inputs()))
	return Call(b, slices.Collect(signature.Results()), name, args)
}
