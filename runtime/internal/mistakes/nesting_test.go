package mistakes

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const tooDeep = "deeper than the limit of 512"

func nested(open, middle, end string) func(int) string {
	return func(depth int) string { return strings.Repeat(open, depth) + middle + strings.Repeat(end, depth) }
}

func within(format string, inner func(int) string) func(int) string {
	return func(depth int) string { return fmt.Sprintf(format, inner(depth)) }
}

// chained defines each alias by the one before it.
func chained(start, link, use string) func(int) string {
	return func(depth int) string {
		lines := []string{start}
		for i := range depth {
			lines = append(lines, fmt.Sprintf(link, i+1, i))
		}
		return strings.Join(append(lines, fmt.Sprintf(use, depth)), "\n")
	}
}

const holder = "module attributes {a.a = %s} {}"

var deepTexts = map[string]func(depth int) string{
	"regions":                nested("module {", "", "}"),
	"generic regions":        nested(`"builtin.module"() ({`, "module {}", "}) : () -> ()"),
	"arrays":                 within(holder, nested("[", "", "]")),
	"dictionaries":           within(holder, nested("{a = ", "1", "}")),
	"tuples":                 within(holder, nested("tuple<", "", ">")),
	"function types":         within(holder, nested("(", "i1", ") -> i1")),
	"dialect types":          within(holder, nested("!llvm.array<1 x ", "i8", ">")),
	"locations":              within("module {} loc(%s)", nested(`"a"(`, "unknown", ")")),
	"affine parentheses":     within(holder, within("affine_map<(d) -> (%s)>", nested("(", "d", ")"))),
	"affine negations":       within(holder, within("affine_map<(d) -> (%s)>", nested("- ", "d", ""))),
	"affine divisions":       within(holder, within("affine_map<(d)[s] -> (%s)>", nested("", "d", " floordiv s"))),
	"affine after a result":  within("func.func @f(%%m: memref<?xi8>) { %%i = arith.constant 0 : index affine.load %%m[%s] : memref<?xi8> return }", nested("", "%i#0", "-1")),
	"attribute aliases":      chained("#a0 = 1", "#a%d = [#a%d]", "module attributes {a.a = #a%d} {}"),
	"aliases with comments":  chained("#a0 = 1", "#a%d // name\n = // value\n {a = #a%d}", "module attributes {a.a = #a%d} {}"),
	"aliases of result type": chained("!t0 = i1", "!t%d = () -> !t%d", "module attributes {a.a = !t%d} {}"),
	"debug info aliases":     chained(`#d0 = #llvm.di_null_type`, "#d%d = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #d%d>", "module attributes {a.a = #d%d} {}"),
	"debug info":             within(holder, nested("#llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = ", "#llvm.di_null_type", ">")),
	"call site aliases":      chained("#l0 = loc(unknown)", `#l%d = loc(callsite("f":1:1 at #l%d))`, "module {} loc(#l%d)"),
}

// Each case has a new goroutine, and so may run on any thread's stack.
func TestDeepText(t *testing.T) {
	all := cases{
		"type": fails(tooDeep, func(f *fixture) error { return second(f.ctx.ParseType(nested("tuple<", "", ">")(100_000))) }),
		"attribute": fails(tooDeep, func(f *fixture) error {
			return second(f.ctx.ParseAttribute(strings.Repeat("[", 1_000_000)))
		}),
	}
	for name, text := range deepTexts {
		all[name] = func(f *fixture) {
			limit := mlir.MaxNesting
			if name == "locations" || name == "call site aliases" || strings.HasPrefix(name, "debug info") {
				limit = mlir.MaxLocationNesting
			}
			depth := limit - 32
			if strings.HasPrefix(name, "debug info") {
				depth = 1500 // by 2,000 mlir-opt overflows its stack, and the guard gives an error
			}
			m := f.parse(text(depth))
			f.prints("module", m.Clone())
			f.parse(m.Operation().Text(mlir.PrintOpts{DebugInfo: true}))
			var bytecode bytes.Buffer
			if err := cmp.Or(m.WriteBytecode(&bytecode), second(f.ctx.ReadBytecode(&bytecode))); err != nil {
				f.Errorf("through bytecode: %v", err)
			}
			for _, depth := range []int{limit + 2, 20_000} {
				f.isError(tooDeep, second(f.ctx.ParseModule(text(depth))))
			}
		}
	}
	all.run(t)
}

// Long is not deep.
func TestShallowText(t *testing.T) {
	all := cases{}
	for name, text := range map[string]func(int) string{
		"negative numbers":  within(holder, within("dense<[%s]> : tensor<2001xf32>", nested("-1.0e-3, ", "0.0", ""))),
		"comparisons":       within(holder, within("affine_set<(d) : (%s)>", nested("d - 1 >= 0, d <= 9, ", "d == 0", ""))),
		"arrows":            within(holder, within("[%s]", nested("() -> tensor<*xf32>, ", "0", ""))),
		"strings":           within(holder, within(`"%s"`, nested(`([{<\"-`, "", ""))),
		"comments":          nested("// ([{< -\n", "module {}", ""),
		"siblings":          nested("module {} loc(unknown)\n", "", ""),
		"unrelated aliases": chained("#l = loc(unknown)", "#l%d = loc(\"%d\"(#l))", "module {} loc(#l%d)"),
	} {
		all[name] = func(f *fixture) { f.prints("module", f.parse(text(2000))) }
	}
	all.run(t)
}

// growing repeats a step that nests, and expects it to be refused near the limit, and what it made to print.
func growing[T fmt.Stringer](start func(f *fixture) T, step func(f *fixture, inner T) T) func(*fixture) {
	limit := mlir.MaxNesting
	if _, isLocation := any(*new(T)).(mlir.Location); isLocation {
		limit = mlir.MaxLocationNesting
	}
	return func(f *fixture) {
		value, depth := start(f), 0
		f.isError(tooDeep, mlir.Try(func() {
			for ; depth <= limit; depth++ {
				value = step(f, value)
			}
		}))
		if depth < limit-8 || value.String() == "" {
			f.Errorf("nesting ended at depth %d, with %s", depth, value)
		}
	}
}

func TestDeepBuilding(t *testing.T) {
	i32 := func(f *fixture) mlir.Type { return f.i32 }
	unit := func(f *fixture) mlir.Attribute { return mlir.NewUnitAttr(f.ctx) }
	unknown := func(f *fixture) mlir.Location { return mlir.NewUnknownLocation(f.ctx) }
	cases{
		"regions inward": growing(func(f *fixture) mlir.Block { return f.entry }, func(f *fixture, outer mlir.Block) mlir.Block {
			return scf.NewExecuteRegionOp(f.b.In(outer), nil).Operation().Region(0).AddBlock()
		}),
		"regions outward": growing(func(f *fixture) mlir.Operation { return f.unused }, func(f *fixture, inner mlir.Operation) mlir.Operation {
			outer := f.ctx.NewModule()
			inner.MoveToEnd(outer.Body())
			return outer.Operation()
		}),
		"tuples": growing(i32, func(f *fixture, t mlir.Type) mlir.Type { return mlir.NewTupleType(f.ctx, t) }),
		"function types": growing(i32, func(f *fixture, t mlir.Type) mlir.Type {
			return mlir.NewFunctionType(f.ctx, nil, []mlir.Type{t})
		}),
		"arrays": growing(unit, func(f *fixture, a mlir.Attribute) mlir.Attribute { return mlir.NewArrayAttr(f.ctx, a) }),
		"dictionaries": growing(unit, func(f *fixture, a mlir.Attribute) mlir.Attribute {
			return mlir.NewDictionaryAttr(f.ctx, mlir.NamedAttribute{Name: "a", Value: a})
		}),
		"call sites": growing(unknown, func(f *fixture, caller mlir.Location) mlir.Location {
			return mlir.NewCallSiteLocation(f.unused.Location(), caller)
		}),
		"affine": growing(func(f *fixture) mlir.AffineExpr { return mlir.NewAffineDim(f.ctx, 0) }, func(f *fixture, e mlir.AffineExpr) mlir.AffineExpr {
			return e.FloorDiv(mlir.NewAffineSymbol(f.ctx, 0))
		}),
	}.run(t)
}

// MLIR flattens these, so no number of steps makes them deep.
func TestFlatBuilding(t *testing.T) {
	const steps = mlir.MaxLocationNesting + 10
	cases{
		"fused locations": func(f *fixture) {
			fused := f.unused.Location()
			for i := range steps {
				fused = mlir.NewFusedLocation(f.ctx, []mlir.Location{fused, mlir.NewFileLocation(f.ctx, "a", i%100, 1)}, nil)
			}
			if parts, _, _ := fused.Fused(); len(parts) != 101 {
				f.Errorf("the location has %d parts", len(parts))
			}
		},
		"affine sums": func(f *fixture) {
			sum := mlir.NewAffineDim(f.ctx, 0)
			for range steps {
				sum = sum.AddInt(1)
			}
			if got, want := sum.MulInt(2).String(), fmt.Sprintf("(d0 + %d) * 2", steps); got != want {
				f.Errorf("got %s, want %s", got, want)
			}
		},
	}.run(t)
}
