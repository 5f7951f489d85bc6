// The little of CPython's stable ABI that Go cannot reach by itself. Functions
// are found with dlsym, so nothing needs Python to compile or link.
#ifndef MLIRGO_CPYTHON_H
#define MLIRGO_CPYTHON_H

#include <stdint.h>
#include <stdlib.h>

// mlirgoSymbol returns the address of a global symbol, or 0.
uintptr_t mlirgoSymbol(const char *name);
// mlirgoOpenPython loads libpython, and returns NULL or else why it cannot, for the caller to free.
char *mlirgoOpenPython(const char *path);

// mlirgoCall calls a function of up to three integers or pointers.
uintptr_t mlirgoCall(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c);
uintptr_t mlirgoFromDouble(uintptr_t function, double value);
double mlirgoToDouble(uintptr_t function, uintptr_t object);

typedef struct {
  uintptr_t class, value, traceback;
} MlirgoRaised;
// mlirgoFetchException takes the current exception through PyErr_Fetch and PyErr_NormalizeException.
MlirgoRaised mlirgoFetchException(uintptr_t fetch, uintptr_t normalize);

// mlirgoEntryDef returns the PyMethodDef of the one function through which Python calls Go.
uintptr_t mlirgoEntryDef(void);
// mlirgoModuleDef returns a new PyModuleDef without methods, which is never freed.
uintptr_t mlirgoModuleDef(uintptr_t name);

// mlirgoThread identifies the calling thread.
uintptr_t mlirgoThread(void);

// mlirgoOwnMLIR and mlirgoMLIROf return the address of mlirContextCreate: as Go
// calls it, and as a library that is loaded already does (or 0).
uintptr_t mlirgoOwnMLIR(void);
uintptr_t mlirgoMLIROf(const char *library);
// mlirgoFileOf returns the path of the library or program that holds an address.
const char *mlirgoFileOf(uintptr_t address);

#endif
