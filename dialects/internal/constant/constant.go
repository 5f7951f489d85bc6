// Package constant turns the Go numbers that helpers accept into arith.constant ops.
package constant

import (
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Values returns a value for each index. The static ones become constants of type t in the draft.
func Values(b *mlir.Builder, draft *helper.Draft, t mlir.Type, indexes ...helper.Index) []mlir.Value {
	values := make([]mlir.Value, len(indexes))
	for n, i := range indexes {
		if values[n] = i.Value; i.IsStatic() {
			values[n] = draft.AddValue(arith.Constant(b, mlir.NewIntegerAttr(t, i.Static)))
		}
	}
	return values
}

// Indexes is [Values] with constants of type index, for a helper that has made all its checks.
func Indexes(b *mlir.Builder, indexes ...helper.Index) []mlir.Value {
	return Values(b, new(helper.Draft), b.Context().Index(), indexes...)
}
