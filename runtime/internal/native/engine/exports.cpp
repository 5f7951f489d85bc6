#ifndef MLIRGO_PYTHON

#include <llvm/ADT/StringMap.h>

#include "engine.h"

using Exports = llvm::StringMap<void *>;

uintptr_t mlirgoStartLibrary(uintptr_t library, MlirStringRef /*path*/) {
  const uintptr_t hook = mlirgoLibrarySymbol(library, mlirStringRefCreateFromCString("__mlir_execution_engine_init"));
  if (!hook)
    return 0;
  auto *exports = new Exports;
  reinterpret_cast<void (*)(Exports &)>(hook)(*exports);
  return reinterpret_cast<uintptr_t>(exports);
}

uintptr_t mlirgoExportedSymbol(uintptr_t exports, MlirStringRef name) {
  return reinterpret_cast<uintptr_t>(reinterpret_cast<Exports *>(exports)->lookup({name.data, name.length}));
}

#endif
