// Registries that leave upstream names to other dialects.
#ifndef MLIRGO_NAMESAKES_H
#define MLIRGO_NAMESAKES_H

#include "../mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

// mlirgoTakeName leaves the named dialect, and all that load it, out of later registries.
void mlirgoTakeName(MlirStringRef name);
// mlirgoRegistryWithoutTaken is mlirgoUpstreamRegistry without those.
MlirDialectRegistry mlirgoRegistryWithoutTaken(void);
// mlirgoRegisterWithoutTaken is mlirgoRegisterIn without those.
void mlirgoRegisterWithoutTaken(MlirContext context, void (*add)(MlirContext));
// mlirgoMissingForPasses writes the name of such a dialect if an MlirPassManager would load one.
void mlirgoMissingForPasses(uintptr_t manager, MlirStringCallback write, void *to);

#ifdef __cplusplus
}
#endif

#endif
