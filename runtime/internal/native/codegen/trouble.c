#ifndef MLIRGO_PYTHON

#include <pthread.h>
#include <stdio.h>

#include "unit.h"

#include <llvm-c/ErrorHandling.h>

typedef struct {
  Trouble *trouble;
  sigjmp_buf resume;
} Attempt;

static __thread Attempt *current;

void mlirgoNoteTrouble(Trouble *trouble, const char *message) {
  if (trouble->message.length == 0)
    mlirgoAppend(mlirStringRefCreateFromCString(message), &trouble->message);
}

bool mlirgoTakeLLVMError(Trouble *trouble, LLVMErrorRef error) {
  if (!error)
    return false;
  char *message = LLVMGetErrorMessage(error);
  mlirgoNoteTrouble(trouble, message);
  LLVMDisposeErrorMessage(message);
  return true;
}

// LLVM ends the process when this returns.
static void onFatalError(const char *reason) {
  if (current) {
    mlirgoNoteTrouble(current->trouble, reason);
    siglongjmp(current->resume, 1);
  }
  (void)fprintf(stderr, "LLVM ERROR: %s\n", reason);
}

static void installHandler(void) { LLVMInstallFatalErrorHandler(onFatalError); }

static void run(Attempt *attempt, void (*work)(void *), void *argument) {
  if (sigsetjmp(attempt->resume, 0) == 0)
    work(argument);
  else
    attempt->trouble->abandoned = true;
}

bool mlirgoAttemptLLVM(Trouble *trouble, void (*work)(void *), void *argument, OUTPUT) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, installHandler);
  Attempt attempt = {.trouble = trouble};
  current = &attempt;
  GUARDED(trouble->crashed, run(&attempt, work, argument));
  current = NULL;
  if (trouble->crashed) {
    trouble->abandoned = true;
    mlirgoNoteTrouble(trouble, "LLVM crashed");
  }
  bool fine = trouble->message.length == 0 && !trouble->abandoned;
  write(mlirStringRefCreate(trouble->message.data, trouble->message.length), out);
  free(trouble->message.data);
  trouble->message = (MlirgoBuffer){0};
  return fine;
}

#endif
