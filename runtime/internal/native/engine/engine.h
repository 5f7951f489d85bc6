// There are two engines. With MLIR's own libraries, it is LLVM's JIT linker, and
// gets an object file (linker.c). With the library of Python's bindings, it is
// MLIR's ExecutionEngine, and gets a module (bindings.c).
#ifndef MLIRGO_ENGINE_H
#define MLIRGO_ENGINE_H

#include "../codegen/codegen.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  void *ptr;
} MlirgoEngine;

// mlirgoOpenLibrary writes the library's path, or else returns 0 and writes why it cannot be loaded.
uintptr_t mlirgoOpenLibrary(MlirStringRef name, OUTPUT);
// The library 0 is the whole process.
uintptr_t mlirgoLibrarySymbol(uintptr_t library, MlirStringRef name);
// mlirgoStartLibrary starts, for good, a library that has MLIR's hook for that. It returns the symbols that the hook offers.
uintptr_t mlirgoStartLibrary(uintptr_t library, MlirStringRef path);
uintptr_t mlirgoExportedSymbol(uintptr_t exports, MlirStringRef name);

MlirgoEngine mlirgoEngineFromObject(MlirStringRef object, OUTPUT);
MlirgoEngine mlirgoEngineFromModule(MlirOperation module, intptr_t level);
void mlirgoDefineSymbol(MlirgoEngine engine, MlirStringRef name, uintptr_t address);
// The first look-up links the code. One that fails returns 0, and writes the reason if it has one.
uintptr_t mlirgoFindSymbol(MlirgoEngine engine, MlirStringRef name, OUTPUT);
// mlirgoDumpObject is for an engine from a module.
void mlirgoDumpObject(MlirgoEngine engine, MlirStringRef path);
void mlirgoDestroyEngine(MlirgoEngine engine);

// An entry reads its arguments from a frame of words, and writes its results over them.
void mlirgoCallEntry(uintptr_t entry, uintptr_t frame);
uint64_t mlirgoCallSmallEntry(uintptr_t entry, uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, uint64_t f);
// mlirgoCallbackAddress returns a function of a Callback's handle and a frame.
uintptr_t mlirgoCallbackAddress(void);
// mlirgoTaskStarterAddress returns mlirAsyncRuntimeExecute with two more arguments in front: a count of tasks, and the real one.
uintptr_t mlirgoTaskStarterAddress(void);

uintptr_t mlirgoZeroedMemory(intptr_t size);
void mlirgoFreeMemory(uintptr_t address);

#ifdef __cplusplus
}
#endif

#endif
