package core

import (
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// BoxView returns op as the view that info describes. Every view has the layout
// of an Op, so the row's zero view lends its dynamic type, and generated code
// needs no constructor for each op.
func BoxView(info *table.OpInfo, op Op) any {
	view := info.View
	(*[2]unsafe.Pointer)(unsafe.Pointer(&view))[1] = unsafe.Pointer(&op)
	return view
}

// CastSlice views a slice as one of a type with the same layout, such as []mlir.Value as []Value.
func CastSlice[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}
