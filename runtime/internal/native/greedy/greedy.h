// MLIR's greedy driver, with patterns that ask Go. It works from MLIR 22 on.
#ifndef MLIRGO_GREEDY_H
#define MLIRGO_GREEDY_H

#include "../tree.h"

typedef struct {
  MlirOperation op;
  bool inserted;
} MlirgoChange;

// MlirgoAside says where an op that has been set aside came from.
typedef struct {
  MlirBlock block, entry;
  MlirOperation next;
} MlirgoAside;

#if MLIRGO_MLIR_VERSION >= 22
#include <mlir-c/Rewrite.h>

// mlirgoAddPattern adds a pattern that asks Go with callback, the op and an MlirRewriterBase.
void mlirgoAddPattern(MlirRewritePatternSet patterns, MlirContext context, MlirStringRef opName, uintptr_t callback);
// mlirgoFreeze frees the set, and returns a frozen one with its patterns.
MlirFrozenRewritePatternSet mlirgoFreeze(MlirRewritePatternSet patterns);
// mlirgoNewConfig takes an MlirGreedySimplifyRegionLevel as simplify.
MlirGreedyRewriteDriverConfig mlirgoNewConfig(bool topDown, bool fold, bool mergeConstants, bool skipNew, intptr_t simplify,
                                              int64_t maxIterations);

// mlirgoEnqueue puts changed ops on the driver's worklist.
void mlirgoEnqueue(MlirRewriterBase rewriter, size_t count, const MlirgoChange *changes);
// mlirgoAffectedBy returns what to verify after a change to an op in root: that op or its parent. It is null if the IR is invalid.
MlirOperation mlirgoAffectedBy(MlirOperation root, MlirOperation op, bool inserted);
// mlirgoAreLocalAndValid settles the usual case in one call: each change affects only its own op, which has no regions and is valid.
bool mlirgoAreLocalAndValid(MlirOperation root, size_t count, const MlirgoChange *changes);

// Verifying an op with regions checks that the values that they capture dominate it,
// for which MLIR numbers all ops of the block, or all blocks of the region. In an
// unreachable block of its own that check is free. These move an op there and back.
void mlirgoSetAside(MlirOperation op, MlirgoAside *aside);
void mlirgoPutBack(MlirOperation op, const MlirgoAside *aside);

// The driver cannot be stopped, and would fold whatever a failed pattern left half done.
// mlirgoEmptyWorklist erases all inside root, so that the driver ends at once, and returns
// a copy of root as it was. mlirgoRefill then moves the contents of that copy back, and frees it.
MlirOperation mlirgoEmptyWorklist(MlirRewriterBase rewriter, MlirOperation root);
void mlirgoRefill(MlirOperation root, MlirOperation copy);

// mlirgoIsIsolated reports whether op is registered and isolated from above.
bool mlirgoIsIsolated(MlirOperation op);
#endif

#endif
