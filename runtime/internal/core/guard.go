package core

/*
#cgo linux LDFLAGS: -ldl
#include "guard.h"
#include <mlir-c/Diagnostics.h>

static MlirLogicalResult decline(MlirDiagnostic diagnostic, void *unused) { return mlirLogicalResultFailure(); }

// dropHandlersAfter detaches the diagnostic handlers that were attached after
// one. MLIR numbers them in order, and keeps some on the stack.
static void dropHandlersAfter(uintptr_t address, MlirDiagnosticHandlerID kept) {
  MlirContext context = AS(MlirContext, address);
  for (MlirDiagnosticHandlerID id = mlirContextAttachDiagnosticHandler(context, decline, NULL, NULL); id > kept; id--)
    mlirContextDetachDiagnosticHandler(context, id);
}
*/
import "C"

import "sync"

// Hundreds of MLIR's verifiers, printers and inference rules dereference what
// they have not checked, and ODS does not say which. These calls, and parsing,
// change no IR that exists already, so one that crashes can be abandoned as LLVM's
// CrashRecoveryContext does it: the signal handler jumps back to where the call
// began. What the call had allocated is lost. Passes and the JIT do change state,
// and are not guarded.

var installGuard = sync.OnceFunc(func() { C.mlirgoInstallGuard() })

// guarded is [Context.Capture] for a C call that uses GUARDED, and reports whether it crashed.
func (c *Context) guarded(call func() (crashed C.bool)) (diagnostics []Diagnostic, crashed bool) {
	diagnostics = c.capture(func(sink uint64) {
		if crashed = bool(call()); crashed {
			C.dropHandlersAfter(C.uintptr_t(c.ptr), C.MlirDiagnosticHandlerID(sink))
		}
	})
	return diagnostics, crashed
}
