#ifndef MLIRGO_TARGETS_H
#define MLIRGO_TARGETS_H

#ifdef MLIRGO_PYTHON // whose library gives no access to LLVM

static inline void mlirgoInitializeAll(void) {}

#else

#include <llvm-c/Target.h>

static inline void mlirgoInitializeAll(void) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();
}

#endif
#endif
