// What surrounds the calls that may emit diagnostics or crash.
//
// Hundreds of MLIR's verifiers, printers and inference rules dereference what
// they have not checked, and ODS does not say which. These calls, and parsing,
// change no IR that exists already, so one that crashes can be abandoned as LLVM's
// CrashRecoveryContext does it: the signal handler jumps back to where the call
// began. What the call had allocated is lost. Passes and the JIT do change state,
// and are not guarded.
#ifndef MLIRGO_GUARD_H
#define MLIRGO_GUARD_H

#include <setjmp.h>

#include "mlirgo.h"

#include <mlir-c/Diagnostics.h>

#ifdef __cplusplus
extern "C" {
#endif

// mlirgoArm makes a crash on this thread jump to resume, or with NULL, end the
// process as usual. It returns what was set before.
sigjmp_buf *mlirgoArm(sigjmp_buf *resume);

// GUARDED runs a statement, and sets crashed to whether that was cut short. The
// statement must not change any IR that exists already, nor call Go before mlirgoLeaveCall.
#define GUARDED(crashed, ...)                                                  \
  do {                                                                         \
    sigjmp_buf resume_, *outer_ = mlirgoArm(NULL);                             \
    if (sigsetjmp(resume_, 0) == 0) {                                          \
      mlirgoArm(&resume_);                                                     \
      __VA_ARGS__;                                                             \
      (crashed) = false;                                                       \
    } else {                                                                   \
      (crashed) = true;                                                        \
    }                                                                          \
    mlirgoArm(outer_);                                                         \
  } while (0)

// mlirgoInstallGuard must be called once, before the first use of GUARDED.
void mlirgoInstallGuard(void);

// An MlirgoRecord is a diagnostic, or a note of the diagnostic before it.
typedef struct {
  uintptr_t location;
  MlirgoBuffer message;
  int severity;
  bool isNote;
} MlirgoRecord;

// Between these two, a context's diagnostics go to records and nowhere else. Pairs may nest.
MlirDiagnosticHandlerID mlirgoStartReport(uintptr_t context, MlirgoBuffer *records);
void mlirgoEndReport(uintptr_t context, MlirDiagnosticHandlerID started, bool abandoned);

// An MlirgoCall is what surrounds the call into MLIR that a thread is in.
typedef struct {
  sigjmp_buf *guard;
  uintptr_t context; // 0 unless the call is REPORTING
  MlirDiagnosticHandlerID report;
  bool holdsLock; // MLIR's lock for diagnostics
} MlirgoCall;

// mlirgoLeaveCall must precede a call of Go from inside MLIR, and mlirgoReenterCall follow it.
// A crash in Go is Go's, and a jump out of its frames would wreck it.
MlirgoCall mlirgoLeaveCall(void);
void mlirgoReenterCall(MlirgoCall call);
// mlirgoEnterCall starts a report, and returns what mlirgoExitCall must restore.
MlirgoCall mlirgoEnterCall(uintptr_t context, MlirgoBuffer *records);
void mlirgoExitCall(MlirgoCall outer, bool abandoned);

// An MlirgoOutcome is all that a call gives back to Go.
typedef struct {
  uintptr_t value;
  MlirgoBuffer text, records;
  bool crashed;
} MlirgoOutcome;

// REPORTING runs a statement, and collects its diagnostics in an MlirgoOutcome.
#define REPORTING(context, outcome, ...)                                       \
  do {                                                                         \
    MlirgoCall around_ = mlirgoEnterCall(context, &(outcome).records);         \
    __VA_ARGS__;                                                               \
    mlirgoExitCall(around_, (outcome).crashed);                                \
  } while (0)

#ifdef __cplusplus
}
#endif

#endif
