package core

import (
	"runtime"
	"sync"
)

// Native is an object of MLIR that is not IR: a pass manager or an execution
// engine. It is freed once: by Close, with its context, or after it is collected.
type Native struct {
	ctx     *Context // nil if the object needs none
	kind    string
	cell    *nativeCell
	cleanup runtime.Cleanup
}

// nativeCell is the part of a Native that cleanups see.
type nativeCell struct {
	ptr    uintptr // 0 once freed
	free   func()
	forget func() // takes it off its context's dependents
}

func (cell *nativeCell) release() {
	if cell.ptr != 0 {
		cell.ptr = 0
		cell.free()
	}
}

// orphans are collected Natives that wait for their context's goroutine.
type orphans struct {
	sync.Mutex
	cells []*nativeCell
}

func (o *orphans) add(cell *nativeCell) {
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

// NewNative tracks the object at ptr. kind names it in messages. free must not
// refer to c. If c is nil, free may be called on any goroutine.
func NewNative(c *Context, kind string, ptr uintptr, free func()) *Native {
	n := &Native{ctx: c, kind: kind, cell: &nativeCell{ptr: ptr, free: free}}
	if c == nil {
		n.cleanup = runtime.AddCleanup(n, (*nativeCell).release, n.cell)
		return n
	}
	c.own.orphans.release()
	n.cell.forget = c.AddDependent(n.cell.release)
	n.cleanup = runtime.AddCleanup(n, c.own.orphans.add, n.cell)
	return n
}

// Closed reports whether n is nil or may not be used any more.
func (n *Native) Closed() bool { return n == nil || n.ctx != nil && n.ctx.Closed() || n.cell.ptr == 0 }

// Ptr returns the object's address, and panics if it is gone. Keep n alive while it is in use.
func (n *Native) Ptr() uintptr {
	if n.ctx != nil {
		n.ctx.checkOpen(n.kind)
	}
	if n.cell.ptr == 0 {
		Fail("use of a stale %s: it was closed or handed over", n.kind)
	}
	return n.cell.ptr
}

// Context returns the context that the object depends on, or nil.
func (n *Native) Context() *Context { return n.ctx }

// GiveUp is Close for an object that foreign code will free.
func (n *Native) GiveUp() {
	n.cell.free = func() {}
	n.Close()
}

// Close frees the object, unless that has happened.
func (n *Native) Close() {
	if n.Closed() {
		return
	}
	n.cleanup.Stop()
	if n.ctx != nil {
		n.cell.forget()
	}
	n.cell.release()
	runtime.KeepAlive(n)
}
