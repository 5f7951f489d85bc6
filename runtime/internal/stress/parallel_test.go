package stress

import (
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// buildSum builds a function that returns twice n.
func buildSum(ctx *mlir.Context, n int) (*mlir.Module, error) {
	m := ctx.NewModule()
	return m, m.Build(func(b *mlir.Builder) {
		funcops.Func(b, "sum", nil, []mlir.Type{ctx.I32()}, func(b *mlir.Builder, _ []mlir.Value) {
			x := arith.ConstantOf(b, ctx.I32(), n)
			arith.CmpI(b, arith.CmpIPredicateSlt, x, x)
			funcops.Return(b, arith.AddI(b, x, x))
		})
	})
}

// work takes one module through building, a mistake, passes and a walk.
func work(ctx *mlir.Context, n int) error {
	m, err := buildSum(ctx, n)
	if err != nil {
		return err
	}
	defer m.Close()
	body := m.Body()
	idle := pass.Func("idle", func(mlir.Operation) error { return nil })
	if err := pass.Run(m.Operation(), pass.Nest("func.func", idle, pass.Text("canonicalize"))); err != nil {
		return err
	}
	if mlir.Try(func() { body.NumArguments() }) == nil {
		return fmt.Errorf("a stale block was accepted")
	}
	for constant := range mlir.All[arith.ConstantOp](m.Operation()) {
		if constant.Value() == mlir.NewIntegerAttr(ctx.I32(), int64(2*n)) {
			return nil
		}
	}
	return fmt.Errorf("twice %d became\n%s", n, m)
}

// TestParallelContexts is for -race. Half of the contexts are left to the collector.
func TestParallelContexts(t *testing.T) {
	var group sync.WaitGroup
	for worker := range 8 {
		group.Go(func() {
			for round := range effort(4, 100) {
				ctx := mlir.NewContext()
				for n := range 10 {
					if err := work(ctx, 1000*worker+n); err != nil {
						t.Errorf("%+v", err)
					}
				}
				if round%2 == 0 {
					ctx.Close()
				} else {
					runtime.GC()
				}
			}
		})
	}
	group.Wait()
}

// A context may pass from one goroutine, and so from one thread, to another.
func TestHandingOver(t *testing.T) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	var turn sync.Mutex
	var group sync.WaitGroup
	for n := range 16 {
		group.Go(func() {
			runtime.LockOSThread() // ends the thread with the goroutine
			turn.Lock()
			defer turn.Unlock()
			if err := work(ctx, n); err != nil {
				t.Errorf("%+v", err)
			}
		})
	}
	group.Wait()
}
