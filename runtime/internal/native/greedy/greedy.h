// MLIR's greedy driver, with patterns that ask Go. It works from MLIR 22 on.
#ifndef MLIRGO_GREEDY_H
#define MLIRGO_GREEDY_H

#include "../tree.h"

typedef struct {
  MlirOperation op;
  bool inserted;
} MlirgoChange;

#if MLIRGO_MLIR_VERSION >= 22
#include <mlir-c/Rewrite.h>

// mlirgoAddPattern adds a pattern that asks Go with callback, the op and an MlirRewriterBase.
void mlirgoAddPattern(MlirRewritePatternSet patterns, MlirContext context, MlirStringRef opName, uintptr_t callback);
// mlirgoFreeze frees the set, and returns a frozen one with its patterns.
MlirFrozenRewritePatternSet mlirgoFreeze(MlirRewritePatternSet patterns);
MlirGreedyRewriteDriverConfig mlirgoNewConfig(bool topDown, bool fold, int64_t maxIterations);

// mlirgoEnqueue puts changed ops on the driver's worklist.
void mlirgoEnqueue(MlirRewriterBase rewriter, size_t count, const MlirgoChange *changes);
// mlirgoMayBeInvalid reports whether changes to ops in root give cause to verify all of it.
bool mlirgoMayBeInvalid(MlirOperation root, size_t count, const MlirgoChange *changes);
// mlirgoEraseThrough frees an op. If that was a terminator, it returns the op that held it.
MlirOperation mlirgoEraseThrough(MlirRewriterBase rewriter, MlirOperation op);
// mlirgoIsIsolated reports whether op is registered and isolated from above.
bool mlirgoIsIsolated(MlirOperation op);
#endif

#endif
