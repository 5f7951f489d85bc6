package core

/*
#include "guard.h"
#include "tree.h"

static bool verifyGuarded(uintptr_t op, bool *valid) {
  bool crashed;
  GUARDED(crashed, *valid = mlirOperationVerify(AS(MlirOperation, op)));
  return crashed;
}
*/
import "C"

import "fmt"

const moduleName = "builtin.module"

// VerifierCrashed is in the complaint about an op whose verifier had to be abandoned.
const VerifierCrashed = "is malformed in a way that crashes MLIR's verifier"

// Verify runs MLIR's verifier on an op and all in it, and checks ops that have no C++ against their rows.
func Verify(op Op) error { return verify("invalid IR", op) }

// VerifyFor is Verify as the first step of a job. failed says what then fails, such as "cannot run passes".
func VerifyFor(failed string, op Op) error { return verify(failed+": invalid IR", op) }

func verify(message string, op Op) error {
	c, ptr := op.Get()
	diagnostics, ok := c.runVerifier(ptr)
	if !ok && c.hasUnlinked && Hooks.WithStandIns != nil && topOf(ptr) == ptr {
		if clone, differs := Hooks.WithStandIns(op); differs {
			diagnostics, ok = c.runVerifier(uintptr(clone.ptr))
			Erase(clone)
		}
	}
	if ok {
		faults := c.verifyUnlinked(op)
		diagnostics, ok = append(diagnostics, faults...), len(faults) == 0
	}
	c.Deliver(diagnostics)
	if ok {
		return nil
	}
	return Failure{Message: message, Diagnostics: diagnostics}.Err()
}

// runVerifier gives MLIR's verifiers what they take for granted: that every op
// has a parent, and that every value lies in the same tree as its users.
func (c *Context) runVerifier(op uintptr) (diagnostics []Diagnostic, ok bool) {
	if user := c.strayUser(op); user != 0 {
		return []Diagnostic{c.Complaint(user, "uses a value or block of another module or of a detached op")}, false
	}
	c.withParent(op, func() {
		var crashed bool
		if diagnostics, ok, crashed = c.verifyGuarded(op); crashed {
			diagnostics = c.explainCrash(op)
		}
	})
	return diagnostics, ok
}

func (c *Context) verifyGuarded(op uintptr) (diagnostics []Diagnostic, ok, crashed bool) {
	var valid C.bool
	diagnostics, crashed = c.guarded(func() C.bool { return C.verifyGuarded(C.uintptr_t(op), &valid) })
	return diagnostics, bool(valid), crashed
}

// explainCrash looks for the fault that a verifier took for granted to be absent.
// That is often in an op inside or around its own, and has a message there.
func (c *Context) explainCrash(op uintptr) (explanation []Diagnostic) {
	culprit := op
	Walk(c.Op(op), Postorder, "", func(inner Op) bool {
		diagnostics, ok, crashed := c.verifyGuarded(uintptr(inner.ptr))
		if crashed {
			culprit = uintptr(inner.ptr)
		} else if !ok {
			explanation = diagnostics
		}
		return ok
	})
	if explanation != nil {
		return explanation
	}
	for block := blockOf(culprit); block != 0; block = blockOf(ownerOf(block)) {
		if diagnostics, ok, crashed := c.verifyGuarded(ownerOf(block)); !ok && !crashed && len(diagnostics) > 0 {
			return diagnostics
		}
	}
	return []Diagnostic{c.Complaint(culprit, "%s: check its operands, attributes, regions and parent", VerifierCrashed)}
}

func (c *Context) isModule(op uintptr) bool { return NameOf(c.Op(op)).Text == moduleName }

func (c *Context) strayUser(op uintptr) uintptr {
	top := topOf(op)
	if c.isOnlyTree(top) && Results.Len(c.Op(top)) == 0 {
		return 0
	}
	return Keep(c, uintptr(C.mlirgoStrayUser(C.uintptr_t(op), C.uintptr_t(top))))
}

// Complaint returns an error diagnostic about op, in the verifier's style.
func (c *Context) Complaint(op uintptr, format string, args ...any) Diagnostic {
	return Diagnostic{
		Location: c.LocationText(Address(C.mlirOperationGetLocation(cOp(op)))),
		Message:  "'" + NameOf(c.Op(op)).Text + "' op " + fmt.Sprintf(format, args...),
	}
}

// verifyUnlinked checks the ops that MLIR lets pass only because a --link=none
// package made the context accept unregistered ones.
func (c *Context) verifyUnlinked(root Op) (faults []Diagnostic) {
	if !c.hasUnlinked {
		return nil
	}
	Walk(root, Preorder, "", func(op Op) bool {
		switch name := NameOf(op); {
		case name.Unlinked:
			if Hooks.VerifyUnlinked != nil {
				faults = append(faults, Hooks.VerifyUnlinked(op, name.Info(), op.ptr == root.ptr)...)
			}
		case !name.Registered && !c.allowsUnregistered:
			faults = append(faults, c.Complaint(uintptr(op.ptr), "is unknown: %s", c.whyUnknown(name.Text)))
		}
		return true
	})
	return faults
}

// whyUnknown says why MLIR and the generated packages lack an op.
func (c *Context) whyUnknown(op string) string {
	switch dialect := dialectOf(op); {
	case c.LoadDialect(dialect):
		return fmt.Sprintf("dialect %q has no such op in the linked MLIR %d", dialect, Version)
	case c.isUnlinked(dialect):
		return fmt.Sprintf("the generated package for dialect %q has no such op", dialect)
	case len(c.packagesFor(dialect)) > 0:
		return fmt.Sprintf("the linked MLIR %d has no dialect %q", Version, dialect)
	default:
		return unknownDialect(dialect)
	}
}
