package mlir

import (
	"iter"
	"reflect"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// OpView is a typed view of an op, such as arith.AddIOp. A view is a comparable
// value that is valid as long as its [Operation] is.
type OpView interface {
	// Operation returns the op itself.
	Operation() Operation
	// String returns the op as text.
	String() string
}

// otherOp is the view of an op that no imported package describes.
type otherOp struct{ op Operation }

func (v otherOp) Operation() Operation { return v.op }
func (v otherOp) String() string       { return v.op.String() }

// View returns the op's view from the imported package for its dialect, for a
// type switch. If there is none, the view is of an unexported type.
//
// The view is a value: the case is arith.AddIOp, and *arith.AddIOp never matches.
func (op Operation) View() OpView {
	if info := core.NameOf(op.core()).Info(); info != nil {
		return core.BoxView(info, op.core()).(OpView)
	}
	return otherOp{op}
}

// As returns op as a T, if it is one. T is a view, or an interface that views
// may implement. It panics if T is a pointer to a view, which no op could be.
func As[T OpView](op Operation) (view T, ok bool) {
	refusePointer[T]()
	for _, info := range core.NameOf(op.core()).Infos {
		if _, ok := info.View.(T); ok {
			return viewAs[T](op, info), true
		}
	}
	if !isView[T]() {
		view, ok = op.View().(T)
	}
	return view, ok
}

// refusePointer catches *arith.AddIOp, which has the methods of a view and so compiles.
func refusePointer[T any]() {
	if isView[T]() {
		return
	}
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Pointer {
		diag.Fail("no op is a %v: views are values, so write %v", t, t.Elem())
	}
}

// isView tells a view from an interface, which is smaller.
func isView[T any]() bool { return unsafe.Sizeof(*new(T)) == unsafe.Sizeof(Operation{}) }

func viewAs[T any](op Operation, info *table.OpInfo) T {
	if isView[T]() {
		return *(*T)(unsafe.Pointer(&op))
	}
	return core.BoxView(info, op.core()).(T)
}

// All yields root and the ops in it that are a T, as [Operation.Preorder] and [As] would.
func All[T OpView](root Operation) iter.Seq[T] {
	refusePointer[T]()
	return func(yield func(T) bool) {
		name := ""
		if isView[T]() {
			name = table.NameOfView(reflect.TypeFor[T]())
		}
		core.Walk(root.core(), core.Preorder, name, func(op core.Op) bool {
			if name != "" {
				return yield(*(*T)(unsafe.Pointer(&op)))
			}
			view, ok := As[T](Operation(op))
			return !ok || yield(view)
		})
	}
}

// PreferPackageOf settles which of two generated packages for one dialect ctx
// uses for [Operation.View] and for wrapping types and attributes: the one that
// declares T, which is any of its views, types or attributes. Without this, the
// package that was initialized last wins. [As] works for both either way.
//
// Call it early: a type or attribute keeps the wrapper that it was first seen with.
func PreferPackageOf[T any](ctx *Context) {
	if t := reflect.TypeFor[T](); !core.Prefer(ctx.core(), t) {
		diag.Fail("%v is not a view, type or attribute of a generated package", t)
	}
}
