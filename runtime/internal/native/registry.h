// Registering the dialects and passes that the program links.
#ifndef MLIRGO_REGISTRY_H
#define MLIRGO_REGISTRY_H

#include "mlirgo.h"

// mlirgoUpstreamRegistry returns a registry of all the dialects that the program links.
MlirDialectRegistry mlirgoUpstreamRegistry(void);
// mlirgoRegisterPasses makes all the passes that it links known by name.
void mlirgoRegisterPasses(void);
// mlirgoIsLean reports whether the program links only some of its MLIR's dialects and passes.
bool mlirgoIsLean(void);

#endif
