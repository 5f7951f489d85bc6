// Whole-tree queries on IR, each in one crossing from Go.
#ifndef MLIRGO_TREE_H
#define MLIRGO_TREE_H

#include "mlirgo.h"

#define FOR_REGIONS(region, op)                                                \
  for (MlirRegion region = mlirOperationGetFirstRegion(op); region.ptr;        \
       region = mlirRegionGetNextInOperation(region))
#define FOR_BLOCKS(block, region)                                              \
  for (MlirBlock block = mlirRegionGetFirstBlock(region); block.ptr;           \
       block = mlirBlockGetNextInRegion(block))
#define FOR_OPS(op, block)                                                     \
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;           \
       op = mlirOperationGetNextInBlock(op))
// A block begins with the same use list as a value does, in MLIR 19 to 22, so
// this also lists the branches to a block, which the C API cannot before 21.
#define FOR_USES(use, valueOrBlock)                                            \
  for (MlirOpOperand use = mlirValueGetFirstUse(AS(MlirValue, valueOrBlock));  \
       use.ptr; use = mlirOpOperandGetNextUse(use))

// The generation table has a counter for every 16 bytes of a 48-bit address
// space, in three levels. Missing levels read as 0. Nothing in it is ever freed.
enum { MLIRGO_CELL_BITS = 4, MLIRGO_LEVEL_BITS = 14, MLIRGO_TOP_BITS = 16 };
extern void *mlirgoGenerations[1 << MLIRGO_TOP_BITS];

// These end the life of handles: to one object, to all inside an op, to an op
// and all it holds, and to a block and all it holds.
void mlirgoExpire(uintptr_t address);
void mlirgoExpireBody(uintptr_t op);
void mlirgoExpireOp(uintptr_t op);
void mlirgoExpireBlock(uintptr_t block);

// mlirgoTop returns the outermost ancestor of op, which may be op.
uintptr_t mlirgoTop(uintptr_t op);
// mlirgoIsInside reports whether op is root or lies in it. root is an op or a block.
bool mlirgoIsInside(uintptr_t op, uintptr_t root);
// mlirgoDepth counts op and its ancestors.
int mlirgoDepth(uintptr_t op);
// These count the levels of blocks in an op, or in and with a block, up to just past limit.
int mlirgoOpHeight(uintptr_t op, int limit);
int mlirgoBlockHeight(uintptr_t block, int limit);

// These return an op outside the argument that uses a value or block within it, or 0.
uintptr_t mlirgoUserOfBody(uintptr_t op);
uintptr_t mlirgoUserOfOp(uintptr_t op);
uintptr_t mlirgoUserOfBlock(uintptr_t block);
// mlirgoStrayUser returns an op in root that uses a value or block from outside top's regions, or 0.
uintptr_t mlirgoStrayUser(uintptr_t root, uintptr_t top);

// mlirgoRegionOwner returns the op that holds a region.
uintptr_t mlirgoRegionOwner(uintptr_t region);
// mlirgoAddBlock appends a block whose arguments have the location of the region's op.
// It returns 0 instead if that op lies deeper than the limit.
uintptr_t mlirgoAddBlock(uintptr_t region, uintptr_t *types, size_t count, int depthLimit);
// mlirgoDropOperands removes the operands of op and of all ops in it.
void mlirgoDropOperands(uintptr_t op);
// mlirgoDestroy frees an op, attached or not, whose contents may use each other.
void mlirgoDestroy(uintptr_t op);

#endif
