package core

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Transform lets run, a pass manager or a rewrite driver, change and free the IR
// inside op. It first checks that this is safe. run appends what MLIR said to its
// argument. An error starts with failed.
func Transform(failed string, op Op, run func(*native.Report) error) error {
	c, _ := op.Get()
	return c.Hold(func() error {
		if err := VerifyFor(failed, op); err != nil {
			return err
		}
		_, ptr := op.Get()
		c.CheckMayEmpty("transform", ptr)
		if c.DriverFor(ptr) != nil {
			diag.Fail("%s from inside a pattern, on IR that is being rewritten: work on a clone", failed)
		}
		if err := c.CheckUnshared(ptr); err != nil {
			return diag.Wrapped(failed, err)
		}
		c.ExpireBody(ptr)
		diagnostics, err := c.collect(ptr, run)
		if diagnostics = c.Deliver(diagnostics); err == nil {
			return nil
		}
		failure := diag.From(err)
		failure.Diagnostics = slices.Concat(failure.Diagnostics, diagnostics)
		return failure
	})
}

func (c *Context) collect(op native.Op, run func(*native.Report) error) (_ []diag.Diagnostic, err error) {
	defer func(outer *native.Report, checked map[Op]int) { c.report, c.timesChecked = outer, checked }(c.report, c.timesChecked)
	c.report, c.timesChecked = new(native.Report), nil
	c.withParent(op, func() { native.KeepSignals(func() { err = run(c.report) }) })
	return c.report.Diagnostics, err
}

// WithVisibleSymbols runs f, in which MLIR's passes see the symbols that unregistered ops in root refer to.
func (c *Context) WithVisibleSymbols(root native.Op, f func()) {
	if c.native.ContextGetAllowUnregisteredDialects() && c.native.ExposeProperties(root) {
		defer c.native.RestoreProperties(root)
	}
	f()
}

// withParent runs f with the tree of op inside a module, as MLIR takes for granted.
// A tree that is still being parsed may end in a block, and stays there.
func (c *Context) withParent(op native.Op, f func()) {
	if top := c.native.Top(op); !c.isModule(top) && c.native.OperationGetBlock(top) == 0 {
		module := c.native.WrapInModule(top)
		defer func() {
			c.native.OperationRemoveFromParent(top)
			c.native.Destroy(module)
		}()
	}
	f()
}

// CheckKnown loads the dialect of the named op, and returns an error if the context cannot hold such an op.
func (c *Context) CheckKnown(op string) error {
	if c.IsRegistered(op) || c.Name(c.Identifier(op)).Unlinked || c.allowsUnregistered && !c.LoadDialect(dialectOf(op)) {
		return nil
	}
	return diag.Errorf("the op '%s' is unknown: %s", op, c.whyUnknown(op))
}
