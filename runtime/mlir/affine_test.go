package mlir_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func parseMap(t *testing.T, ctx *mlir.Context, text string) mlir.AffineMap {
	t.Helper()
	return parseAttr(t, ctx, "affine_map<"+text+">").(mlir.AffineMapAttr).Value()
}

func TestAffineExprsMatchTheParser(t *testing.T) {
	ctx := newContext(t)
	i, j, n := mlir.NewAffineDim(ctx, 0), mlir.NewAffineDim(ctx, 1), mlir.NewAffineSymbol(ctx, 0)
	for _, c := range []struct {
		text, kind string
		built      mlir.AffineExpr
	}{
		{"j", "dim", j}, {"n", "symbol", n}, {"-7", "constant", mlir.NewAffineConstant(ctx, -7)},
		{"i + j", "add", i.Add(j)}, {"i - j", "add", i.Sub(j)}, {"i + 2", "add", i.AddInt(2)},
		{"i * n", "mul", n.Mul(i)}, {"i * 2", "mul", i.MulInt(2)},
		{"i mod n", "mod", i.Mod(n)}, {"i mod 2", "mod", i.ModInt(2)},
		{"i floordiv n", "floordiv", i.FloorDiv(n)}, {"i floordiv 2", "floordiv", i.FloorDivInt(2)},
		{"i ceildiv n", "ceildiv", i.CeilDiv(n)}, {"i ceildiv 2", "ceildiv", i.CeilDivInt(2)},
	} {
		wantSame(t, mlir.NewAffineMap(ctx, 2, 1, c.built), parseMap(t, ctx, "(i, j)[n] -> ("+c.text+")"), c.built.Kind().String(), c.kind)
	}
	wantSame(t, j.Position(), 1, mlir.NewAffineSymbol(ctx, 3).Position(), 3, results(j.Mod(n).Operands()), results(j, n),
		results(i.Constant()), results(int64(0), false), results(i.AddInt(5).Sub(i).Constant()), results(int64(5), true),
		i.MulInt(4).Add(n).String(), "d0 * 4 + s0", mlir.AffineExprKind(9).String(), "AffineExprKind(9)")
}

func TestAffineMaps(t *testing.T) {
	ctx := newContext(t)
	m := parseMap(t, ctx, "(i, j, k)[n] -> (j + n, i * 2)")
	wantSame(t, m.NumDims(), 3, m.NumSymbols(), 1, fmt.Sprint(slices.Collect(m.Results())), "[d1 + s0 d0 * 2]",
		m.String(), "(d0, d1, d2)[s0] -> (d1 + s0, d0 * 2)",
		mlir.NewAffineMap(ctx, 0, 0), parseMap(t, ctx, "() -> ()"),
		mlir.NewIdentityMap(ctx, 2), parseMap(t, ctx, "(i, j) -> (i, j)"),
		mlir.NewPermutationMap(ctx, 2, 0, 1), parseMap(t, ctx, "(i, j, k) -> (k, i, j)"),
		m.Compose(parseMap(t, ctx, "(x)[p] -> (x + p, x mod 3, 0)")), parseMap(t, ctx, "(x)[n, p] -> (x mod 3 + n, (x + p) * 2)"))
	for text, want := range map[string][]any{
		"(i, j) -> (i, j)": {true, true, true}, "(i, j) -> (j, i)": {false, true, true},
		"(i, j) -> (j)": {false, false, true}, "(i, j) -> (j, j)": {false, false, false},
	} {
		m := parseMap(t, ctx, text)
		wantSame(t, results(m.IsIdentity(), m.IsPermutation(), m.IsProjectedPermutation()), want)
	}
}

func TestIntegerSets(t *testing.T) {
	ctx := newContext(t)
	i, n := mlir.NewAffineDim(ctx, 1), mlir.NewAffineSymbol(ctx, 0)
	constraints := []mlir.AffineConstraint{{Expr: n.Sub(i)}, {Expr: i.ModInt(2), IsEquality: true}}
	set := mlir.NewIntegerSet(ctx, 2, 1, constraints...)
	parsed := parseAttr(t, ctx, "affine_set<(h, i)[n] : (n - i >= 0, i mod 2 == 0)>").(mlir.IntegerSetAttr)
	wantSame(t, mlir.NewIntegerSetAttr(set), parsed, parsed.Value(), set, set.NumDims(), 2, set.NumSymbols(), 1,
		slices.Collect(set.Constraints()), constraints, "affine_set<"+set.String()+">", parsed.String(),
		mlir.NewIntegerSetAttr(mlir.NewIntegerSet(ctx, 1, 0)), parseAttr(t, ctx, "affine_set<(i) : ()>"))
}

func TestAffineMistakes(t *testing.T) {
	ctx := newContext(t)
	i, j, n := mlir.NewAffineDim(ctx, 0), mlir.NewAffineDim(ctx, 1), mlir.NewAffineSymbol(ctx, 0)
	identity := mlir.NewIdentityMap(ctx, 2)
	wantMistakes(t, []mistake{
		{"the position of a dimension is -1", func() { mlir.NewAffineDim(ctx, -1) }},
		{"the position of a symbol is 4294967296", func() { mlir.NewAffineSymbol(ctx, 1<<32) }},
		{"which is mlir.Dynamic", func() { i.MulInt(mlir.Dynamic) }},
		{"the product of d0 and d1 + 1 is not affine", func() { i.Mul(j.AddInt(1)) }},
		{"floordiv by d1 is not affine", func() { i.FloorDiv(j) }},
		{"mod by 0: the divisor must be positive", func() { i.ModInt(0) }},
		{"floordiv by 0", func() { i.FloorDiv(n.Sub(n)) }},
		{"ceildiv by -2", func() { i.CeilDivInt(-2) }},
		{"overflows an int64", func() { i.AddInt(math.MaxInt64).AddInt(1) }},
		{"overflows an int64", func() { i.MulInt(1 << 32).MulInt(1 << 32) }},
		{"overflows an int64", func() { i.MulInt(math.MaxInt64).Add(i) }},
		{"d0 + 1 is neither a dimension nor a symbol", func() { i.AddInt(1).Position() }},
		{"d0 is a dim, so it has no operands", func() { i.Operands() }},
		{"dimension d1 is out of range: there are 1", func() { mlir.NewAffineMap(ctx, 1, 1, n.Add(j.ModInt(2))) }},
		{"symbol s0 is out of range: there are 0", func() { mlir.NewIntegerSet(ctx, 1, 0, mlir.AffineConstraint{Expr: n}) }},
		{"the number of dimensions is -1", func() { mlir.NewIdentityMap(ctx, -1) }},
		{"the number of symbols is -1", func() { mlir.NewAffineMap(ctx, 0, -1) }},
		{"[0 0] is not a permutation", func() { mlir.NewPermutationMap(ctx, 0, 0) }},
		{"result index 2 is out of range", func() { identity.Result(2) }},
		{"constraint index 1 is out of range", func() { mlir.NewIntegerSet(ctx, 0, 0).Constraint(1) }},
		{"a map of 2 dimensions with one of 1 results", func() { identity.Compose(mlir.NewIdentityMap(ctx, 1)) }},
	})
}
