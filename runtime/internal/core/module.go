package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Module is a builtin.module at the top of a tree.
type Module struct{ op Op }

// Module returns the Module for a builtin.module op. One that Go owns outlives
// the callback that made it.
func (c *Context) Module(ptr native.Op) *Module {
	op := c.Op(ptr)
	if c.Owns(ptr) {
		op = op.Retained()
	}
	return &Module{op}
}

// NewModule returns an empty builtin.module that Go owns.
func (c *Context) NewModule() native.Op {
	c.Native()
	op := c.native.NewModule(c.CallerLocation())
	c.Own(op)
	return op
}

// Handle returns the module's handle as it was made, which may be stale.
func (m *Module) Handle() Op {
	if m == nil {
		return Op{}
	}
	return m.op
}

// Op returns a handle to the module's op, and panics unless the module is live.
func (m *Module) Op() Op {
	switch op := m.Handle(); {
	case op.IsZero():
		diag.Fail("use of a nil or zero Module")
	case !op.Live():
		diag.Panic(stale("Module", "it or its Context was closed, it was handed over, or the callback that received it has returned"))
	}
	return m.op.ctx.Op(m.op.ptr)
}

// Own records that Go must free a module or a detached op.
func (c *Context) Own(op native.Op) { c.own.roots[op] = struct{}{} }

// Disown is the inverse of Own.
func (c *Context) Disown(op native.Op) { delete(c.own.roots, op) }

// Owns reports whether op is a module or a detached op that Go must free.
func (c *Context) Owns(op native.Op) bool {
	_, owned := c.own.roots[op]
	return owned
}
