package mlir_test

import (
	"iter"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const sample = `module {
  func.func @f(%arg0: i32, %arg1: i1) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %arg0, %c1_i32 overflow<nsw> {note} : i32
    %1 = scf.if %arg1 -> (i32) {
      %3 = arith.muli %0, %0 : i32
      scf.yield %3 : i32
    } else {
      scf.yield %0 : i32
    }
    cf.br ^bb1(%1 : i32)
  ^bb1(%2: i32):  // pred: ^bb0
    return %2 : i32
  }
}
`

func parse(t testing.TB, ctx *mlir.Context, text string) *mlir.Module {
	t.Helper()
	m, err := ctx.ParseModule(text)
	if err != nil {
		t.Fatalf("%+v", err)
	}
	return m
}

// find returns the first op of that name.
func find(t testing.TB, m *mlir.Module, name string) mlir.Operation {
	t.Helper()
	for op := range m.Operation().Preorder() {
		if op.Name() == name {
			return op
		}
	}
	t.Fatalf("no %s in\n%s", name, m)
	panic("unreachable")
}

// mnemonics lists ops without their dialects.
func mnemonics(ops iter.Seq[mlir.Operation]) string {
	var names []string
	for op := range ops {
		_, name, _ := strings.Cut(op.Name(), ".")
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func attributeNames(attrs iter.Seq2[string, mlir.Attribute]) string {
	var names []string
	for name := range attrs {
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func wantEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantValid(t testing.TB, m *mlir.Module) {
	t.Helper()
	if err := m.Verify(); err != nil {
		t.Errorf("%+v", err)
	}
}

// present drops the second result of a getter that must succeed.
func present[T any](value T, ok bool) T {
	if !ok {
		panic("absent")
	}
	return value
}
