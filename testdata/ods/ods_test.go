// These tests run in a scratch module, on packages generated from the .td files
// beside them with --link=none.
package ods_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"example.com/user/awkward"
	"example.com/user/hostile"
	"example.com/user/kinds"
	twin "example.com/user/kindstwin"
	"example.com/user/shapes"
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type (
	values = []mlir.Value
	types  = []mlir.Type
)

// setUp returns a builder and values of the types i1, i2 and so on, by width.
func setUp(t *testing.T) (ctx *mlir.Context, b *mlir.Builder, v values) {
	ctx = mlir.NewContext()
	t.Cleanup(ctx.Close)
	mlir.PreferPackageOf[kinds.TagAttr](ctx)
	b = mlir.NewBuilder(ctx.NewModule().Body())
	v = make(values, 10)
	for width := 1; width < len(v); width++ {
		v[width] = shapes.Declared(b, mlir.NewIntegerType(ctx, width))
	}
	return ctx, b, v
}

func wantIR(t *testing.T, op mlir.OpView, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(op.String(), part) {
			t.Errorf("got %s, want it to have %s", op, part)
		}
	}
}

// want compares each value with the one after it.
func want(t *testing.T, pairs ...any) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !reflect.DeepEqual(pairs[i], pairs[i+1]) {
			t.Errorf("value %d is %#v, want %#v", i/2, pairs[i], pairs[i+1])
		}
	}
}

func wantPanic(t *testing.T, message string, f func()) {
	t.Helper()
	if err := mlir.Try(f); err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want one with %q", err, message)
	}
}

func both(value any, present bool) string { return fmt.Sprint(value, " ", present) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAwkwardNames(t *testing.T) {
	ctx, b, v := setUp(t)
	keywords := awkward.NewKeywordsOp(b, ctx.F32(), v[1], v[2], v[3], v[4], 5, "six")
	wantIR(t, keywords, `{func = "six", int64 = 5 : i64} : (i1, i2, i3, i4) -> f32`)
	want(t, keywords.Range(), v[1], keywords.Type(), v[2], keywords.Nil(), v[4], keywords.Int64(), int64(5))

	locals := awkward.NewLocalsOp(b, v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8],
		awkward.LocalsOpts{A: new(arith.FastMathFlagsFast), ResultTypes_: new(int32(9))})
	wantIR(t, locals, "{a = #arith.fastmath<fast>, resultTypes = 9 : i32} : (i1, i2, i3, i4, i5, i6, i7, i8) -> (i1, i8)")

	methods := awkward.NewMethodsOp(b, v[1], v[2], v[3], v[4], v[5], v[6], v[7])
	methods.SetX_(v[9])
	want(t, methods.Operation_(), v[1], methods.String_(), v[2], methods.X(), v[9], methods.SetX(), v[4],
		methods.FooBar(), v[5], methods.FooBar_(), v[6], methods.Result(), v[7], methods.Result_(), methods.Operation().Result(0))

	unnamed := awkward.NewUnnamedOp(b, nil, v[1], v[2:4])
	want(t, unnamed.Operand0(), v[1], unnamed.Operands1(), v[2:4], len(unnamed.Results()), 0, unnamed.Region(), unnamed.Operation().Region(0))

	for name, op := range map[string]mlir.OpView{
		"abs": awkward.Abs(b), "abs_": awkward.Abs_(b), "no-prefix": awkward.NoPrefix(b), "2d.dot": awkward.X2d(b),
		"anonymous.def": awkward.AnonymousDef(b), "load": awkward.Load(b), "ness": awkward.AwkWardness(b),
		"awk_ward_of": awkward.AwkWardOf(b), "store": awkward.Store(b), "store2": awkward.AwkWardStore(b),
		"twin": awkward.Twin(b), "inner.twin": awkward.InnerTwin(b), "transpose": awkward.Transpose(b, awkward.TransposeX),
	} {
		want(t, op.Operation().Name(), "awk_ward."+name, op.Operation().View(), op)
	}
	want(t, []awkward.TransposeEnum{awkward.TransposeNoTranspose, awkward.TransposeCONJ_1, awkward.Transpose_x}, []awkward.TransposeEnum{0, 1, 2})
}

func TestHostileText(t *testing.T) {
	_, b, _ := setUp(t)
	op := hostile.Text(b)
	want(t, op.Text(), "\"*/\n//go:generate touch generated-by-ods", op.Number(), int32(0))
	for _, mood := range []hostile.Mood{hostile.MoodEmpty, hostile.MoodLine, hostile.MoodDigit} {
		op.SetMood(mood)
		want(t, both(op.Mood()), both(mood, true), must(hostile.ParseMood(mood.String())), mood)
	}
	wantIR(t, op, `#hostile.mood<"8k">`)
}

func TestScalars(t *testing.T) {
	ctx, b, _ := setUp(t)
	op := kinds.Scalars(b, true, false, -8, -16, math.MaxUint64, -1, 0.5, 0.25, "a\x00b", "odd name",
		kinds.ColorBlue, kinds.LevelUnknown, kinds.AccessRead|kinds.AccessWrite, kinds.ScalarsOpts{Unit: true})
	wantIR(t, op, `{access = #kinds.access<value = r|w>, bit = true, color = #kinds<color blue>, double = 2.500000e-01 : f64, `+
		`flag = false, huge = 18446744073709551615 : ui64, level = -1 : i32, position = -1 : index, signed = -16 : si16, `+
		`single = 5.000000e-01 : f32, small = -8 : i8, symbol = @"odd name", text = "a\00b", unit}`)
	want(t, op.Bit(), true, op.Flag(), false, op.Small(), int8(-8), op.Signed(), int16(-16), op.Huge(), uint64(math.MaxUint64),
		op.Position(), int64(-1), op.Single(), float32(0.5), op.Double(), 0.25, op.Text(), "a\x00b", op.Symbol(), "odd name",
		op.Color(), kinds.ColorBlue, op.Level(), kinds.LevelUnknown, op.Access(), kinds.Access(0x81), op.Unit(), true)

	op.SetUnit(false)
	op.SetAccess(0)
	want(t, op.Unit(), false, op.Access(), kinds.Access(0))

	// Without its C++, an attribute keeps the spacing that it was written with.
	op.Operation().SetAttribute("access", must(ctx.ParseAttribute("#kinds<access < value=w | r >>")))
	want(t, op.Access(), kinds.Access(0x81))
	for name, wrong := range map[string]string{"color": "#kinds<color green>", "level": "1 : i64", "symbol": "@a::@b", "single": "1.0 : f64", "text": "unit"} {
		wantPanic(t, "attribute '"+name+"' must be", func() { op.Operation().SetAttribute(name, must(ctx.ParseAttribute(wrong))) })
	}
}

func TestArrays(t *testing.T) {
	_, b, _ := setUp(t)
	op := kinds.Arrays(b, []bool{true, false}, []int8{-1}, []float32{1.5}, []bool{false}, []int32{1, -2}, []float64{2},
		nil, []string{"f", "g"}, []kinds.Color{kinds.ColorBlue, kinds.ColorRed})
	wantIR(t, op, `{bits = [false], colors = [#kinds<color blue>, #kinds<color red>], denseBits = array<i1: true, false>, `+
		`denseBytes = array<i8: -1>, denseFloats = array<f32: 1.500000e+00>, floats = [2.000000e+00], `+
		`ints = [1 : i32, -2 : i32], symbols = [@f, @g], texts = []}`)
	want(t, op.DenseBits(), []bool{true, false}, op.DenseBytes(), []int8{-1}, op.DenseFloats(), []float32{1.5}, op.Bits(), []bool{false},
		op.Ints(), []int32{1, -2}, op.Floats(), []float64{2}, op.Texts(), []string{}, op.Symbols(), []string{"f", "g"},
		op.Colors(), []kinds.Color{kinds.ColorBlue, kinds.ColorRed}, both(op.Maybe()), "[] false")

	// An empty array that is present must not read as nil, which an option takes for absent.
	op.SetMaybe(nil)
	maybe, present := op.Maybe()
	want(t, maybe, []int64{}, present, true)
	op.RemoveMaybe()
	want(t, both(op.Maybe()), "[] false")
}

func TestWrappers(t *testing.T) {
	ctx, b, _ := setUp(t)
	cell, tag := must(kinds.ParseCellType(ctx, "!kinds.cell")), must(kinds.ParseTagAttr(ctx, "#kinds.tag<any text>"))
	wide, list := mlir.NewIntegerAttr(mlir.NewIntegerType(ctx, 128), 7), mlir.NewArrayAttr(ctx)
	nameless := must(ctx.ParseType("!kinds.spelled_by_hand"))
	op := kinds.Wrapped(b, cell, cell, nameless, tag, tag, wide, list, kinds.NewColorAttr(ctx, kinds.ColorRed))
	want(t, op.AnyType(), cell, op.Cell(), cell, op.Nameless(), nameless, op.Tag(), tag, op.ByStorage(), tag,
		op.Wide(), wide, op.Types(), list, op.Anything().(kinds.ColorAttr).Value(), kinds.ColorRed)
	wantPanic(t, "attribute 'tag' is required", func() { op.SetTag(kinds.TagAttr{}) })

	// A second package for the dialect gets its own wrappers from the same op.
	other, ok := mlir.As[twin.WrappedOp](op.Operation())
	want(t, ok, true, other.Tag(), must(twin.ParseTagAttr(ctx, tag.String())), other.Cell().String(), "!kinds.cell")
	wantPanic(t, "must be #kinds.tag, but got #kinds<color red>", func() {
		op.Operation().SetAttribute("tag", kinds.NewColorAttr(ctx, kinds.ColorRed))
	})
}

func TestDefaults(t *testing.T) {
	_, b, _ := setUp(t)
	op := kinds.Defaults(b)
	wantIR(t, op, `"kinds.defaults"() : () -> ()`)
	want(t, op.Hex(), int32(15), op.Cast(), int64(-1), op.Confined(), uint8(200), op.Epsilon(), float32(1e-3),
		both(op.Flag()), "true false", both(op.Text()), "main false", op.Color(), kinds.ColorBlue, op.Level(), kinds.LevelUnknown,
		op.Access(), kinds.AccessRead|kinds.AccessWrite, op.Strides(), []int64{1, 2}, op.Names(), []string{},
		op.Elements().String(), "dense<[3, 4]> : tensor<2xi64>", op.Unknown(), int32(0))

	op = kinds.Defaults(b, kinds.DefaultsOpts{Hex: new(int32(0)), Flag: new(false), Strides: []int64{}})
	want(t, op.Hex(), int32(0), both(op.Flag()), "false true", op.Strides(), []int64{})
}

func TestProperties(t *testing.T) {
	ctx, b, _ := setUp(t)
	unit := mlir.NewUnitAttr(ctx)
	op := kinds.Properties(b, 1, "}>", 2, []int32{3}, []string{"w"}, unit,
		kinds.PropertiesOpts{Unit: true, Limit: new(int32(4)), Flag: new(false), Color: new(kinds.ColorRed)})
	wantIR(t, op, "<{", `color = 0 : i32, count = 1 : i64, dims = array<i32: 3>, flag = false, label = "}>", limit = [4 : i32], opaque, unit, words = ["w"]}>`)
	want(t, op.Count(), int64(1), op.Label(), "}>", op.Attribute(), int32(2), op.Dims(), []int32{3}, op.Words(), []string{"w"},
		op.Opaque(), unit, op.Unit(), true, both(op.Limit()), "4 true", op.Flag(), false, op.Color(), kinds.ColorRed)

	op = kinds.Properties(b, 1, "", 2, nil, nil, unit)
	want(t, op.Unit(), false, both(op.Limit()), "0 false", op.Flag(), true, op.Color(), kinds.ColorBlue)
}

func TestSegments(t *testing.T) {
	ctx, b, v := setUp(t)
	f32 := ctx.F32()
	sized := shapes.NewSizedOp(b, types{f32, f32}, v[1:3], v[3], []values{v[4:5], nil, v[5:7]})
	wantIR(t, sized, "{operandSegmentSizes = array<i32: 0, 2, 1, 3>, resultSegmentSizes = array<i32: 0, 2, 1>, "+
		"sizes = array<i32: 1, 0, 2>} : (i1, i2, i3, i4, i5, i6) -> (f32, f32, index)")
	want(t, sized.Middle(), v[1:3], sized.Fixed(), v[3], sized.Groups(), []values{v[4:5], {}, v[5:7]}, sized.Count(), sized.Operation().Result(2))
	sized.SetFirst(v[9])
	sized.SetMiddle(nil)
	sized.SetGroups([]values{v[7:9]})
	sized.SetFixed(v[1])
	wantIR(t, sized, "operandSegmentSizes = array<i32: 1, 0, 1, 2>", "sizes = array<i32: 2>} : (i9, i1, i7, i8)")
	sized.RemoveFirst()
	wantIR(t, sized, "operandSegmentSizes = array<i32: 0, 0, 1, 2>", "(i1, i7, i8)")

	token, results, count := shapes.Sized(b, nil, nil, v[1], nil, shapes.SizedOpts{TokenType: f32})
	want(t, token.Type(), f32, len(results), 0, count.Type(), ctx.Index())

	equal := shapes.NewEqualOp(b, f32, types{v[1].Type()}, types{v[2].Type()}, v[3:5], v[5], v[6:8])
	wantIR(t, equal, ") : (i3, i4, i5, i6, i7) -> (f32, i1, i2)")
	want(t, equal.Left(), v[3:5], equal.Between(), v[5], equal.Right(), v[6:8], equal.Highs(), values{equal.Operation().Result(2)})
	wantPanic(t, "must have the same length", func() { shapes.Equal(b, f32, types{f32}, nil, nil, v[1], nil) })

	want(t, shapes.Middle(b, v[1], v[2:5], v[5]).After(), v[5], shapes.Spread(b, v[1], v[2], v[3]).Rest(), v[2:4])
	wantIR(t, shapes.Many(b, shapes.ManyOpts{B: v[1:2], E: v[2:4]}), "array<i32: 0, 1, 0, 0, 2>")
}

func TestRegionsAndSuccessors(t *testing.T) {
	_, b, _ := setUp(t)
	body := shapes.NewScopeOp(b, nil).Body()
	entry, x, y := body.AddBlock(), body.AddBlock(), body.AddBlock()
	flow := shapes.NewFlowOp(b.In(entry), x, []mlir.Block{y, x}, 2)
	op := flow.Operation()
	want(t, flow.Fallback(), op.Region(0), flow.Cases(), []mlir.Region{op.Region(1), op.Region(2)}, flow.Others(), []mlir.Block{y, x})
	flow.SetNext(y)
	flow.SetOthers([]mlir.Block{x, y})
	want(t, op.Successor(0), y, op.Successor(1), x, op.Successor(2), y)
}

func TestFixedResultTypes(t *testing.T) {
	ctx, b, v := setUp(t)
	wantIR(t, shapes.NewFixedOp(b, v[1], mlir.NewFloatAttr(ctx.F32(), 1), v[2]), "-> (ui8, bf16, i2, i2, f32, i1)")
	wantIR(t, shapes.NewSumOp(b, v[3:5]), "-> i3")
	wantIR(t, shapes.NewSumOp(b, nil, shapes.SumOpts{ResultTypes: types{ctx.F32()}}), "() -> f32")
	wantIR(t, shapes.NewFromAttrOp(b, ctx.Index()), "-> index")
	wantIR(t, shapes.NewStartOp(b), "-> !shapes.token")
	wantIR(t, shapes.NewDeclaredOp(b, ctx.F32()), "-> f32")
	wantPanic(t, "its result has the type of operand 'terms', which is empty", func() { shapes.Sum(b, nil) })

	schema, _ := shapes.NewSumOp(b, v[1:2]).Operation().Schema()
	want(t, schema.IsPure(), true, schema.HasTrait("Pure"), true, schema.IsCommutative(), true, schema.IsTerminator(), false)
	schema, _ = shapes.Middle(b, v[1], nil, v[1]).Operation().Schema()
	want(t, schema.Implements("MemoryEffectOpInterface"), true)
}
