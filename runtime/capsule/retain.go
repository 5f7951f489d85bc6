package capsule

import (
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Retain returns a module, op, view, region, block, value or [*Object] that stays
// valid after the function that Python called has returned. Go holds the Python
// object that owns the IR until [Release] is called, or the context is closed or
// collected. Go cannot tell if Python erases a retained op.
//
// Contexts, types, attributes, locations and the affine kinds never expire, and
// are returned as they are.
func Retain[T any](v T) T {
	switch v := any(v).(type) {
	case *Object:
		must(withPython(func(f *frame) {
			f.use(v)
			delete(expiring, v)
		}))
		return any(v).(T)
	case mlir.Region:
		Retain(v.Parent())
		return any(mlir.Region(core.Region(v).Retained())).(T)
	}
	c, n := unwrap(v)
	if top, s := n.top(c), sharingOf(c); top != 0 && s != nil && !c.Owns(top) {
		must(withPython(func(f *frame) { hold(s.owners, top, f.ownerOf(s, top)) }))
	}
	var retained any = v
	switch v := retained.(type) {
	case *mlir.Module:
		retained = (*mlir.Module)((*core.Module)(v).Retained())
	case mlir.Operation:
		retained = mlir.Operation(core.Op(v).Retained())
	case mlir.Block:
		retained = mlir.Block(core.Block(v).Retained())
	case mlir.Value:
		retained = mlir.Value(core.Value(v).Retained())
	default:
		if n.kind == kindOperation {
			retained = asOp(c.Op(n.op()).Retained(), reflect.TypeOf(v)).Interface()
		}
	}
	return retained.(T)
}

// Release ends Go's use of the foreign module or detached op that v lies in: every
// handle into it expires, and its owner is free to destroy it. v is a live module,
// op, view, region, block or value. What Go owns is closed or erased instead.
func Release(v any) {
	if region, ok := v.(mlir.Region); ok {
		v = region.Parent()
	}
	c, n := unwrap(v)
	if n.op() == 0 {
		failType(v, "Release needs a module, op, view, region, block or value")
	}
	top := n.top(c)
	if c.Owns(top) {
		diag.Fail("cannot release IR that Go owns: close its module or erase it")
	}
	c.CheckMayGiveUp(top)
	c.GiveUp(top)
	if s := sharingOf(c); s != nil {
		must(withPython(func(*frame) {
			owner := s.owners[top]
			delete(s.owners, top)
			decref(owner)
		}))
	}
}
