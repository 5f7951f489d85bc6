package core

/*
#include "mlirgo.h"
#include <mlir-c/RegisterEverything.h>

// mlirRegisterAllDialects leaves vcix out. Python's library may lack its handle.
#if __has_include(<mlir-c/Dialect/VCIX.h>) && !defined(MLIRGO_PYTHON)
#include <mlir-c/Dialect/VCIX.h>
static void insertVCIX(MlirDialectRegistry r) { mlirDialectHandleInsertDialect(mlirGetDialectHandle__vcix__(), r); }
#else
static void insertVCIX(MlirDialectRegistry r) {}
#endif

static MlirDialectRegistry upstreamRegistry(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  insertVCIX(registry);
  return registry;
}

// Destroying a block drops all uses first, so the ops may refer to each other.
static void destroyTogether(uintptr_t *ops, size_t count) {
  MlirBlock holder = mlirBlockCreate(0, NULL, NULL);
  for (size_t i = 0; i < count; i++)
    mlirBlockAppendOwnedOperation(holder, AS(MlirOperation, ops[i]));
  mlirBlockDestroy(holder);
}
*/
import "C"

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"weak"
)

// Context is the one Go value for an MlirContext.
type Context struct {
	_   [0]sync.Mutex // makes vet report copies
	ptr uintptr       // 0 once closed
	own *resources

	cleanup  runtime.Cleanup
	handlers []*func(Diagnostic)

	scopes
	nodes
	dialects
	building
	walking
}

// resources is what must be freed with a context. It must not refer to the
// Context, or that would never be collected.
type resources struct {
	ptr        uintptr
	self       weak.Pointer[Context]
	roots      map[uintptr]struct{} // modules and detached ops that Go owns
	dependents map[*func()]struct{}
	orphans    orphans
	giveBack   func(release func()) // nil if Go owns the MlirContext
	watcher    Watcher
}

var live struct {
	sync.Mutex
	contexts map[uintptr]*resources
}

var upstream = sync.OnceValue(func() C.MlirDialectRegistry { return C.upstreamRegistry() })

// NewContext creates an MlirContext that Go owns. Its threads are off, because
// dialects load on first use, which is unsafe beside other threads.
func NewContext() *Context {
	return track(Address(C.mlirContextCreateWithRegistry(upstream(), false)), nil)
}

// FindContext returns the Context for an MlirContext, or nil if it has none.
func FindContext(ptr uintptr) *Context {
	live.Lock()
	defer live.Unlock()
	if own := live.contexts[ptr]; own != nil {
		return own.self.Value()
	}
	return nil
}

// BorrowContext makes the Context for an MlirContext that foreign code owns and
// [FindContext] does not know. When it is closed or collected, giveBack is
// called on any goroutine. It must call release, which frees what Go made in
// the context, at a time when the owner is not using it.
func BorrowContext(ptr uintptr, giveBack func(release func())) *Context {
	C.mlirContextAppendDialectRegistry(As[C.MlirContext](ptr), upstream())
	return track(ptr, giveBack)
}

func track(ptr uintptr, giveBack func(func())) *Context {
	installGuard()
	own := &resources{ptr: ptr, roots: map[uintptr]struct{}{}, dependents: map[*func()]struct{}{}, giveBack: giveBack}
	c := &Context{ptr: ptr, own: own}
	own.self = weak.Make(c)
	c.cleanup = runtime.AddCleanup(c, (*resources).free, own)
	c.allowsUnregistered = bool(C.mlirContextGetAllowUnregisteredDialects(c.c()))
	c.syncDialects()

	live.Lock()
	defer live.Unlock()
	if live.contexts == nil {
		live.contexts = map[uintptr]*resources{}
	}
	live.contexts[ptr] = own
	return c
}

// LiveContexts counts the contexts that are neither closed nor collected.
func LiveContexts() int {
	live.Lock()
	defer live.Unlock()
	return len(live.contexts)
}

// Close frees the context and what it owns. A second call does nothing.
func (c *Context) Close() {
	if c.Closed() {
		return
	}
	c.CheckMayClose()
	c.cleanup.Stop()
	c.ptr = 0
	c.nodes, c.building = nodes{}, building{}
	c.own.free()
	runtime.KeepAlive(c)
}

// CheckMayClose panics while a callback uses the context.
func (c *Context) CheckMayClose() {
	if len(c.open) > 0 {
		Fail("cannot close a Context from inside a pass, pattern or capsule callback that uses it")
	}
}

func (own *resources) free() {
	live.Lock()
	if live.contexts[own.ptr] == own {
		delete(live.contexts, own.ptr)
	}
	live.Unlock()

	if own.giveBack != nil {
		own.giveBack(own.release)
		return
	}
	own.release()
	C.mlirContextDestroy(As[C.MlirContext](own.ptr))
}

func (own *resources) release() {
	for free := range own.dependents {
		(*free)()
	}
	roots := slices.Collect(maps.Keys(own.roots))
	for _, root := range roots {
		own.beforeFree(root, false)
	}
	C.destroyTogether(words(roots), C.size_t(len(roots)))
	own.dependents, own.roots = nil, nil
}

// AddDependent has free called before the context is destroyed, for objects such
// as pass managers, unless forget is called first. free must not refer to c.
func (c *Context) AddDependent(free func()) (forget func()) {
	c.Ptr()
	own := c.own
	own.dependents[&free] = struct{}{}
	return func() { delete(own.dependents, &free) }
}

// Closed reports whether the context is nil or closed.
func (c *Context) Closed() bool { return c == nil || c.ptr == 0 }

// Borrowed reports whether foreign code owns the MlirContext.
func (c *Context) Borrowed() bool { return c.own.giveBack != nil }

// Ptr returns the MlirContext, and panics if there is none.
func (c *Context) Ptr() uintptr {
	if c.Closed() {
		c.failClosed()
	}
	return c.ptr
}

func (c *Context) failClosed() {
	if c == nil || c.own == nil {
		Fail("use of a nil or zero Context: make one with mlir.NewContext")
	}
	Fail("use of a Context after it was closed")
}

func (c *Context) c() C.MlirContext { return As[C.MlirContext](c.Ptr()) }

// checkOpen panics unless c, the context of a value of the given kind, is usable.
func (c *Context) checkOpen(kind string) {
	if c == nil {
		Fail("use of a nil or zero %s", kind)
	}
	if c.ptr == 0 {
		Fail("use of a stale %s: its Context was closed", kind)
	}
}

//go:noinline
func failForeign(kind string) { failWith(foreignMessage(kind)) }

func foreignMessage(kind string) string {
	return "the " + kind + " belongs to another Context: IR, types, attributes and locations cannot be mixed across contexts"
}
