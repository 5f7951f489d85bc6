package capsule

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A raw pointer is the ptr field of a C API struct, such as MlirOperation.

var (
	// borrowed keeps a Context until it is closed: only its user knows when the
	// owner is not using it, and still has it.
	borrowed sync.Map
	// adopted has the addresses of contexts that foreign code made and Go must destroy.
	adopted sync.Map
)

// Pointer returns the raw pointer of any value that has a capsule, or the
// PyObject* of an [*Object]. Ownership does not change. Keep v alive while C uses
// the pointer, as with [runtime.KeepAlive].
func Pointer(v any) unsafe.Pointer {
	if o, ok := v.(*Object); ok {
		var r ref
		must(withPython(func(f *frame) { r = f.use(o) }))
		return native.Pointer(r)
	}
	c, n := unwrap(v)
	c.Expose()
	return native.Pointer(n.ptr)
}

// Borrow is the inverse of [Pointer]. Go never frees what it borrows, and the
// owner must not do so while Go uses it; [Release] ends that use.
//
// If Go did not know the context, it is borrowed too. Close it before its owner
// destroys it: that frees only what Go made in it.
func Borrow[T any](ptr unsafe.Pointer) T {
	if reflect.TypeFor[T]() == objectType && ptr != nil {
		o, err := produce(func(*frame) ref { return ref(ptr) })
		must(err)
		return any(o).(T)
	}
	n := rawObject[T](ptr)
	return n.wrap(borrowContext(n.context()), reflect.TypeFor[T]()).Interface().(T)
}

// Adopt is [Borrow] for a context, a module or a detached op that Go is to free
// from now on. Adopt a context before anything in it.
func Adopt[T any](ptr unsafe.Pointer) T {
	n := rawObject[T](ptr)
	switch n.kind {
	case kindContext:
		return any((*mlir.Context)(adoptContext(n.context()))).(T)
	case kindModule, kindOperation:
	default:
		diag.Fail("cannot adopt a %s: only a context, a module or a detached op has an owner", n.kind)
	}
	c := borrowContext(n.context())
	if n.top(c) != n.op() || c.Owns(n.op()) {
		diag.Fail("cannot adopt '%s': it is in a block, or Go owns it already", core.NameOf(c.Op(n.op())).Text)
	}
	n.wrap(c, reflect.TypeFor[T]()) // a wrong view must fail before anything changes
	c.Own(n.op())
	return n.wrap(c, reflect.TypeFor[T]()).Interface().(T)
}

// Disown returns the raw pointer of a context, module, detached op, pass manager
// or engine that Go owns, and leaves freeing it to the caller. To Go it is as if
// closed; for a context, that frees the IR that Go still owns in it.
func Disown(v any) unsafe.Pointer {
	if mover, ok := v.(core.Mover); ok {
		offer := core.OfferOf(mover)
		ptr := offer.Resource.Ptr()
		offer.Commit()
		return native.Pointer(ptr)
	}
	c, n := unwrap(v)
	_, wasAdopted := adopted.Load(native.RawContext(n.ptr))
	switch {
	case n.kind == kindContext && (wasAdopted || !c.Borrowed()):
		c.CheckMayClose()
		takeContext(c, runNow, nil)
		c.Close()
	case (n.kind == kindModule || n.kind == kindOperation) && c.Owns(n.op()):
		c.CheckMayGiveUp(n.op())
		c.GiveUp(n.op())
	default:
		diag.Fail("cannot disown this %s: it is not a context, a module or a detached op that Go owns", n.kind)
	}
	return native.Pointer(n.ptr)
}

func rawObject[T any](ptr unsafe.Pointer) irObject {
	t := reflect.TypeFor[T]()
	if ptr == nil {
		diag.Fail("cannot make a %v from a null pointer", t)
	}
	if kindOf(t) == "" {
		diag.Fail("cannot make a %v from a raw pointer", t)
	}
	return irObject{kindOf(t), uintptr(ptr)}
}

func runNow(release func()) { release() }

func borrowContext(ptr native.RawContext) *core.Context {
	c := core.FindContext(ptr)
	if c == nil {
		c = core.BorrowContext(ptr, runNow)
		borrowed.Store(ptr, c)
		c.AddDependent(func() { borrowed.Delete(ptr) })
	}
	return c
}

func adoptContext(ptr native.RawContext) *core.Context {
	if core.FindContext(ptr) != nil {
		diag.Fail("cannot adopt a context that Go uses already")
	}
	adopted.Store(ptr, nil)
	return core.BorrowContext(ptr, func(release func()) {
		release()
		adopted.Delete(ptr)
		destroyContext(ptr)
	})
}

// takeContext is [core.Context.Share] that also counts an adopted context as Go's.
func takeContext(c *core.Context, giveBack func(func()), watcher core.Watcher) (owned bool) {
	_, wasAdopted := adopted.LoadAndDelete(c.Native().Raw)
	return c.Share(giveBack, watcher) || wasAdopted
}
