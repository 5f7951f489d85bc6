package tensor

import (
	"github.com/mlirgo/mlirgo/dialects/internal/constant"
	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const ranked = "ranked tensor"

// ExtractAt is [Extract] with one index for each dimension: a Go integer or an [mlir.Value].
func ExtractAt(b *mlir.Builder, source mlir.Value, indexes ...any) mlir.Value {
	const op helper.Op = "tensor.extract"
	t := helper.Shaped[mlir.RankedTensorType](op, b, "the source", ranked, source)
	return Extract(b, source, constant.Indexes(b, op.Element(b, t, indexes)...))
}

// InsertAt is [Insert] with one index for each dimension: a Go integer or an [mlir.Value].
func InsertAt(b *mlir.Builder, value, dest mlir.Value, indexes ...any) mlir.Value {
	const op helper.Op = "tensor.insert"
	t := helper.Shaped[mlir.RankedTensorType](op, b, "the destination", ranked, dest)
	op.ExpectElement(b, value, t)
	return Insert(b, value, dest, constant.Indexes(b, op.Element(b, t, indexes)...))
}

// DimAt is [Dim] for a dimension that is known now.
func DimAt(b *mlir.Builder, source mlir.Value, dim int) mlir.Value {
	const op helper.Op = "tensor.dim"
	switch t := op.TypeOf(b, "the source", source).(type) {
	case mlir.RankedTensorType, mlir.UnrankedTensorType:
		op.CheckDim(t.(mlir.ShapedType), dim)
	default:
		op.Fail("the source must be a tensor, not %s", t)
	}
	return Dim(b, source, constant.Indexes(b, helper.Index{Static: int64(dim)})[0])
}

// ExtractSliceAt is [ExtractSlice] with one offset, size and stride for each
// dimension: a Go integer or an [mlir.Value]. It works out the result's type.
// A nil size takes one element and drops the dimension. Nil strides are all 1.
func ExtractSliceAt(b *mlir.Builder, source mlir.Value, offsets, sizes, strides []any) mlir.Value {
	const op helper.Op = "tensor.extract_slice"
	t := helper.Shaped[mlir.RankedTensorType](op, b, "the source", ranked, source)
	s := op.Slice(b, t, offsets, sizes, strides)
	encoding, _ := t.Encoding()
	result := mlir.NewRankedTensorType(s.Kept(s.Sizes.Static), t.ElementType(), mlir.RankedTensorTypeOpts{Encoding: encoding})

	var draft helper.Draft
	defer draft.Discard()
	draft.AddValue(ExtractSlice(b, result, source, s.Offsets.Values, s.Sizes.Values, s.Strides.Values, s.Offsets.Static, s.Sizes.Static, s.Strides.Static))
	return draft.KeepVerified()[0]
}

// InsertSliceAt is [InsertSlice] into the part of dest that [ExtractSliceAt] would take.
func InsertSliceAt(b *mlir.Builder, source, dest mlir.Value, offsets, sizes, strides []any) mlir.Value {
	const op helper.Op = "tensor.insert_slice"
	helper.Shaped[mlir.RankedTensorType](op, b, "the source", ranked, source)
	s := op.Slice(b, helper.Shaped[mlir.RankedTensorType](op, b, "the destination", ranked, dest), offsets, sizes, strides)

	var draft helper.Draft
	defer draft.Discard()
	draft.AddValue(InsertSlice(b, source, dest, s.Offsets.Values, s.Sizes.Values, s.Strides.Values, s.Offsets.Static, s.Sizes.Static, s.Strides.Static))
	return draft.KeepVerified()[0]
}

// ParallelInsertSliceAt is [InsertSliceAt] for a tensor that the iterations of an
// scf.Forall share. It belongs in scf.InParallel.
func ParallelInsertSliceAt(b *mlir.Builder, source, dest mlir.Value, offsets, sizes, strides []any) {
	const op helper.Op = "tensor.parallel_insert_slice"
	helper.Shaped[mlir.RankedTensorType](op, b, "the source", ranked, source)
	s := op.Slice(b, helper.Shaped[mlir.RankedTensorType](op, b, "the destination", ranked, dest), offsets, sizes, strides)

	var draft helper.Draft
	defer draft.Discard()
	draft.Add(NewParallelInsertSliceOp(b, source, dest, s.Offsets.Values, s.Sizes.Values, s.Strides.Values, s.Offsets.Static, s.Sizes.Static, s.Strides.Static).Operation())
	draft.KeepVerified()
}
