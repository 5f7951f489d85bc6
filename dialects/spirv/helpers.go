package spirv

import (
	"cmp"
	"fmt"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// ODS does not define this dialect's types.
var handWrittenTypes = [...]mlirimpl.Def{
	{Mnemonic: "arm.tensor", Zero: TensorArmType{}},
	{Mnemonic: "array", Zero: ArrayType{}},
	{Mnemonic: "coopmatrix", Zero: CooperativeMatrixType{}},
	{Mnemonic: "image", Zero: ImageType{}},
	{Mnemonic: "matrix", Zero: MatrixType{}},
	{Mnemonic: "ptr", Zero: PointerType{}},
	{Mnemonic: "rtarray", Zero: RuntimeArrayType{}},
	{Mnemonic: "sampled_image", Zero: SampledImageType{}},
	{Mnemonic: "struct", Zero: StructType{}},
}

func init() { _spirvDialect.Types = handWrittenTypes[:] }

type (
	// ArrayType is the type !spirv.array: a fixed number of elements.
	ArrayType struct{ _ArrayType }
	// CooperativeMatrixType is the type !spirv.coopmatrix: a matrix that the invocations of a scope hold together.
	CooperativeMatrixType struct{ _CooperativeMatrixType }
	// ImageType is the type !spirv.image.
	ImageType struct{ _ImageType }
	// MatrixType is the type !spirv.matrix.
	MatrixType struct{ _MatrixType }
	// PointerType is the type !spirv.ptr.
	PointerType struct{ _PointerType }
	// RuntimeArrayType is the type !spirv.rtarray: an array whose length is known only when the program runs.
	RuntimeArrayType struct{ _RuntimeArrayType }
	// SampledImageType is the type !spirv.sampled_image: an image with its sampler.
	SampledImageType struct{ _SampledImageType }
	// StructType is the type !spirv.struct.
	StructType struct{ _StructType }
	// TensorArmType is the type !spirv.arm.tensor.
	TensorArmType struct{ _TensorArmType }

	_ArrayType             = mlirimpl.TypeBase
	_CooperativeMatrixType = mlirimpl.TypeBase
	_ImageType             = mlirimpl.TypeBase
	_MatrixType            = mlirimpl.TypeBase
	_PointerType           = mlirimpl.TypeBase
	_RuntimeArrayType      = mlirimpl.TypeBase
	_SampledImageType      = mlirimpl.TypeBase
	_StructType            = mlirimpl.TypeBase
	_TensorArmType         = mlirimpl.TypeBase
)

// newType parses the type of a class that has the given text between its brackets, and holds inner.
func newType[T mlir.Type](mnemonic string, inner mlir.Type, format string, args ...any) T {
	class := "!spirv." + mnemonic
	return helper.Make(helper.ContextOf(class, "the type in it", inner), mlirimpl.ParseType[T], class+"<"+fmt.Sprintf(format, args...)+">")
}

// item returns a reader that stands at one of the items that commas divide t into.
func item(t mlir.Type, index int) *helper.Reader {
	r := helper.Read(t)
	for range index {
		r.Until(",")
		r.Take(",")
	}
	return r
}

// afterCount returns the type that follows "4 x".
func afterCount(t mlir.Type) mlir.Type {
	r := helper.Read(t)
	r.Next()
	r.Expect("x")
	return r.Type()
}

func strideText(stride int) string {
	if stride == 0 {
		return ""
	}
	return fmt.Sprint(", stride=", stride)
}

func strideOf(t mlir.Type) int {
	r := item(t, 1)
	if !r.Take("stride") {
		return 0
	}
	r.Expect("=")
	return int(r.Int())
}

// checked returns n, and panics if MLIR's parser would cut it down to 32 bits.
func checked[T int | int64](mnemonic string, n T) T {
	if T(uint32(n)) != n {
		mlirimpl.Fail("cannot make !spirv.%s: %d is negative or needs more than 32 bits", mnemonic, n)
	}
	return n
}

// NewArrayType returns an !spirv.array. stride is the distance of its elements in bytes, or 0 to leave that open.
func NewArrayType(element mlir.Type, length, stride int) ArrayType {
	return newType[ArrayType]("array", element, "%d x %s%s", checked("array", length), element, strideText(checked("array", stride)))
}

// ElementType returns the type of the elements.
func (t ArrayType) ElementType() mlir.Type { return afterCount(t) }

// NumElements returns the array's length.
func (t ArrayType) NumElements() int { return int(helper.Read(t).Int()) }

// Stride returns the distance of the elements in bytes, or 0 if that is open.
func (t ArrayType) Stride() int { return strideOf(t) }

// NewRuntimeArrayType returns an !spirv.rtarray. stride is as for [NewArrayType].
func NewRuntimeArrayType(element mlir.Type, stride int) RuntimeArrayType {
	return newType[RuntimeArrayType]("rtarray", element, "%s%s", element, strideText(checked("rtarray", stride)))
}

// ElementType returns the type of the elements.
func (t RuntimeArrayType) ElementType() mlir.Type { return helper.Read(t).Type() }

// Stride returns the distance of the elements in bytes, or 0 if that is open.
func (t RuntimeArrayType) Stride() int { return strideOf(t) }

// NewPointerType returns an !spirv.ptr.
func NewPointerType(pointee mlir.Type, storage StorageClass) PointerType {
	return newType[PointerType]("ptr", pointee, "%s, %s", pointee, storage)
}

// PointeeType returns the type that is pointed to.
func (t PointerType) PointeeType() mlir.Type { return helper.Read(t).Type() }

// StorageClass returns the kind of memory that is pointed into.
func (t PointerType) StorageClass() StorageClass { return helper.Enum(item(t, 1), ParseStorageClass) }

// NewMatrixType returns an !spirv.matrix, whose columns are vectors.
func NewMatrixType(column mlir.Type, numColumns int) MatrixType {
	return newType[MatrixType]("matrix", column, "%d x %s", checked("matrix", numColumns), column)
}

// ColumnType returns the vector type of a column.
func (t MatrixType) ColumnType() mlir.Type { return afterCount(t) }

// NumColumns returns the number of columns.
func (t MatrixType) NumColumns() int { return int(helper.Read(t).Int()) }

// NewCooperativeMatrixType returns an !spirv.coopmatrix. shape is its numbers of rows and columns.
func NewCooperativeMatrixType(shape []int64, element mlir.Type, scope Scope, use CooperativeMatrixUseKHR) CooperativeMatrixType {
	for _, size := range shape {
		checked("coopmatrix", size)
	}
	return newType[CooperativeMatrixType]("coopmatrix", element, "%s%s, %s, %s", helper.Shape(shape), element, scope, use)
}

// Shape returns the numbers of rows and columns.
func (t CooperativeMatrixType) Shape() []int64 {
	shape, _ := helper.Read(t).Shaped()
	return shape
}

// ElementType returns the type of the elements.
func (t CooperativeMatrixType) ElementType() mlir.Type {
	_, element := helper.Read(t).Shaped()
	return element
}

// Scope returns which invocations hold the matrix.
func (t CooperativeMatrixType) Scope() Scope { return helper.Enum(item(t, 1), ParseScope) }

// Use returns the matrix's place in a product.
func (t CooperativeMatrixType) Use() CooperativeMatrixUseKHR {
	return helper.Enum(item(t, 2), ParseCooperativeMatrixUseKHR)
}

// NewTensorArmType returns an !spirv.arm.tensor. One with an empty shape has no rank.
func NewTensorArmType(shape []int64, element mlir.Type) TensorArmType {
	return newType[TensorArmType]("arm.tensor", element, "%s%s", cmp.Or(helper.Shape(shape), "*x"), element)
}

// Shape returns the sizes of the dimensions, or none if the tensor has no rank.
func (t TensorArmType) Shape() []int64 {
	shape, _ := helper.Read(t).Shaped()
	return shape
}

// ElementType returns the type of the elements.
func (t TensorArmType) ElementType() mlir.Type {
	_, element := helper.Read(t).Shaped()
	return element
}

// NewImageType returns an !spirv.image.
func NewImageType(element mlir.Type, dim Dim, depth ImageDepthInfo, arrayed ImageArrayedInfo, sampling ImageSamplingInfo, samplerUse ImageSamplerUseInfo, format ImageFormat) ImageType {
	return newType[ImageType]("image", element, "%s, %s, %s, %s, %s, %s, %s", element, dim, depth, arrayed, sampling, samplerUse, format)
}

// ElementType returns the type of a texel's components.
func (t ImageType) ElementType() mlir.Type { return helper.Read(t).Type() }

// Dim returns the image's dimensionality.
func (t ImageType) Dim() Dim { return helper.Enum(item(t, 1), ParseDim) }

// DepthInfo returns whether it is a depth image.
func (t ImageType) DepthInfo() ImageDepthInfo { return helper.Enum(item(t, 2), ParseImageDepthInfo) }

// ArrayedInfo returns whether it has layers.
func (t ImageType) ArrayedInfo() ImageArrayedInfo {
	return helper.Enum(item(t, 3), ParseImageArrayedInfo)
}

// SamplingInfo returns whether a texel has several samples.
func (t ImageType) SamplingInfo() ImageSamplingInfo {
	return helper.Enum(item(t, 4), ParseImageSamplingInfo)
}

// SamplerUseInfo returns whether it is used with a sampler.
func (t ImageType) SamplerUseInfo() ImageSamplerUseInfo {
	return helper.Enum(item(t, 5), ParseImageSamplerUseInfo)
}

// ImageFormat returns how texels are stored.
func (t ImageType) ImageFormat() ImageFormat { return helper.Enum(item(t, 6), ParseImageFormat) }

// NewSampledImageType returns an !spirv.sampled_image.
func NewSampledImageType(image ImageType) SampledImageType {
	return newType[SampledImageType]("sampled_image", image, "%s", image)
}

// ImageType returns the type of the image.
func (t SampledImageType) ImageType() ImageType {
	return helper.Make(t.Context(), mlirimpl.ParseType[ImageType], helper.Read(t).Until(">"))
}
