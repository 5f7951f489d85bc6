package mlir_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// wantSame checks each got value against the wanted one that follows it.
func wantSame(t testing.TB, pairs ...any) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got, want := pairs[i], pairs[i+1]; !identical(reflect.ValueOf(got), reflect.ValueOf(want)) {
			t.Errorf("pair %d: got %T %[2]v, want %T %[3]v", i/2+1, got, want)
		}
	}
}

// identical is ==, extended to slices. reflect.DeepEqual would look inside handles.
func identical(a, b reflect.Value) bool {
	if a.Kind() == reflect.Interface && b.Kind() == reflect.Interface {
		a, b = a.Elem(), b.Elem()
	}
	if a.Kind() != reflect.Slice || b.Kind() != reflect.Slice {
		return a.Equal(b)
	}
	for i := range min(a.Len(), b.Len()) {
		if !identical(a.Index(i), b.Index(i)) {
			return false
		}
	}
	return a.Type() == b.Type() && a.Len() == b.Len()
}

// results gathers the results of one call, for wantSame.
func results(values ...any) []any { return values }

// mistake is a call that must panic with a message.
type mistake struct {
	message string
	call    func()
}

func wantMistakes(t *testing.T, mistakes []mistake) {
	t.Helper()
	for _, m := range mistakes {
		wantPanic(t, m.message, m.call)
	}
}

func floatFormats() []mlir.FloatFormat {
	formats := []mlir.FloatFormat{
		mlir.Float16, mlir.BFloat16, mlir.FloatTF32, mlir.Float32, mlir.Float64, mlir.Float80, mlir.Float128,
		mlir.Float8E5M2, mlir.Float8E4M3, mlir.Float8E4M3FN, mlir.Float8E5M2FNUZ, mlir.Float8E4M3FNUZ, mlir.Float8E4M3B11FNUZ,
	}
	if mlir.Version() >= 20 {
		formats = append(formats, mlir.Float8E3M4, mlir.Float8E8M0FNU, mlir.Float6E2M3FN, mlir.Float6E3M2FN, mlir.Float4E2M1FN)
	}
	return formats
}

func TestBuiltTypesEqualParsedOnes(t *testing.T) {
	ctx := newContext(t)
	f32, shape := ctx.F32(), []int64{mlir.Dynamic, 4}
	one := mlir.NewIntegerAttr(ctx.I64(), 1)
	memref := func(opts mlir.MemRefTypeOpts) mlir.Type { return mlir.NewMemRefType(shape, f32, opts) }
	for text, built := range map[string]mlir.Type{
		"i1": ctx.I1(), "i8": ctx.I8(), "i16": ctx.I16(), "i32": ctx.I32(), "i64": ctx.I64(), "index": ctx.Index(),
		"f16": ctx.F16(), "bf16": ctx.BF16(), "f32": f32, "f64": ctx.F64(),
		"i0":                   mlir.NewIntegerType(ctx, 0),
		"i16777215":            mlir.NewIntegerType(ctx, 1<<24-1),
		"si7":                  mlir.NewSignedIntegerType(ctx, 7),
		"ui128":                mlir.NewUnsignedIntegerType(ctx, 128),
		"f80":                  mlir.NewFloatType(ctx, mlir.Float80),
		"none":                 mlir.NewNoneType(ctx),
		"complex<f32>":         mlir.NewComplexType(f32),
		"vector<f32>":          mlir.NewVectorType(nil, f32),
		"vector<2x[4]xf32>":    mlir.NewVectorType([]int64{2, 4}, f32, mlir.VectorTypeOpts{Scalable: []bool{false, true}}),
		"tensor<f32>":          mlir.NewRankedTensorType(nil, f32),
		"tensor<0xf32>":        mlir.NewRankedTensorType([]int64{0}, f32),
		"tensor<?x4xf32, 1>":   mlir.NewRankedTensorType(shape, f32, mlir.RankedTensorTypeOpts{Encoding: one}),
		"tensor<*xf32>":        mlir.NewUnrankedTensorType(f32),
		"memref<?x4xf32>":      mlir.NewMemRefType(shape, f32),
		"memref<?x4xf32, 1>":   memref(mlir.MemRefTypeOpts{MemorySpace: one}),
		"memref<*xf32>":        mlir.NewUnrankedMemRefType(f32),
		"memref<*xf32, 1>":     mlir.NewUnrankedMemRefType(f32, mlir.UnrankedMemRefTypeOpts{MemorySpace: one}),
		"tuple<>":              mlir.NewTupleType(ctx),
		"tuple<f32, index>":    mlir.NewTupleType(ctx, f32, ctx.Index()),
		"() -> ()":             mlir.NewFunctionType(ctx, nil, nil),
		"(f32, index) -> (i1)": mlir.NewFunctionType(ctx, []mlir.Type{f32, ctx.Index()}, []mlir.Type{ctx.I1()}),

		"memref<?x4xf32, strided<[8, 1], offset: ?>>":   memref(mlir.MemRefTypeOpts{Layout: mlir.NewStridedLayoutAttr(ctx, []int64{8, 1}, mlir.Dynamic)}),
		"memref<?x4xf32, affine_map<(i, j) -> (j, i)>>": memref(mlir.MemRefTypeOpts{Layout: mlir.NewAffineMapAttr(mlir.NewPermutationMap(ctx, 1, 0))}),
	} {
		wantSame(t, built, parseType(t, ctx, text))
	}
}

func TestFloatFormats(t *testing.T) {
	ctx := newContext(t)
	for _, format := range floatFormats() {
		float := mlir.NewFloatType(ctx, format)
		wantSame(t, float.Format(), format, float.String(), string(format))
	}
	wantSame(t, ctx.BF16().Width(), 16, mlir.NewFloatType(ctx, mlir.Float80).Width(), 80)
	if mlir.Version() < 20 {
		wantPanic(t, "the type f4E2M1FN needs MLIR 20", func() { mlir.NewFloatType(ctx, mlir.Float4E2M1FN) })
	}
}

func TestTypeGetters(t *testing.T) {
	ctx := newContext(t)
	for text, want := range map[string][]any{"i7": {7, true, false, false}, "si8": {8, false, true, false}, "ui9": {9, false, false, true}} {
		i := parseType(t, ctx, text).(mlir.IntegerType)
		wantSame(t, results(i.Width(), i.IsSignless(), i.IsSigned(), i.IsUnsigned()), want)
	}
	wantSame(t, parseType(t, ctx, "complex<i8>").(mlir.ComplexType).ElementType(), ctx.I8())

	tuple := parseType(t, ctx, "tuple<i8, f32>").(mlir.TupleType)
	wantSame(t, slices.Collect(tuple.Elements()), []mlir.Type{ctx.I8(), ctx.F32()})
	function := parseType(t, ctx, "(i8, f32) -> index").(mlir.FunctionType)
	wantSame(t, slices.Collect(function.Inputs()), []mlir.Type{ctx.I8(), ctx.F32()},
		slices.Collect(function.Results()), []mlir.Type{ctx.Index()})
	for range function.Inputs() {
		break // an iterator that went on would panic
	}
}

func TestShapedTypeGetters(t *testing.T) {
	ctx := newContext(t)
	two := mlir.NewIntegerAttr(ctx.I64(), 2)
	vector := parseType(t, ctx, "vector<2x[3]xi8>").(mlir.VectorType)
	wantSame(t, vector.ElementType(), ctx.I8(), vector.NumElements(), 6, vector.HasStaticShape(), true,
		vector.IsScalable(), true, vector.IsScalableDim(0), false, vector.IsScalableDim(1), true)

	tensor := parseType(t, ctx, "tensor<?x5xi8, 2>").(mlir.RankedTensorType)
	wantSame(t, tensor.Shape(), []int64{mlir.Dynamic, 5}, tensor.Rank(), 2, tensor.Dim(1), int64(5),
		tensor.HasRank(), true, tensor.HasStaticShape(), false, results(tensor.Encoding()), results(two, true),
		results(mlir.NewRankedTensorType(nil, ctx.I8()).Encoding()), results(nil, false))

	unranked := parseType(t, ctx, "memref<*xi8, 2>").(mlir.UnrankedMemRefType)
	wantSame(t, unranked.HasRank(), false, unranked.HasStaticShape(), false, results(unranked.MemorySpace()), results(two, true))

	plain := parseType(t, ctx, "memref<2x?x5xi8>").(mlir.MemRefType)
	wantSame(t, results(plain.MemorySpace()), results(nil, false), plain.Layout(), mlir.NewAffineMapAttr(mlir.NewIdentityMap(ctx, 3)))
	for text, want := range map[string][]any{
		"memref<2x?x5xi8>":                           {[]int64{mlir.Dynamic, 5, 1}, int64(0), true},
		"memref<i8>":                                 {[]int64{}, int64(0), true},
		"memref<4xi8, strided<[3], offset: 7>>":      {[]int64{3}, int64(7), true},
		"memref<4xi8, affine_map<(i) -> (i mod 2)>>": {[]int64{}, int64(0), false},
	} {
		wantSame(t, results(parseType(t, ctx, text).(mlir.MemRefType).Strides()), want)
	}
}

func TestTypeMistakes(t *testing.T) {
	ctx := newContext(t)
	f32, none, four := ctx.F32(), mlir.NewNoneType(ctx), []int64{4}
	vector, unranked := mlir.NewVectorType(four, f32), mlir.NewUnrankedTensorType(f32)
	function := mlir.NewFunctionType(ctx, []mlir.Type{f32}, nil)
	memref := func(opts ...mlir.MemRefTypeOpts) func() { return func() { mlir.NewMemRefType(four, f32, opts...) } }
	wantMistakes(t, []mistake{
		{"integer width 1073741824 is out of range", func() { mlir.NewIntegerType(ctx, 1<<30) }},
		{"integer width -1 is out of range", func() { mlir.NewSignedIntegerType(ctx, -1) }},
		{"integer width 4294967304 is out of range", func() { mlir.NewUnsignedIntegerType(ctx, 1<<32+8) }},
		{`"i32" is not a float format`, func() { mlir.NewFloatType(ctx, "i32") }},
		{`"" is not a float format`, func() { mlir.NewFloatType(ctx, "") }},
		{"must be a float or an integer, but is index", func() { mlir.NewComplexType(ctx.Index()) }},
		{"dimension 0 has the negative size -1: use mlir.Dynamic", func() { mlir.NewRankedTensorType([]int64{-1}, f32) }},
		{"dimension 1 has the negative size -5", func() { mlir.NewMemRefType([]int64{1, -5}, f32) }},
		{"dimension 0 of a vector cannot be dynamic", func() { mlir.NewVectorType([]int64{mlir.Dynamic}, f32) }},
		{"must be positive, but is 0", func() { mlir.NewVectorType([]int64{0}, f32) }},
		{"needs as many Scalable flags, but got 2", func() { mlir.NewVectorType(four, f32, mlir.VectorTypeOpts{Scalable: []bool{true, true}}) }},
		{"cannot make a vector of vector<4xf32>", func() { mlir.NewVectorType(four, vector) }},
		{"invalid tensor element type", func() { mlir.NewRankedTensorType(four, none) }},
		{"invalid tensor element type", func() { mlir.NewUnrankedTensorType(unranked) }},
		{"invalid memref element type", func() { mlir.NewMemRefType(four, none) }},
		{"invalid memref element type", func() { mlir.NewUnrankedMemRefType(function) }},
		{"dimension-rank mismatch", func() {
			sparse := parseAttr(t, ctx, "#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>")
			mlir.NewRankedTensorType(four, f32, mlir.RankedTensorTypeOpts{Encoding: sparse})
		}},
		{"unit is not a layout", memref(mlir.MemRefTypeOpts{Layout: mlir.NewUnitAttr(ctx)})},
		{"1 : i64 is not a layout", memref(mlir.MemRefTypeOpts{Layout: parseAttr(t, ctx, "1")})},
		{"is not a layout for a memref of rank 1", memref(mlir.MemRefTypeOpts{Layout: parseAttr(t, ctx, "strided<[1, 2]>")})},
		{"is not a layout for a memref of rank 1", memref(mlir.MemRefTypeOpts{Layout: parseAttr(t, ctx, "affine_map<() -> ()>")})},
		{"unsupported memory space", memref(mlir.MemRefTypeOpts{MemorySpace: mlir.NewUnitAttr(ctx)})},
		{"at most one is allowed", memref(mlir.MemRefTypeOpts{}, mlir.MemRefTypeOpts{})},
		{"dimension index 1 is out of range", func() { vector.Dim(1) }},
		{"dimension index -1 is out of range", func() { vector.IsScalableDim(-1) }},
		{"tensor<*xf32> is unranked", func() { unranked.Dim(0) }},
		{"tensor<*xf32> is unranked", func() { unranked.Shape() }},
		{"has no static shape", func() { unranked.NumElements() }},
		{"overflows an int", func() { mlir.NewRankedTensorType([]int64{1 << 32, 1 << 32}, f32).NumElements() }},
		{"tuple element index 0 is out of range", func() { mlir.NewTupleType(ctx).Element(0) }},
		{"input index 1 is out of range", func() { function.Input(1) }},
		{"result index 0 is out of range", func() { function.Result(0) }},
	})
}

func TestCommonTypesAllocateNothing(t *testing.T) {
	ctx := newContext(t)
	var boxed mlir.Type
	wantSame(t, testing.AllocsPerRun(10, func() { boxed = ctx.I32() }), 0.0, fmt.Sprint(boxed), "i32")
}

func BenchmarkCommonType(b *testing.B) {
	ctx := newContext(b)
	for b.Loop() {
		ctx.I32()
	}
}

func BenchmarkNewIntegerAttr(b *testing.B) {
	i32 := newContext(b).I32()
	for b.Loop() {
		mlir.NewIntegerAttr(i32, 7)
	}
}
