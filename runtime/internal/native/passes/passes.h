// Passes of our own, which tell what MLIR makes of a pipeline.
#ifndef MLIRGO_PASSES_H
#define MLIRGO_PASSES_H

#include <mlir-c/Pass.h>

#include "../mlirgo.h"

// mlirgoAddPlaceholder appends a pass that has a name and does nothing.
void mlirgoAddPlaceholder(MlirOpPassManager level, MlirStringRef name);
// mlirgoAddProbe appends a pass that fails, so that those after it do not run.
void mlirgoAddProbe(MlirOpPassManager level);
// mlirgoReachesProbe runs a manager on a module that holds an empty op like op, and reports whether a probe ran.
bool mlirgoReachesProbe(MlirPassManager manager, MlirOperation op);

// mlirgoEnableStatistics has each run print its statistics. It is new in MLIR 22.
void mlirgoEnableStatistics(MlirPassManager manager);

#endif
