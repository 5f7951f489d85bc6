package mlirimpl_test

import (
	"testing"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR stores any array or type attribute in these members, and complains only when it verifies.
func TestLinkedOpsRefuseTheWrongKindInBroadAttributes(t *testing.T) {
	f := newFunction(t, "!llvm.ptr")
	texts := mlir.NewArrayAttr(f.ctx, mlir.NewStringAttr(f.ctx, "text"))
	wantPanic(t, `cannot build 'llvm.load': attribute 'tbaa' must be LLVM dialect TBAA tag metadata array, but got ["text"]`, func() {
		llvm.Load(f.b, f.ctx.I32(), f.args[0], llvm.LoadOpts{Tbaa: texts})
	})
	function := funcops.NewFuncOp(mlir.NewBuilder(f.module.Body()), "g", mlir.NewFunctionType(f.ctx, nil, nil))
	function.SetArgAttrs(mlir.NewArrayAttr(f.ctx))
	wantPanic(t, "cannot change 'func.func': attribute 'arg_attrs' must be", func() { function.SetArgAttrs(texts) })
	wantPanic(t, "attribute 'function_type' must be type attribute of function type, but got i32", func() {
		function.Operation().SetAttribute("function_type", mlir.NewTypeAttr(f.ctx.I32()))
	})
}
