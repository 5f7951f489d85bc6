// The table that says whether a handle is live.
#ifndef MLIRGO_GENERATION_H
#define MLIRGO_GENERATION_H

#include "mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

// The table has a counter for every 16 bytes of a 48-bit address space, in
// three levels. Missing levels read as 0. Nothing in it is ever freed.
enum { MLIRGO_CELL_BITS = 4, MLIRGO_LEVEL_BITS = 14, MLIRGO_TOP_BITS = 16 };
extern void *mlirgoGenerations[1 << MLIRGO_TOP_BITS];

// These end the life of handles: to one value, to all inside an op, to an op
// and all it holds, and to a block and all it holds.
void mlirgoExpireValue(MlirValue value);
void mlirgoExpireBody(MlirOperation op);
void mlirgoExpireOp(MlirOperation op);
void mlirgoExpireBlock(MlirBlock block);

#ifdef __cplusplus
}
#endif

#endif
