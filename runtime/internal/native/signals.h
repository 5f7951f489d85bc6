// The first time that LLVM writes a file, it takes over the process's signals in
// order to delete that file, after which a nil dereference in Go would be fatal.
#ifndef MLIRGO_SIGNALS_H
#define MLIRGO_SIGNALS_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

enum { MLIRGO_SIGNALS = 32 };

typedef struct {
  struct sigaction of[MLIRGO_SIGNALS];
} MlirgoHandlers;

void mlirgoSaveHandlers(MlirgoHandlers *saved);
// mlirgoRestoreHandlers puts the saved handlers back, if LLVM has replaced them.
void mlirgoRestoreHandlers(MlirgoHandlers *saved);

// mlirgoSpendLLVMsHandlers has LLVM take the signals now and gives them back, and
// reports whether it could. LLVM does not take them a second time.
bool mlirgoSpendLLVMsHandlers(void);

#endif
