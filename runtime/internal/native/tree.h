// Queries and changes that go over a whole tree of IR, each in one crossing from Go.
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
#define FOR_USES(use, first)                                                   \
  for (MlirOpOperand use = first; use.ptr; use = mlirOpOperandGetNextUse(use))

#ifdef __cplusplus
extern "C" {
#endif

// These are in undocumented.go.
// mlirgoUnregisteredProperties returns where an unregistered op keeps its <{...}>, or null if this MLIR has another layout.
MlirAttribute *mlirgoUnregisteredProperties(MlirOperation op);
MlirOpOperand mlirgoFirstBranch(MlirBlock block);
// mlirgoPrintsNull reports whether the print of a type shows a null in place of one of its parts.
bool mlirgoPrintsNull(MlirStringRef printed);

// mlirgoTop returns the outermost ancestor of op, which may be op.
MlirOperation mlirgoTop(MlirOperation op);
// mlirgoIsInside reports whether op is root or lies in it.
bool mlirgoIsInside(MlirOperation op, MlirOperation root);
bool mlirgoIsInsideBlock(MlirOperation op, MlirBlock root);
// mlirgoDepth counts op and its ancestors.
int mlirgoDepth(MlirOperation op);
// These count the levels of blocks in an op, or in and with a block, up to just past limit.
int mlirgoOpHeight(MlirOperation op, int limit);
int mlirgoBlockHeight(MlirBlock block, int limit);

// These return an op outside the argument that uses a value or block within it, or null.
MlirOperation mlirgoUserOfBody(MlirOperation op);
MlirOperation mlirgoUserOfOp(MlirOperation op);
MlirOperation mlirgoUserOfBlock(MlirBlock block);
// mlirgoStrayUser returns an op in root that uses a value or block from outside top's regions, or null.
MlirOperation mlirgoStrayUser(MlirOperation root, MlirOperation top);

// mlirgoUsesInside reports whether op, or an op in it, uses a value or block that lies inside root.
bool mlirgoUsesInside(MlirOperation op, MlirOperation root);
// mlirgoHasMoreOps reports whether more ops than limit lie inside op. It counts no further.
bool mlirgoHasMoreOps(MlirOperation op, intptr_t limit);

// mlirgoRegionOwner returns the op that holds a region.
MlirOperation mlirgoRegionOwner(MlirRegion region);
// mlirgoAddBlock appends a block whose arguments have the location of the region's op.
// It returns null instead if that op lies deeper than the limit.
MlirBlock mlirgoAddBlock(MlirRegion region, size_t count, const MlirType *types, int depthLimit);
// mlirgoDropOperands removes the operands of op and of all ops in it.
void mlirgoDropOperands(MlirOperation op);
// mlirgoDestroy frees an op, attached or not, whose contents may use each other.
void mlirgoDestroy(MlirOperation op);
// mlirgoDestroyTogether frees detached ops that may use each other.
void mlirgoDestroyTogether(size_t count, const MlirOperation *ops);

enum { MLIRGO_SIBLINGS, MLIRGO_PREORDER, MLIRGO_POSTORDER };

typedef struct {
  MlirOperation root;
  MlirBlock block;
  MlirOperation next;
  MlirIdentifier name;
  intptr_t order;
} MlirgoCursor;

typedef struct {
  MlirOperation op;
  MlirIdentifier name;
  MlirValue operands[2]; // the first ones, or null
  uint32_t generation;
} MlirgoVisit;

// mlirgoFetch advances a walk until visits is full or the walk is over, and returns how many it has filled.
size_t mlirgoFetch(MlirgoCursor *cursor, size_t capacity, MlirgoVisit *visits);

#ifdef __cplusplus
}
#endif

#endif
