package pass_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func TestLaterPassesSeeTheDialectsThatAGoPassLoads(t *testing.T) {
	addIf := pass.Func("add-if", func(op mlir.Operation) error {
		b := mlir.NewBuilderBefore(expect.First(t, op, "func.return"))
		scf.If(b, arith.Constant(b, mlir.NewBoolAttr(b.Context(), true)), func(b *mlir.Builder) {
			b.Create("func.call", mlir.OperationState{Attributes: []mlir.NamedAttribute{{Name: "callee", Value: mlir.NewSymbolRefAttr(b.Context(), "f")}}})
			scf.Yield(b)
		}, nil)
		return nil
	})
	for _, pipeline := range []pass.Pass{
		pass.Sequence(addIf, pass.Text("canonicalize")),
		pass.Nest("func.func", addIf, pass.Text("canonicalize")),
		pass.Nest("any", addIf, pass.Text("canonicalize")),
	} {
		m := expect.Module(t, "func.func @f() { return }")
		expect.OK(t, pass.Run(m.Operation(), pipeline))
		expect.IR(t, m, "module {\n  func.func @f() {\n    call @f() : () -> ()\n    return\n  }\n}")
	}
}

func TestAnyStandsForTheOpsThatAllItsPassesRunOn(t *testing.T) {
	m := expect.Module(t, "func.func @f() { return } module {} memref.global @g : memref<i8>")
	for want, native := range map[string]string{"[func.func builtin.module]": "cse", "[func.func]": "affine-loop-tile"} {
		var names []string
		expect.OK(t, pass.Run(m.Operation(), pass.Nest("any", pass.Text(native), pass.Func("note", func(op mlir.Operation) error {
			names = append(names, op.Name())
			return nil
		}))))
		if fmt.Sprint(names) != want {
			t.Errorf("beside %s the pass ran on %v, want %s", native, names, want)
		}
	}
}

const unusedSum = "func.func @f(%x: i32) { %y = arith.addi %x, %x : i32 return }"

func TestAContextStopsAPipeline(t *testing.T) {
	why := errors.New("the client has left")
	for _, wrap := range []func(...pass.Pass) pass.Pass{pass.Sequence, func(p ...pass.Pass) pass.Pass { return pass.Nest("func.func", p...) }} {
		m := expect.Module(t, unusedSum)
		request, cancel := context.WithCancelCause(t.Context())
		manager := pass.NewManager(m.Context(), pass.ManagerOpts{Context: request})
		expect.OK(t, manager.Add(wrap(pass.Func("cancel", func(mlir.Operation) error { cancel(why); return nil }), pass.Text("cse"))))
		err := manager.Run(m.Operation())
		if expect.Error(t, err, "the passes were stopped"); !errors.Is(err, context.Canceled) || !errors.Is(err, why) {
			t.Errorf("%v does not wrap both causes", err)
		}
		expect.First(t, m.Operation(), "arith.addi")
	}
}

// countdown is done once it has been asked a number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestAContextStopsBetweenNativePasses(t *testing.T) {
	for left, want := range []string{"arith.addi arith.addi", "arith.addi", ""} {
		m := expect.Module(t, "func.func @f(%x: i32) -> i32 { %a = arith.addi %x, %x : i32 %b = arith.addi %x, %x : i32 %c = arith.subi %a, %b : i32 return %c : i32 }")
		manager := pass.NewManager(m.Context(), pass.ManagerOpts{Context: &countdown{t.Context(), left}, Threads: true})
		expect.OK(t, manager.Add(pass.Text("func.func(cse,canonicalize)")))
		err := manager.Run(m.Operation())
		if sums := strings.Count(m.String(), "arith.addi"); sums != len(strings.Fields(want)) || errors.Is(err, context.DeadlineExceeded) != (left < 2) {
			t.Errorf("after %d passes: got %v and\n%v", left, err, m)
		}
	}
}

func TestCloseWaitsForARunAndStopsIt(t *testing.T) {
	m := expect.Module(t, unusedSum)
	ctx, started, result, ended := m.Context(), make(chan struct{}), make(chan error, 1), false
	slow := pass.Func("slow", func(op mlir.Operation) error {
		time.Sleep(time.Millisecond)
		ended = op.NumRegions() == 1
		return nil
	})
	start := pass.Func("start", func(mlir.Operation) error { close(started); return nil })
	go func() {
		result <- pass.Run(m.Operation(), start, pass.Sequence(slices.Repeat([]pass.Pass{slow}, 5000)...))
	}()
	<-started
	ctx.Close()
	if err := <-result; !errors.Is(err, mlir.ErrStale) {
		t.Errorf("the run gave %v; its last pass ended: %v", err, ended)
	}
	expect.Panic(t, "closed", func() { ctx.I32() })
}

func TestGoPassesEmitDiagnostics(t *testing.T) {
	m := expect.Module(t, unusedSum)
	ctx := m.Context()
	emitting := func(severity mlir.Severity, message string) pass.Pass {
		return pass.Func("emit", func(op mlir.Operation) error {
			d := mlir.NewDiagnostic(severity, expect.First(t, op, "arith.addi").Location(), "%s", message)
			d.Notes = append(d.Notes, mlir.NewDiagnostic(mlir.SeverityNote, mlir.NewUnknownLocation(ctx), "see %d", 1))
			ctx.Emit(d)
			return nil
		})
	}
	var seen []string
	ctx.OnDiagnostic(func(d mlir.Diagnostic) { seen = append(seen, d.String()) })
	ctx.InterceptDiagnostics(func(d mlir.Diagnostic) bool { return d.Message == "expected" })

	expect.OK(t, pass.Run(m.Operation(), emitting(mlir.SeverityWarning, "a"), emitting(mlir.SeverityRemark, "expected"), emitting(mlir.SeverityRemark, "b")))
	if want := []string{"-:1:30: warning: a\n\tnote: see 1", "-:1:30: remark: b\n\tnote: see 1"}; !slices.Equal(seen, want) {
		t.Errorf("the handler saw %q, want %q", seen, want)
	}
	expect.Error(t, pass.Run(m.Operation(), emitting(mlir.SeverityError, "wrong"), pass.Text("cse")), `pass "emit" failed: -:1:30: wrong`)
	if err := pass.Run(m.Operation(), emitting(mlir.SeverityError, "expected")); fmt.Sprintf("%+v", err) != `pass "emit" failed` {
		t.Errorf("after its error was consumed, the run gave %+v", err)
	}
}

func unregistered(t *testing.T, text string) *mlir.Module {
	ctx := expect.Module(t, "").Context()
	ctx.AllowUnregisteredDialects(true)
	m, err := ctx.ParseModule(text)
	expect.OK(t, err)
	return m
}

func TestPassesSeeTheSymbolsInUnregisteredProperties(t *testing.T) {
	const used = `func.func private @g() func.func @f() { "box.call"() <{callees = [@g], n = 1}> {a} : () -> () return }`
	m := unregistered(t, used+" func.func private @unused()")
	expect.OK(t, pass.Run(m.Operation(), pass.Text("symbol-dce")))
	expect.IR(t, m, unregistered(t, used).String())
}

func TestPassesThatWouldCrashOnUnregisteredOpsAreRefused(t *testing.T) {
	m := unregistered(t, `func.func private @g() { return } func.func @f() { call @g() : () -> () "box.scope"() ({ "box.end"() : () -> () }) : () -> () return }`)
	for _, name := range []string{"inline", "normalize-memrefs", "remove-dead-values"} {
		expect.Error(t, pass.Run(m.Operation(), pass.Text("cse,"+name)), fmt.Sprintf("'box.scope' op is not registered with MLIR, and pass %q would crash", name))
	}
	lower := pass.Func("lower", func(op mlir.Operation) error { expect.First(t, op, "box.scope").Erase(); return nil })
	expect.OK(t, pass.Run(m.Operation(), lower, pass.Text("inline")))
}
