package pass_test

import (
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func TestEqualComparesAcrossCallbacks(t *testing.T) {
	m := expect.Module(t, "func.func @f(%x: i32) { return }\nfunc.func @g(%x: i32) { return }")
	type handle = interface{ Context() *mlir.Context }
	partsOf := func(f mlir.Operation) []handle {
		return []handle{f, f.Region(0), f.Region(0).Block(0), f.Region(0).Block(0).Argument(0)}
	}
	outside := partsOf(m.Body().Operation(1))
	var inside []handle
	expect.OK(t, pass.Run(m.Body().Operation(0), pass.Func("compare", func(f mlir.Operation) error {
		inside = partsOf(m.Body().Operation(1))
		for i, a := range outside {
			for j, b := range append(inside, partsOf(f)...) {
				if got := mlir.Equal(a, b); got != (i == j) {
					t.Errorf("Equal of handle %d outside and %d inside is %v", i, j, got)
				}
			}
		}
		return nil
	})))
	for i, stale := range inside {
		if mlir.Equal(stale, outside[i]) {
			t.Errorf("a stale %T equals a live one", stale)
		}
	}
}
