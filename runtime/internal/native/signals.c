#include <signal.h>

#include "signals.h"

// llvm::sys::SetInterruptFunction, which sets up LLVM's handlers. A library that has only the C API lacks it.
extern void setInterruptFunction(void (*)(void)) __asm__("_ZN4llvm3sys20SetInterruptFunctionEPFvvE") __attribute__((weak));

void mlirgoSaveHandlers(MlirgoHandlers *saved) {
  for (int number = 1; number < MLIRGO_SIGNALS; number++)
    sigaction(number, NULL, &saved->of[number]);
}

// LLVM's handlers, unlike Go's, are for one use.
static bool isLLVMs(struct sigaction *handler) { return handler->sa_flags & SA_RESETHAND; }

void mlirgoRestoreHandlers(MlirgoHandlers *saved) {
  struct sigaction now;
  sigaction(SIGSEGV, NULL, &now);
  if (isLLVMs(&now) && !isLLVMs(&saved->of[SIGSEGV]))
    for (int number = 1; number < MLIRGO_SIGNALS; number++)
      sigaction(number, &saved->of[number], NULL);
}

bool mlirgoSpendLLVMsHandlers(void) {
  if (!setInterruptFunction)
    return false;
  MlirgoHandlers saved;
  stack_t stack;
  mlirgoSaveHandlers(&saved);
  sigaltstack(NULL, &stack);
  setInterruptFunction(NULL);
  sigaltstack(&stack, NULL);
  mlirgoRestoreHandlers(&saved);
  return true;
}
