// What the files of this package share, and how any package calls LLVM safely.
#ifndef MLIRGO_UNIT_H
#define MLIRGO_UNIT_H

#include "../guard.h"
#include "codegen.h"

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/TargetMachine.h>

typedef struct {
  MlirgoBuffer message; // the first error
  bool crashed;
  bool abandoned; // LLVM was cut short, so what it worked on must not be touched again
} Trouble;

typedef struct {
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMTargetMachineRef machine;
  int level;
  Trouble trouble;
} Unit;

// mlirgoAttemptLLVM runs work, and survives LLVM's fatal errors and crashes. It
// returns whether there was no trouble, and otherwise writes the message.
bool mlirgoAttemptLLVM(Trouble *trouble, void (*work)(void *), void *argument, OUTPUT);
void mlirgoNoteTrouble(Trouble *trouble, const char *message);
// mlirgoTakeLLVMError consumes an error, and reports whether there was one.
bool mlirgoTakeLLVMError(Trouble *trouble, LLVMErrorRef error);

// mlirgoTakeMessage writes and frees a string of LLVM's.
static inline void mlirgoTakeMessage(char *message, OUTPUT) {
  write(mlirStringRefCreateFromCString(message), out);
  LLVMDisposeMessage(message);
}

#endif
