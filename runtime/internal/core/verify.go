package core

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

const moduleName = "builtin.module"

// Verify runs MLIR's verifier on an op and all in it, and checks ops that have no C++ against their rows.
func Verify(op Op) error { return verify("invalid IR", op) }

// VerifyFor is Verify as the first step of a job. failed says what then fails, such as "cannot run passes".
// It takes no time for IR that is unchanged since it was parsed or verified.
func VerifyFor(failed string, op Op) error {
	if c, ptr := op.Get(); c.isKnownValid(ptr) {
		return nil
	}
	return verify(failed+": invalid IR", op)
}

func verify(message string, op Op) error {
	c, _ := op.Get()
	return c.Hold(func() error { return verifyHeld(message, op) })
}

func verifyHeld(message string, op Op) error {
	c, ptr := op.Get()
	report, ok := c.runVerifier(ptr)
	if !ok && c.unlinked != nil && c.native.Top(ptr) == ptr {
		if clone, differs := c.unlinked.WithStandIns(op); differs {
			report, ok = c.runVerifier(clone.ptr)
			Erase(clone)
		}
	}
	if ok {
		faults := c.verifyUnlinked(op)
		report.Diagnostics, ok = append(report.Diagnostics, faults...), len(faults) == 0
	}
	if ok && !report.Failed {
		c.noteValid(ptr)
	}
	return c.Conclude(message, ok, report)
}

// runVerifier gives MLIR's verifiers what they take for granted: that every op
// has a parent, and that every value lies in the same tree as its users.
func (c *Context) runVerifier(op native.Op) (report native.Report, ok bool) {
	if user := c.strayUser(op); user != 0 {
		report.Diagnostics = []diag.Diagnostic{c.Complaint(user, "uses a value or block of another module or of a detached op")}
		return report, false
	}
	c.withParent(op, func() {
		c.OnOneThread(func() {
			if ok, report = c.native.OperationVerify(op); report.Crashed {
				report.Diagnostics = c.explainCrash(op)
			}
		})
	})
	return report, ok
}

// explainCrash looks for the fault that a verifier took for granted to be absent.
// That is often in an op inside or around its own, and has a message there.
func (c *Context) explainCrash(op native.Op) (explanation []diag.Diagnostic) {
	culprit := op
	Walk(c.Op(op), Postorder, "", func(inner Op) bool {
		ok, report := c.native.OperationVerify(inner.ptr)
		if report.Crashed {
			culprit = inner.ptr
		} else if !ok {
			explanation = report.Diagnostics
		}
		return ok
	})
	if explanation != nil {
		return explanation
	}
	for block := c.native.OperationGetBlock(culprit); block != 0; block = c.native.OperationGetBlock(c.native.BlockGetParentOperation(block)) {
		if ok, report := c.native.OperationVerify(c.native.BlockGetParentOperation(block)); !ok && !report.Crashed && len(report.Diagnostics) > 0 {
			return report.Diagnostics
		}
	}
	return []diag.Diagnostic{c.Complaint(culprit, "is malformed in a way that crashes MLIR's verifier: check its operands, attributes, regions and parent")}
}

func (c *Context) isModule(op native.Op) bool { return NameOf(c.Op(op)).Text == moduleName }

func (c *Context) strayUser(op native.Op) native.Op {
	top := c.native.Top(op)
	if c.isOnlyTree(top) && Results.Len(c.Op(top)) == 0 {
		return 0
	}
	return c.native.StrayUser(op, top)
}

// verifyUnlinked checks the ops that MLIR lets pass only because a --link=none
// package made the context accept unregistered ones.
func (c *Context) verifyUnlinked(root Op) (faults []diag.Diagnostic) {
	if c.unlinked == nil {
		return nil
	}
	Walk(root, Preorder, "", func(op Op) bool {
		switch name := NameOf(op); {
		case name.Unlinked:
			faults = append(faults, name.checker.Verify(op, name.Info(), op.ptr == root.ptr)...)
		case !name.Registered && !c.allowsUnregistered:
			faults = append(faults, c.Complaint(op.ptr, "is unknown: %s", c.whyUnknown(name.Text)))
		}
		return true
	})
	return faults
}

// whyUnknown says why MLIR and the generated packages lack an op.
func (c *Context) whyUnknown(op string) string {
	switch dialect := dialectOf(op); {
	case c.LoadDialect(dialect) && c.Name(c.Identifier(op)).Info() != nil:
		return fmt.Sprintf("dialect %q has no such op in the linked MLIR %d; %s", dialect, native.Version, native.ExtensionCure)
	case c.LoadDialect(dialect):
		return fmt.Sprintf("dialect %q has no such op in the linked MLIR %d", dialect, native.Version)
	case c.isUnlinked(dialect):
		return fmt.Sprintf("the generated package for dialect %q has no such op", dialect)
	case len(c.packagesFor(dialect)) > 0:
		return native.NoSuchDialect(dialect)
	default:
		return unknownDialect(dialect)
	}
}
