package native

/*
#cgo linux LDFLAGS: -ldl
#include <signal.h>

#include "guard.h"

enum { SIGNALS = 32 };
typedef struct { struct sigaction of[SIGNALS]; } Handlers;

static void saveHandlers(Handlers *saved) {
  for (int number = 1; number < SIGNALS; number++)
    sigaction(number, NULL, &saved->of[number]);
}

// LLVM's handlers, unlike Go's, are for one use.
static int isLLVMs(struct sigaction *handler) { return handler->sa_flags & SA_RESETHAND; }

static void restoreHandlers(Handlers *saved) {
  struct sigaction now;
  sigaction(SIGSEGV, NULL, &now);
  if (isLLVMs(&now) && !isLLVMs(&saved->of[SIGSEGV]))
    for (int number = 1; number < SIGNALS; number++)
      sigaction(number, &saved->of[number], NULL);
}

#cgo noescape saveHandlers
#cgo nocallback saveHandlers
#cgo noescape restoreHandlers
#cgo nocallback restoreHandlers
*/
import "C"

import "sync"

var guardOnce sync.Once

// InstallGuard sets up the signal handler that the calls marked "guard" rely on. See guard.h.
func InstallGuard() { guardOnce.Do(func() { C.mlirgoInstallGuard() }) }

// KeepSignals runs f, which may have LLVM write a file. The first time, LLVM takes
// over the process's signals in order to delete that file, after which a nil
// dereference in Go would be fatal. KeepSignals gives them back.
func KeepSignals(f func()) {
	var saved C.Handlers
	C.saveHandlers(&saved)
	defer C.restoreHandlers(&saved)
	f()
}
