package ods_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/user/formats"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const readWrite = formats.ModeRead | formats.ModeWrite

// The expected texts are those that the C++ from mlir-tblgen prints.
func TestFormatsPrintAsCppWould(t *testing.T) {
	ctx, _, _ := setUp(t)
	grid := formats.NewGridType(ctx, 4, ctx.F32(), formats.GridTypeOpts{Mask: new(int32(0))})
	a, b := formats.NewSliceAttr(ctx, 1, 2), formats.NewSliceAttr(ctx, -3, 4)
	nest := formats.NewNestAttr(ctx, a, b, grid, readWrite, formats.ModeRead, formats.NestAttrOpts{More: []formats.SliceAttr{b, a}})
	record := formats.NewRecordAttr(ctx, "a\\\"", readWrite, "f g", formats.RecordAttrOpts{
		On: new(false), Dims: []int32{}, Type: grid, Map: mlir.NewPermutationMap(ctx, 1, 0), Sizes: []int64{5, 6},
	})
	for text, made := range map[string]mlir.Attribute{
		`#formats<slice(1)2>`: a,
		`#formats.nest<(1)2 #formats<slice(-3)4> of <4 x f32, mask 0> <r, w> #formats.mode<r>{(-3)4, (1)2}>`: nest,
		`#formats.nest<(1)2 #formats<slice(1)2> of <1 x i32> <none> #formats.mode<none> alone>`: formats.NewNestAttr(
			ctx, a, a, formats.NewGridType(ctx, 1, ctx.I32()), 0, 0),
		`#formats.record<string = "a\\\22", quoted = "r, w", ctx = @"f g", on = false, dims = [], type = !formats.grid<4 x f32, mask 0>, map = (d0, d1) -> (d1, d0), sizes = 5, 6>`: record,
		`#formats.record<string = "", quoted = w, ctx = @f>`: formats.NewRecordAttr(ctx, "", formats.ModeWrite, "f",
			formats.RecordAttrOpts{On: new(true), Type: ctx.I32(), Sizes: []int64{}}),
		`#formats.list<1>`:       formats.NewListAttr(ctx, 1, formats.ListAttrOpts{C: new(int32(8))}),
		`#formats.range`:         formats.NewRangeAttr(ctx),
		`#formats.range<0 by 2>`: formats.NewRangeAttr(ctx, formats.RangeAttrOpts{Low: new(int32(0)), Step: new(int32(2))}),
		`#formats.real<1.000000e-01, 0.333333343> : f32`: formats.NewRealAttr(ctx, 0.1, 1.0/3, ctx.F32()),
		`#formats.raw<[1, 2] to 3>`:                      formats.NewRawAttr(ctx, "[1, 2]", 3),
	} {
		want(t, made.String(), text, must(ctx.ParseAttribute(text)) == made, true)
	}
	more := nest.More()
	want(t, nest.Bare() == a, true, nest.Whole() == b, true, nest.Grid() == grid, true, nest.Mode(), readWrite,
		nest.WholeMode(), formats.ModeRead, len(more) == 2 && more[0] == b && more[1] == a, true)
	want(t, record.String_(), "a\\\"", record.Quoted(), readWrite, record.Ctx(), "f g", record.On(), false, both(record.Dims()), "[] true",
		record.Type() == grid, true, both(record.Map()), "(d0, d1) -> (d1, d0) true", record.Sizes(), []int64{5, 6})
}

// For some of these, the C++ misreads or refuses its own print.
func TestFormatsWriteOnlyWhatReadsBack(t *testing.T) {
	ctx, _, _ := setUp(t)
	list := formats.NewListAttr(ctx, 1, formats.ListAttrOpts{B: new(int32(3))})
	want(t, list.String(), "#formats.list<1, 3>", list.B(), int32(3), list.C(), int32(8))
	wantPanic(t, "it would be read as b", func() { formats.NewListAttr(ctx, 1, formats.ListAttrOpts{C: new(int32(3))}) })
	wantPanic(t, "a distinct attribute is only text", func() { formats.NewUniqueAttr(ctx, nil) })
	want(t, formats.NewRangeAttr(ctx, formats.RangeAttrOpts{Low: new(int32(5))}).String(), "#formats.range<5 by 1>")
	wantPanic(t, "parameter step cannot be given alone", func() { formats.NewRangeAttr(ctx, formats.RangeAttrOpts{Step: new(int32(2))}) })
	wantPanic(t, "parameter dims must be one value", func() { formats.NewRawAttr(ctx, "[1] to 2", 3) })
}

func TestFormatsReadAnySpelling(t *testing.T) {
	ctx, _, _ := setUp(t)
	record := must(formats.ParseRecordAttr(ctx, `#formats< record <sizes=0x10 ,-2, // why
		ctx=@"f", on = 0, string="\t\41" : i8,quoted=r, dims=[ 1,2 ]> >`))
	want(t, record.String_(), "\tA", record.Quoted(), formats.ModeRead, record.Ctx(), "f", record.On(), false, both(record.Dims()), "[1 2] true",
		record.Type() == ctx.I32(), true, record.Sizes(), []int64{16, -2})

	ctx.AllowUnregisteredDialects(true) // for !other.t
	nest := must(formats.ParseNestAttr(ctx, `#formats.nest<#formats<slice (1) 2> ( 3 ) 4 of !formats.grid<2 x (i1) -> !other.t<"]">> #formats<mode<w,r>> <"w"> alone>`))
	want(t, nest.Bare().Size(), int64(2), nest.Whole().Start(), int64(3), fmt.Sprint(nest.Grid().Element()), `(i1) -> !other.t<"]">`,
		both(nest.Grid().Mask()), "0 false", nest.Mode(), readWrite, nest.WholeMode(), formats.ModeWrite, len(nest.More()), 0)
	want(t, must(formats.ParseRawAttr(ctx, "#formats.raw<? + [a to b] to 3>")).Dims(), "? + [a to b]")

	for text, message := range map[string]string{
		"#formats.list":                 `expected "<" at the end`,
		"#formats.list<x>":              `expected a value, not "x"`,
		"#formats.list<1, 2, 3, 4>":     `expected ">", not ","`,
		"#formats.list<1.5>":            "1.5 is no integer",
		"#formats.list<40000000000000>": "does not fit in int32",
	} {
		wantPanic(t, message, func() { must(formats.ParseListAttr(ctx, text)).A() })
	}
}

func TestFormatsKeepFloatsExact(t *testing.T) {
	ctx, _, _ := setUp(t)
	for _, f := range []float64{0, math.Copysign(0, -1), 0.1, 1.0 / 3, 1e300, math.MaxFloat32, math.SmallestNonzeroFloat64, math.Inf(-1), math.NaN()} {
		made := formats.NewRealAttr(ctx, f, float32(f), nil)
		want(t, math.Float64bits(made.Wide()), math.Float64bits(f), math.Float32bits(made.Narrow()), math.Float32bits(float32(f)),
			made.Type().String(), "none")
	}
}

func TestFormatsWithPartsInCpp(t *testing.T) {
	ctx, _, _ := setUp(t)
	const lanes = `in "a", out "b"`
	bus := must(formats.ParseBusAttr(ctx, `#formats.bus<lanes = `+lanes+`, width = 2>`))
	want(t, bus.Lanes(), lanes, bus.Width(), int32(2), formats.NewBusAttr(ctx, lanes, 2) == bus, true)
	wantPanic(t, "parameter lanes must be one value", func() { formats.NewBusAttr(ctx, "a, b>", 2) })

	slot := formats.NewSlotAttr(ctx, 3, ctx.I32())
	want(t, slot.String(), "#formats.slot<3 : i32>", slot.Index(), int32(3), slot.Type() == ctx.I32(), true)

	items := must(formats.ParseRowType(ctx, "!formats.row<leaf, grid<2 x i8>, uint<8>, i1, !formats.leaf>")).Items()
	want(t, fmt.Sprint(items), "[!formats.leaf !formats.grid<2 x i8> !formats.uint<8> i1 !formats.leaf]", items[0] == formats.NewLeafType(ctx), true)
}
