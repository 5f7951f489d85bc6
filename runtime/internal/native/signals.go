package native

/*
#cgo linux LDFLAGS: -ldl
#include "guard.h"
#include "signals.h"
#cgo noescape mlirgoSaveHandlers
#cgo nocallback mlirgoSaveHandlers
#cgo noescape mlirgoRestoreHandlers
#cgo nocallback mlirgoRestoreHandlers
*/
import "C"

import "sync"

// This runs before the program has goroutines that could meet LLVM's handlers.
var signalsAreSafe = bool(C.mlirgoSpendLLVMsHandlers())

var guardOnce sync.Once

// InstallGuard sets up the signal handler that the calls marked "guard" rely on. See guard.h.
func InstallGuard() { guardOnce.Do(func() { C.mlirgoInstallGuard() }) }

// KeepSignals runs f, which may have LLVM write a file, and takes back the signals
// if LLVM could not be kept from taking them. See signals.h.
func KeepSignals(f func()) {
	if !signalsAreSafe {
		var saved C.MlirgoHandlers
		C.mlirgoSaveHandlers(&saved)
		defer C.mlirgoRestoreHandlers(&saved)
	}
	f()
}
