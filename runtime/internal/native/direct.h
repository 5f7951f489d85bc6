// Faster ways to do what the C API can, for a library that offers MLIR's C++ API.
#ifndef MLIRGO_DIRECT_H
#define MLIRGO_DIRECT_H

#include "request.h"

#ifdef __cplusplus
extern "C" {
#endif

// mlirgoNewPrototypes returns where to keep the prototypes of the ops of one registered name.
uintptr_t mlirgoNewPrototypes(MlirContext context, MlirStringRef name);
void mlirgoFreePrototypes(uintptr_t prototypes);

// mlirgoBuildDirectly builds and inserts an op that has prototypes, and reports
// whether it could. If not, the C API's way finds out why.
bool mlirgoBuildDirectly(MlirgoRequest *request, MlirValue *operands, uintptr_t *results, MlirBlock *successors,
                         MlirNamedAttribute *attrs, MlirgoBuildCache *cache);

// mlirgoCachedProperty is mlirgoProperty with a cache, which serves one context.
MlirAttribute mlirgoCachedProperty(uintptr_t cache, MlirOperation op, MlirStringRef name);
uintptr_t mlirgoNewPropertyCache(void);
void mlirgoFreePropertyCache(uintptr_t cache);

// These return a name such as "llvm.di_file".
MlirStringRef mlirgoAttributeClassName(MlirAttribute attr);
MlirStringRef mlirgoTypeClassName(MlirType type);

#ifdef __cplusplus
}
#endif

#endif
