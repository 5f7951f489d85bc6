// A function that returns false writes the reason in place of its output.
#ifndef MLIRGO_CODEGEN_H
#define MLIRGO_CODEGEN_H

#include "../mlirgo.h"

#define OUTPUT MlirStringCallback write, void *out

// A unit is one module of LLVM IR, and the machine that it is for.
typedef struct {
  void *ptr;
} MlirgoUnit;

enum { MlirgoObject, MlirgoAssembly, MlirgoBitcode, MlirgoIRText };

// The library of Python's bindings gives no access to LLVM. With it, only the first two functions work.
bool mlirgoHasLLVM(void);
// mlirgoCLibrarySymbol looks in the libraries that a C compiler takes for granted.
uintptr_t mlirgoCLibrarySymbol(MlirStringRef name);

void mlirgoHostTriple(OUTPUT);
void mlirgoNormalTriple(MlirStringRef triple, OUTPUT);

MlirgoUnit mlirgoNewUnit(void);
void mlirgoFreeUnit(MlirgoUnit unit);
bool mlirgoUnitHasCrashed(MlirgoUnit unit);

// The cpu "native" is this machine's, with its features.
bool mlirgoSetMachine(MlirgoUnit unit, MlirStringRef triple, MlirStringRef cpu, MlirStringRef features, intptr_t level,
                      bool forJIT, OUTPUT);
void mlirgoDataLayout(MlirgoUnit unit, OUTPUT);
intptr_t mlirgoPointerSize(MlirgoUnit unit);

bool mlirgoTranslateToUnit(MlirgoUnit unit, MlirOperation module, OUTPUT);
bool mlirgoOptimizeUnit(MlirgoUnit unit, OUTPUT);
void mlirgoRenameInUnit(MlirgoUnit unit, MlirStringRef from, MlirStringRef to);
// mlirgoAddPackedWrappers adds the _mlir_NAME(void **) that MLIR's own engine puts in its object files.
void mlirgoAddPackedWrappers(MlirgoUnit unit);
// Machine code uses the module up, unless it is made from a copy.
bool mlirgoEmitUnit(MlirgoUnit unit, intptr_t format, bool onCopy, OUTPUT);

// mlirgoUndefinedSymbols writes the names in an object file that lie in none of its sections, each with a zero
// after it: those that it needs, and also those of its source files and of its common and absolute symbols.
bool mlirgoUndefinedSymbols(MlirStringRef object, OUTPUT);

// mlirgoCString returns a copy that ends with a zero, for the caller to free.
static inline char *mlirgoCString(MlirStringRef text) {
  char *copy = (char *)mlirgoAllocate(text.length + 1);
  if (text.length)
    memcpy(copy, text.data, text.length);
  copy[text.length] = 0;
  return copy;
}

#endif
