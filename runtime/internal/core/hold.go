package core

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// A call that may take long holds its context, so that the usual timeout, with a
// deferred Close on another goroutine, cannot free IR under it. That Close waits,
// and the call frees the context as it ends.
type holding struct {
	lock      sync.Mutex
	numHolds  int
	closing   atomic.Bool
	oneThread bool          // MLIR's threads are known to be off
	freed     chan struct{} // made by the first Close, and closed once the context is gone
}

// Hold runs a call that may take long. It returns the call's error, or else an
// error if the context was closed meanwhile. Calls may nest.
func (c *Context) Hold(call func() error) (err error) {
	c.lock.Lock()
	if c.numHolds == 0 && c.closing.Load() {
		c.lock.Unlock()
		c.failClosed()
	}
	c.numHolds++
	c.lock.Unlock()
	defer func() {
		if c.letGo() && err == nil {
			err = errClosedMeanwhile()
		}
	}()
	return call()
}

// letGo ends a hold, and reports whether that has closed the context.
func (c *Context) letGo() (closed bool) {
	c.lock.Lock()
	c.numHolds--
	closed = c.numHolds == 0 && c.closing.Load()
	c.lock.Unlock()
	if closed {
		c.free()
	}
	return closed
}

func errClosedMeanwhile() error {
	return diag.New(diag.ErrStale, "the Context was closed during the call")
}

// Interrupted returns why a run of passes or patterns must stop, or nil. cancel may be nil.
func (c *Context) Interrupted(cancel context.Context) error {
	switch {
	case c.closing.Load():
		return errClosedMeanwhile()
	case cancel == nil || cancel.Err() == nil:
		return nil
	case context.Cause(cancel) == cancel.Err():
		return cancel.Err()
	}
	return fmt.Errorf("%w: %w", cancel.Err(), context.Cause(cancel))
}

// Close frees the context and what it owns. A second call does nothing.
func (c *Context) Close() {
	if c == nil || c.own == nil {
		return
	}
	held, freed, first := c.startClosing()
	switch {
	case first && !held:
		c.free()
	case !callsite.IsInCallback(): // which the call that holds the context may be waiting for
		<-freed
	}
}

func (c *Context) startClosing() (held bool, freed chan struct{}, first bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if first = !c.closing.Load(); first {
		if c.numHolds == 0 || callsite.IsInCallback() {
			c.CheckMayClose()
		}
		c.freed = make(chan struct{})
		c.closing.Store(true)
	}
	return c.numHolds > 0, c.freed, first
}

// CheckMayClose panics while a callback uses the context.
func (c *Context) CheckMayClose() {
	if len(c.open) > 0 {
		diag.Fail("cannot close a Context from inside a pass, pattern or capsule callback that uses it")
	}
}

func (c *Context) free() {
	defer close(c.freed)
	c.cleanup.Stop()
	c.native.Raw = 0
	c.nodes, c.building = nodes{}, building{}
	c.own.free()
	runtime.KeepAlive(c)
}

// OnOneThread runs f with MLIR's threads off, since the crash guard covers only
// the calling thread. Only foreign code leaves them on.
func (c *Context) OnOneThread(f func()) {
	if c.Borrowed() && !c.oneThread && c.native.UsesThreads() {
		c.native.ContextEnableMultithreading(false)
		defer c.native.ContextEnableMultithreading(true)
	}
	defer func(before bool) { c.oneThread = before }(c.oneThread)
	c.oneThread = true
	f()
}

// checkIdle panics if another goroutine is inside a long call of MLIR in this context.
func (c *Context) checkIdle() {
	if c.native.Busy() {
		native.FailBusy()
	}
}
