// Package expect has the checks that the tests of the runtime's packages share.
package expect

import (
	"errors"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Module parses IR in a new context, which is closed when the test ends.
func Module(t testing.TB, text string) *mlir.Module {
	t.Helper()
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	m, err := ctx.ParseModule(text)
	OK(t, err)
	return m
}

// OK ends the test if err is not nil.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%+v", err)
	}
}

// Error checks that err is an *mlir.Error whose text contains message.
func Error(t testing.TB, err error, message string) {
	t.Helper()
	if _, ok := errors.AsType[*mlir.Error](err); !ok || !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want an *mlir.Error with %q", err, message)
	}
}

// Panic checks that f panics with an *mlir.Error whose text contains message.
func Panic(t testing.TB, message string, f func()) {
	t.Helper()
	Error(t, mlir.Try(f), message)
}

// IR checks that a module prints as want, white space at the ends aside.
func IR(t testing.TB, m *mlir.Module, want string) {
	t.Helper()
	if got := m.String(); strings.TrimSpace(got) != strings.TrimSpace(want) {
		t.Errorf("got the IR\n%s\nwant\n%s", got, want)
	}
}

// First returns the first op of a name in or at root.
func First(t testing.TB, root mlir.Operation, name string) mlir.Operation {
	t.Helper()
	for op := range root.Preorder() {
		if op.Name() == name {
			return op
		}
	}
	t.Fatalf("there is no %s in\n%v", name, root)
	return mlir.Operation{}
}

// Outcome runs f on a goroutine of its own, and says whether it returned or what it panicked with.
func Outcome(f func()) (returned bool, panicked any) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { panicked = recover() }()
		f()
		returned = true
	}()
	<-done
	return returned, panicked
}

// BuildWhatCrashesTheVerifier builds a reduction without operands, on which the verifier of MLIR 22 crashes.
func BuildWhatCrashesTheVerifier(b *mlir.Builder) {
	dimensions := mlir.NamedAttribute{Name: "dimensions", Value: mlir.NewDenseArrayAttr(b.Context(), []int64{})}
	reduce := b.Create("linalg.reduce", mlir.OperationState{NumRegions: 1, Attributes: []mlir.NamedAttribute{dimensions}})
	b.In(reduce.Region(0).AddBlock()).Create("linalg.yield", mlir.OperationState{})
}
