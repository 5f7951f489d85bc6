package rewrite_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

type binary interface {
	mlir.OpView
	Lhs() mlir.Value
	Rhs() mlir.Value
}

func TestBenefitsRankPatterns(t *testing.T) {
	if !supported(t) {
		return
	}
	var tried []string
	named := func(name string) rewrite.Pattern {
		return onAdd(func(*mlir.Builder, arith.AddIOp) { tried = append(tried, name) })
	}
	open := func(name string) rewrite.Pattern {
		return rewrite.Func(func(_ *mlir.Builder, _ binary) error { tried = append(tried, name); return nil })
	}
	all := patterns{named("f").WithBenefit(0), open("e"), named("c"), named("d"), open("b").WithBenefit(2), named("a").WithBenefit(65534)}
	for _, opts := range []rewrite.ApplyOpts{{}, {SingleWalk: true}} {
		tried = nil
		expect.OK(t, rewrite.Apply(expect.Module(t, chain(1)).Operation(), all, opts))
		if got := strings.Join(tried, ""); got != "abcdef" {
			t.Errorf("%+v: tried %s", opts, got)
		}
	}
}

func TestPatternsForInterfacesSeeNewKindsOfOp(t *testing.T) {
	if !supported(t) {
		return
	}
	next := map[string]string{"arith.addi": "arith.subi", "arith.subi": "arith.xori", "arith.muli": "arith.ori"}
	rename := rewrite.Func(func(b *mlir.Builder, op binary) error {
		if name := next[op.Operation().Name()]; name != "" {
			state := mlir.OperationState{Operands: []mlir.Value{op.Lhs(), op.Rhs()}, InferResultTypes: true}
			rewrite.Replace(op.Operation(), b.Create(name, state).Result(0))
		}
		return nil
	})
	for opts, add := range map[rewrite.ApplyOpts]string{{}: "xori", {SkipNew: true}: "subi", {SingleWalk: true}: "subi"} {
		m := expect.Module(t, addThenMul)
		expect.OK(t, rewrite.Apply(m.Operation(), patterns{rename}, opts))
		expect.IR(t, m, mlirtest.Opt(t, strings.NewReplacer("addi", add, "muli", "ori").Replace(addThenMul)))
	}
}

func TestSingleWalk(t *testing.T) {
	if !supported(t) {
		return
	}
	const text = `func.func @f(%c: i1, %x: i32) {
	  scf.if %c {
	    %a = arith.addi %x, %x : i32
	    %b = arith.muli %x, %x : i32
	    %d = math.absi %x : i32
	  }
	  return
	}`
	for topDown, want := range map[bool]string{
		false: "[arith.addi math.absi scf.yield scf.if func.return func.func]",
		true:  "[func.func scf.if arith.addi math.absi scf.yield func.return]",
	} {
		var seen []string
		m := expect.Module(t, text)
		eraseNext := rewrite.Func(func(_ *mlir.Builder, view mlir.OpView) error {
			if seen = append(seen, view.Operation().Name()); view.Operation().Name() == "arith.addi" {
				next, _ := view.Operation().Next()
				next.Erase()
			}
			return nil
		})
		expect.OK(t, rewrite.Apply(m.Operation(), patterns{eraseNext}, rewrite.ApplyOpts{SingleWalk: true, TopDown: topDown}))
		if fmt.Sprint(seen) != want {
			t.Errorf("visited %v, want %s", seen, want)
		}
		expect.OK(t, rewrite.Apply(expect.First(t, m.Operation(), "scf.if"), patterns{addToSub}, rewrite.ApplyOpts{SingleWalk: true}))
		expect.IR(t, m, mlirtest.Opt(t, strings.NewReplacer("addi", "subi", "%b =", "//").Replace(text)))
	}
}

// The pass canonicalize has the same options, and none of its patterns applies to this IR.
func TestSimplifyingAgreesWithCanonicalize(t *testing.T) {
	if !supported(t) {
		return
	}
	const text = `llvm.func @f(%c: i1, %x: i32) -> i32 {
	  llvm.cond_br %c, ^a(%x : i32), ^b
	^a(%unused: i32):
	  llvm.return %x : i32
	^b:
	  llvm.return %x : i32
	^never:
	  llvm.return %x : i32
	}`
	var results []string
	for opts, level := range map[rewrite.ApplyOpts]string{{SkipSimplify: true}: "disabled", {}: "normal", {MergeBlocks: true}: "aggressive"} {
		m := expect.Module(t, text)
		expect.OK(t, rewrite.Apply(m.Operation(), nil, opts))
		expect.IR(t, m, mlirtest.Opt(t, text, "--canonicalize=region-simplify="+level))
		if slices.Contains(results, m.String()) {
			t.Errorf("%s does the same as another level", level)
		}
		results = append(results, m.String())
	}
}

func TestKeepConstantsAndMaxSweeps(t *testing.T) {
	if !supported(t) {
		return
	}
	const text = `func.func @f() -> (i32, i32, i32) {
	  %a = arith.constant 1 : i32
	  %b = arith.constant 1 : i32
	  %c = arith.addi %a, %b : i32
	  return %a, %b, %c : i32, i32, i32
	}`
	for keep, want := range map[bool]int{false: 2, true: 3} {
		m := expect.Module(t, text)
		expect.OK(t, rewrite.Apply(m.Operation(), nil, rewrite.ApplyOpts{KeepConstants: keep}))
		if strings.Count(m.String(), "arith.constant") != want || strings.Contains(m.String(), "addi") {
			t.Errorf("with KeepConstants %v: %v", keep, m)
		}
	}
	// Each sweep changes another op than its own, so only the next sweep comes back to it.
	m, sweeps := expect.Module(t, addThenMul), 0
	endless := onAdd(func(b *mlir.Builder, add arith.AddIOp) {
		sweeps++
		m.Body().Operation(0).SetAttribute("sweeps", mlir.NewIntegerAttr(add.Lhs().Type(), int64(sweeps)))
	})
	if expect.OK(t, rewrite.Apply(m.Operation(), patterns{endless}, rewrite.ApplyOpts{MaxSweeps: 3})); sweeps != 3 {
		t.Errorf("made %d sweeps", sweeps)
	}
}
