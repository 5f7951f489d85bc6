// The parts of an attribute are the attributes that it holds directly, in the order of its parameters.
#ifndef MLIRGO_PARTS_H
#define MLIRGO_PARTS_H

#include "../mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

void mlirgoAttributeParts(MlirAttribute attr, MlirStringCallback write, void *to);
// mlirgoReplaceParts trusts that each new part is of the class of the old one.
MlirAttribute mlirgoReplaceParts(MlirAttribute attr, intptr_t count, const MlirAttribute *parts);

#ifdef __cplusplus
}
#endif

#endif
