package core

import (
	"runtime"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Resource is an object of MLIR that is not IR: a pass manager or an execution
// engine. It is freed once: by Close, with its context, or after it is collected.
type Resource struct {
	ctx     *Context // nil if the object needs none
	kind    string
	cell    *resourceCell
	cleanup runtime.Cleanup
}

// resourceCell is the part of a Resource that cleanups see.
type resourceCell struct {
	ptr    uintptr // 0 once freed
	free   func()
	after  func() // if not nil, it follows free
	forget func() // takes it off its context's dependents
}

func (cell *resourceCell) release() {
	if cell.ptr != 0 {
		cell.ptr = 0
		cell.free()
		if cell.after != nil {
			cell.after()
		}
	}
}

// orphans are collected Resources that wait for their context's goroutine.
type orphans struct {
	sync.Mutex
	cells []*resourceCell
}

func (o *orphans) add(cell *resourceCell) {
	o.Lock()
	defer o.Unlock()
	o.cells = append(o.cells, cell)
}

func (o *orphans) release() {
	o.Lock()
	defer o.Unlock()
	for _, cell := range o.cells {
		cell.forget()
		cell.release()
	}
	o.cells = nil
}

// NewResource tracks the object at ptr. kind names it in messages. free must not
// refer to c. If c is nil, free may be called on any goroutine.
func NewResource(c *Context, kind string, ptr uintptr, free func()) *Resource {
	r := &Resource{ctx: c, kind: kind, cell: &resourceCell{ptr: ptr, free: free}}
	if c == nil {
		noteOpened()
		r.cell.after = noteFreed
		r.cleanup = runtime.AddCleanup(r, (*resourceCell).release, r.cell)
		return r
	}
	c.own.orphans.release()
	r.cell.forget = c.AddDependent(r.cell.release)
	r.cleanup = runtime.AddCleanup(r, c.own.orphans.add, r.cell)
	return r
}

// Closed reports whether r is nil or may not be used any more.
func (r *Resource) Closed() bool {
	return r == nil || r.ctx != nil && r.ctx.Closed() || r.cell.ptr == 0
}

// Ptr returns the object's address, and panics if it is gone. Keep r alive while it is in use.
func (r *Resource) Ptr() uintptr {
	if r.ctx != nil {
		r.ctx.checkOpen(r.kind)
	}
	if r.cell.ptr == 0 {
		diag.Panic(stale(r.kind, "it was closed or handed over"))
	}
	return r.cell.ptr
}

// Kind returns the name of the object's Go type.
func (r *Resource) Kind() string { return r.kind }

// Context returns the context that the object depends on, or nil.
func (r *Resource) Context() *Context { return r.ctx }

// GiveUp is Close for an object that foreign code will free.
func (r *Resource) GiveUp() {
	r.cell.free = func() {}
	r.Close()
}

// Close frees the object, unless that has happened.
func (r *Resource) Close() {
	if r.Closed() {
		return
	}
	r.cleanup.Stop()
	if r.ctx != nil {
		r.cell.forget()
	}
	r.cell.release()
	runtime.KeepAlive(r)
}
