package host_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/dialectimpl"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
	"github.com/mlirgo/mlirgo/testdata/rogue"
	"github.com/mlirgo/mlirgo/testdata/twins/kit"
)

func TestUnsupported(t *testing.T) {
	if native.LacksCXX("") == nil {
		t.Skip("this MLIR can have a dialect that is written in Go")
	}
	ctx := mlir.NewContext()
	defer ctx.Close()
	_, parsing := ctx.ParseModule(`%0 = "kit.clock"() : () -> i32`)
	_, parsingType := kit.ParseTokenType(ctx, "!kit.token")
	building := ctx.NewModule().Build(func(b *mlir.Builder) { kit.Clock(b) })
	for _, err := range []error{parsing, parsingType, building, mlir.Try(func() { kit.NewFixedType(ctx, 8) })} {
		if !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("got %v, want ErrUnsupported", err)
		}
	}
}

func TestParameters(t *testing.T) {
	ctx := newContext(t)
	parsed, err := kit.ParseFixedType(ctx, "!kit.fixed<scale = 0, bits = 8>")
	if made := kit.NewFixedType(ctx, 8); err != nil || made != parsed || made.Bits() != 8 || made.Scale() != 0 {
		t.Errorf("made %v, but parsed %v, %v", made, parsed, err)
	}
	tile := kit.NewTileType(ctx, []int64{2, 3}, ctx.F32())
	if tile.Shape()[0] = 7; tile.String() != "!kit.tile<[2, 3] f32>" || !slices.Equal(tile.Shape(), []int64{2, 3}) || tile.ElementType() != ctx.F32() {
		t.Errorf("got %v with the shape %v", tile, tile.Shape())
	}
	unknown := kit.NewUnknownAttr(ctx, tile)
	link := kit.NewLinkAttr(ctx, "a\x00\"", math.MaxUint64, []mlir.Attribute{unknown})
	if again, err := kit.ParseLinkAttr(ctx, link.String()); again != link || link.Label() != "a\x00\"" || link.Weight() != math.MaxUint64 ||
		link.Targets()[0] != unknown || mlir.TypeOf(unknown) != tile {
		t.Errorf("%v parses as %v, %v", link, again, err)
	}
	wantError(t, mlir.Try(func() { kit.NewFixedType(ctx, 0) }), here(0), "cannot make !kit.fixed: a fixed type needs bits")
	wantError(t, mlir.Try(func() { kit.NewTileType(ctx, nil, ctx.Index()) }), "failed to verify 'elementType'")
	wantError(t, mlir.Try(func() { kit.NewTileType(ctx, nil, nil) }), "parameter elementType is nil or zero")
	wantError(t, mlir.Try(func() {
		for held := mlir.Type(ctx.I1()); ; held = rogue.NewBoxType(ctx, held) {
		}
	}), "would nest")
}

func TestBuildingAndSetting(t *testing.T) {
	ctx := newContext(t)
	m := ctx.NewModule()
	err := m.Build(func(b *mlir.Builder) {
		props := kit.NewPropsOp(b, 1, true, "a", []int64{1}, nil, kit.OrderSame, kit.PropsOpts{Large: new(int64(2)), Unit: true})
		props.SetSmall(-3)
		props.SetMaybe(4)
		props.SetWords([]string{"w"})
		props.SetUnit(false)
		props.SetLarge(7)
		if maybe, ok := props.Maybe(); !ok || maybe != 4 || props.Small() != -3 || props.Large() != 7 || props.Unit() || props.Order() != kit.OrderSame {
			t.Errorf("the getters disagree with %v", props)
		}
		tile := kit.Constant(b, kit.NewUnknownAttr(ctx, kit.NewTileType(ctx, []int64{2}, ctx.I8())))
		pair := kit.Pair(b, props.Result(), kit.First(b, tile), kit.PairOpts{Swapped: true})
		if got := pair.Type().String(); got != "tuple<i8, i32>" {
			t.Errorf("inferred %s", got)
		}
		wantError(t, mlir.Try(func() { kit.Pair(b, pair, pair) }), here(0), "cannot build 'kit.pair': cannot start with a pair")
		wantError(t, mlir.Try(func() { kit.First(b, pair) }), "operand #0 must be ranked")
	})
	const want = `"kit.props"() <{large = 7 : i64, maybe = [4], numbers = array<i64: 1>, order = 1 : i32, small = -3 : i32, text = "a", truth = true, unit = false, words = ["w"]}>`
	if err = errors.Join(err, m.Verify()); err != nil || !strings.Contains(m.String(), want) {
		t.Errorf("got %v and\n%s", err, m)
	}
}

// MLIR's threads call hooks, which in turn start work that MLIR would give to its threads.
func TestHooksNestOnThreads(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, functions(40))
	var inside atomic.Int32
	folds, nested := 0, false
	rogue.Now.Fold = func(op act, _ constants) dialect.Folded {
		if nested {
			return op.Input()
		}
		if inside.Add(1) != 1 {
			t.Error("two hooks of a context run at once")
		}
		defer inside.Add(-1)
		folds, nested = folds+1, true
		defer func() { nested = false }()
		scratch, err := ctx.ParseModule(functions(3))
		if err = errors.Join(err, run(scratch, "func.func(canonicalize)", false)); err != nil || strings.Contains(scratch.String(), "rogue.act") {
			t.Errorf("a hook cannot run passes (%v):\n%s", err, scratch)
		}
		scratch.Close()
		return op.Input()
	}
	if err := run(m, "func.func(canonicalize)", true); err != nil || folds != 80 || strings.Contains(m.String(), "rogue.act") {
		t.Errorf("got %v after %d folds", err, folds)
	}
}

func TestContextsOnManyGoroutines(t *testing.T) {
	newContext(t)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			ctx := mlir.NewContext()
			defer ctx.Close()
			m, err := ctx.ParseModule(fmt.Sprintf("%%0 = kit.constant %d : i32\n%%1 = kit.add %%0, %%0 : i32\nkit.use %%1 : i32", i))
			if err == nil {
				err = rewrite.Apply(m.Operation(), nil)
			}
			if err != nil || !strings.Contains(m.String(), fmt.Sprintf("kit.constant %d :", 2*i)) {
				t.Errorf("got %v and\n%v", err, m)
			}
		})
	}
	group.Wait()
}

// A second dialect of one name would end the process inside MLIR. Registering is for good, so this needs a process.
func TestNameIsTaken(t *testing.T) {
	newContext(t)
	if name := os.Getenv("TAKEN_NAME"); name != "" {
		dialectimpl.Register(&mlirimpl.Dialect{Name: name, Link: mlirimpl.LinkGo}, func() *dialectimpl.Definition { return new(dialectimpl.Definition) })
		wantError(t, mlir.Try(func() { mlir.NewContext() }), fmt.Sprintf("cannot register the dialect %q", name))
		return
	}
	for _, name := range []string{"arith", "kit"} {
		cmd := exec.Command(os.Args[0], "-test.run=^TestNameIsTaken$")
		cmd.Env = append(cmd.Environ(), "TAKEN_NAME="+name)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", name, err, out)
		}
	}
}

// The runtime keeps the steps for ops that are alike, but only so many, and only for short ops.
func TestMoreShapesThanAreKept(t *testing.T) {
	ctx := newContext(t)
	var text strings.Builder
	text.WriteString("module {\n")
	const count = 7000
	for i := range count {
		fmt.Fprintf(&text, "  %%%d = kit.constant #kit.unknown : i%d\n", 2*i, i+1)
		fmt.Fprintf(&text, "  %%%d = kit.sub %%%d, %%%[2]d : i%d\n", 2*i+1, 2*i, i+1)
		if i == 0 {
			for range 2 {
				fmt.Fprintf(&text, "  kit.use %%0%s : i1%s\n", strings.Repeat(", %1", 300), strings.Repeat(", i1", 300))
			}
		}
		fmt.Fprintf(&text, "  kit.use %%%d : i%d\n", 2*i+1, i+1)
	}
	text.WriteString("}\n")
	for range 2 {
		if got := parse(t, ctx, text.String()).String(); got != text.String() {
			t.Fatalf("it prints as\n%.2000s", got)
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	ctx := newContext(t)
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, `kit.func @f%d (i32, memref<i32>) -> i32 {
			^entry(%%x: i32, %%m: memref<i32>):
			  %%c = kit.constant %[1]d : i32
			  %%0 = kit.add %%c, %%c : i32
			  %%1 = kit.neg %%x : i32
			  %%2 = kit.sub %%0, %%1 : i32
			  %%3 = "kit.touch"(%%m) <{mode = #kit.mode<r>}> : (memref<i32>) -> i32
			  %%4 = kit.call @f%d(%%2, %%m) : (i32, memref<i32>) -> i32
			  kit.return %%4 : i32
			}`, i, i/8)
	}
	var results [2]string
	for i, threads := range []bool{true, false} {
		m := parse(t, ctx, text.String())
		if err := run(m, "kit.func(cse,sccp,canonicalize),inline", threads); err != nil {
			t.Fatal(err)
		}
		results[i] = m.String()
	}
	if results[0] != results[1] || strings.Contains(results[0], "kit.neg") {
		t.Errorf("with threads:\n%.1000s\nwithout:\n%.1000s", results[0], results[1])
	}
}
