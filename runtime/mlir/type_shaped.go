package mlir

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Dynamic is a dimension, stride or offset that is not known until run time. It prints as "?".
const Dynamic int64 = math.MinInt64

// ShapedType is a builtin vector, tensor or memref type.
type ShapedType interface {
	Type
	// ElementType returns the type of the elements.
	ElementType() Type
	// HasRank reports whether the number of dimensions is known.
	HasRank() bool
	// HasStaticShape reports whether the type has a rank and no Dynamic dimension.
	HasStaticShape() bool
	// Rank returns the number of dimensions. It panics if the type has no rank.
	Rank() int
	// Dim returns the size of dimension i, which may be Dynamic.
	Dim(i int) int64
	// Shape returns the sizes of all dimensions. It panics if the type has no rank.
	Shape() []int64
	// NumElements returns the product of the dimensions. It panics if the shape is not static.
	NumElements() int

	shapedType()
}

type shapedBase struct{ typeBase }

func (shapedBase) shapedType() {}

// ElementType returns the type of the elements.
func (t shapedBase) ElementType() Type {
	return typeAt(t.owner(), t.native().ShapedTypeGetElementType(t.ptr()))
}

// HasRank reports whether the number of dimensions is known.
func (t shapedBase) HasRank() bool {
	return t.native().ShapedTypeHasRank(t.ptr())
}

// HasStaticShape reports whether the type has a rank and no [Dynamic] dimension.
func (t shapedBase) HasStaticShape() bool {
	return t.native().ShapedTypeHasStaticShape(t.ptr())
}

// Rank returns the number of dimensions. It panics if the type has no rank.
func (t shapedBase) Rank() int {
	if !t.HasRank() {
		diag.Fail("%s is unranked, so it has no dimensions", t.node().Excerpt())
	}
	return t.native().ShapedTypeGetRank(t.ptr())
}

// Dim returns the size of dimension i, which may be [Dynamic].
func (t shapedBase) Dim(i int) int64 {
	diag.CheckIndex("dimension", i, t.Rank())
	return t.dim(i)
}

func (t shapedBase) dim(i int) int64 {
	return t.native().ShapedTypeGetDimSize(t.ptr(), i)
}

// Shape returns the sizes of all dimensions. It panics if the type has no rank.
func (t shapedBase) Shape() []int64 { return slices.Collect(eachIndex(t.Rank(), t.dim)) }

// NumElements returns the product of the dimensions. It panics if the shape is not static.
func (t shapedBase) NumElements() int {
	if !t.HasStaticShape() {
		diag.Fail("%s has no static shape, so its number of elements is unknown", t.node().Excerpt())
	}
	shape := t.Shape()
	if slices.Contains(shape, 0) {
		return 0
	}
	count := uint64(1)
	for _, size := range shape {
		var carry uint64
		if carry, count = bits.Mul64(count, uint64(size)); carry != 0 || count > math.MaxInt {
			diag.Fail("the number of elements of %s overflows an int", t.node().Excerpt())
		}
	}
	return int(count)
}

func checkShape(shape []int64) {
	for i, size := range shape {
		if size < 0 && size != Dynamic {
			diag.Fail("dimension %d has the negative size %d: use mlir.Dynamic for an unknown size", i, size)
		}
	}
}

// newShaped runs a constructor that reports to a location. parts are the attributes it uses.
func newShaped[W Type](kind string, elem Type, build func(*native.Context, native.Location, native.Type) (native.Type, native.Report), parts ...native.Attr) W {
	c, elemPtr := typeParts(elem)
	made, report := build(c.Native(), c.Native().LocationUnknownGet(), elemPtr)
	if made == 0 {
		diag.Panic(report.Err("cannot make a " + kind + " of " + core.TypeNode(elem).Excerpt()))
	}
	return typeAs[W](c, core.WithDepth(c, made, max(core.DepthOf(c, elemPtr), core.DepthOf(c, parts...))+mlirtext.Level))
}

// VectorType is a SIMD value of a fixed or scalable shape, such as vector<4x[8]xf32>.
type VectorType struct {
	_ distinct[VectorType]
	shapedBase
}

// VectorTypeOpts holds the optional parts of a [VectorType].
type VectorTypeOpts struct {
	// Scalable says for each dimension whether the hardware multiplies its size. Nil means none.
	Scalable []bool
}

// NewVectorType returns a vector type. Every dimension must be positive.
func NewVectorType(shape []int64, elem Type, opts ...VectorTypeOpts) VectorType {
	for i, size := range shape {
		if size == Dynamic {
			diag.Fail("dimension %d of a vector cannot be dynamic", i)
		}
		if size <= 0 {
			diag.Fail("dimension %d of a vector must be positive, but is %d", i, size)
		}
	}
	scalable := diag.SoleOpts(opts).Scalable
	if scalable == nil {
		scalable = make([]bool, len(shape))
	}
	if len(scalable) != len(shape) {
		diag.Fail("a vector of rank %d needs as many Scalable flags, but got %d", len(shape), len(scalable))
	}
	return newShaped[VectorType]("vector", elem, func(n *native.Context, loc native.Location, elem native.Type) (native.Type, native.Report) {
		return n.VectorTypeGetScalableChecked(loc, shape, scalable, elem)
	})
}

// IsScalable reports whether any dimension is scalable.
func (t VectorType) IsScalable() bool {
	return t.native().VectorTypeIsScalable(t.ptr())
}

// IsScalableDim reports whether dimension i is scalable.
func (t VectorType) IsScalableDim(i int) bool {
	diag.CheckIndex("dimension", i, t.Rank())
	return t.native().VectorTypeIsDimScalable(t.ptr(), i)
}

// RankedTensorType is an immutable array with a known rank, such as tensor<?x4xf32>.
type RankedTensorType struct {
	_ distinct[RankedTensorType]
	shapedBase
}

// RankedTensorTypeOpts holds the optional parts of a [RankedTensorType].
type RankedTensorTypeOpts struct {
	// Encoding says more about the tensor, such as how a sparse one is stored.
	Encoding Attribute
}

// NewRankedTensorType returns a tensor type. A dimension may be [Dynamic].
func NewRankedTensorType(shape []int64, elem Type, opts ...RankedTensorTypeOpts) RankedTensorType {
	checkShape(shape)
	c, _ := typeParts(elem)
	encoding := addressOrNull(c, diag.SoleOpts(opts).Encoding)
	return newShaped[RankedTensorType]("tensor", elem, func(n *native.Context, loc native.Location, elem native.Type) (native.Type, native.Report) {
		return n.RankedTensorTypeGetChecked(loc, shape, elem, encoding)
	}, encoding)
}

// Encoding returns the tensor's encoding, if it has one.
func (t RankedTensorType) Encoding() (Attribute, bool) {
	return presentAttr(t.owner(), t.native().RankedTensorTypeGetEncoding(t.ptr()))
}

// UnrankedTensorType is a tensor of unknown rank, such as tensor<*xf32>.
type UnrankedTensorType struct {
	_ distinct[UnrankedTensorType]
	shapedBase
}

// NewUnrankedTensorType returns the tensor type of unknown rank.
func NewUnrankedTensorType(elem Type) UnrankedTensorType {
	return newShaped[UnrankedTensorType]("tensor", elem, func(n *native.Context, loc native.Location, elem native.Type) (native.Type, native.Report) {
		return n.UnrankedTensorTypeGetChecked(loc, elem)
	})
}

// MemRefType is a reference to memory with a known rank, such as memref<?x4xf32>.
type MemRefType struct {
	_ distinct[MemRefType]
	shapedBase
}

// MemRefTypeOpts holds the optional parts of a [MemRefType].
type MemRefTypeOpts struct {
	// Layout is a StridedLayoutAttr, an AffineMapAttr or a dialect's layout. Nil means row-major.
	Layout Attribute
	// MemorySpace is an integer, a string, a dictionary or a dialect's attribute. Nil is the default space.
	MemorySpace Attribute
}

// NewMemRefType returns a memref type. A dimension may be [Dynamic].
func NewMemRefType(shape []int64, elem Type, opts ...MemRefTypeOpts) MemRefType {
	checkShape(shape)
	c, _ := typeParts(elem)
	o := diag.SoleOpts(opts)
	layout, space := addressOrNull(c, o.Layout), addressOrNull(c, o.MemorySpace)
	if layout != 0 && !isLayout(c.Attr(layout), len(shape)) {
		diag.Fail("%s is not a layout for a memref of rank %d", c.Attr(layout).Excerpt(), len(shape))
	}
	return newShaped[MemRefType]("memref", elem, func(n *native.Context, loc native.Location, elem native.Type) (native.Type, native.Report) {
		return n.MemRefTypeGetChecked(loc, elem, shape,
			layout, space)
	}, layout, space)
}

// isLayout makes the check that the C API leaves out. Only the parser can tell for a dialect's attribute.
func isLayout(n *core.Node, rank int) bool {
	switch layout := n.Wrapper().(type) {
	case AffineMapAttr:
		return layout.Value().NumDims() == rank
	case StridedLayoutAttr:
		return len(layout.Strides()) == rank
	}
	probe, err := n.Context().ParseType("memref<" + strings.Repeat("?x", rank) + "i8, " + n.String() + ">")
	return err == nil && core.AttrNode(core.Wrap[MemRefType](probe).Layout()) == n
}

// Layout returns the layout. That of a row-major memref is an identity [AffineMapAttr].
func (t MemRefType) Layout() Attribute {
	return attrAt(t.owner(), t.native().MemRefTypeGetLayout(t.ptr()))
}

// MemorySpace returns the memory space, unless it is the default one.
func (t MemRefType) MemorySpace() (Attribute, bool) {
	return presentAttr(t.owner(), t.native().MemRefTypeGetMemorySpace(t.ptr()))
}

// Strides returns the strides and the offset in elements, each of which may be
// [Dynamic]. ok is false if the layout cannot be written that way.
func (t MemRefType) Strides() (strides []int64, offset int64, ok bool) {
	strides = make([]int64, t.Rank())
	if !t.native().MemRefTypeGetStridesAndOffset(t.ptr(), strides, &offset) {
		return nil, 0, false
	}
	return strides, offset, true
}

// UnrankedMemRefType is a memref of unknown rank, such as memref<*xf32>.
type UnrankedMemRefType struct {
	_ distinct[UnrankedMemRefType]
	shapedBase
}

// UnrankedMemRefTypeOpts holds the optional parts of an [UnrankedMemRefType].
type UnrankedMemRefTypeOpts struct {
	// MemorySpace is as in MemRefTypeOpts.
	MemorySpace Attribute
}

// NewUnrankedMemRefType returns a memref type of unknown rank.
func NewUnrankedMemRefType(elem Type, opts ...UnrankedMemRefTypeOpts) UnrankedMemRefType {
	c, _ := typeParts(elem)
	space := addressOrNull(c, diag.SoleOpts(opts).MemorySpace)
	return newShaped[UnrankedMemRefType]("memref", elem, func(n *native.Context, loc native.Location, elem native.Type) (native.Type, native.Report) {
		return n.UnrankedMemRefTypeGetChecked(loc, elem, space)
	}, space)
}

// MemorySpace returns the memory space, unless it is the default one.
func (t UnrankedMemRefType) MemorySpace() (Attribute, bool) {
	return presentAttr(t.owner(), t.native().UnrankedMemrefGetMemorySpace(t.ptr()))
}
