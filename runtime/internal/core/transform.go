package core

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Transform lets run, a pass manager or a rewrite driver, change and free the IR
// inside op. It first checks that this is safe. run stores what MLIR said in its
// argument. An error starts with failed.
func Transform(failed string, op Op, run func(*native.Report) error) error {
	if err := VerifyFor(failed, op); err != nil {
		return err
	}
	c, ptr := op.Get()
	c.CheckMayEmpty("transform", ptr)
	if c.DriverFor(ptr) != nil {
		diag.Fail("%s from inside a pattern, on IR that is being rewritten: work on a clone", failed)
	}
	if err := c.CheckUnshared(ptr); err != nil {
		return diag.Wrapped(failed, err)
	}
	c.ExpireBody(ptr)
	var report native.Report
	var err error
	c.withParent(ptr, func() { native.KeepSignals(func() { err = run(&report) }) })
	if c.Deliver(report.Diagnostics); err == nil {
		return nil
	}
	failure := diag.From(err)
	failure.Diagnostics = slices.Concat(failure.Diagnostics, report.Diagnostics)
	return failure
}

// withParent runs f with the tree of op inside a module, as MLIR takes for granted.
func (c *Context) withParent(op native.Op, f func()) {
	if top := c.native.Top(op); !c.isModule(top) {
		module := c.native.WrapInModule(top)
		defer func() {
			c.native.OperationRemoveFromParent(top)
			c.native.Destroy(module)
		}()
	}
	f()
}

// CheckAfterCallback returns an error unless MLIR can safely go on with root, the
// op of the innermost callback, and with what that callback changed around it.
func (c *Context) CheckAfterCallback(root native.Op) error {
	for _, op := range c.open[len(c.open)-1].changedOutside {
		if err := c.checkOutside(op, root); err != nil {
			return err
		}
	}
	if err := Verify(c.Op(root)); err != nil {
		return err
	}
	return c.CheckUnshared(root)
}

// checkOutside verifies an op outside root, if it is still in the same tree.
func (c *Context) checkOutside(op Op, root native.Op) error {
	if !op.Live() || c.native.Top(op.ptr) != c.native.Top(root) {
		return nil
	}
	return Verify(op)
}

// IsSound reports whether MLIR can safely transform root. It calls no handler.
func (c *Context) IsSound(root native.Op) bool {
	_, valid := c.runVerifier(root)
	return valid && c.CheckUnshared(root) == nil
}

// CheckKnown loads the dialect of the named op, and returns an error if the context cannot hold such an op.
func (c *Context) CheckKnown(op string) error {
	if c.IsRegistered(op) || c.Name(c.Identifier(op)).Unlinked || c.allowsUnregistered && !c.LoadDialect(dialectOf(op)) {
		return nil
	}
	return diag.Errorf("the op '%s' is unknown: %s", op, c.whyUnknown(op))
}
