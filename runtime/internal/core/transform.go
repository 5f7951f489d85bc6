package core

// #include "tree.h"
import "C"

// Transform lets run, a pass manager or a rewrite driver, change and free the IR
// inside op. It first checks that this is safe. An error starts with failed.
func Transform(failed string, op Op, run func() error) error {
	if err := VerifyFor(failed, op); err != nil {
		return err
	}
	c, ptr := op.Get()
	c.CheckMayEmpty("transform", ptr)
	if c.DriverFor(ptr) != nil {
		Fail("%s from inside a pattern, on IR that is being rewritten: work on a clone", failed)
	}
	if err := c.CheckUnshared(ptr); err != nil {
		return Wrapped(failed, err)
	}
	c.ExpireBody(ptr)
	var err error
	diagnostics := c.Capture(func() {
		c.withParent(ptr, func() { KeepSignals(func() { err = run() }) })
	})
	c.Deliver(diagnostics)
	if err == nil {
		return nil
	}
	failure := Hooks.FailureOf(err)
	failure.Diagnostics = append(failure.Diagnostics, diagnostics...)
	return failure.Err()
}

// Wrapped returns an *mlir.Error that says what failed, and then what cause says.
func Wrapped(failed string, cause error) error {
	failure := Hooks.FailureOf(cause)
	if failure.Message != "" {
		failed += ": " + failure.Message
	}
	failure.Message, failure.Cause = failed, cause
	return failure.Err()
}

// withParent runs f with the tree of op inside a module, as MLIR takes for granted.
func (c *Context) withParent(op uintptr, f func()) {
	if top := topOf(op); !c.isModule(top) {
		holder := C.mlirModuleCreateEmpty(C.mlirOperationGetLocation(cOp(top)))
		C.mlirBlockAppendOwnedOperation(C.mlirModuleGetBody(holder), cOp(top))
		defer func() {
			C.mlirOperationRemoveFromParent(cOp(top))
			C.mlirModuleDestroy(Keep(c, holder))
		}()
	}
	f()
}

// CheckAfterCallback returns an error unless MLIR can safely go on with root, the
// op of the innermost callback, and with what that callback changed around it.
func (c *Context) CheckAfterCallback(root uintptr) error {
	for _, op := range c.open[len(c.open)-1].strays {
		if err := c.checkStray(op, root); err != nil {
			return err
		}
	}
	if err := Verify(c.Op(root)); err != nil {
		return err
	}
	return c.CheckUnshared(root)
}

// checkStray verifies an op outside root, if it is still in the same tree.
func (c *Context) checkStray(op Op, root uintptr) error {
	if !op.Live() || topOf(uintptr(op.ptr)) != topOf(root) {
		return nil
	}
	return Verify(op)
}

// IsSound reports whether MLIR can safely transform root. It calls no handler.
func (c *Context) IsSound(root uintptr) bool {
	_, valid := c.runVerifier(root)
	return valid && c.CheckUnshared(root) == nil
}

// CheckKnown loads the dialect of the named op, and returns an error if the context cannot hold such an op.
func (c *Context) CheckKnown(op string) error {
	if c.IsRegistered(op) || c.Name(c.Identifier(op)).Unlinked || c.allowsUnregistered && !c.LoadDialect(dialectOf(op)) {
		return nil
	}
	return Errorf("the op '%s' is unknown: %s", op, c.whyUnknown(op))
}
