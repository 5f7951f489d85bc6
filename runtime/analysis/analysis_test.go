package analysis_test

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// internal/twins compares the answers with those of C++.

func TestMain(m *testing.M) {
	flag.Parse()
	if mlir.Version() < 22 {
		if err := flag.Set("test.run", "^TestVersion$"); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

func TestVersion(t *testing.T) {
	m := expect.Module(t, "func.func @f(%x: i1) { return }")
	argument := expect.First(t, m.Operation(), "func.func").Region(0).Block(0).Argument(0)
	for _, ask := range []func(){
		func() { analysis.IsPure(m.Operation()) },
		func() { analysis.Constant(argument) },
		func() { analysis.IsReachable(m.Body()) },
	} {
		if err := mlir.Try(ask); errors.Is(err, errors.ErrUnsupported) != (mlir.Version() < 22) {
			t.Errorf("MLIR %d gives %v", mlir.Version(), err)
		}
	}
}

const threeBlocks = `
func.func @f(%go: i1) {
  cf.br ^a
^a:
  cf.br ^b
^b:
  return
}`

func TestDominanceFollowsEdits(t *testing.T) {
	m := expect.Module(t, threeBlocks)
	blocks := slices.Collect(expect.First(t, m.Operation(), "func.func").Region(0).Blocks())
	entry, a, b := blocks[0], blocks[1], blocks[2]
	want := func(edit string, dominates, reachable bool) {
		t.Helper()
		if analysis.Dominates(a, b) != dominates || analysis.IsReachable(a) != reachable {
			t.Errorf("the answers are old after %s:\n%s", edit, m)
		}
	}
	want("parsing", true, true)
	branch, _ := entry.Terminator()
	branch.SetSuccessor(0, b)
	want("SetSuccessor", false, false)
	if common, ok := analysis.CommonDominator(a, b); ok {
		t.Errorf("an unreachable block has the dominator %v", common)
	}
	branch.Erase()
	want("Erase", true, false)
	cf.CondBranch(mlir.NewBuilder(entry), entry.Argument(0), nil, nil, a, b)
	want("building", false, true)
}

// Trees are kept across some edits. A clone's are new, so its answers are the right ones.
func TestDominanceAfterRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := expect.Module(t, threeBlocks)
	f := expect.First(t, m.Operation(), "func.func")
	blocks := append(slices.Collect(f.Region(0).Blocks()), f.Region(0).AddBlock())
	condition, i1 := blocks[0].Argument(0), m.Context().I1()
	block := func() mlir.Block { return blocks[random.IntN(len(blocks))] }
	place := func() *mlir.Builder {
		in := block()
		if i := random.IntN(in.NumOperations() + 1); i < in.NumOperations() {
			return mlir.NewBuilderBefore(in.Operation(i))
		}
		return mlir.NewBuilder(in)
	}
	answers := func(region mlir.Region) (all []bool) {
		for a := range region.Blocks() {
			for b := range region.Blocks() {
				all = append(all, analysis.Dominates(a, b), analysis.IsReachable(b))
			}
		}
		return all
	}
	for range 3000 {
		answers(f.Region(0))
		ops := slices.Collect(f.Preorder())[1:]
		switch edit := random.IntN(4); {
		case len(ops) > 8 || edit == 0 && len(ops) > 0:
			ops[random.IntN(len(ops))].Erase()
		case edit == 1 && len(ops) > 0 && random.IntN(3) == 0:
			ops[random.IntN(len(ops))].MoveToEnd(block())
		case edit == 1 && len(ops) > 0:
			ops[random.IntN(len(ops))].MoveBefore(ops[random.IntN(len(ops))])
		case edit == 2:
			cf.CondBranch(place(), condition, nil, nil, blocks[1+random.IntN(3)], blocks[1+random.IntN(3)])
		default:
			arith.ConstantOf(place(), i1, true)
		}
		kept, clone := answers(f.Region(0)), f.Clone()
		if !slices.Equal(kept, answers(clone.Region(0))) {
			t.Fatalf("the answers are old for:\n%s", f)
		}
		clone.Erase()
	}
}

func TestPlainEditsKeepDominatorTrees(t *testing.T) {
	m := expect.Module(t, threeBlocks)
	entry, c := expect.First(t, m.Operation(), "func.func").Region(0).Block(0), (*core.Context)(m.Context())
	analysis.IsReachable(entry)
	version, x, b := c.FlowVersion(), entry.Argument(0), mlir.NewBuilderBefore(entry.Operation(0))
	first := arith.NewAddIOp(b, x, arith.ConstantOf(b, x.Type(), true))
	second := arith.NewAddIOp(b, first.Result(), x)
	second.SetOverflowFlags(arith.IntegerOverflowFlagsNsw)
	second.SetRhs(first.Result())
	b.Clone(second.Operation(), nil).MoveBefore(second.Operation())
	rewrite.Replace(first.Operation(), x)
	if c.FlowVersion() != version {
		t.Error("the next question would build the trees again")
	}
}

func TestAnswersFollowPasses(t *testing.T) {
	m := expect.Module(t, "func.func @callee() { return } func.func @f() { call @callee() : () -> () return }")
	var counts []int
	count := func(module mlir.Operation) error {
		callee, _ := module.LookupSymbol("callee")
		uses, _ := analysis.SymbolUses(callee)
		counts = append(counts, len(uses))
		return nil
	}
	expect.OK(t, count(m.Operation()))
	expect.OK(t, pass.Run(m.Operation(), pass.Func("before", count), pass.Text("inline"), pass.Func("after", count)))
	expect.OK(t, count(m.Operation()))
	if !slices.Equal(counts, []int{1, 1, 0, 0}) {
		t.Errorf("the callee had %v uses", counts)
	}
}

// It has enough calls to be given an index, and would take minutes if each searched the module.
func TestManySymbols(t *testing.T) {
	const count = 20_000
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "func.func @f%d() { call @f%d() : () -> () return }\n", i, (i+1)%count)
	}
	m := expect.Module(t, text.String())
	functions := slices.Collect(m.Body().Operations())
	callIn := func(i int) mlir.Operation { return expect.First(t, functions[i], "func.call") }
	for i := range count {
		callee := functions[(i+1)%count]
		call, _ := analysis.CallOf(callIn(i))
		if uses, _ := analysis.SymbolUses(callee); call.Callee != callee || len(uses) != 1 || uses[0].Op != callIn(i) {
			t.Fatalf("call %d is %v, and its callee has the uses %v", i, call, uses)
		}
	}
	functions[1].Erase()
	if call, _ := analysis.CallOf(callIn(0)); call.Callee != (mlir.Operation{}) {
		t.Error("an erased function is still the callee")
	}
}

func TestOpsOutsideABlock(t *testing.T) {
	m := expect.Module(t, "func.func @f() { %c = arith.constant 1 : i8 return }")
	constant := expect.First(t, m.Operation(), "arith.constant")
	detached, other := constant.Clone(), m.Operation().Clone()
	if !analysis.Dominates(m.Operation(), constant) || !analysis.PostDominates(detached, detached) || !analysis.Equivalent(m.Operation(), other) {
		t.Error("a whole tree does not dominate its parts, or differs from its clone")
	}
	for _, stranger := range []mlir.Operation{detached, other, expect.First(t, other, "arith.constant")} {
		if analysis.Dominates(stranger, constant) || analysis.PostDominates(constant, stranger) || analysis.ValueDominates(constant.Result(0), stranger) {
			t.Errorf("dominance reaches into another tree, to %s", stranger.Name())
		}
	}
	if _, ok := analysis.CommonDominator(m.Body(), other.Region(0).Block(0)); ok || analysis.ValueDominates(detached.Result(0), constant) {
		t.Error("dominance reaches out of another tree")
	}
}

func TestNothingIsKnownOfAnUnregisteredOp(t *testing.T) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	ctx.AllowUnregisteredDialects(true)
	m, err := ctx.ParseModule(`func.func private @f() "other.op"() ({ "other.end"() : () -> () }) : () -> ()`)
	expect.OK(t, err)
	op := expect.First(t, m.Operation(), "other.op")
	_, knowsEffects := analysis.Effects(op)
	_, knowsUses := analysis.SymbolUses(expect.First(t, m.Operation(), "func.func"))
	if knowsEffects || knowsUses || analysis.IsDead(op) || analysis.IsSpeculatable(op) || analysis.HasTrait(op, analysis.Terminator) {
		t.Error("something is claimed")
	}
}

func TestMistakes(t *testing.T) {
	m := expect.Module(t, threeBlocks)
	branch := expect.First(t, m.Operation(), "cf.br")
	expect.Panic(t, `"Terminator" is no full C++ name`, func() { analysis.HasTrait(branch, "Terminator") })
	expect.Panic(t, `such as "mlir::LoopLikeOpInterface"`, func() { analysis.Implements(branch, "BranchOpInterface") })
	expect.Panic(t, "'cf.br' defines no symbol", func() { analysis.SymbolUses(branch) })
	loop := mlir.NewBuilderBefore(branch).Create("scf.for", mlir.OperationState{NumRegions: 1})
	expect.Panic(t, "'scf.for' op expected 3 or more operands", func() { analysis.LoopOf(loop) })
	flag := expect.First(t, m.Operation(), "func.func").Region(0).Block(0).Argument(0)
	loop.SetOperands(flag, flag, flag)
	err := mlir.Try(func() { analysis.LoopOf(loop) })
	if expect.Error(t, err, "'scf.for' op is malformed"); !strings.Contains(fmt.Sprintf("%+v", err), "analysis_test.go") {
		t.Errorf("the error lacks the Go line: %+v", err)
	}
}
