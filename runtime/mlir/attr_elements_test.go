package mlir_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// checkDense compares both directions with the constant that MLIR parses from a literal.
func checkDense[T mlir.Scalar](t *testing.T, ctx *mlir.Context, literal, typ string, values ...T) {
	t.Helper()
	shaped := parseType(t, ctx, typ).(mlir.ShapedType)
	parsed := parseAttr(t, ctx, "dense<"+literal+"> : "+typ).(mlir.DenseElementsAttr)
	wantSame(t, mlir.NewDenseElementsAttr(shaped, values), parsed, mlir.ToSlice[T](parsed), values, parsed.NumElements(), len(values))
	if parsed.IsSplat() {
		wantSame(t, mlir.NewSplatElementsAttr(shaped, values[0]), parsed)
	}
	if _, isString := any(*new(T)).(string); !isString {
		wantSame(t, mlir.NewDenseElementsAttrFromBytes(shaped, parsed.Bytes()), parsed,
			mlir.ToSlice[T](mlir.NewDenseResourceElementsAttr(shaped, "blob", values)), values)
	}
}

func TestDenseElementsMatchTheParser(t *testing.T) {
	type celsius float32
	ctx := newContext(t)
	checkDense(t, ctx, "[true, false, true]", "tensor<3xi1>", true, false, true)
	checkDense(t, ctx, "[0, 0, 0, 0, 0, 0, 0, 0, 1]", "vector<9xi1>", 0, 0, 0, 0, 0, 0, 0, 0, 1)
	checkDense(t, ctx, "true", "tensor<9xi1>", slices.Repeat([]bool{true}, 9)...)
	checkDense(t, ctx, "false", "tensor<i1>", false)
	checkDense[bool](t, ctx, "", "tensor<0xi1>")
	checkDense[float32](t, ctx, "", "tensor<2x0xf32>")
	checkDense[int8](t, ctx, "[-8, 7]", "tensor<2xi4>", -8, 7)
	checkDense[uint8](t, ctx, "[255, 1]", "tensor<2xi8>", 255, 1)
	checkDense[int16](t, ctx, "[[1, -2], [3, 4]]", "memref<2x2xsi16>", 1, -2, 3, 4)
	checkDense[int32](t, ctx, "[-1, 70000]", "tensor<2xi24>", -1, 70000)
	checkDense[int32](t, ctx, "7", "vector<[2]xi32>", 7, 7)
	checkDense[uint16](t, ctx, "[1, 65535]", "tensor<2xui32>", 1, 65535)
	checkDense(t, ctx, "[-1, 2]", "tensor<2xindex>", -1, 2)
	checkDense[float32](t, ctx, "[0.1, -2.0]", "tensor<2xf32>", 0.1, -2)
	checkDense[celsius](t, ctx, "[0.5, -2.0]", "tensor<2xf64>", 0.5, -2)
	checkDense[complex64](t, ctx, "[(1.0, 2.0), (3.0, -4.0)]", "tensor<2xcomplex<f32>>", 1+2i, 3-4i)
	checkDense(t, ctx, "(1.0, 2.0)", "tensor<2xcomplex<f64>>", 1+2i, 1+2i)
	checkDense(t, ctx, "[(1.0, 2.0), (3.0, -4.0)]", "tensor<2xcomplex<f16>>", 1+2i, 3-4i)
	checkDense(t, ctx, `["a", "", "b\00"]`, "tensor<3x!llvm.ptr>", "a", "", "b\x00")
	checkDense(t, ctx, `"a"`, "tensor<2x!llvm.ptr>", "a", "a")
	for _, format := range floatFormats() {
		checkDense(t, ctx, "[0.5, 4.0, 0.5]", fmt.Sprintf("tensor<3x%s>", format), 0.5, 4, 0.5)
		checkDense[float32](t, ctx, "2.0", fmt.Sprintf("tensor<2x%s>", format), 2, 2)
	}
}

// Go converts f16 and bf16 itself, so compare it with MLIR's conversion.
func TestHalfFloatsRoundAsMLIRDoes(t *testing.T) {
	ctx := newContext(t)
	random := rand.New(rand.NewPCG(1, 2))
	for float, exponents := range map[mlir.FloatType]int{ctx.F16(): 15, ctx.BF16(): 127} {
		values := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 65519, 5e-324}
		for range 3000 {
			// Few significant bits make ties common.
			fraction := float64(random.IntN(1<<14)-1<<13) / (1 << 13)
			values = append(values, math.Ldexp(fraction, exponents-random.IntN(2*exponents+14)))
		}
		dense := mlir.NewDenseElementsAttr(mlir.NewRankedTensorType([]int64{int64(len(values))}, float), values)
		for i, read := range mlir.ToSlice[float64](dense) {
			want := mlir.NewFloatAttr(float, values[i])
			wantSame(t, dense.Element(i), want, fmt.Sprint(read), fmt.Sprint(want.Float64()))
		}
	}
}

func TestDenseElementAccess(t *testing.T) {
	ctx := newContext(t)
	for text, want := range map[string]string{
		"dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>": "[1 : i8 2 : i8 3 : i8 4 : i8 5 : i8 6 : i8]",
		"dense<[true, false]> : tensor<2xi1>":            "[true false]",
		"dense<7> : tensor<2xindex>":                     "[7 : index 7 : index]",
		"dense<(1, 2)> : tensor<complex<i8>>":            "[[1 : i8, 2 : i8]]",
		`dense<["a", "b"]> : tensor<2x!llvm.ptr>`:        `["a" : !llvm.ptr "b" : !llvm.ptr]`,
	} {
		wantSame(t, fmt.Sprint(slices.Collect(parseAttr(t, ctx, text).(mlir.DenseElementsAttr).Elements())), want)
	}
	wantSame(t, parseAttr(t, ctx, "dense<258> : tensor<2xi16>").(mlir.DenseElementsAttr).Bytes(), []byte{2, 1, 2, 1})

	huge := mlir.NewSplatElementsAttr(mlir.NewRankedTensorType([]int64{1 << 40}, ctx.I8()), 3)
	wantSame(t, huge.Element(1<<39), mlir.NewIntegerAttr(ctx.I8(), 3))
	wantPanic(t, "would expand to more than 4 GiB", func() { mlir.ToSlice[int8](huge) })
	wantPanic(t, "would expand to more than 4 GiB", func() { huge.Bytes() })

	empty := mlir.NewRankedTensorType([]int64{2}, mlir.NewIntegerType(ctx, 0))
	wantSame(t, mlir.ToSlice[int](mlir.NewDenseElementsAttr(empty, []int{0, 0})), []int{0, 0})
}

func checkDenseArray[T bool | int8 | int16 | int32 | int64 | float32 | float64](t *testing.T, ctx *mlir.Context, elem, list string, values ...T) {
	t.Helper()
	parsed := parseAttr(t, ctx, "array<"+elem+list+">").(mlir.DenseArrayAttr)
	wantSame(t, mlir.NewDenseArrayAttr(ctx, values), parsed, mlir.ToSlice[T](parsed), values, parsed.ElementType().String(), elem,
		mlir.ToSlice[T](mlir.NewArrayAttr(ctx, slices.Collect(parsed.Elements())...)), values)
}

func TestDenseArraysMatchTheParser(t *testing.T) {
	ctx := newContext(t)
	checkDenseArray(t, ctx, "i1", ": true, false", true, false)
	checkDenseArray[int8](t, ctx, "i8", ": -1, 2", -1, 2)
	checkDenseArray[int16](t, ctx, "i16", ": -1, 300", -1, 300)
	checkDenseArray[int32](t, ctx, "i32", ": -1, 70000", -1, 70000)
	checkDenseArray[int64](t, ctx, "i64", ": -1, 4294967296", -1, 1<<32)
	checkDenseArray[int64](t, ctx, "i64", "")
	checkDenseArray[float32](t, ctx, "f32", ": 0.1, 2.0", 0.1, 2)
	checkDenseArray(t, ctx, "f64", ": 0.1, 2.0", 0.1, 2)
	wantSame(t,
		mlir.ToSlice[int](parseAttr(t, ctx, "array<i32: 1, -2>")), []int{1, -2},
		mlir.ToSlice[int](parseAttr(t, ctx, "array<ui8: 1, 255>")), []int{1, 255},
		mlir.ToSlice[int](parseAttr(t, ctx, "array<ui8>")), []int{},
		mlir.ToSlice[float64](parseAttr(t, ctx, "array<f16: 1.5, 0x7C00>")), []float64{1.5, math.Inf(1)},
		parseAttr(t, ctx, "array<f16>").(mlir.DenseArrayAttr).ElementType(), ctx.F16(),
		mlir.ToSlice[string](parseAttr(t, ctx, `["a", "b"]`)), []string{"a", "b"},
	)
}

func TestSparseElements(t *testing.T) {
	ctx := newContext(t)
	matrix := mlir.NewRankedTensorType([]int64{2, 3}, ctx.I32())
	indices := [][]int64{{0, 1}, {1, 2}}
	sparse := mlir.NewSparseElementsAttr(matrix, indices, []int{5, 7})
	wantSame(t, sparse, parseAttr(t, ctx, "sparse<[[0, 1], [1, 2]], [5, 7]> : tensor<2x3xi32>"),
		sparse.Indices(), indices, mlir.ToSlice[int](sparse.Values()), []int{5, 7},
		mlir.ToSlice[int](sparse), []int{0, 5, 0, 0, 0, 7}, sparse.NumElements(), 6,
		mlir.NewSparseElementsAttr(matrix, nil, []int{}), parseAttr(t, ctx, "sparse<> : tensor<2x3xi32>"),
		mlir.ToSlice[int](parseAttr(t, ctx, "sparse<[2, 0], [5, 7]> : tensor<3xi8>")), []int{7, 0, 5},
		mlir.ToSlice[int](parseAttr(t, ctx, "sparse<1, 9> : tensor<2x2xi8>")), []int{0, 0, 0, 9},
	)
}

func TestDenseResources(t *testing.T) {
	ctx := newContext(t)
	pair := mlir.NewRankedTensorType([]int64{2}, ctx.I32())
	data := binary.LittleEndian.AppendUint64(nil, 2<<32|1)
	first := mlir.NewDenseResourceElementsAttrFromBytes(pair, "fc1.weight", data)
	clear(data) // the blob is a copy
	second := mlir.NewDenseResourceElementsAttr(pair, "fc1.weight", []int{3, 4})
	wantSame(t, first.String(), "dense_resource<fc1.weight> : tensor<2xi32>", first.Name(), "fc1.weight", second.Name(), "fc1.weight_1",
		mlir.ToSlice[int32](first), []int32{1, 2}, results(second.Bytes()), results([]byte{3, 0, 0, 0, 4, 0, 0, 0}, true))

	elided := parseAttr(t, ctx, "dense_resource<__elided__> : tensor<2xi32>").(mlir.DenseResourceElementsAttr)
	wantSame(t, results(elided.Bytes()), results([]byte{}, false))
	wantPanic(t, `the resource "__elided__" has no data`, func() { mlir.ToSlice[int32](elided) })
}

func TestParsedResourceOfTheWrongSize(t *testing.T) {
	m, err := newContext(t).ParseModule(`module attributes {a.b = dense_resource<short> : tensor<2xi32>} {}
		{-# dialect_resources: {builtin: {short: "0x0400000007000000"}} #-}`)
	if err != nil {
		t.Fatal(err)
	}
	short, _ := m.Operation().Attribute("a.b")
	wantSame(t, results(short.(mlir.DenseResourceElementsAttr).Bytes()), results([]byte{7, 0, 0, 0}, true))
	wantPanic(t, "has 2 elements of 4 bytes, but got 4 bytes", func() { mlir.ToSlice[int32](short) })
}

func TestElementsMistakes(t *testing.T) {
	ctx := newContext(t)
	shaped := func(text string) mlir.ShapedType { return parseType(t, ctx, text).(mlir.ShapedType) }
	dense := func(text string) mlir.DenseElementsAttr { return parseAttr(t, ctx, text).(mlir.DenseElementsAttr) }
	ints, texts := shaped("tensor<2xi8>"), shaped("tensor<1x!llvm.ptr>")
	wantMistakes(t, []mistake{
		{"tensor<2xi8> has 2 elements, but got 3 values", func() { mlir.NewDenseElementsAttr(ints, []int8{1, 2, 3}) }},
		{"has 2 elements, but got 1 values", func() { mlir.NewDenseElementsAttr(ints, []int8{1}) }},
		{"has 2 elements, but got 0 values", func() { mlir.NewDenseResourceElementsAttr(ints, "a", []int8{}) }},
		{"has 2 elements of 1 bytes, but got 3 bytes", func() { mlir.NewDenseElementsAttrFromBytes(ints, make([]byte, 3)) }},
		{"but got 1 bytes", func() { mlir.NewDenseResourceElementsAttrFromBytes(ints, "a", make([]byte, 1)) }},
		{"byte 1 is 0x2, which has bits beyond the width of i1", func() { mlir.NewDenseElementsAttrFromBytes(shaped("tensor<2xi1>"), []byte{1, 2}) }},
		{"needs a type with a static shape", func() { mlir.NewSplatElementsAttr(shaped("tensor<?xi8>"), 1) }},
		{"needs a type with a static shape", func() { mlir.NewDenseElementsAttr(shaped("tensor<*xi8>"), []int8{1}) }},
		{"300 does not fit in i8", func() { mlir.NewDenseElementsAttr(ints, []int{1, 300}) }},
		{"-1 does not fit in ui8", func() { mlir.NewSplatElementsAttr(shaped("tensor<ui8>"), int8(-1)) }},
		{"1e+10 does not fit in f16", func() { mlir.NewSplatElementsAttr(shaped("tensor<f16>"), 1e10) }},
		{"are integers, which do not match the Go type float64", func() { mlir.NewSplatElementsAttr(ints, 1.5) }},
		{"are integers, which do not match the Go type bool", func() { mlir.NewSplatElementsAttr(ints, true) }},
		{"are integers, which do not match the Go type string", func() { mlir.NewSplatElementsAttr(ints, "a") }},
		{"are floats, which do not match the Go type int", func() { mlir.NewSplatElementsAttr(shaped("tensor<f32>"), 1) }},
		{"are floats, which do not match the Go type string", func() { mlir.NewSplatElementsAttr(shaped("tensor<0xf32>"), "a") }},
		{"are strings, which do not match the Go type int", func() { mlir.NewSplatElementsAttr(texts, 1) }},
		{"no Go type matches elements of complex<i8>", func() { mlir.NewSplatElementsAttr(shaped("tensor<complex<i8>>"), 1i) }},
		{"no fixed size in bytes", func() { mlir.NewDenseResourceElementsAttr(texts, "a", []string{"a"}) }},
		{"no fixed size in bytes", func() { mlir.NewSplatElementsAttr(texts, "a").Bytes() }},
		{`the resource name "a b" must be`, func() { mlir.NewDenseResourceElementsAttr(ints, "a b", []int8{1, 2}) }},
		{"dense element index 2 is out of range", func() { mlir.NewSplatElementsAttr(ints, 1).Element(2) }},
		{"dense element index -1 is out of range", func() { mlir.NewSplatElementsAttr(ints, 1).Element(-1) }},
		{"the element 300 does not fit in a Go int8", func() { mlir.ToSlice[int8](dense("dense<300> : tensor<i32>")) }},
		{"the element 0.1 does not fit in a Go float32", func() { mlir.ToSlice[float32](dense("dense<0.1> : tensor<f64>")) }},
		{"do not match the Go type float32", func() { mlir.ToSlice[float32](dense("dense<1> : tensor<i32>")) }},
		{"are strings, which do not match the Go type int", func() { mlir.ToSlice[int](mlir.NewSplatElementsAttr(texts, "a")) }},
		{"element 1 is unit, which is neither", func() { mlir.ToSlice[int](parseAttr(t, ctx, "[1, unit]")) }},
		{"unit has no elements", func() { mlir.ToSlice[int](mlir.NewUnitAttr(ctx)) }},
		{"index [2] is out of range for the shape [2]", func() { mlir.NewSparseElementsAttr(ints, [][]int64{{2}}, []int{1}) }},
		{"index [0 0] needs 1 coordinates", func() { mlir.NewSparseElementsAttr(ints, [][]int64{{0, 0}}, []int{1}) }},
		{"two values at index [1]", func() { mlir.NewSparseElementsAttr(ints, [][]int64{{1}, {1}}, []int{1, 2}) }},
		{"each of its 1 indices, but got 2", func() { mlir.NewSparseElementsAttr(ints, [][]int64{{1}}, []int{1, 2}) }},
		{"a scalable vector", func() { mlir.NewDenseElementsAttr(shaped("vector<[2]xi8>"), []int{1, 2}) }},
	})
}
