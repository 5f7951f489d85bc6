// With the library of Python's bindings, Go asks mlirgoHasLLVM and calls nothing else here.
#ifdef MLIRGO_PYTHON

#include "codegen.h"

bool mlirgoHasLLVM(void) { return false; }

void mlirgoHostTriple(OUTPUT) { abort(); }
void mlirgoNormalTriple(MlirStringRef triple, OUTPUT) { abort(); }
MlirgoUnit mlirgoNewUnit(void) { abort(); }
void mlirgoFreeUnit(MlirgoUnit unit) { abort(); }
bool mlirgoUnitHasCrashed(MlirgoUnit unit) { abort(); }
bool mlirgoSetMachine(MlirgoUnit unit, MlirStringRef triple, MlirStringRef cpu, MlirStringRef features, intptr_t level,
                      bool forJIT, OUTPUT) {
  abort();
}
void mlirgoDataLayout(MlirgoUnit unit, OUTPUT) { abort(); }
intptr_t mlirgoPointerSize(MlirgoUnit unit) { abort(); }
bool mlirgoTranslateToUnit(MlirgoUnit unit, MlirOperation module, OUTPUT) { abort(); }
bool mlirgoOptimizeUnit(MlirgoUnit unit, OUTPUT) { abort(); }
void mlirgoRenameInUnit(MlirgoUnit unit, MlirStringRef from, MlirStringRef to) { abort(); }
void mlirgoAddPackedWrappers(MlirgoUnit unit) { abort(); }
bool mlirgoEmitUnit(MlirgoUnit unit, intptr_t format, bool onCopy, OUTPUT) { abort(); }
bool mlirgoUndefinedSymbols(MlirStringRef object, OUTPUT) { abort(); }

#endif
