// The transform interpreter, and the loader of IRDL.
#ifndef MLIRGO_SCRIPTS_H
#define MLIRGO_SCRIPTS_H

#include <mlir-c/Dialect/Transform/Interpreter.h>

#include "../mlirgo.h"

// mlirgoInterpret applies a named sequence, which must lie directly in a module.
MlirLogicalResult mlirgoInterpret(MlirOperation payload, MlirOperation entry, bool expensiveChecks);
// mlirgoCanLoadIRDL reports whether the library has the loader.
bool mlirgoCanLoadIRDL(void);
// mlirgoLoadIRDL registers the dialects that a module defines.
MlirLogicalResult mlirgoLoadIRDL(MlirOperation module);

#endif
