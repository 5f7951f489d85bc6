// Edits that take several calls of the C API, or that it lacks.
#ifndef MLIRGO_EDIT_H
#define MLIRGO_EDIT_H

#include "mlirgo.h"

// mlirgoSplitBlock moves op and all after it to a new block that follows theirs.
MlirBlock mlirgoSplitBlock(MlirOperation op);
// mlirgoCloneRegion returns a detached op whose one region is a copy.
MlirOperation mlirgoCloneRegion(MlirRegion region, MlirLocation location);
// mlirgoNewPlaceholder returns a detached op with one result.
MlirOperation mlirgoNewPlaceholder(MlirType type, MlirLocation location);
// mlirgoIsBefore takes two ops of one block.
bool mlirgoIsBefore(MlirOperation op, MlirOperation other);

// mlirgoReachesProperties reports whether the library has what the next four need.
bool mlirgoReachesProperties(void);
// These return the dictionary that prints as <{...}>, or null: that of op, and that of a new op of its name.
MlirAttribute mlirgoPropertiesOf(MlirOperation op);
// mlirgoProperty returns one entry of those, or null.
MlirAttribute mlirgoProperty(MlirOperation op, MlirStringRef name);
MlirAttribute mlirgoDefaultProperties(MlirOperation op);
bool mlirgoSetProperties(MlirOperation op, MlirAttribute dictionary);

#endif
