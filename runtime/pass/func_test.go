package pass_test

import (
	"errors"
	"iter"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// onFuncs runs a Go pass on each function, between native passes.
func onFuncs(m *mlir.Module, run func(mlir.Operation) error) error {
	return pass.Run(m.Operation(), pass.Nest("func.func", pass.Text("cse"), pass.Func("mine", run), pass.Text("canonicalize")))
}

func TestGoPassErrors(t *testing.T) {
	m, mine := expect.Module(t, twoFuncs), errors.New("no good")
	calls := 0
	err := onFuncs(m, func(mlir.Operation) error { calls++; return mine })
	if expect.Error(t, err, `pass "mine" failed: no good`); !errors.Is(err, mine) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}

	err = onFuncs(m, func(f mlir.Operation) error { return mlir.Errorf(f.Location(), "so %w", mine) })
	if expect.Error(t, err, `pass "mine" failed: -:2:1: so no good`); !errors.Is(err, mine) {
		t.Errorf("%v does not wrap the pass's error", err)
	}

	err = onFuncs(m, func(f mlir.Operation) error { f.Result(0); return nil })
	expect.Error(t, err, `pass "mine" failed: result index 0 is out of range`)
	expect.Error(t, err, "func_test.go:")
	expect.OK(t, onFuncs(m, nothing))
}

func TestPanicAndGoexitGoOn(t *testing.T) {
	m := expect.Module(t, twoFuncs)
	for want, leave := range map[any]func(){"boom": func() { panic("boom") }, nil: runtime.Goexit} {
		pm := pass.NewManager(m.Context())
		inner := pass.Func("inner", func(mlir.Operation) error { leave(); return nil })
		expect.OK(t, pm.Add(pass.Func("outer", func(op mlir.Operation) error { return pass.Run(op, pass.Nest("func.func", inner)) })))
		var stack []byte
		returned, panicked := expect.Outcome(func() {
			defer func() { stack = debug.Stack() }()
			pm.Run(m.Operation())
		})
		if returned || panicked != want || !strings.Contains(string(stack), "pipeline.RunGo") {
			t.Errorf("returned: %v; panicked with %v, want %v, at\n%s", returned, panicked, want, stack)
		}
		pm.Close()
		expect.OK(t, onFuncs(m, nothing))
	}
}

// An iterator that is resumed under a C frame would end the process.
func TestGoPassIsOrdinaryGoCode(t *testing.T) {
	var wg sync.WaitGroup
	for range 4 {
		m := expect.Module(t, strings.Repeat("module {}\n", 200))
		wg.Go(func() {
			next, stop := iter.Pull(slices.Values(make([]int, 200)))
			defer stop()
			err := pass.Run(m.Operation(), pass.Nest("builtin.module", pass.Func("mine", func(mlir.Operation) error {
				runtime.Gosched() // perhaps to another thread
				next()
				return nil
			})))
			if _, more := next(); err != nil || more {
				t.Errorf("got the error %v; modules were left out: %v", err, more)
			}
		})
	}
	wg.Wait()
}

func TestHandlesGoStale(t *testing.T) {
	m := expect.Module(t, twoFuncs)
	root, add := m.Operation(), expect.First(t, m.Operation(), "arith.addi")
	value, block := add.Result(0), m.Body()
	constant, err := m.Context().ParseOperation("", "arith.constant 7 : i32")
	expect.OK(t, err)
	seven := constant.Result(0)

	var kept mlir.Operation
	expect.OK(t, onFuncs(m, func(f mlir.Operation) error {
		expect.Panic(t, "a pass, a rewrite or Invalidate ran over it", func() { add.Name() })
		if kept == (mlir.Operation{}) {
			// The next pass frees it.
			mlir.NewBuilder(f.Region(0).Block(0)).Before(expect.First(t, f, "func.return")).Insert(constant)
		} else {
			expect.Panic(t, "callback that has returned", func() { kept.Name() })
		}
		kept = f
		return nil
	}))
	expect.Panic(t, "callback that has returned", func() { kept.Name() })
	expect.Panic(t, "use of a stale Value", func() { value.Type() })
	expect.Panic(t, "use of a stale Block", func() { block.NumOperations() })
	expect.Panic(t, "use of a stale Operation", func() { constant.Name() })
	expect.Panic(t, "use of a stale Value", func() { seven.Type() })
	expect.OK(t, root.Verify())
}

func TestWhatAGoPassMayNotDo(t *testing.T) {
	var m *mlir.Module
	var pm *pass.Manager
	for want, run := range map[string]func(f mlir.Operation){
		"cannot erase this IR from a pass":    func(f mlir.Operation) { f.Erase() },
		"only what lies inside that op":       func(f mlir.Operation) { m.Body().Operation(1).Erase() },
		"cannot erase this IR":                func(mlir.Operation) { m.Close() },
		"cannot transform this IR":            func(mlir.Operation) { pass.Run(m.Operation(), pass.Text("inline")) },
		"cannot close a Context from inside":  func(f mlir.Operation) { f.Context().Close() },
		"cannot close a pass.Manager from":    func(mlir.Operation) { pm.Close() },
		"cannot add to a pass.Manager from":   func(mlir.Operation) { pm.Add(pass.Text("cse")) },
		"cannot run a pass.Manager from":      func(mlir.Operation) { pm.Run(m.Clone().Operation()) },
		`after pass "mine": invalid IR`:       func(f mlir.Operation) { expect.First(t, f, "func.return").Erase() },
		`"mine": invalid IR: -:13:3`:          func(mlir.Operation) { expect.First(t, m.Body().Operation(1), "func.return").SetOperands() },
		"is used outside it, by 'arith.addi'": func(f mlir.Operation) { expect.First(t, f, "arith.addi").Clone() },
	} {
		m = expect.Module(t, twoFuncs)
		pm = pass.NewManager(m.Context())
		mine := pass.Func("mine", func(f mlir.Operation) error { run(f); return nil })
		expect.OK(t, pm.Add(pass.Nest("func.func", mine, pass.Text("canonicalize"))))
		expect.Error(t, pm.Run(m.Operation()), want)
	}
}

func TestGoPassLoadsDialectsAndAddsSiblings(t *testing.T) {
	m := expect.Module(t, "func.func @f(%x: f32) -> f32 { return %x : f32 }")
	expect.OK(t, onFuncs(m, func(f mlir.Operation) error {
		ret := expect.First(t, f, "func.return")
		b := mlir.NewBuilder(m.Body())
		abs := b.Before(ret).Create("math.absf", mlir.OperationState{Operands: []mlir.Value{ret.Operand(0)}, InferResultTypes: true})
		ret.SetOperand(0, abs.Result(0))
		declaration, err := f.Context().ParseOperation("", "llvm.func @g(!llvm.ptr)")
		if err == nil {
			b.Insert(declaration)
		}
		return err
	}))
	if text := m.String(); !strings.Contains(text, "math.absf %arg0") || !strings.Contains(text, "llvm.func @g(!llvm.ptr)") {
		t.Errorf("got\n%s", text)
	}
}

func TestManagerLifetime(t *testing.T) {
	m := expect.Module(t, twoFuncs)
	ctx := m.Context()
	closed, outliving := pass.NewManager(ctx), pass.NewManager(ctx)
	closed.Close()
	closed.Close()
	expect.Panic(t, "use of a stale pass.Manager: it was closed", func() { closed.Run(m.Operation()) })

	// Managers that are dropped are freed when the next is made, or with the context.
	for range 3 {
		expect.OK(t, pass.NewManager(ctx).Add(pass.Text("canonicalize"), pass.Func("mine", nothing)))
		runtime.GC()
	}
	ctx.Close()
	expect.Panic(t, "use of a stale pass.Manager: its Context was closed", func() { outliving.Add() })
	outliving.Close()

	expect.Panic(t, "use of a Context after it was closed", func() { pass.NewManager(ctx) })
	expect.Panic(t, "nil or zero Context", func() { pass.NewManager(nil) })
	expect.Panic(t, "nil or zero pass.Manager", func() { new(pass.Manager).Add() })
	expect.Panic(t, "nil or zero pass.Manager", func() { _ = (*pass.Manager)(nil).String() })
	expect.Panic(t, "pass.Func needs a function", func() { pass.Func("mine", nil) })
}

// BenchmarkPerOp compares a Go pass that does nothing with a native one that finds nothing to do.
func BenchmarkPerOp(b *testing.B) {
	const modules = 1000
	m := expect.Module(b, strings.Repeat("module {}\n", modules))
	for name, p := range map[string]pass.Pass{"go": pass.Func("mine", nothing), "native": pass.Text("cse")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				expect.OK(b, pass.Run(m.Operation(), pass.Nest("builtin.module", p)))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*modules), "ns/call")
		})
	}
}
