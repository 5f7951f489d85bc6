// Registering the dialects and passes that the program links.
#ifndef MLIRGO_REGISTRY_H
#define MLIRGO_REGISTRY_H

#include "mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

// mlirgoUpstreamRegistry returns a registry of all the dialects that the program links.
MlirDialectRegistry mlirgoUpstreamRegistry(void);
// These are its two steps: what MLIR has, and what the user's project adds.
MlirDialectRegistry mlirgoRegistryOfMLIR(void);
void mlirgoRegisterProject(MlirDialectRegistry registry);
// mlirgoRegisterIn calls a function of MLIR's that adds to a context's registry, and keeps the names that the user's dialects have.
void mlirgoRegisterIn(MlirContext context, void (*add)(MlirContext));
// mlirgoRegisterPasses makes all the passes that it links known by name.
void mlirgoRegisterPasses(void);
// mlirgoIsLean reports whether the program links only some of its MLIR's dialects and passes.
bool mlirgoIsLean(void);

#ifdef __cplusplus
}
#endif

#endif
