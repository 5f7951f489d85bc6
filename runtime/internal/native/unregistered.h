// Ops whose C++ MLIR does not have.
#ifndef MLIRGO_UNREGISTERED_H
#define MLIRGO_UNREGISTERED_H

#include "mlirgo.h"

// mlirgoFindUnregistered returns such an op in root, or null.
MlirOperation mlirgoFindUnregistered(MlirOperation root, bool withOneRegion);

// mlirgoReplaceUnregisteredProperties swaps an op's <{...}>, unless that is not old.
bool mlirgoReplaceUnregisteredProperties(MlirOperation op, MlirAttribute old, MlirAttribute replacement);

// MLIR does not look for symbols in an unregistered op's <{...}>, so its passes
// would erase or rename what those refer to. mlirgoExposeProperties copies each
// that may hold one into an attribute, and reports whether there was any.
// mlirgoRestoreProperties takes those back, with the changes that passes have made.
bool mlirgoExposeProperties(MlirOperation root);
void mlirgoRestoreProperties(MlirOperation root);

#endif
