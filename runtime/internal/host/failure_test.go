package host_test

import (
	"errors"
	"io"
	"runtime"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
	"github.com/mlirgo/mlirgo/testdata/rogue"
)

func TestPanicsGiveTheirLine(t *testing.T) {
	var nowhere *int
	line := here(2)
	for message, act := range map[string]func(mlir.Operation){
		"panic: EOF": func(mlir.Operation) { panic(io.EOF) }, "nil pointer": func(mlir.Operation) { *nowhere++ }, "zero Value": func(mlir.Operation) { mlir.Value{}.Type() },
	} {
		t.Run(message, func(t *testing.T) {
			alongRoutes(t, act, func(t *testing.T, r route, m *mlir.Module) {
				err := r.call(m)
				if wantError(t, err, line, message); message == "panic: EOF" && !errors.Is(err, io.EOF) {
					t.Errorf("the error does not wrap the panic's: %v", err)
				}
			})
		})
	}
}

func TestGoexit(t *testing.T) {
	line := here(1)
	alongRoutes(t, func(mlir.Operation) { runtime.Goexit() }, func(t *testing.T, r route, m *mlir.Module) {
		var err error
		returned, done := false, make(chan struct{})
		go func() {
			defer close(done)
			err, returned = r.call(m), true
		}()
		if <-done; returned != r.inMLIR {
			t.Fatalf("the call returned: %v, with %v", returned, err)
		}
		if returned {
			wantError(t, err, line, "runtime.Goexit")
		}
	})
}

func TestHooksCannotPullIRAway(t *testing.T) {
	var m *mlir.Module
	for name, act := range map[string]func(mlir.Operation){
		"cannot close": func(mlir.Operation) { m.Context().Close() },
		"cannot erase": func(mlir.Operation) { m.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			alongRoutes(t, act, func(t *testing.T, r route, module *mlir.Module) {
				if m = module; name == "cannot erase" && (r.name == "parsing" || r.name == "building") {
					t.Skip("the hook is about other IR")
				}
				wantError(t, r.call(m), name)
			})
		})
	}
}

func TestHandlesGoStaleWithTheHook(t *testing.T) {
	var kept mlir.Operation
	var constants dialect.Constants
	m := parse(t, newContext(t), functions(1))
	rogue.Now.Fold = func(op rogue.ActOp, c dialect.Constants) dialect.Folded {
		kept, constants = op.Operation(), c
		return nil
	}
	if err := run(m, "canonicalize", false); err != nil {
		t.Fatal(err)
	}
	for _, use := range []func(){func() { kept.Name() }, func() { constants.Of(mlir.Value{}) }} {
		if err := mlir.Try(use); !errors.Is(err, mlir.ErrStale) {
			t.Errorf("got %v, want ErrStale", err)
		}
	}
}

type (
	act       = rogue.ActOp
	constants = dialect.Constants
)

func user(op act) mlir.Operation {
	next, _ := op.Operation().Next()
	return next
}

func TestNonsense(t *testing.T) {
	other := mlir.NewContext()
	defer other.Close()
	folding := func(f func(act) dialect.Folded) rogue.Script {
		return rogue.Script{Fold: func(op act, _ constants) dialect.Folded { return f(op) }}
	}
	making := func(f func(*mlir.Builder, mlir.Attribute) mlir.Value) rogue.Script {
		s := folding(func(op act) dialect.Folded { return mlir.NewIntegerAttr(op.Input().Type(), 1) })
		s.Constant = func(b *mlir.Builder, a mlir.Attribute, _ mlir.Type) mlir.Value { return f(b, a) }
		return s
	}
	rewriting := func(f func(act, *mlir.Builder)) rogue.Script {
		return rogue.Script{Canonicalize: func(op act, b *mlir.Builder) error { f(op, b); return nil }}
	}
	before := func(op act) *mlir.Builder {
		block, _ := op.Operation().Block()
		return mlir.NewBuilder(block).Before(op.Operation())
	}
	const hook, test = "hooks.go:", "failure_test.go:"
	for _, c := range []struct {
		message, place string
		script         rogue.Script
	}{
		{"is no mlir.Value or mlir.Attribute", hook, folding(func(op act) dialect.Folded { return op.Input().Type() })},
		{"zero, stale", hook, folding(func(act) dialect.Folded { return mlir.Value{} })},
		{"zero or of another Context", hook, folding(func(act) dialect.Folded { return mlir.IntegerAttr{} })},
		{"of another Context", hook, folding(func(act) dialect.Folded { return mlir.NewUnitAttr(other) })},
		{"not defined before", hook, folding(func(op act) dialect.Folded { return user(op).Result(0) })},
		{"but it has the type i32", hook, folding(func(op act) dialect.Folded {
			block, _ := op.Operation().Block()
			return block.Argument(1)
		})},
		{"may not change or build", test, folding(func(op act) dialect.Folded { return rogue.Act(before(op), op.Input()) })},
		{"that is for a pattern", test, folding(func(op act) dialect.Folded { op.Operation().Erase(); return nil })},
		{"has changed its op", hook, folding(func(op act) dialect.Folded {
			block, _ := op.Operation().Block()
			op.SetInput(block.Argument(1))
			return nil
		})},
		{"does not converge", hook, folding(func(op act) dialect.Folded { op.SetCount(1); return nil })},
		{"none of them", test, rogue.Script{Fold: func(op act, c constants) dialect.Folded { return c.Of(op.Output()) }}},
		{"exactly one op", hook, making(func(b *mlir.Builder, a mlir.Attribute) mlir.Value {
			return rogue.Act(b, arith.Constant(b, a))
		})},
		{"but built one of type i8", hook, making(func(b *mlir.Builder, _ mlir.Attribute) mlir.Value {
			return arith.Constant(b, mlir.NewIntegerAttr(b.Context().I8(), 1))
		})},
		{"lacks the trait ConstantLike", hook, making(func(b *mlir.Builder, a mlir.Attribute) mlir.Value {
			return b.Create("builtin.unrealized_conversion_cast", mlir.OperationState{ResultTypes: []mlir.Type{mlir.TypeOf(a)}}).Result(0)
		})},
		{"the pattern for 'rogue.act'", "", rewriting(func(op act, b *mlir.Builder) {
			block, _ := op.Operation().Block()
			rewrite.Replace(op.Operation(), block.Argument(1))
		})},
		{"does not converge", "", rewriting(func(op act, b *mlir.Builder) { op.SetCount(1) })},
		{"only what lies inside that op", test, rewriting(func(op act, b *mlir.Builder) {
			function, _ := op.Operation().Parent()
			function.Erase()
		})},
		{"may not change or build", test, rogue.Script{Verify: func(op act) error { op.SetCount(1); return nil }}},
		{"the very thing", "", rogue.Script{Verify: func(op act) error { return op.Operation().Verify() }}},
		{"types do not fit", hook, rogue.Script{Results: func(act) []mlir.Type { return nil }}},
		{"is nil, zero", hook, rogue.Script{Results: func(act) []mlir.Type { return []mlir.Type{nil} }}},
		{"zero Effect", hook, rogue.Script{Effects: make([]dialect.Effect, 1)}},
		{"2 names for 1 values", hook, rogue.Script{Names: []string{"a", "b"}}},
		{"no successor", hook, rogue.Script{Successor: func(op rogue.JumpOp) mlir.Block {
			block, _ := op.Operation().Block()
			return block
		}}},
	} {
		t.Run(c.message, func(t *testing.T) {
			ctx := newContext(t)
			m := parse(t, ctx, functions(1))
			rogue.Now = c.script
			err := run(m, "func.func(canonicalize,cse,sccp)", false)
			if err == nil {
				err = mlir.Try(func() { _ = m.String() })
			}
			wantError(t, err, c.message, c.place)
			checkUsable(t, ctx)
		})
	}
}

func TestVerifierErrors(t *testing.T) {
	m := parse(t, newContext(t), functions(1))
	rogue.Now.Verify = func(act) error { return io.EOF }
	err := m.Verify()
	if wantError(t, err, "-:3:8: 'rogue.act' op EOF"); !errors.Is(err, io.EOF) {
		t.Errorf("the error does not wrap the hook's: %v", err)
	}
	// Printing must not lead back to the verifier.
	rogue.Now.Verify = func(op act) error { return mlir.Errorf(user(op).Location(), "follows %v", op) }
	wantError(t, m.Verify(), `-:4:8: follows %0 = "rogue.act"`)
}
