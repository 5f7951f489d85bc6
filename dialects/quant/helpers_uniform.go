package quant

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

const uniformName = "!quant.uniform"

// UniformQuantizedType is the type !quant.uniform, in which a stored integer q stands for
// (q - zeroPoint) * scale. It has one scale and zero point for a whole tensor, one for each
// index along an axis, or one for each block.
type UniformQuantizedType struct{ _UniformQuantizedType }

type _UniformQuantizedType = mlirimpl.TypeBase

// A BlockSize says how many indexes along a dimension share a scale.
type BlockSize struct {
	Dimension int
	Size      int64
}

// NewUniformQuantizedType returns the type with one scale for a whole tensor.
func NewUniformQuantizedType(storage Storage, expressed mlir.Type, scale float64, zeroPoint int64) UniformQuantizedType {
	return newUniform(storage, expressed, "", nil, []float64{scale}, []int64{zeroPoint})
}

// NewUniformQuantizedPerAxisType returns the type with a scale for each index along a dimension. Nil zero points are all 0.
func NewUniformQuantizedPerAxisType(storage Storage, expressed mlir.Type, dimension int, scales []float64, zeroPoints []int64) UniformQuantizedType {
	return newUniform(storage, expressed, fmt.Sprint(":", dimension), []int64{int64(len(scales))}, scales, zeroPoints)
}

// NewUniformQuantizedSubChannelType returns the type with a scale for each block. shape has the number of blocks
// along each dimension of the tensor, and the scales are in row-major order. Nil zero points are all 0.
// MLIR rounds these scales to the expressed type. It needs MLIR 21.
func NewUniformQuantizedSubChannelType(storage Storage, expressed mlir.Type, blocks []BlockSize, shape []int64, scales []float64, zeroPoints []int64) UniformQuantizedType {
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = fmt.Sprintf("%d:%d", block.Dimension, block.Size)
	}
	made := newUniform(storage, expressed, ":{"+strings.Join(texts, ", ")+"}", shape, scales, zeroPoints)
	// MLIR keeps these zero points in the storage type, and would cut them down.
	if zeroPoints != nil && !slices.Equal(made.ZeroPoints(), zeroPoints) {
		mlirimpl.Fail("cannot make %s: a zero point does not fit in its storage type %s", uniformName, storage.text())
	}
	return made
}

func newUniform(storage Storage, expressed mlir.Type, division string, shape []int64, scales []float64, zeroPoints []int64) UniformQuantizedType {
	ctx := helper.ContextOf(uniformName, "its expressed type", expressed)
	if zeroPoints == nil {
		zeroPoints = make([]int64, len(scales))
	}
	count := 1.0 // which cannot overflow
	for _, size := range shape {
		count *= float64(max(size, 0))
	}
	if count == 0 || count != float64(len(scales)) || len(zeroPoints) != len(scales) {
		mlirimpl.Fail("cannot make %s: it has %d scales and %d zero points, but needs one of each for all of the shape %v, and at least one",
			uniformName, len(scales), len(zeroPoints), shape)
	}
	items := make([]string, len(scales))
	for i, scale := range scales {
		items[i] = fmt.Sprintf("%s:%d", floatText(scale), zeroPoints[i])
	}
	for _, size := range slices.Backward(shape) {
		var rows []string
		for row := range slices.Chunk(items, int(size)) {
			rows = append(rows, "{"+strings.Join(row, ", ")+"}")
		}
		items = rows
	}
	return helper.Make(ctx, mlirimpl.ParseType[UniformQuantizedType], fmt.Sprintf("%s<%s:%s%s, %s>", uniformName, storage.text(), expressed, division, items[0]))
}

// A uniform is the content of a UniformQuantizedType.
type uniform struct {
	*helper.Reader
	expressed         mlir.Type
	dimension         int
	blocks            []BlockSize
	perAxis, perBlock bool
}

// read stops before the scales.
func (t UniformQuantizedType) read() uniform {
	u := uniform{Reader: helper.Read(t)}
	readStorage(u.Reader)
	u.Expect(":")
	u.expressed = u.Type()
	switch {
	case !u.Take(":"):
	case u.Take("{"):
		u.perBlock = true
		for more := u.Peek() != "}"; more; more = u.Take(",") {
			dimension := int(u.Int())
			u.Expect(":")
			u.blocks = append(u.blocks, BlockSize{dimension, u.Int()})
		}
		u.Expect("}")
	default:
		u.dimension, u.perAxis = int(u.Int()), true
	}
	u.Expect(",")
	return u
}

// parameters reads the nested lists of scales and zero points.
func (u uniform) parameters() (shape []int64, scales []string, zeroPoints []int64) {
	var read func(depth int)
	read = func(depth int) {
		if !u.Take("{") {
			scales, zeroPoints = append(scales, u.Number()), append(zeroPoints, 0)
			if u.Take(":") {
				zeroPoints[len(zeroPoints)-1] = u.Int()
			}
			return
		}
		if depth == len(shape) {
			shape = append(shape, 0)
		}
		shape[depth] = 0
		for more := true; more; more = u.Take(",") {
			read(depth + 1)
			shape[depth]++
		}
		u.Expect("}")
	}
	read(0)
	return shape, scales, zeroPoints
}

// Storage describes the stored integers.
func (t UniformQuantizedType) Storage() Storage { return readStorage(helper.Read(t)) }

// ExpressedType returns the float type that the values stand for.
func (t UniformQuantizedType) ExpressedType() mlir.Type { return t.read().expressed }

// QuantizedDimension returns the axis along which the scales lie, and false unless the type has a scale for each index.
func (t UniformQuantizedType) QuantizedDimension() (int, bool) {
	u := t.read()
	return u.dimension, u.perAxis
}

// BlockSizes returns the sizes of the blocks, and false unless the type has a scale for each block.
func (t UniformQuantizedType) BlockSizes() ([]BlockSize, bool) {
	u := t.read()
	return u.blocks, u.perBlock
}

// ScalesShape returns the shape of the scales and the zero points, which is empty if a whole tensor has one.
func (t UniformQuantizedType) ScalesShape() []int64 {
	shape, _, _ := t.read().parameters()
	return shape
}

// Scales returns the scales, in row-major order.
func (t UniformQuantizedType) Scales() []float64 {
	u := t.read()
	_, texts, _ := u.parameters()
	scales := make([]float64, 0, len(texts))
	if !u.perBlock {
		for _, text := range texts {
			scales = append(scales, parseFloat(u.Reader, text))
		}
		return scales
	}
	// These print with only the digits that the expressed type needs.
	dense := fmt.Sprintf("dense<[%s]> : tensor<%dx%s>", strings.Join(texts, ", "), len(texts), u.expressed)
	for scale := range helper.Make(t.Context(), (*mlir.Context).ParseAttribute, dense).(mlir.DenseElementsAttr).Elements() {
		scales = append(scales, scale.(mlir.FloatAttr).Float64())
	}
	return scales
}

// ZeroPoints returns the zero point of each scale.
func (t UniformQuantizedType) ZeroPoints() []int64 {
	u := t.read()
	_, _, zeroPoints := u.parameters()
	// Those of blocks print as signed, whatever the storage is.
	if storage := t.Storage(); u.perBlock && storage.Unsigned {
		for i := range zeroPoints {
			zeroPoints[i] &= 1<<storage.Width - 1
		}
	}
	return zeroPoints
}
