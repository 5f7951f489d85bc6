package twins

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// facts is the twin of testdata/twins/transforms/facts.h: a line for each op and block.
type facts struct {
	strings.Builder
	ops     []mlir.Operation
	blocks  []mlir.Block
	numbers map[any]int // of the ops, blocks and values, from 1
}

func factsOf(t *testing.T, m *mlir.Module) string {
	f := &facts{numbers: map[any]int{}}
	f.collect(m.Operation())
	for i, a := range f.ops {
		f.add("%d %s", f.numbers[a], a.Name())
		f.traits(a)
		f.effects(a)
		for result := range a.Results() {
			if constant, ok := analysis.Constant(result); ok {
				f.add(" constant(%v)", constant)
			}
		}
		f.loop(a)
		f.calls(a)
		against(f, f.ops[1:], i, func(b mlir.Operation) []bool {
			if i == 0 {
				return nil
			}
			equivalent := analysis.Equivalent(a, b)
			if equivalent && analysis.Hash(a) != analysis.Hash(b) {
				t.Errorf("these are equivalent, but their hashes differ:\n%v\n%v", a, b)
			}
			defined := a.NumResults() > 0 && analysis.ValueDominates(a.Result(0), b)
			return []bool{analysis.Dominates(a, b), analysis.PostDominates(a, b), defined, equivalent}
		})
	}
	for i, a := range f.blocks {
		f.add("%d block", f.numbers[a])
		f.flag("reachable", analysis.IsReachable(a))
		if i+1 < len(f.blocks) && f.blocks[i+1].Region() == a.Region() {
			if common, ok := analysis.CommonDominator(a, f.blocks[i+1]); ok {
				f.add(" common(%d)", f.numbers[common])
			}
		}
		against(f, f.blocks, i, func(b mlir.Block) []bool { return []bool{analysis.Dominates(a, b), analysis.PostDominates(a, b)} })
	}
	return f.String()
}

func (f *facts) collect(root mlir.Operation) {
	number := func(part any) { f.numbers[part] = len(f.numbers) + 1 }
	for op := range root.Preorder() {
		f.ops = append(f.ops, op)
		number(op)
		for result := range op.Results() {
			number(result)
		}
		for region := range op.Regions() {
			for block := range region.Blocks() {
				f.blocks = append(f.blocks, block)
				number(block)
				for argument := range block.Arguments() {
					number(argument)
				}
			}
		}
	}
}

func (f *facts) add(format string, args ...any) { fmt.Fprintf(f, format, args...) }

func (f *facts) flag(name string, holds bool) {
	if holds {
		f.add(" %s", name)
	}
}

func (f *facts) values(title string, values []mlir.Value) {
	f.add(" %s(", title)
	for _, value := range values {
		f.add("%d,", f.numbers[value])
	}
	f.add(")")
}

func (f *facts) bounds(title string, bounds []analysis.Bound) {
	f.add(" %s(", title)
	for _, bound := range bounds {
		if f.add("%d", f.numbers[bound.Value]); bound.Constant != nil {
			f.add("=%v", bound.Constant)
		}
		f.add(",")
	}
	f.add(")")
}

func (f *facts) traits(op mlir.Operation) {
	f.flag("affine-scope", analysis.HasTrait(op, analysis.AffineScope))
	f.flag("allocation-scope", analysis.HasTrait(op, analysis.AutomaticAllocationScope))
	f.flag("commutative", analysis.HasTrait(op, analysis.Commutative))
	f.flag("constant-like", analysis.HasTrait(op, analysis.ConstantLike))
	f.flag("elementwise", analysis.HasTrait(op, analysis.Elementwise))
	f.flag("isolated", analysis.HasTrait(op, analysis.IsolatedFromAbove))
	f.flag("recursive", analysis.HasTrait(op, analysis.RecursiveMemoryEffects))
	f.flag("return-like", analysis.HasTrait(op, analysis.ReturnLike))
	f.flag("table", analysis.HasTrait(op, analysis.SymbolTable))
	f.flag("terminator", analysis.HasTrait(op, analysis.Terminator))
	f.flag("branch", analysis.Implements(op, "mlir::BranchOpInterface"))
	f.flag("bufferizable", analysis.Implements(op, "::mlir::bufferization::BufferizableOpInterface"))
	f.flag("speculatable", analysis.IsSpeculatable(op))
	f.flag("pure", analysis.IsPure(op))
	f.flag("dead", analysis.IsDead(op))
}

func (f *facts) effects(op mlir.Operation) {
	effects, known := analysis.Effects(op)
	f.flag("unknown-effects", !known)
	for _, e := range effects {
		if f.add(" %v(%d,%s,%d", e.Kind, f.numbers[e.Value], e.Resource, e.Stage); e.Full {
			f.add(",full")
		}
		if e.Symbol != (mlir.SymbolRefAttr{}) {
			f.add(",%v", e.Symbol)
		}
		f.add(")")
	}
}

func (f *facts) loop(op mlir.Operation) {
	if loop, ok := analysis.LoopOf(op); ok {
		f.add(" loop(%d)", len(loop.Regions))
		f.values("vars", loop.InductionVars)
		f.values("inits", loop.Inits)
		f.values("args", loop.IterArgs)
		f.values("yielded", loop.Yielded)
		f.values("results", loop.Results)
		f.bounds("from", loop.LowerBounds)
		f.bounds("to", loop.UpperBounds)
		f.bounds("by", loop.Steps)
	}
}

func (f *facts) calls(op mlir.Operation) {
	if call, ok := analysis.CallOf(op); ok {
		if f.add(" calls(%d,%d)", f.numbers[call.Callee], f.numbers[call.Value]); call.Symbol != (mlir.SymbolRefAttr{}) {
			f.add(" %v", call.Symbol)
		}
		f.values("with", call.Arguments)
	}
	if callable, ok := analysis.CallableOf(op); ok {
		f.add(" callable %v", mlir.NewFunctionType(op.Context(), callable.Inputs, callable.Results))
		f.flag("defined", callable.Body.IsValid())
	}
	if _, named := op.Attribute("sym_name"); !named || op == f.ops[0] {
		return
	}
	uses, known := analysis.SymbolUses(op)
	f.flag("unknown-uses", !known)
	var all []string
	for _, use := range uses {
		all = append(all, fmt.Sprintf(" used(%d,%v)", f.numbers[use.Op], use.Ref))
	}
	slices.Sort(all)
	f.add("%s", strings.Join(all, ""))
}

// against writes a digit for each of the others, of which a large module has a sample.
func against[T any](f *facts, others []T, own int, bits func(T) []bool) {
	stride := len(others)/200 + 1
	f.add(" ")
	for i := own % stride; i < len(others); i += stride {
		digit := 0
		for place, set := range bits(others[i]) {
			if set {
				digit |= 1 << place
			}
		}
		f.add("%x", digit)
	}
	f.add("\n")
}

func TestAnalysisOfADialectInGo(t *testing.T) {
	if mlir.Version() < 22 {
		t.Skip("this needs MLIR 22")
	}
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
kit.func @f (memref<i32>) -> i32 {
^entry(%cell: memref<i32>):
  %c = kit.constant 7 : i32
  kit.store %c, %cell : i32, memref<i32>
  kit.return %c : i32
}`)
	if err != nil {
		t.Fatal(err)
	}
	got := factsOf(t, m)
	for _, want := range []string{"callable (memref<i32>) -> i32 defined", "constant(7 : i32)", "kit.store writes(5,<Default>", "terminator"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not among the facts:\n%s", want, got)
		}
	}
}
