package pass

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/passes"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Run verifies op and runs the passes on it. All handles to IR inside op go stale.
// If a pass fails, the IR stays as that pass left it.
func (m *Manager) Run(op mlir.Operation) error {
	c := m.resource().Context()
	m.checkIdle("run")
	if op.Context() != m.Context() {
		diag.Fail("the pass.Manager belongs to another Context than the IR that it is to run on")
	}
	if anchor := m.opts.Anchor; anchor != anyOp && anchor != op.Name() {
		return diag.Errorf("%s: the manager is for '%s', but the op is '%s'", cannotRun, anchor, op.Name())
	}
	return core.Transform(cannotRun, core.Op(op), func(report *native.Report) error {
		m.running = true
		defer func() { m.running = false }()
		ok, err := m.run(c, core.Op(op).PtrIn(c), report)
		if !ok && err == nil {
			return diag.Errorf("a pass failed")
		}
		return err
	})
}

func (m *Manager) run(c *core.Context, root native.Op, report *native.Report) (bool, error) {
	n := c.Native()
	if m.opts.Threads {
		n.ContextEnableMultithreading(true)
		defer n.ContextEnableMultithreading(c.Borrowed())
	}
	if len(m.callbacks) > 0 {
		n.ContextEnableMultithreading(false)
	}
	fiber := passes.PassManagerRunOnOp(n, passes.Manager(m.resource().Ptr()), root)
	defer func() {
		fiber.Finish()
		*report = fiber.Close()
	}()
	return fiber.Run(func(q native.Question) (bool, error) {
		defer c.CloseScope(c.OpenScope(q.Op, nil))
		return true, m.callbacks[q.Callback](mlir.Operation(c.Op(q.Op)))
	})
}

// runGoPass runs the user's function, and checks that native passes can follow.
func runGoPass(s step, op mlir.Operation) (err error) {
	c, ptr := core.Op(op).Get()
	if misuse := mlir.Try(func() { err = s.run(op) }); misuse != nil {
		err = misuse
	}
	if err != nil {
		return diag.Wrapped(fmt.Sprintf("pass %q failed", s.name), err)
	}
	if err := c.CheckAfterCallback(ptr); err != nil {
		return diag.Wrapped(fmt.Sprintf("after pass %q", s.name), err)
	}
	return nil
}
