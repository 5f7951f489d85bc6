package affine

import (
	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// For builds a loop from lower up to but not including upper, and returns the
// last values that it carried. For bounds that are expressions, use [Apply] or [NewAffineForOp].
//
// body gets the induction variable and the carried values, which start as inits.
// It passes the next ones to [Yield], which it may leave out if there are none.
func For[L, U int | int64 | mlir.Value](b *mlir.Builder, lower L, upper U, step int64, inits []mlir.Value,
	body func(b *mlir.Builder, i mlir.Value, carried []mlir.Value),
) []mlir.Value {
	const op helper.Op = "affine.for"
	op.NeedBody("body", body == nil)
	if step <= 0 {
		op.Fail("the step must be positive, not %d", step)
	}
	types := op.TypesOf(b, "an initial value", inits)
	lowerMap, lowerOperands := mapOf(b.Context(), op.Index(b, "the lower bound", lower))
	upperMap, upperOperands := mapOf(b.Context(), op.Index(b, "the upper bound", upper))

	var draft helper.Draft
	defer draft.Discard()
	loop := NewAffineForOp(b, types, lowerOperands, upperOperands, inits, lowerMap, upperMap, step)
	draft.Add(loop.Operation())
	block := loop.Region().AddBlock(append([]mlir.Type{b.Context().Index()}, types...)...)
	args := helper.Arguments(block)
	body(b.In(block), args[0], args[1:])
	op.End(b, "body", block, "affine.yield", types)
	return draft.Keep()
}

// LoadAt is [Load] with one index for each dimension: a Go integer or an [mlir.Value].
func LoadAt(b *mlir.Builder, memref mlir.Value, indexes ...any) mlir.Value {
	const op helper.Op = "affine.load"
	t := helper.Shaped[mlir.MemRefType](op, b, "the source", "ranked memref", memref)
	access, operands := mapOf(b.Context(), op.Element(b, t, indexes)...)
	return Load(b, t.ElementType(), memref, operands, access)
}

// StoreAt is [Store] with one index for each dimension: a Go integer or an [mlir.Value].
func StoreAt(b *mlir.Builder, value, memref mlir.Value, indexes ...any) AffineStoreOp {
	const op helper.Op = "affine.store"
	t := helper.Shaped[mlir.MemRefType](op, b, "the destination", "ranked memref", memref)
	op.ExpectElement(b, value, t)
	access, operands := mapOf(b.Context(), op.Element(b, t, indexes)...)
	return Store(b, value, memref, operands, access)
}

// mapOf returns a map whose results are the indexes, and its operands.
func mapOf(ctx *mlir.Context, indexes ...helper.Index) (mlir.AffineMapAttr, []mlir.Value) {
	var dims, symbols []mlir.Value
	results := make([]mlir.AffineExpr, len(indexes))
	for n, i := range indexes {
		switch {
		case i.IsStatic():
			results[n] = mlir.NewAffineConstant(ctx, i.Static)
		case isTopLevel(i.Value):
			results[n], symbols = mlir.NewAffineSymbol(ctx, len(symbols)), append(symbols, i.Value)
		default:
			results[n], dims = mlir.NewAffineDim(ctx, len(dims)), append(dims, i.Value)
		}
	}
	return mlir.NewAffineMapAttr(mlir.NewAffineMap(ctx, len(dims), len(symbols), results...)), append(dims, symbols...)
}

// isTopLevel reports whether v is defined directly in an affine scope, such as a
// function, which makes it a symbol. Any other valid index is a valid dimension.
func isTopLevel(v mlir.Value) bool {
	block, attached := v.Block()
	if !attached {
		return false
	}
	schema, known := block.Parent().Schema()
	return known && schema.HasTrait("AffineScope")
}
