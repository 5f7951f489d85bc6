package dialects_test

import (
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/dialects/transform"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestForall(t *testing.T) {
	wantIR(t, []string{"tensor<8xf32>", "tensor<2xf32>", "index"}, func(b *mlir.Builder, args values) {
		scf.Forall(b, nil, []any{8}, []any{2}, args[:1], func(b *mlir.Builder, ivs, shared values) {
			scf.InParallel(b, func(b *mlir.Builder) {
				tensor.ParallelInsertSliceAt(b, args[1], shared[0], []any{ivs[0]}, []any{2}, nil)
			})
		})
		scf.Forall(b, []any{1, args[2]}, []any{args[2], 9}, nil, nil, func(b *mlir.Builder, ivs, _ values) { arith.AddI(b, ivs[0], ivs[1]) })
	}, `
		%r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%s = %a) -> tensor<8xf32> {
			scf.forall.in_parallel { tensor.parallel_insert_slice %b into %s[%i] [2] [1] : tensor<2xf32> into tensor<8xf32> }
		}
		scf.forall (%i, %j) = (1, %c) to (%c, 9) step (1, 1) { %k = arith.addi %i, %j : index }`)
}

func TestIndexSwitch(t *testing.T) {
	wantIR(t, []string{"index", "f32", "f32"}, func(b *mlir.Builder, args values) {
		yields := func(v ...mlir.Value) func(*mlir.Builder) { return func(b *mlir.Builder) { scf.Yield(b, v...) } }
		chosen := scf.IndexSwitch(b, args[0], []scf.Case{{Value: 5, Body: yields(args[1])}, {Value: 2, Body: yields(args[2])}}, yields(args[1]))
		scf.IndexSwitch(b, args[0], []scf.Case{{Value: 1, Body: func(b *mlir.Builder) { arith.NegF(b, chosen[0]) }}}, nil)
	}, `
		%r = scf.index_switch %a -> f32 case 5 { scf.yield %b : f32 } case 2 { scf.yield %c : f32 } default { scf.yield %b : f32 }
		scf.index_switch %a case 1 { %n = arith.negf %r : f32 scf.yield } default { scf.yield }`)
}

func TestTransformHelpers(t *testing.T) {
	m := newModule(t)
	err := m.Build(func(b *mlir.Builder) {
		transform.NamedSequence(b, "tile", types{transform.NewAnyOpType(m.Context())}, func(b *mlir.Builder, args values) {
			tiled, _ := transform.TileForall(b, args[0], 32, 32)
			transform.Yield(b, tiled)
		}, 0)
		transform.Main(b, func(b *mlir.Builder, root mlir.Value) {
			found := transform.Sequence(b, root, transform.FailurePropagationModeSuppress, func(b *mlir.Builder, root mlir.Value) {
				transform.Yield(b, transform.MatchOps(b, root, "linalg.matmul"))
			})
			tiled, _ := transform.TileAndFuse(b, found[0], 16, 0)
			transform.Tile(b, tiled, 0, root, 4)
			transform.ApplyPatterns(b, root, func(b *mlir.Builder) { transform.ApplyCanonicalizationPatterns(b) })
		})
	})
	if err != nil {
		t.Fatalf("%+v", err)
	}
	wantModule(t, m, strings.ReplaceAll(`module attributes {transform.with_named_sequence} {
		transform.named_sequence @tile(%op: OP {transform.consumed}) -> OP {
			%t, %l = transform.structured.tile_using_forall %op tile_sizes [32, 32] : (OP) -> (OP, OP)
			transform.yield %t : OP
		}
		transform.named_sequence @__transform_main(%root: OP {transform.readonly}) {
			%found = transform.sequence %root : OP -> OP failures(suppress) {
			^bb0(%r: OP):
				%m = transform.structured.match ops{["linalg.matmul"]} in %r : (OP) -> OP
				transform.yield %m : OP
			}
			%f, %l = transform.structured.fuse %found tile_sizes [16, 0] : (OP) -> (OP, OP)
			%t, %ls:2 = transform.structured.tile_using_for %f tile_sizes [0, %root, 4] : (OP, OP) -> (OP, OP, OP)
			transform.apply_patterns to %root { transform.apply_patterns.canonicalization } : OP
			transform.yield
		}
	}`, "OP", "!transform.any_op"))
}

func TestScheduleMisuseLeavesNothingBehind(t *testing.T) {
	m := newModule(t)
	top := mlir.NewBuilder(m.Body())
	entry := funcops.Func(top, "f", parseTypes(t, m.Context(), "index", "f32", "!transform.any_op"), nil, func(*mlir.Builder, values) {}).Body().Block(0)
	b, i, x, handle := top.AtStart(entry), entry.Argument(0), entry.Argument(1), entry.Argument(2)
	nothing, yields := func(*mlir.Builder) {}, func(b *mlir.Builder) { scf.Yield(b, x) }
	empty := func(*mlir.Builder, values, values) {}
	before := m.String()
	for want, misuse := range map[string]func(){
		"one step for each of its 1 upper bounds, but got 2": func() { scf.Forall(b, nil, []any{4}, []any{1, 1}, nil, empty) },
		"step #0 must be positive, not 0":                    func() { scf.Forall(b, nil, []any{4}, []any{0}, nil, empty) },
		"an output must be a ranked tensor, not f32":         func() { scf.Forall(b, nil, []any{4}, nil, values{x}, empty) },
		"must end with 'scf.forall.in_parallel', not":        func() { scf.Forall(b, nil, []any{4}, nil, nil, func(b *mlir.Builder, _, _ values) { yields(b) }) },
		"the index must be of type index, not f32":           func() { scf.IndexSwitch(b, x, nil, nil) },
		"two cases for 0":                                    func() { scf.IndexSwitch(b, i, []scf.Case{{Body: nothing}, {Body: nothing}}, nil) },
		"its default cannot be nil":                          func() { scf.IndexSwitch(b, i, []scf.Case{{Body: yields}}, nil) },
		"in its default are (f32), but should be ()":         func() { scf.IndexSwitch(b, i, []scf.Case{{Body: nothing}}, yields) },
		"the target must be a handle":                        func() { transform.Tile(b, x, 4) },
		"size #1 is -2, which is negative":                   func() { transform.Tile(b, handle, 4, -2) },
		"cannot build 'transform.structured.tile_using_for'": func() { transform.Tile(b, handle, i) },
		"it needs a size other than 0":                       func() { transform.TileForall(b, handle, 0) },
		"it needs the name of an op":                         func() { transform.MatchOps(b, handle) },
		"it cannot consume input #0":                         func() { transform.NamedSequence(top, "s", nil, func(*mlir.Builder, values) {}, 0) },
	} {
		if err := mlir.Try(misuse); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after := m.String(); after != before {
			t.Fatalf("after %q the module is\n%s", want, after)
		}
	}
}
