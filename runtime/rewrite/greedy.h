// MLIR's greedy driver, with patterns that ask Go. It works from MLIR 22 on.
#ifndef MLIRGO_GREEDY_H
#define MLIRGO_GREEDY_H

#include "../internal/core/tree.h"

// mlirgoNewPatterns returns an empty MlirRewritePatternSet.
uintptr_t mlirgoNewPatterns(uintptr_t context);
// mlirgoAddPattern adds a pattern that asks Go with callback, the op and an MlirRewriterBase.
void mlirgoAddPattern(uintptr_t patterns, uintptr_t context, MlirStringRef opName, uintptr_t callback);
// mlirgoFreeze frees the set, and returns an MlirFrozenRewritePatternSet with its patterns.
uintptr_t mlirgoFreeze(uintptr_t patterns);
uintptr_t mlirgoNewConfig(bool topDown, bool fold, int64_t maxIterations);
void mlirgoFreeGreedy(uintptr_t frozen, uintptr_t config);
// mlirgoRunGreedy is an MlirgoEntry that reports whether the driver converged.
bool mlirgoRunGreedy(uintptr_t root, uintptr_t frozen, uintptr_t config);

typedef struct {
  uintptr_t op;
  bool inserted;
} MlirgoChange;

// mlirgoFlush puts changed ops on the worklist. With check, it reports whether one may be invalid.
bool mlirgoFlush(uintptr_t rewriter, uintptr_t root, MlirgoChange *changes, size_t count, bool check);
// mlirgoEraseThrough frees an op. If that was a terminator, it returns the op that held it.
uintptr_t mlirgoEraseThrough(uintptr_t rewriter, uintptr_t op);
// mlirgoIsIsolated reports whether op is registered and isolated from above. If not, it emits an error.
bool mlirgoIsIsolated(uintptr_t op);

#endif
