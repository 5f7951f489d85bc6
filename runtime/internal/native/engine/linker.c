#ifndef MLIRGO_PYTHON

#include "../codegen/unit.h"
#include "engine.h"

#include <llvm-c/ExecutionEngine.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcEE.h>

typedef struct {
  LLVMOrcLLJITRef jit;
  Trouble trouble;
  MlirStringRef object; // while it is being added
  char *wanted;         // while it is being looked up
  LLVMOrcExecutorAddress found;
} Linker;

static void listen(LLVMOrcObjectLayerRef layer, LLVMJITEventListenerRef listener) {
  if (listener)
    LLVMOrcRTDyldObjectLinkingLayerRegisterJITEventListener(layer, listener);
}

static LLVMOrcObjectLayerRef createLayer(void *unused, LLVMOrcExecutionSessionRef session, const char *triple) {
  LLVMOrcObjectLayerRef layer = LLVMOrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(session);
  listen(layer, LLVMCreateGDBRegistrationListener());
  if (getenv("JITDUMPDIR")) // where LLVM writes for perf, and never cleans up
    listen(layer, LLVMCreatePerfJITEventListener());
  return layer;
}

static void onError(void *trouble, LLVMErrorRef error) { mlirgoTakeLLVMError(trouble, error); }

static void create(void *argument) {
  Linker *l = argument;
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, createLayer, NULL);
  if (mlirgoTakeLLVMError(&l->trouble, LLVMOrcCreateLLJIT(&l->jit, builder)))
    return;
  LLVMOrcExecutionSessionSetErrorReporter(LLVMOrcLLJITGetExecutionSession(l->jit), onError, &l->trouble);
  LLVMMemoryBufferRef copy = LLVMCreateMemoryBufferWithMemoryRangeCopy(l->object.data, l->object.length, "module");
  mlirgoTakeLLVMError(&l->trouble, LLVMOrcLLJITAddObjectFile(l->jit, LLVMOrcLLJITGetMainJITDylib(l->jit), copy));
}

MlirgoEngine mlirgoEngineFromObject(MlirStringRef object, OUTPUT) {
  Linker *l = mlirgoAllocate(sizeof *l);
  *l = (Linker){.object = object};
  if (mlirgoAttemptLLVM(&l->trouble, create, l, write, out))
    return (MlirgoEngine){l};
  mlirgoDestroyEngine((MlirgoEngine){l});
  return (MlirgoEngine){NULL};
}

void mlirgoDefineSymbol(MlirgoEngine engine, MlirStringRef name, uintptr_t address) {
  Linker *l = engine.ptr;
  char *text = mlirgoCString(name);
  LLVMOrcCSymbolMapPair pair = {LLVMOrcLLJITMangleAndIntern(l->jit, text), {address, {LLVMJITSymbolGenericFlagsExported, 0}}};
  free(text);
  LLVMOrcMaterializationUnitRef symbols = LLVMOrcAbsoluteSymbols(&pair, 1);
  LLVMErrorRef error = LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(l->jit), symbols);
  if (error) { // LLVM has its own, as for atexit
    LLVMConsumeError(error);
    LLVMOrcDisposeMaterializationUnit(symbols);
  }
}

static void lookUp(void *argument) {
  Linker *l = argument;
  mlirgoTakeLLVMError(&l->trouble, LLVMOrcLLJITLookup(l->jit, &l->found, l->wanted));
}

uintptr_t mlirgoFindSymbol(MlirgoEngine engine, MlirStringRef name, OUTPUT) {
  Linker *l = engine.ptr;
  l->wanted = mlirgoCString(name);
  bool fine = mlirgoAttemptLLVM(&l->trouble, lookUp, l, write, out);
  free(l->wanted);
  return fine ? l->found : 0;
}

void mlirgoDestroyEngine(MlirgoEngine engine) {
  Linker *l = engine.ptr;
  if (l->jit && !l->trouble.abandoned)
    mlirgoTakeLLVMError(&l->trouble, LLVMOrcDisposeLLJIT(l->jit));
  free(l->trouble.message.data);
  free(l);
}

// These are for the other engine.
MlirgoEngine mlirgoEngineFromModule(MlirOperation module, intptr_t level) { abort(); }
void mlirgoDumpObject(MlirgoEngine engine, MlirStringRef path) { abort(); }

#endif
