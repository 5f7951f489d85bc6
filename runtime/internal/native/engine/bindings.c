#ifdef MLIRGO_PYTHON

#include "engine.h"

#include <mlir-c/ExecutionEngine.h>
#include <mlir-c/RegisterEverything.h>

static MlirExecutionEngine create(MlirModule module, int level, int count, MlirStringRef *libraries) {
  mlirRegisterAllLLVMTranslations(mlirModuleGetContext(module));
#if MLIRGO_MLIR_VERSION >= 22
  return mlirExecutionEngineCreate(module, level, count, libraries, true, true);
#else
  return mlirExecutionEngineCreate(module, level, count, libraries, true);
#endif
}

// An engine shuts its libraries down when it is destroyed, for all their users. So each gets an empty one that stays.
uintptr_t mlirgoStartLibrary(uintptr_t library, MlirStringRef path) {
  if (!mlirgoLibrarySymbol(library, mlirStringRefCreateFromCString("__mlir_execution_engine_init")))
    return 0;
  MlirContext context = mlirContextCreateWithThreading(false);
  MlirModule empty = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  char *text = mlirgoCString(path);
  MlirExecutionEngine keeper = create(empty, 0, 1, &(MlirStringRef){text, path.length});
  free(text);
  mlirModuleDestroy(empty);
  mlirContextDestroy(context);
  return ADDRESS(keeper);
}

uintptr_t mlirgoExportedSymbol(uintptr_t exports, MlirStringRef name) {
  return (uintptr_t)mlirExecutionEngineLookup(AS(MlirExecutionEngine, exports), name);
}

MlirgoEngine mlirgoEngineFromModule(MlirOperation module, intptr_t level) {
  return (MlirgoEngine){create(mlirModuleFromOperation(module), (int)level, 0, NULL).ptr};
}

void mlirgoDefineSymbol(MlirgoEngine engine, MlirStringRef name, uintptr_t address) {
  mlirExecutionEngineRegisterSymbol(AS(MlirExecutionEngine, engine.ptr), name, (void *)address);
}

uintptr_t mlirgoFindSymbol(MlirgoEngine engine, MlirStringRef name, OUTPUT) {
  MlirExecutionEngine own = AS(MlirExecutionEngine, engine.ptr);
  void *found = mlirExecutionEngineLookup(own, name);
#if MLIRGO_MLIR_VERSION >= 22
  if (found) // or else it would skip the destructors
    mlirExecutionEngineInitialize(own);
#endif
  return (uintptr_t)found;
}

void mlirgoDumpObject(MlirgoEngine engine, MlirStringRef path) {
  mlirExecutionEngineDumpToObjectFile(AS(MlirExecutionEngine, engine.ptr), path);
}

void mlirgoDestroyEngine(MlirgoEngine engine) { mlirExecutionEngineDestroy(AS(MlirExecutionEngine, engine.ptr)); }

// This is for the other engine.
MlirgoEngine mlirgoEngineFromObject(MlirStringRef object, OUTPUT) { abort(); }

#endif
