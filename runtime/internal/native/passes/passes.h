// Passes that ask Go.
#ifndef MLIRGO_PASSES_H
#define MLIRGO_PASSES_H

#include <mlir-c/Pass.h>

#include "../mlirgo.h"

// mlirgoAddGoPass appends a pass that asks Go with callback and the op, and fails if the reply is false.
void mlirgoAddGoPass(MlirOpPassManager level, MlirStringRef name, uintptr_t callback);

#endif
