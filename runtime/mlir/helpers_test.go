package mlir_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// newContext returns a context that is closed when the test ends.
func newContext(t testing.TB) *mlir.Context {
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	return ctx
}

// wantPanic checks that f panics with an *mlir.Error whose text contains message.
func wantPanic(t testing.TB, message string, f func()) {
	t.Helper()
	wantError(t, mlir.Try(f), message)
}

// wantError checks that err is an *mlir.Error whose text contains message.
func wantError(t testing.TB, err error, message string) {
	t.Helper()
	if _, ok := errors.AsType[*mlir.Error](err); !ok || !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want an *mlir.Error with %q", err, message)
	}
}

func parseType(t testing.TB, ctx *mlir.Context, text string) mlir.Type {
	t.Helper()
	parsed, err := ctx.ParseType(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return parsed
}

func parseAttr(t testing.TB, ctx *mlir.Context, text string) mlir.Attribute {
	t.Helper()
	parsed, err := ctx.ParseAttribute(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return parsed
}
