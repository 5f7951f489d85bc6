package mlirimpl_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func newContext(t *testing.T) *mlir.Context {
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	return ctx
}

// A function is an empty body to build in.
type function struct {
	ctx    *mlir.Context
	module *mlir.Module
	b      *mlir.Builder
	args   []mlir.Value
}

func newFunction(t *testing.T, argTypes ...string) *function {
	t.Helper()
	f := &function{ctx: newContext(t)}
	var types []mlir.Type
	for _, text := range argTypes {
		parsed, err := f.ctx.ParseType(text)
		if err != nil {
			t.Fatal(err)
		}
		types = append(types, parsed)
	}
	f.module = f.ctx.NewModule()
	entry := funcops.NewFuncOp(mlir.NewBuilder(f.module.Body()), "f", mlir.NewFunctionType(f.ctx, types, nil)).Body().AddBlock(types...)
	f.b = mlir.NewBuilder(entry)
	for i := range types {
		f.args = append(f.args, entry.Argument(i))
	}
	return f
}

// wantPanic checks that f panics with an *mlir.Error whose text contains message.
func wantPanic(t *testing.T, message string, f func()) {
	t.Helper()
	err := mlir.Try(f)
	if _, ok := errors.AsType[*mlir.Error](err); !ok || !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want an *mlir.Error with %q", err, message)
	}
}

func wantText(t *testing.T, op mlir.OpView, text string) {
	t.Helper()
	if !strings.Contains(op.String(), text) {
		t.Errorf("got %s, want it to have %q", op, text)
	}
}
