package capsule_test

import (
	"errors"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/capsule"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// With its threads on, MLIR verifies functions on a pool, where no guard is armed.
func TestCrashesAreCaughtInAContextWithThreads(t *testing.T) {
	if mlir.Version() < 22 {
		t.Skip("the op crashes the verifier of MLIR 22")
	}
	foreign := &native.Context{Raw: native.ContextCreateWithRegistry(native.UpstreamRegistry(), true)}
	ctx := capsule.Adopt[*mlir.Context](native.Pointer(foreign.Raw))
	defer ctx.Close()
	m, err := ctx.ParseModule("func.func @f() { return } func.func @g() { return }")
	expect.OK(t, err)
	expect.BuildWhatCrashesTheVerifier(mlir.NewBuilderBefore(expect.First(t, m.Operation(), "func.return")))
	_, parseErr := ctx.ParseModule(m.String())
	if err := m.Verify(); !errors.Is(err, mlir.ErrCrashed) || !errors.Is(parseErr, mlir.ErrCrashed) {
		t.Errorf("verifying gave %v, and parsing %v", err, parseErr)
	}
	if !foreign.UsesThreads() {
		t.Error("the threads were left off")
	}
}
