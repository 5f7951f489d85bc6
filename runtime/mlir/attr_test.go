package mlir_test

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestBuiltAttributesEqualParsedOnes(t *testing.T) {
	ctx := newContext(t)
	unit, yes := mlir.NewUnitAttr(ctx), mlir.NewBoolAttr(ctx, true)
	for text, built := range map[string]mlir.Attribute{
		"unit": unit, "true": yes,
		"false":                      mlir.NewIntegerAttr(ctx.I1(), 0),
		"-3 : index":                 mlir.NewIntegerAttr(ctx.Index(), -3),
		"0.1 : f32":                  mlir.NewFloatAttr(ctx.F32(), 0.1),
		"0xFC00 : f16":               mlir.NewFloatAttr(ctx.F16(), math.Inf(-1)),
		`""`:                         mlir.NewStringAttr(ctx, ""),
		`"a\00\FF"`:                  mlir.NewStringAttr(ctx, "a\x00\xff"),
		`"a" : i8`:                   mlir.NewTypedStringAttr(ctx.I8(), "a"),
		"@f":                         mlir.NewSymbolRefAttr(ctx, "f"),
		`@a::@"b c"::@d`:             mlir.NewSymbolRefAttr(ctx, "a", "b c", "d"),
		"f32":                        mlir.NewTypeAttr(ctx.F32()),
		"[]":                         mlir.NewArrayAttr(ctx),
		"[unit, true]":               mlir.NewArrayAttr(ctx, unit, yes),
		"{}":                         mlir.NewDictionaryAttr(ctx),
		"{a, b = true}":              mlir.NewDictionaryAttr(ctx, mlir.NamedAttribute{Name: "b", Value: yes}, mlir.NamedAttribute{Name: "a", Value: unit}),
		"strided<[?, 1], offset: 2>": mlir.NewStridedLayoutAttr(ctx, []int64{mlir.Dynamic, 1}, 2),
		"loc(unknown)":               mlir.NewLocationAttr(mlir.NewUnknownLocation(ctx)),
	} {
		wantSame(t, built, parseAttr(t, ctx, text))
	}
}

func TestAttributeGetters(t *testing.T) {
	ctx := newContext(t)
	unit, yes := mlir.NewUnitAttr(ctx), mlir.NewBoolAttr(ctx, true)
	text := parseAttr(t, ctx, `"a\00b" : i8`).(mlir.StringAttr)
	symbol := parseAttr(t, ctx, "@a::@b::@c").(mlir.SymbolRefAttr)
	dictionary := parseAttr(t, ctx, "{b = true, a}").(mlir.DictionaryAttr)
	strided := parseAttr(t, ctx, "strided<[?, 3], offset: 2>").(mlir.StridedLayoutAttr)
	wantSame(t,
		text.Value(), "a\x00b", text.Type(), ctx.I8(),
		symbol.Root(), "a", symbol.Nested(), []string{"b", "c"}, symbol.Leaf(), "c",
		parseAttr(t, ctx, "f32").(mlir.TypeAttr).Value(), ctx.F32(),
		slices.Collect(parseAttr(t, ctx, "[unit, true]").(mlir.ArrayAttr).Elements()), []mlir.Attribute{unit, yes},
		slices.Collect(dictionary.Entries()), []mlir.NamedAttribute{{Name: "a", Value: unit}, {Name: "b", Value: yes}},
		results(dictionary.Lookup("b")), results(yes, true), results(dictionary.Lookup("c")), results(nil, false),
		strided.Strides(), []int64{mlir.Dynamic, 3}, strided.Offset(), int64(2),
		parseAttr(t, ctx, "2.5 : f128").(mlir.FloatAttr).Float64(), 2.5,
		yes.Bool(), true, yes.Int64(), int64(1), mlir.NewBoolAttr(ctx, false).Bool(), false,
		mlir.NewIntegerAttr(ctx.I8(), -1).Uint64(), uint64(255), mlir.NewIntegerAttr(ctx.I8(), 255).Int64(), int64(-1),
		parseAttr(t, ctx, "0x10000000000000000 : i128").(mlir.IntegerAttr).Bool(), true,
		parseAttr(t, ctx, "0xFFFFFFFFFFFFFFFF : ui64").(mlir.IntegerAttr).Uint64(), uint64(math.MaxUint64),
	)
}

func TestTypeOfAnyAttribute(t *testing.T) {
	ctx := newContext(t)
	wantSame(t, mlir.TypeOf(parseAttr(t, ctx, "#complex.number<:f32 1.0, 2.0>")), mlir.NewComplexType(ctx.F32()),
		mlir.TypeOf(mlir.NewUnitAttr(ctx)), mlir.NewNoneType(ctx))
	for text, want := range map[string][]any{
		"1": {true, false}, "1.0": {true, false}, `"a"`: {true, false}, "unit": {false, false}, "array<i8>": {false, false},
		"dense<1> : tensor<2xi8>": {true, true}, "sparse<0, 1> : tensor<2xi8>": {true, true}, "dense_resource<r> : tensor<2xi8>": {true, true},
	} {
		_, typed := parseAttr(t, ctx, text).(mlir.TypedAttr)
		_, elements := parseAttr(t, ctx, text).(mlir.ElementsAttr)
		wantSame(t, results(typed, elements), want)
	}
}

// The parser decides which values fit, on both sides of every limit.
func TestIntegerRangesMatchTheParser(t *testing.T) {
	ctx := newContext(t)
	for _, width := range []uint{1, 2, 7, 8, 32, 63, 64, 65, 128} {
		var values []*big.Int
		for _, power := range []uint{0, width - 1, width} {
			for step := int64(-1); step <= 1; step++ {
				value := new(big.Int).Lsh(big.NewInt(1), power)
				values = append(values, value.Add(value, big.NewInt(step)), new(big.Int).Neg(value))
			}
		}
		for _, prefix := range []string{"i", "si", "ui"} {
			for _, value := range values {
				checkIntegerAttr(t, parseType(t, ctx, fmt.Sprint(prefix, width)).(mlir.IntegerType), value)
			}
		}
	}
}

func checkIntegerAttr(t *testing.T, typ mlir.IntegerType, value *big.Int) {
	ctx := typ.Context()
	parsed, err := ctx.ParseAttribute(fmt.Sprint(value, " : ", typ))
	if err != nil {
		wantPanic(t, fmt.Sprint(value, " does not fit in ", typ), func() { mlir.NewBigIntegerAttr(typ, value) })
		if value.IsInt64() {
			wantPanic(t, "does not fit in", func() { mlir.NewSplatElementsAttr(mlir.NewRankedTensorType(nil, typ), value.Int64()) })
		}
		return
	}
	built := mlir.NewBigIntegerAttr(typ, value)
	wantSame(t, built, parsed)
	read := built.BigInt()
	if typ != ctx.I1() {
		wantSame(t, fmt.Sprint(read, " : ", typ), parsed.String())
	}
	tensor := mlir.NewRankedTensorType([]int64{2}, typ)
	dense := parseAttr(t, ctx, fmt.Sprintf("dense<[%v, 0]> : %v", value, tensor))
	if read.IsInt64() {
		pair := []int64{read.Int64(), 0}
		wantSame(t, built.Int64(), pair[0], mlir.ToSlice[int64](dense), pair, mlir.NewDenseElementsAttr(tensor, pair), dense)
	} else {
		wantPanic(t, "does not fit in an int64", func() { built.Int64() })
		wantPanic(t, "does not fit in a Go int64", func() { mlir.ToSlice[int64](dense) })
	}
	if value.IsUint64() {
		pair := []uint64{value.Uint64(), 0}
		wantSame(t, built.Uint64(), pair[0], mlir.ToSlice[uint64](dense), pair, mlir.NewDenseElementsAttr(tensor, pair), dense)
	} else if !typ.IsSignless() {
		wantPanic(t, "does not fit in a uint64", func() { built.Uint64() })
		wantPanic(t, "does not fit in a Go uint64", func() { mlir.ToSlice[uint64](dense) })
	}
}

// MLIR decodes every bit pattern of each small format. All must be accepted, and nothing beyond.
func TestFloatRangesMatchTheFormats(t *testing.T) {
	ctx := newContext(t)
	for _, format := range floatFormats() {
		float := mlir.NewFloatType(ctx, format)
		if float.Width() > 8 {
			continue
		}
		var largest float64
		var hasInf, hasNaN bool
		for pattern := range 1 << float.Width() {
			value := parseAttr(t, ctx, fmt.Sprintf("0x%X : %s", pattern, format)).(mlir.FloatAttr)
			switch v := value.Float64(); {
			case math.IsNaN(v):
				hasNaN = true
			case math.IsInf(v, 0):
				hasInf = true
			default:
				largest = max(largest, v)
				wantSame(t, mlir.NewFloatAttr(float, v), value)
			}
		}
		accepts := func(v float64) bool { return mlir.Try(func() { mlir.NewFloatAttr(float, v) }) == nil }
		wantSame(t, accepts(math.Inf(1)), hasInf, accepts(math.NaN()), hasNaN, accepts(largest*1.5), false)
		if hasNaN {
			wantSame(t, math.IsNaN(mlir.NewFloatAttr(float, math.NaN()).Float64()), true)
		}
		for v := largest; accepts(v); v += largest / 256 {
			wantSame(t, mlir.NewFloatAttr(float, v).Float64(), largest)
		}
	}
	wantSame(t, mlir.NewFloatAttr(ctx.F32(), 3.4028235e38).Float64(), math.MaxFloat32, mlir.NewFloatAttr(ctx.F16(), 65519).Float64(), 65504.0)
}

func TestAttributeMistakes(t *testing.T) {
	ctx := newContext(t)
	unit := mlir.NewUnitAttr(ctx)
	entry := mlir.NamedAttribute{Name: "a", Value: unit}
	wantMistakes(t, []mistake{
		{"300 does not fit in i8", func() { mlir.NewIntegerAttr(ctx.I8(), 300) }},
		{"1 does not fit in i0", func() { mlir.NewIntegerAttr(mlir.NewIntegerType(ctx, 0), 1) }},
		{"needs an integer or index type, but got f32", func() { mlir.NewIntegerAttr(ctx.F32(), 1) }},
		{"nil *big.Int", func() { mlir.NewBigIntegerAttr(ctx.I8(), nil) }},
		{"needs a float type, but got i32", func() { mlir.NewFloatAttr(ctx.I32(), 1) }},
		{"65520 does not fit in f16", func() { mlir.NewFloatAttr(ctx.F16(), 65520) }},
		{"-1e+39 does not fit in f32", func() { mlir.NewFloatAttr(ctx.F32(), -1e39) }},
		{"3.4e+38 does not fit in bf16", func() { mlir.NewFloatAttr(ctx.BF16(), 3.4e38) }},
		{"does not fit in a float64", func() { parseAttr(t, ctx, "0x7FFE8000000000000000 : f80").(mlir.FloatAttr).Float64() }},
		{"name of a symbol cannot be empty", func() { mlir.NewSymbolRefAttr(ctx, "") }},
		{"name of a symbol cannot be empty", func() { mlir.NewSymbolRefAttr(ctx, "a", "") }},
		{`two entries named "a"`, func() { mlir.NewDictionaryAttr(ctx, entry, entry) }},
		{"entry cannot be empty", func() { mlir.NewDictionaryAttr(ctx, mlir.NamedAttribute{Value: unit}) }},
		{`entry "a" has a nil or zero Attribute`, func() { mlir.NewDictionaryAttr(ctx, mlir.NamedAttribute{Name: "a"}) }},
		{"array element index 1 is out of range", func() { mlir.NewArrayAttr(ctx, unit).Element(1) }},
		{"array element index -1 is out of range", func() { mlir.NewDenseArrayAttr(ctx, []int8{1}).Element(-1) }},
		{"dictionary entry index 1 is out of range", func() { mlir.NewDictionaryAttr(ctx, entry).Entry(1) }},
	})
}

func TestZeroStrideMatchesTheParser(t *testing.T) {
	ctx := newContext(t)
	if parsed, err := ctx.ParseAttribute("strided<[0]>"); err == nil {
		wantSame(t, mlir.NewStridedLayoutAttr(ctx, []int64{0}, 0), parsed)
	} else {
		wantPanic(t, "a stride of zero needs MLIR 20", func() { mlir.NewStridedLayoutAttr(ctx, []int64{0}, 0) })
	}
}

func TestEqualSeesThroughWrappers(t *testing.T) {
	type otherInteger struct{ mlir.IntegerType }
	type otherUnit struct{ mlir.UnitAttr }
	ctx := newContext(t)
	i8, unit := ctx.I8(), mlir.NewUnitAttr(ctx)
	wantSame(t,
		mlir.Equal(i8, otherInteger{i8}), true, mlir.Equal(otherUnit{unit}, unit), true,
		mlir.Equal(i8, ctx.I16()), false, mlir.Equal(i8, newContext(t).I8()), false,
		mlir.Equal(i8, mlir.NewTypeAttr(i8)), false, mlir.Equal(unit, i8), false,
		mlir.Equal(nil, nil), true, mlir.Equal(nil, i8), false, mlir.Equal(unit, nil), false, mlir.Equal(nil, mlir.IntegerType{}), true,
		mlir.NewIntegerAttr(otherInteger{i8}, 1), mlir.NewIntegerAttr(i8, 1),
	)
}
