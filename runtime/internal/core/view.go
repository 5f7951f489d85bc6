package core

import (
	"reflect"
	"sync"
	"unsafe"
)

// BoxView returns op as the view that info describes. Every view has the layout
// of an Op, so the row's zero view lends its dynamic type, and generated code
// needs no constructor for each op.
func BoxView(info *OpInfo, op Op) any {
	view := info.View
	(*[2]unsafe.Pointer)(unsafe.Pointer(&view))[1] = unsafe.Pointer(&op)
	return view
}

var namesByView sync.Map

// NameOfView returns the name of the op that a view type is for, or "" for any other type.
func NameOfView(view reflect.Type) string {
	if name, ok := namesByView.Load(view); ok {
		return name.(string)
	}
	for d := range Dialects() {
		if info := opWithView(d, view); info != nil {
			namesByView.Store(view, info.Name)
			return info.Name
		}
	}
	return ""
}

// CastSlice views a slice as one of a type with the same layout, such as []mlir.Value as []Value.
func CastSlice[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}
