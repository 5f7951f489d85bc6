package capsule

import (
	"sync"
	"weak"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// shared is Go's hold on a context that Python also uses. The Python object owns
// the MlirContext, whichever side created it. shared must not refer to the Context.
type shared struct {
	object ref
	owners map[native.Op]ref // of the retained trees, by their top op

	// wrapped has the ops that Python had wrappers for in wrappedEpoch.
	wrapped      map[native.Op]bool
	wrappedEpoch uint64
}

// sharedContexts maps a weak.Pointer[core.Context] to its *shared.
var sharedContexts sync.Map

// minCollect is how many unused contexts may wait for Go's collector.
const minCollect = 32

// The GIL guards these.
var numShared, collectAt = 0, minCollect

func sharingOf(c *core.Context) *shared {
	found, _ := sharedContexts.Load(weak.Make(c))
	s, _ := found.(*shared)
	return s
}

// share returns the Context for an MlirContext, and starts sharing it if need be.
func (f *frame) share(ptr native.RawContext) (*core.Context, *shared) {
	if c := core.FindContext(ptr); c != nil {
		if s := sharingOf(c); s != nil {
			f.contexts = append(f.contexts, c)
			return c, s
		}
	}
	object := f.create(kindContext.class(), uintptr(ptr))
	if numShared >= collectAt {
		collect()
		collectAt = 2*numShared + minCollect
	}
	// Python code has run, and with it maybe other threads. None does from here to Store.
	c := core.FindContext(ptr)
	if c == nil {
		c = core.BorrowContext(ptr, runNow)
	}
	f.contexts = append(f.contexts, c)
	if s := sharingOf(c); s != nil {
		return c, s
	}
	s := &shared{object: incref(object), owners: map[native.Op]ref{}}
	key, l := weak.Make(c), newLoan(c)
	owned := takeContext(c, func(release func()) {
		sharedContexts.Delete(key)
		l.giveBack(func() { s.release(release) })
	}, func(op native.Op, bodyOnly bool) { s.beforeFree(&native.Context{Raw: ptr}, op, bodyOnly) })
	sharedContexts.Store(key, s)
	numShared++
	if owned {
		f.method(bridge, "adopt", f.str(prefix()), object, f.pin(pin{release: func() { destroyContext(ptr) }}))
	}
	return c, s
}

func (s *shared) release(freeGoIR func()) {
	numShared--
	collectAt = min(collectAt, 2*numShared+minCollect)
	s.wrapped = nil
	freeGoIR()
	for _, owner := range s.owners {
		decref(owner)
	}
	decref(s.object)
}

// beforeFree makes Python's wrappers of doomed ops raise an exception when used.
func (s *shared) beforeFree(n *native.Context, op native.Op, bodyOnly bool) {
	unaffected := func() bool {
		return len(s.wrapped) == 0 || !hasRegions(n, op) && (bodyOnly || !s.wrapped[op])
	}
	if s.wrapped != nil && s.wrappedEpoch == epoch.Load() && unaffected() {
		return
	}
	// This fails only once Python is exiting, when its wrappers no longer matter.
	_ = withGIL(func(f *frame) {
		if now := epoch.Load(); s.wrapped == nil || s.wrappedEpoch != now {
			s.wrapped, s.wrappedEpoch = f.wrappedOps(s.object), now
		}
		if unaffected() {
			return
		}
		// The bindings can clear only what is inside an op.
		clearInside := func(op native.Op) {
			f.method(s.object, "_clear_live_operations_inside", f.capsule(kindOperation.class(), uintptr(op)))
		}
		if bodyOnly {
			clearInside(op)
		} else {
			enclosed(n, op, clearInside)
			delete(s.wrapped, op)
		}
	})
}

func (f *frame) wrappedOps(context ref) map[native.Op]bool {
	wrapped := map[native.Op]bool{}
	for _, capsule := range f.items(f.method(bridge, "wrapped_ops", context)) {
		wrapped[native.Op(py("PyCapsule_GetPointer", capsule, py("PyCapsule_GetName", capsule)))] = true
	}
	return wrapped
}

// ownerOf returns the Python object that frees the tree under top, or None.
func (f *frame) ownerOf(s *shared, top native.Op) ref {
	if h, ok := f.handed[top]; ok {
		return h.owner
	}
	if owner := s.owners[top]; owner != 0 {
		return f.own(incref(owner))
	}
	if f.call != nil && f.call.owners[top] != 0 {
		return f.call.owners[top]
	}
	return f.method(bridge, "owner_of", f.ir(), s.object, f.capsule(kindOperation.class(), uintptr(top)), f.capsule(kindModule.class(), uintptr(top)))
}

// hold keeps owner alive, unless the tree under top has one held already.
func hold(owners map[native.Op]ref, top native.Op, owner ref) {
	if owners[top] == 0 {
		owners[top] = incref(owner)
	}
}
