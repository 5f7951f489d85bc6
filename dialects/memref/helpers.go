package memref

import (
	"github.com/mlirgo/mlirgo/dialects/internal/constant"
	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const ranked = "ranked memref"

// LoadAt is [Load] with one index for each dimension: a Go integer or an [mlir.Value].
func LoadAt(b *mlir.Builder, memref mlir.Value, indexes ...any) mlir.Value {
	const op helper.Op = "memref.load"
	t := helper.Shaped[mlir.MemRefType](op, b, "the source", ranked, memref)
	return Load(b, memref, constant.Indexes(b, op.Element(b, t, indexes)...))
}

// StoreAt is [Store] with one index for each dimension: a Go integer or an [mlir.Value].
func StoreAt(b *mlir.Builder, value, memref mlir.Value, indexes ...any) StoreOp {
	const op helper.Op = "memref.store"
	t := helper.Shaped[mlir.MemRefType](op, b, "the destination", ranked, memref)
	op.ExpectElement(b, value, t)
	return Store(b, value, memref, constant.Indexes(b, op.Element(b, t, indexes)...))
}

// DimAt is [Dim] for a dimension that is known now.
func DimAt(b *mlir.Builder, memref mlir.Value, dim int) mlir.Value {
	const op helper.Op = "memref.dim"
	switch t := op.TypeOf(b, "the source", memref).(type) {
	case mlir.MemRefType, mlir.UnrankedMemRefType:
		op.CheckDim(t.(mlir.ShapedType), dim)
	default:
		op.Fail("the source must be a memref, not %s", t)
	}
	return Dim(b, memref, constant.Indexes(b, helper.Index{Static: int64(dim)})[0])
}

// SubViewAt is [SubView] with one offset, size and stride for each dimension:
// a Go integer or an [mlir.Value]. It works out the result's type and layout.
// A nil size takes one element and drops the dimension. Nil strides are all 1.
func SubViewAt(b *mlir.Builder, source mlir.Value, offsets, sizes, strides []any) mlir.Value {
	const op helper.Op = "memref.subview"
	t := helper.Shaped[mlir.MemRefType](op, b, "the source", ranked, source)
	s := op.Slice(b, t, offsets, sizes, strides)
	steps, start, strided := t.Strides()
	if !strided {
		op.Fail("the layout of %s has no strides", t)
	}
	for dim, step := range steps {
		start = add(start, multiply(step, s.Offsets.Static[dim]))
		steps[dim] = multiply(step, s.Strides.Static[dim])
	}
	space, _ := t.MemorySpace()
	layout := mlir.NewStridedLayoutAttr(b.Context(), s.Kept(steps), start)
	result := mlir.NewMemRefType(s.Kept(s.Sizes.Static), t.ElementType(), mlir.MemRefTypeOpts{Layout: layout, MemorySpace: space})

	var draft helper.Draft
	defer draft.Discard()
	draft.AddValue(SubView(b, result, source, s.Offsets.Values, s.Sizes.Values, s.Strides.Values, s.Offsets.Static, s.Sizes.Static, s.Strides.Static))
	return draft.KeepVerified()[0]
}

// add and multiply work on numbers that may be mlir.Dynamic.
func add(x, y int64) int64 {
	if x == mlir.Dynamic || y == mlir.Dynamic {
		return mlir.Dynamic
	}
	return x + y
}

func multiply(x, y int64) int64 {
	if x != 0 && y != 0 && (x == mlir.Dynamic || y == mlir.Dynamic) {
		return mlir.Dynamic
	}
	return x * y
}
