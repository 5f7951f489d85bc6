package rewrite_test

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

const addThenMul = `
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.addi %x, %y : i32
  %b = arith.muli %a, %y : i32
  return %b : i32
}`

type patterns = []rewrite.Pattern

func TestMain(m *testing.M) {
	flag.Parse()
	if mlir.Version() < 22 { // an example cannot expect the error that the tests check for
		if err := flag.Set("test.skip", "^Example"); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// supported reports whether this MLIR can apply patterns. If not, it checks that Apply says so.
func supported(t testing.TB) bool {
	if mlir.Version() < 22 {
		expect.Error(t, rewrite.Apply(expect.Module(t, "").Operation(), nil), "that needs MLIR 22 or later")
	}
	return mlir.Version() >= 22
}

// onAdd is a pattern that returns no error.
func onAdd(f func(b *mlir.Builder, add arith.AddIOp)) rewrite.Pattern {
	return rewrite.Func(func(b *mlir.Builder, add arith.AddIOp) error { f(b, add); return nil })
}

var addToSub = onAdd(func(b *mlir.Builder, add arith.AddIOp) {
	rewrite.Replace(add.Operation(), arith.SubI(b, add.Lhs(), add.Rhs()))
})

func renaming(from, to string) rewrite.Pattern {
	return rewrite.Named(from, func(b *mlir.Builder, op mlir.Operation) error {
		rewrite.Replace(op, b.Create(to, mlir.OperationState{Operands: slices.Collect(op.Operands()), InferResultTypes: true}).Result(0))
		return nil
	})
}

func TestFirstMatchWinsAndNewOpsAreVisited(t *testing.T) {
	if !supported(t) {
		return
	}
	m := expect.Module(t, addThenMul)
	old := expect.First(t, m.Operation(), "arith.muli")
	var seen arith.AddIOp
	all := patterns{
		renaming("arith.subi", "arith.xori"),
		onAdd(func(_ *mlir.Builder, add arith.AddIOp) { seen = add }),
		addToSub,
		renaming("arith.addi", "arith.andi"),
	}
	expect.OK(t, pass.Run(m.Operation(), pass.Nest("func.func", pass.Func("patterns", func(f mlir.Operation) error { return rewrite.Apply(f, all) }))))
	expect.IR(t, m, mlirtest.Opt(t, strings.Replace(addThenMul, "addi", "xori", 1)))
	if got := expect.First(t, m.Operation(), "arith.xori").Location().String(); got != `loc("-":3:8)` {
		t.Errorf("the new op is at %s, not where the old one was", got)
	}
	expect.Panic(t, "callback that has returned", func() { seen.Lhs() })
	expect.Panic(t, "use of a stale Operation", func() { old.Name() })
}

func TestOptions(t *testing.T) {
	if !supported(t) {
		return
	}
	const text = `func.func @f(%x: i32) -> i32 {
	  %zero = arith.constant 0 : i32
	  %a = arith.addi %x, %x : i32
	  %b = arith.addi %a, %zero : i32
	  %c = arith.addi %b, %x : i32
	  return %c : i32
	}`
	for opts, want := range map[rewrite.ApplyOpts]string{{SkipFold: true}: "[5 4 3]", {SkipFold: true, TopDown: true}: "[3 4 5]", {TopDown: true}: "[3 3 5"} {
		var lines []int
		expect.OK(t, rewrite.Apply(expect.Module(t, text).Operation(), patterns{onAdd(func(b *mlir.Builder, _ arith.AddIOp) {
			position, _ := b.Location().Position()
			lines = append(lines, position.Line)
		})}, opts))
		if !strings.HasPrefix(fmt.Sprint(lines), want) {
			t.Errorf("%+v: visited the lines %v, want %s", opts, lines, want)
		}
	}
}

// The driver has the ops of the regions and blocks on its worklist when they are freed.
func TestRegionsAndBlocks(t *testing.T) {
	if !supported(t) {
		return
	}
	const text = `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
	  cf.cond_br %c, ^keep, ^drop
	^keep:
	  %r = scf.if %c -> i32 {
	    %a = arith.addi %x, %y : i32
	    scf.yield %a : i32
	  } else {
	    %b = arith.addi %y, %y : i32
	    %d = arith.addi %b, %x : i32
	    scf.yield %d : i32
	  }
	  return %r : i32
	^drop:
	  %e = arith.addi %x, %x : i32
	  %f = arith.addi %e, %y : i32
	  return %f : i32
	}`
	want := mlirtest.Opt(t, `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
	  cf.br ^keep
	^keep:
	  %a = arith.subi %x, %y : i32
	  return %a : i32
	}`)
	takeFirstBranch := rewrite.Func(func(b *mlir.Builder, branch cf.CondBranchOp) error {
		dropped := branch.FalseDest()
		cf.Branch(b, nil, branch.TrueDest())
		branch.Operation().Erase()
		dropped.Erase()
		return nil
	})
	copyThenInline := rewrite.Func(func(b *mlir.Builder, op scf.IfOp) error {
		if _, copied := op.Operation().Attribute("copied"); !copied {
			clone := b.Insert(op.Operation().Clone())
			clone.SetAttribute("copied", mlir.NewUnitAttr(b.Context()))
			rewrite.Replace(op.Operation(), clone.Result(0))
			return nil
		}
		body := op.ThenRegion().Block(0)
		yield, _ := body.Terminator()
		for inner := range body.Operations() {
			if inner != yield {
				inner.MoveBefore(op.Operation())
			}
		}
		rewrite.Replace(op.Operation(), yield.Operand(0))
		return nil
	})
	for _, topDown := range []bool{false, true} {
		m := expect.Module(t, text)
		expect.OK(t, rewrite.Apply(m.Operation(), patterns{takeFirstBranch, copyThenInline, addToSub}, rewrite.ApplyOpts{TopDown: topDown}))
		expect.IR(t, m, want)
	}
}

// Patterns that edit any op but their own must leave no freed op on the worklist, and no op unvisited.
func TestRandomEditsKeepTheWorklistSound(t *testing.T) {
	if !supported(t) {
		return
	}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		m, budget := expect.Module(t, chain(30)), 60
		meddle := onAdd(func(b *mlir.Builder, add arith.AddIOp) {
			if budget--; budget < 0 {
				return
			}
			adds := slices.Collect(mlir.All[arith.AddIOp](m.Operation()))
			other := adds[random.IntN(len(adds))]
			switch b = b.Before(other.Operation()); random.IntN(4) {
			case 0:
				rewrite.Replace(other.Operation(), other.Lhs())
			case 1:
				other.SetRhs(arith.AddI(b, other.Lhs(), other.Rhs()))
			case 2:
				region := scf.NewExecuteRegionOp(b, []mlir.Type{other.Lhs().Type()})
				body := region.Region().AddBlock()
				other.Operation().ReplaceAllUsesWith(region.Operation().Result(0))
				other.Operation().MoveToEnd(body)
				scf.Yield(b.In(body), other.Result())
			case 3:
				for region := range mlir.All[scf.ExecuteRegionOp](m.Operation()) {
					rewrite.Replace(region.Operation(), m.Body().Operation(0).Region(0).Block(0).Argument(0))
					break
				}
			}
		})
		expect.OK(t, rewrite.Apply(m.Operation(), patterns{meddle, addToSub}, rewrite.ApplyOpts{TopDown: seed%2 == 0}))
		if strings.Contains(m.String(), "arith.addi") {
			t.Fatalf("seed %d: an addition is left in\n%v", seed, m)
		}
	}
}

func chain(length int) string {
	var text strings.Builder
	text.WriteString("func.func @f(%v0: i32, %y: i32) -> i32 {\n")
	for i := range length {
		fmt.Fprintf(&text, "%%v%d = arith.addi %%v%d, %%y : i32\n", i+1, i)
	}
	fmt.Fprintf(&text, "return %%v%d : i32\n}", length)
	return text.String()
}

func TestFaultyPatterns(t *testing.T) {
	if !supported(t) {
		return
	}
	var m *mlir.Module
	for want, f := range map[string]func(b *mlir.Builder, add arith.AddIOp){
		"do not converge: they still change the IR after 50 rewrites": func(_ *mlir.Builder, add arith.AddIOp) { add.SetLhs(add.Lhs()) },
		"do not converge": func(b *mlir.Builder, add arith.AddIOp) { arith.MulI(b, add.Lhs(), add.Lhs()) },
		"requires the same type": func(b *mlir.Builder, add arith.AddIOp) {
			add.SetRhs(arith.Constant(b, mlir.NewIntegerAttr(b.Context().I64(), 0)))
		},
		"does not dominate this use": func(b *mlir.Builder, add arith.AddIOp) {
			zero := arith.Constant(b, mlir.NewIntegerAttr(add.Lhs().Type(), 0))
			add.Result().ReplaceAllUsesWith(arith.OrI(b.After(add.Operation()), add.Result(), zero))
		},
		"block with no terminator":   func(*mlir.Builder, arith.AddIOp) { expect.First(t, m.Operation(), "func.return").Erase() },
		"must be the last operation": func(b *mlir.Builder, add arith.AddIOp) { arith.MulI(b.In(b.Block()), add.Lhs(), add.Lhs()) },
		"uses a value or block of another module or of a detached op": func(b *mlir.Builder, add arith.AddIOp) {
			other, _ := b.Context().ParseOperation("", "arith.constant 1 : i32")
			add.SetLhs(other.Result(0))
		},
		"is used outside it, by 'arith.addi'": func(_ *mlir.Builder, add arith.AddIOp) { add.Operation().Clone() },
		"cannot erase 'arith.addi'":           func(_ *mlir.Builder, add arith.AddIOp) { add.Operation().Erase() },
		"with its own result":                 func(_ *mlir.Builder, add arith.AddIOp) { rewrite.Replace(add.Operation(), add.Result()) },
		"inside a pattern: move it or erase":  func(_ *mlir.Builder, add arith.AddIOp) { add.Operation().Detach() },
		"cannot move IR out of the op":        func(b *mlir.Builder, add arith.AddIOp) { add.Operation().MoveToEnd(b.Context().NewModule().Body()) },
		"cannot erase this IR":                func(*mlir.Builder, arith.AddIOp) { m.Close() },
		"cannot close a Context":              func(b *mlir.Builder, _ arith.AddIOp) { b.Context().Close() },
		"cannot run passes from inside a pattern": func(*mlir.Builder, arith.AddIOp) {
			pass.Run(m.Body().Operation(0), pass.Text("cse"))
		},
		"cannot apply patterns from inside a pattern": func(*mlir.Builder, arith.AddIOp) { rewrite.Apply(m.Operation(), nil) },
	} {
		if !strings.Contains(want, "converge") {
			m = expect.Module(t, addThenMul)
			expect.Error(t, rewrite.Apply(m.Operation(), patterns{onAdd(f)}, rewrite.ApplyOpts{SingleWalk: true}), want)
		}
		m = expect.Module(t, addThenMul)
		err := rewrite.Apply(m.Operation(), patterns{onAdd(f)}, rewrite.ApplyOpts{MaxRewrites: 50})
		expect.Error(t, err, want)
		expect.Error(t, err, `the pattern for 'arith.addi' at loc("-":3:8) failed`)
		if !strings.Contains(m.String(), "func.func") {
			t.Errorf("%s: the module is unusable", want)
		}
	}
}

func TestLeavingAPatternHalfDone(t *testing.T) {
	if !supported(t) {
		return
	}
	mine := errors.New("no good")
	for _, c := range []struct {
		leave    func() error
		returned bool
		panicked any
	}{
		{func() error { return mine }, true, nil},
		{func() error { panic("boom") }, false, "boom"},
		{func() error { runtime.Goexit(); return nil }, false, nil},
	} {
		for _, breakIR := range []bool{false, true} {
			m, calls := expect.Module(t, chain(5)), 0
			var err error
			returned, panicked := expect.Outcome(func() {
				err = rewrite.Apply(m.Operation(), patterns{rewrite.Func(func(b *mlir.Builder, add arith.AddIOp) error {
					if calls++; breakIR { // its folder would crash
						source, _ := add.Lhs().DefiningOp()
						source.SetOperands()
					}
					return c.leave()
				})})
			})
			if returned != c.returned || panicked != c.panicked || returned && !errors.Is(err, mine) || calls != 1 {
				t.Errorf("after %d calls: returned %v with %v, panicked with %v", calls, returned, err, panicked)
			}
			m.Close()
		}
	}
}

func TestSkipVerifyAllowsChangingTypesInSteps(t *testing.T) {
	if !supported(t) {
		return
	}
	const text = `func.func @f(%m: memref<f32>) {
	  %a = arith.constant 1 : i32
	  %b = arith.addi %a, %a : i32
	  vector.print %b : i32
	  return
	}`
	widen := func(name string) rewrite.Pattern {
		return rewrite.Named(name, func(b *mlir.Builder, op mlir.Operation) error {
			if i64 := b.Context().I64(); op.Result(0).Type() != i64 {
				if op.Result(0).SetType(i64); op.NumOperands() == 0 {
					op.SetAttribute("value", mlir.NewIntegerAttr(i64, 1))
				}
			}
			return nil
		})
	}
	both, loose := patterns{widen("arith.addi"), widen("arith.constant")}, rewrite.ApplyOpts{SkipFold: true, SkipVerify: true}
	expect.Error(t, rewrite.Apply(expect.Module(t, text).Operation(), both, rewrite.ApplyOpts{SkipFold: true}), "requires the same type")
	expect.Error(t, rewrite.Apply(expect.Module(t, text).Operation(), both[:1], loose), "after the patterns: invalid IR")
	m := expect.Module(t, text)
	expect.OK(t, rewrite.Apply(m.Operation(), both, loose))
	expect.IR(t, m, mlirtest.Opt(t, strings.ReplaceAll(text, "i32", "i64")))
}

func TestRefusals(t *testing.T) {
	expect.Panic(t, "needs the view of one op", func() { rewrite.Func(func(*mlir.Builder, *arith.AddIOp) error { return nil }) })
	expect.Panic(t, "rewrite.Func needs a function", func() { rewrite.Func[arith.AddIOp](nil) })
	expect.Panic(t, "rewrite.Named needs a function", func() { rewrite.Named("arith.addi", nil) })
	if !supported(t) {
		return
	}
	m := expect.Module(t, addThenMul)
	expect.Panic(t, "use of a zero Pattern", func() { rewrite.Apply(m.Operation(), patterns{{}}) })
	expect.Panic(t, "MaxRewrites is negative", func() { rewrite.Apply(m.Operation(), nil, rewrite.ApplyOpts{MaxRewrites: -1}) })
	expect.Panic(t, "MaxSweeps is negative", func() { rewrite.Apply(m.Operation(), nil, rewrite.ApplyOpts{MaxSweeps: -1}) })
	expect.Panic(t, "cannot be combined", func() { rewrite.Apply(m.Operation(), nil, rewrite.ApplyOpts{SkipSimplify: true, MergeBlocks: true}) })
	expect.Error(t, rewrite.Apply(m.Operation(), patterns{renaming("arith.add", "")}), `dialect "arith" has no such op`)
	expect.Error(t, rewrite.Apply(expect.First(t, m.Operation(), "arith.addi"), nil), "does not know it to be isolated from above")
	expect.First(t, m.Operation(), "func.return").Erase()
	expect.Error(t, rewrite.Apply(m.Operation(), nil), "cannot apply patterns: invalid IR")
}

// BenchmarkPerOp compares the driver alone, a pattern that never matches, and one that replaces every op.
func BenchmarkPerOp(b *testing.B) {
	if !supported(b) {
		return
	}
	const ops = 10_000
	source := expect.Module(b, chain(ops))
	for name, all := range map[string]patterns{"driver": nil, "miss": {onAdd(func(*mlir.Builder, arith.AddIOp) {})}, "replace": {addToSub}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				m := source.Clone()
				b.StartTimer()
				expect.OK(b, rewrite.Apply(m.Operation(), all))
				m.Close()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ops), "ns/visit")
		})
	}
}
