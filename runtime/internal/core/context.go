package core

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Context is the one Go value for an MlirContext.
type Context struct {
	_      [0]sync.Mutex // makes vet report copies
	native native.Context
	own    *resources

	cleanup  runtime.Cleanup
	handlers []*handler
	report   *native.Report // of the innermost Transform, or nil

	holding
	scopes
	changes
	nodes
	dialects
	building
	walking
	hosting
}

// resources is what must be freed with a context. It must not refer to the
// Context, or that would never be collected.
type resources struct {
	native     native.Context // a second one, since the first keeps the Context alive
	self       weak.Pointer[Context]
	roots      map[native.Op]struct{} // modules and detached ops that Go owns
	dependents map[*func()]struct{}
	orphans    orphans
	giveBack   func(release func()) // nil if Go owns the MlirContext
	watcher    Watcher
}

var live struct {
	sync.Mutex
	contexts map[native.RawContext]*resources
}

// NewContext creates an MlirContext that Go owns. Its threads are off, because
// dialects load on first use, which is unsafe beside other threads.
func NewContext() *Context {
	return track(native.ContextCreateWithRegistry(upstream(), false), nil)
}

// FindContext returns the Context for an MlirContext, or nil if it has none.
func FindContext(ptr native.RawContext) *Context {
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
func BorrowContext(ptr native.RawContext, giveBack func(release func())) *Context {
	c := track(ptr, giveBack)
	c.native.ContextAppendDialectRegistry(upstream())
	return c
}

func newContext(ptr native.RawContext, giveBack func(func())) *Context {
	native.InstallGuard()
	noteOpened()
	own := &resources{native: native.Context{Raw: ptr}, roots: map[native.Op]struct{}{}, dependents: map[*func()]struct{}{}, giveBack: giveBack}
	c := &Context{native: native.Context{Raw: ptr}, own: own}
	c.exposed = giveBack != nil
	c.cache = new(native.BuildCache)
	own.self = weak.Make(c)
	c.allowsUnregistered = c.native.ContextGetAllowUnregisteredDialects()
	return c
}

func track(ptr native.RawContext, giveBack func(func())) *Context {
	c := newContext(ptr, giveBack)
	c.cleanup = runtime.AddCleanup(c, (*resources).free, c.own)
	c.syncDialects()

	live.Lock()
	defer live.Unlock()
	if live.contexts == nil {
		live.contexts = map[native.RawContext]*resources{}
	}
	live.contexts[ptr] = c.own
	return c
}

// LiveContexts counts the contexts that are neither closed nor collected.
func LiveContexts() int {
	live.Lock()
	defer live.Unlock()
	return len(live.contexts)
}

func (own *resources) free() {
	defer noteFreed()
	live.Lock()
	if live.contexts[own.native.Raw] == own {
		delete(live.contexts, own.native.Raw)
	}
	live.Unlock()

	if own.giveBack != nil {
		own.giveBack(own.release)
		return
	}
	own.release()
	own.native.ContextDestroy()
}

func (own *resources) release() {
	for free := range own.dependents {
		(*free)()
	}
	roots := slices.Collect(maps.Keys(own.roots))
	for _, root := range roots {
		own.beforeFree(root, false)
	}
	own.native.DestroyTogether(roots)
	own.dependents, own.roots = nil, nil
}

// AddDependent has free called before the context is destroyed, for objects such
// as pass managers, unless forget is called first. free must not refer to c.
func (c *Context) AddDependent(free func()) (forget func()) {
	c.Native()
	own := c.own
	own.dependents[&free] = struct{}{}
	return func() { delete(own.dependents, &free) }
}

// Closed reports whether the context is nil or closed.
func (c *Context) Closed() bool { return c == nil || c.native.Raw == 0 }

// Borrowed reports whether foreign code owns the MlirContext.
func (c *Context) Borrowed() bool { return c.own.giveBack != nil }

// Native returns the receiver of MLIR's functions, and panics if the context is closed.
func (c *Context) Native() *native.Context {
	if c.Closed() {
		c.failClosed()
	}
	return &c.native
}

func (c *Context) failClosed() {
	if c == nil || c.own == nil {
		diag.Fail("use of a nil or zero Context: make one with mlir.NewContext")
	}
	diag.Panic(diag.New(diag.ErrStale, "use of a Context after it was closed"))
}

// checkOpen panics unless c, the context of a value of the given kind, is usable.
func (c *Context) checkOpen(kind string) {
	if c == nil {
		diag.Fail("use of a nil or zero %s", kind)
	}
	if c.native.Raw == 0 {
		diag.Panic(stale(kind, "its Context was closed"))
	}
}

//go:noinline
func failForeign(kind string) { diag.Panic(foreign(kind)) }

func foreign(kind string) error {
	return diag.Errorf("the %s belongs to another Context: IR, types, attributes and locations cannot be mixed across contexts", kind)
}

func stale(kind, why string) error { return diag.New(diag.ErrStale, "use of a stale "+kind+": "+why) }
