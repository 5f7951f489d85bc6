package dialects_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/gpu"
	"github.com/mlirgo/mlirgo/dialects/nvvm"
	"github.com/mlirgo/mlirgo/dialects/quant"
	"github.com/mlirgo/mlirgo/dialects/sparsetensor"
	"github.com/mlirgo/mlirgo/dialects/spirv"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type getters = map[string]string

func Example_typesThatAreWrittenByHand() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	weights := quant.NewUniformQuantizedPerAxisType(quant.Storage{Width: 8}, ctx.F32(), 0, []float64{0.5, 2}, nil)
	fmt.Println(weights, weights.Scales())

	csr := sparsetensor.NewSparseTensorEncodingAttr(ctx, []sparsetensor.LevelType{
		{Format: sparsetensor.LevelFormatDense}, {Format: sparsetensor.LevelFormatCompressed},
	})
	fmt.Println(csr.LvlTypes()[1].Format, csr.DimToLvl())
	// Output:
	// !quant.uniform<i8:f32:0, {5.000000e-01,2.000000e+00}> [0.5 2]
	// compressed (d0, d1) -> (d0, d1)
}

func TestQuantTypes(t *testing.T) {
	ctx := newModule(t).Context()
	f32, i8, narrow := ctx.F32(), quant.Storage{Width: 8}, quant.Storage{Width: 4, Unsigned: true, Min: 1, Max: 14}
	wantMade(t, quant.NewAnyQuantizedType(ctx, i8, nil), "!quant.any<i8>", getters{"Storage": "{8 false -128 127}", "ExpressedType": "<nil> false"})
	wantMade(t, quant.NewAnyQuantizedType(ctx, narrow, f32), "!quant.any<u4<1:14>:f32>", getters{"Storage": "{4 true 1 14}", "ExpressedType": "f32 true"})
	wantMade(t, quant.NewCalibratedQuantizedType(f32, -0.998, 1.0/3), "!quant.calibrated<f32<-0.998:0.3333333333333333>>",
		getters{"ExpressedType": "f32", "Range": "-0.998 0.3333333333333333"})
	wantMade(t, quant.NewUniformQuantizedType(quant.Storage{Width: 32, Unsigned: true}, f32, 0.1, 1<<31), "!quant.uniform<u32:f32, 0.1:2147483648>", getters{
		"Storage": "{32 true 0 4294967295}", "ExpressedType": "f32", "Scales": "[0.1]", "ZeroPoints": "[2147483648]",
		"ScalesShape": "[]", "QuantizedDimension": "0 false", "BlockSizes": "[] false",
	})
	wantMade(t, quant.NewUniformQuantizedPerAxisType(quant.Storage{Width: 8, Min: -127, Max: 127}, ctx.BF16(), 1, []float64{2, 0.5}, []int64{0, -3}),
		"!quant.uniform<i8<-127:127>:bf16:1, {2.0, 0.5:-3}>", getters{
			"Storage": "{8 false -127 127}", "ExpressedType": "bf16", "Scales": "[2 0.5]", "ZeroPoints": "[0 -3]",
			"ScalesShape": "[2]", "QuantizedDimension": "1 true", "BlockSizes": "[] false",
		})
	blocks := []quant.BlockSize{{Dimension: 0, Size: 1}, {Dimension: 1, Size: 2}}
	wantMade(t, quant.NewUniformQuantizedSubChannelType(i8, f32, blocks, []int64{2, 3}, []float64{1, 2, 3, 4, 5, 0.1}, []int64{1, 0, 0, 0, 0, -6}),
		"!quant.uniform<i8:f32:{0:1, 1:2}, {{1.0:1, 2.0, 3.0}, {4.0, 5.0, 0.1:-6}}>", getters{
			"Scales": fmt.Sprint([]float64{1, 2, 3, 4, 5, float64(float32(0.1))}), "ZeroPoints": "[1 0 0 0 0 -6]",
			"ScalesShape": "[2 3]", "QuantizedDimension": "0 false", "BlockSizes": "[{0 1} {1 2}] true",
		})
	u8 := quant.Storage{Width: 8, Unsigned: true}
	wantMade(t, quant.NewUniformQuantizedSubChannelType(u8, f32, blocks[:1], []int64{1}, []float64{1}, []int64{200}),
		"!quant.uniform<u8:f32:{0:1}, {1.0:200}>", getters{"ZeroPoints": "[200]"})
	wantRefusals(t, map[string]func(){
		"a zero point does not fit": func() {
			quant.NewUniformQuantizedSubChannelType(i8, f32, blocks[:1], []int64{1}, []float64{1}, []int64{300})
		},
		"f32:4294967297": func() { quant.NewUniformQuantizedPerAxisType(i8, f32, 1<<32+1, []float64{1}, nil) },
		"{4294967297:1}": func() {
			quant.NewUniformQuantizedSubChannelType(i8, f32, []quant.BlockSize{{Dimension: 1<<32 + 1, Size: 1}}, []int64{1}, []float64{1}, nil)
		},
		"illegal storage type size":        func() { quant.NewAnyQuantizedType(ctx, quant.Storage{Width: 33}, nil) },
		"illegal storage type maximum":     func() { quant.NewAnyQuantizedType(ctx, quant.Storage{Width: 8, Max: 128}, nil) },
		"its expressed type is nil":        func() { quant.NewUniformQuantizedType(i8, nil, 1, 0) },
		"belongs to another Context":       func() { quant.NewAnyQuantizedType(ctx, i8, newModule(t).Context().F32()) },
		"cannot make !quant.uniform<i8:i8": func() { quant.NewUniformQuantizedType(i8, ctx.I8(), 1, 0) },
		"NaN":                              func() { quant.NewUniformQuantizedType(i8, f32, math.NaN(), 0) },
		"2 scales and 1 zero points":       func() { quant.NewUniformQuantizedPerAxisType(i8, f32, 0, []float64{1, 2}, []int64{0}) },
		"0 scales":                         func() { quant.NewUniformQuantizedPerAxisType(i8, f32, 0, nil, nil) },
		"the shape [2 2]":                  func() { quant.NewUniformQuantizedSubChannelType(i8, f32, blocks, []int64{2, 2}, []float64{1}, nil) },
		"nil or zero Type":                 func() { quant.UniformQuantizedType{}.Scales() },
	})
}

func TestQuantScalesAreExact(t *testing.T) {
	ctx, random := newModule(t).Context(), rand.New(rand.NewPCG(1, 2))
	scales := []float64{1, 1e9, 123456789, 1e-30}
	for range 500 {
		scales = append(scales, math.Ldexp(1+random.Float64(), random.IntN(200)-100))
	}
	if got := quant.NewUniformQuantizedPerAxisType(quant.Storage{Width: 8}, ctx.F32(), 0, scales, nil).Scales(); !slices.Equal(got, scales) {
		t.Errorf("got %v, want %v", got, scales)
	}
	blocks := []quant.BlockSize{{Dimension: 0, Size: 2}}
	for i, got := range quant.NewUniformQuantizedSubChannelType(quant.Storage{Width: 8}, ctx.F32(), blocks, []int64{int64(len(scales))}, scales, nil).Scales() {
		if got != float64(float32(scales[i])) {
			t.Errorf("got %v for %v", got, scales[i])
		}
	}
}

func BenchmarkQuantScales(b *testing.B) {
	for _, count := range []int{10000, 100000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				ctx := mlir.NewContext()
				quant.NewUniformQuantizedPerAxisType(quant.Storage{Width: 8}, ctx.F32(), 0, slices.Repeat([]float64{0.1}, count), nil).Scales()
				ctx.Close()
			}
		})
	}
}

func TestSparseEncodings(t *testing.T) {
	ctx := newModule(t).Context()
	type (
		levels = []sparsetensor.LevelType
		opts   = sparsetensor.SparseTensorEncodingAttrOpts
	)
	dense, compressed := sparsetensor.LevelType{Format: sparsetensor.LevelFormatDense}, sparsetensor.LevelType{Format: sparsetensor.LevelFormatCompressed}
	affineMap := func(text string) mlir.AffineMap {
		attr, err := ctx.ParseAttribute("affine_map<" + text + ">")
		if err != nil {
			t.Fatal(err)
		}
		return attr.(mlir.AffineMapAttr).Value()
	}
	identity := mlir.NewIdentityMap(ctx, 2)
	slice := sparsetensor.NewSparseTensorDimSliceAttr(ctx, 1, mlir.Dynamic, 2)
	wantMade(t, slice, "#sparse_tensor<slice(1, ?, 2)>", getters{"Offset": "1", "Size": fmt.Sprint(mlir.Dynamic), "Stride": "2"})
	for text, c := range map[string]struct {
		levels
		opts
	}{
		"(i, j) -> (i : dense, j : compressed)":                              {levels{dense, compressed}, opts{}},
		"(i, j) -> (j : dense, i : compressed), posWidth = 32, crdWidth = 8": {levels{dense, compressed}, opts{DimToLvl: affineMap("(i, j) -> (j, i)"), PosWidth: 32, CrdWidth: 8}},
		"(i, j) -> (i : compressed(nonunique, nonordered), j : singleton(soa))": {levels{
			{Format: sparsetensor.LevelFormatCompressed, NonUnique: true, NonOrdered: true}, {Format: sparsetensor.LevelFormatSingleton, SoA: true},
		}, opts{}},
		"(i, j) -> (i : batch, j : loose_compressed), explicitVal = 1.0 : f32, implicitVal = 0.0 : f32": {
			levels{{Format: sparsetensor.LevelFormatBatch}, {Format: sparsetensor.LevelFormatLooseCompressed}},
			opts{ExplicitVal: mlir.NewFloatAttr(ctx.F32(), 1), ImplicitVal: mlir.NewFloatAttr(ctx.F32(), 0)},
		},
		"(i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])": {
			levels{dense, dense, {Format: sparsetensor.LevelFormatStructured, N: 2, M: 4}}, opts{DimToLvl: affineMap("(i, j) -> (i, j floordiv 4, j mod 4)")},
		},
		"[c](i, j) -> (c * 3 * i : dense, i : dense, j : compressed)": {levels{dense, dense, compressed}, opts{DimToLvl: affineMap("(i, j)[c] -> (c * 3 * i, i, j)")}},
		"(i : #sparse_tensor<slice(1, ?, 2)>, j : #sparse_tensor<slice(1, ?, 2)>) -> (i : dense, j : compressed)": {
			levels{dense, compressed}, opts{DimSlices: []sparsetensor.SparseTensorDimSliceAttr{slice, slice}},
		},
	} {
		made := sparsetensor.NewSparseTensorEncodingAttr(ctx, c.levels, c.opts)
		wantMade(t, made, "#sparse_tensor.encoding<{map = "+text+"}>", nil)
		got := opts{DimToLvl: made.DimToLvl(), PosWidth: made.PosWidth(), CrdWidth: made.CrdWidth(), DimSlices: made.DimSlices()}
		got.ExplicitVal, _ = made.ExplicitVal()
		got.ImplicitVal, _ = made.ImplicitVal()
		if c.DimToLvl == (mlir.AffineMap{}) {
			c.DimToLvl = identity
		}
		if !slices.Equal(made.LvlTypes(), c.levels) || !reflect.DeepEqual(got, c.opts) {
			t.Errorf("%s reads as %v and %v", text, made.LvlTypes(), got)
		}
	}
	encoding := func(l levels, o opts) func() { return func() { sparsetensor.NewSparseTensorEncodingAttr(ctx, l, o) } }
	wantRefusals(t, map[string]func(){
		"1 level types and 0 slices do not fit": encoding(levels{dense}, opts{DimToLvl: identity}),
		"unexpected position bitwidth":          encoding(levels{dense}, opts{PosWidth: 7}),
		"4294967304":                            encoding(levels{dense}, opts{CrdWidth: 1<<32 + 8}),
		"before singleton level":                encoding(levels{{Format: sparsetensor.LevelFormatSingleton}}, opts{}),
		`"dense, d0 : dense"`:                   encoding(levels{{Format: "dense, d0 : dense"}}, opts{}),
		"dense[2, 4]":                           encoding(levels{{Format: sparsetensor.LevelFormatDense, N: 2, M: 4}}, opts{}),
		"map = () -> ()":                        encoding(nil, opts{}),
		"slice(-1, 1, 1)":                       func() { sparsetensor.NewSparseTensorDimSliceAttr(ctx, -1, 1, 1) },
	})
}

func TestGPUTypesAndObjects(t *testing.T) {
	ctx := newModule(t).Context()
	wantMade(t, gpu.NewAsyncTokenType(ctx), "!gpu.async.token", nil)
	wantMade(t, gpu.NewSparseDnTensorHandleType(ctx), "!gpu.sparse.dntensor_handle", nil)
	wantMade(t, gpu.NewSparseSpGEMMOpHandleType(ctx), "!gpu.sparse.spgemmop_handle", nil)
	wantMade(t, gpu.NewSparseSpMatHandleType(ctx), "!gpu.sparse.spmat_handle", nil)
	wantMade(t, gpu.NewMMAMatrixType([]int64{16, 8}, ctx.F16(), "BOp"), `!gpu.mma_matrix<16x8xf16, "BOp">`,
		getters{"Shape": "[16 8]", "ElementType": "f16", "Operand": "BOp"})

	target := nvvm.NewNVVMTargetAttr(ctx)
	for format, prefix := range map[gpu.CompilationTarget]string{
		gpu.CompilationTargetOffload: "offload = ", gpu.CompilationTargetAssembly: "assembly = ", gpu.CompilationTargetBinary: "bin = ", gpu.CompilationTargetFatbin: "",
	} {
		wantMade(t, gpu.NewObjectAttr(ctx, target, format, "\x7fELF\x00\"\xff"), "#gpu.object<#nvvm.target, "+prefix+`"\7FELF\00\22\FF">`,
			getters{"Target": "#nvvm.target", "Format": format.String(), "Object": "\x7fELF\x00\"\xff"})
		wantMade(t, gpu.NewObjectAttr(ctx, target, format, ""), "#gpu.object<#nvvm.target, "+prefix+`"">`, getters{"Format": format.String(), "Object": ""})
	}
	const table = `#gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>]>`
	kernels, err := gpu.ParseKernelTableAttr(ctx, table)
	properties, otherErr := ctx.ParseAttribute("{O = 3 : i32}")
	if err != nil || otherErr != nil {
		t.Fatal(err, otherErr)
	}
	wantMade(t, gpu.NewObjectAttr(ctx, target, gpu.CompilationTargetBinary, "x", gpu.ObjectAttrOpts{Properties: properties.(mlir.DictionaryAttr), Kernels: kernels}),
		"#gpu.object<#nvvm.target, properties = {O = 3 : i32}, kernels = "+table+`, bin = "x">`,
		getters{"Properties": "{O = 3 : i32} true", "Kernels": table + " true", "Object": "x"})
	wantRefusals(t, map[string]func(){
		"one of AOp, BOp or COp":   func() { gpu.NewMMAMatrixType([]int64{16, 16}, ctx.F16(), `"`) },
		"exactly two dimensions":   func() { gpu.NewMMAMatrixType([]int64{16}, ctx.F16(), "AOp") },
		"its format is 0":          func() { gpu.NewObjectAttr(ctx, target, 0, "") },
		"target is nil":            func() { gpu.NewObjectAttr(ctx, nil, gpu.CompilationTargetBinary, "") },
		"gpu::TargetAttrInterface": func() { gpu.NewObjectAttr(ctx, mlir.NewUnitAttr(ctx), gpu.CompilationTargetBinary, "") },
	})
}

func TestSPIRVTypes(t *testing.T) {
	ctx := newModule(t).Context()
	f32, column := ctx.F32(), parseTypes(t, ctx, "vector<3xf32>")[0]
	array := spirv.NewArrayType(column, 4, 16)
	wantMade(t, array, "!spirv.array<4 x vector<3xf32>, stride=16>", getters{"ElementType": "vector<3xf32>", "NumElements": "4", "Stride": "16"})
	wantMade(t, spirv.NewArrayType(array, 2, 0), "!spirv.array<2 x "+array.String()+">", getters{"ElementType": array.String(), "Stride": "0"})
	wantMade(t, spirv.NewRuntimeArrayType(f32, 4), "!spirv.rtarray<f32, stride=4>", getters{"ElementType": "f32", "Stride": "4"})
	wantMade(t, spirv.NewPointerType(array, spirv.StorageClassUniform), "!spirv.ptr<"+array.String()+", Uniform>", getters{"PointeeType": array.String(), "StorageClass": "Uniform"})
	wantMade(t, spirv.NewMatrixType(column, 2), "!spirv.matrix<2 x vector<3xf32>>", getters{"ColumnType": "vector<3xf32>", "NumColumns": "2"})
	wantMade(t, spirv.NewCooperativeMatrixType([]int64{8, 16}, f32, spirv.ScopeSubgroup, spirv.CooperativeMatrixUseKHRMatrixAcc),
		"!spirv.coopmatrix<8x16xf32, Subgroup, MatrixAcc>", getters{"Shape": "[8 16]", "ElementType": "f32", "Scope": "Subgroup", "Use": "MatrixAcc"})
	wantMade(t, spirv.NewTensorArmType([]int64{2, 3}, ctx.I8()), "!spirv.arm.tensor<2x3xi8>", getters{"Shape": "[2 3]", "ElementType": "i8"})
	wantMade(t, spirv.NewTensorArmType(nil, f32), "!spirv.arm.tensor<*xf32>", getters{"Shape": "[]", "ElementType": "f32"})
	image := spirv.NewImageType(f32, spirv.DimDim2D, spirv.ImageDepthInfoNoDepth, spirv.ImageArrayedInfoArrayed,
		spirv.ImageSamplingInfoSingleSampled, spirv.ImageSamplerUseInfoNeedSampler, spirv.ImageFormatRgba8)
	wantMade(t, image, "!spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NeedSampler, Rgba8>", getters{
		"ElementType": "f32", "Dim": "Dim2D", "DepthInfo": "NoDepth", "ArrayedInfo": "Arrayed",
		"SamplingInfo": "SingleSampled", "SamplerUseInfo": "NeedSampler", "ImageFormat": "Rgba8",
	})
	wantMade(t, spirv.NewSampledImageType(image), "!spirv.sampled_image<"+image.String()+">", getters{"ImageType": image.String()})

	members := []spirv.StructMember{
		{Type: f32, Offset: new(uint32(0))},
		{Type: array, Offset: new(uint32(16)), Decorations: []spirv.StructDecoration{
			{Decoration: spirv.DecorationMatrixStride, Value: mlir.NewIntegerAttr(ctx.I64(), 16)}, {Decoration: spirv.DecorationNonWritable},
		}},
	}
	block := spirv.NewStructType(ctx, members, spirv.StructTypeOpts{Name: "buffer", Decorations: []spirv.StructDecoration{{Decoration: spirv.DecorationBlock}}})
	wantMade(t, block, "!spirv.struct<buffer, (f32 [0], "+array.String()+" [16, MatrixStride=16, NonWritable]), Block>",
		getters{"Name": "buffer true", "Decorations": "[{Block <nil>}]"})
	if !reflect.DeepEqual(block.Members(), members) {
		t.Errorf("the members of %s are %v", block, block.Members())
	}
	wantMade(t, spirv.NewStructType(ctx, nil), "!spirv.struct<()>", getters{"Name": "false", "Members": "[]", "Decorations": "[]"})

	a := parseTypes(t, ctx, "!spirv.struct<a, (!spirv.ptr<!spirv.struct<b, (!spirv.ptr<!spirv.struct<a>, Uniform>)>, Uniform>)>")[0].(spirv.StructType)
	follow := func(s spirv.StructType) spirv.StructType {
		return s.Members()[0].Type.(spirv.PointerType).PointeeType().(spirv.StructType)
	}
	if name, _ := follow(a).Name(); name != "b" || follow(follow(a)) != a {
		t.Errorf("%s leads to %s", a, follow(a))
	}

	wantRefusals(t, map[string]func(){
		"the type in it is nil":    func() { spirv.NewPointerType(nil, spirv.StorageClassUniform) },
		"needs more than 32 bits":  func() { spirv.NewArrayType(f32, 1<<32+1, 0) },
		"length greater than 0":    func() { spirv.NewArrayType(f32, 0, 0) },
		"cannot make !spirv.ptr":   func() { spirv.NewPointerType(f32, 99999) },
		"2, 3, or 4 columns":       func() { spirv.NewMatrixType(column, 5) },
		"is no identifier":         func() { spirv.NewStructType(ctx, members, spirv.StructTypeOpts{Name: "a b"}) },
		"only some of its members": func() { spirv.NewStructType(ctx, append(members[:1:1], spirv.StructMember{Type: f32})) },
		"!spirv.struct<buffer":     func() { spirv.NewStructType(ctx, members[:1], spirv.StructTypeOpts{Name: "buffer"}) },
		"nil or zero Type":         func() { spirv.NewSampledImageType(spirv.ImageType{}) },
	})
}
