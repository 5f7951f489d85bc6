#include "tree.h"
#include "generation.h"

#define FOR_ANCESTORS(ancestor, op)                                            \
  for (MlirOperation ancestor = op; ancestor.ptr; ancestor = mlirOperationGetParentOperation(ancestor))

MlirOperation mlirgoTop(MlirOperation op) {
  FOR_ANCESTORS(ancestor, op) op = ancestor;
  return op;
}

// isUnder reports whether op is root or lies in it. root is an op or a block.
static bool isUnder(MlirOperation op, const void *root) {
  FOR_ANCESTORS(ancestor, op)
    if (ancestor.ptr == root || mlirOperationGetBlock(ancestor).ptr == root)
      return true;
  return false;
}

bool mlirgoIsInside(MlirOperation op, MlirOperation root) { return isUnder(op, root.ptr); }
bool mlirgoIsInsideBlock(MlirOperation op, MlirBlock root) { return isUnder(op, root.ptr); }

int mlirgoDepth(MlirOperation op) {
  int depth = 0;
  FOR_ANCESTORS(ancestor, op) depth++;
  return depth;
}

int mlirgoBlockHeight(MlirBlock block, int limit) {
  int height = 0;
  if (limit > 0)
    FOR_OPS(op, block) {
      int inner = mlirgoOpHeight(op, limit - 1);
      height = inner > height ? inner : height;
    }
  return height + 1;
}

int mlirgoOpHeight(MlirOperation op, int limit) {
  int height = 0;
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region) {
      int inner = mlirgoBlockHeight(block, limit);
      height = inner > height ? inner : height;
    }
  return height;
}

static const MlirOperation none;

#define RETURN_IF(found)                                                       \
  do {                                                                         \
    MlirOperation user_ = (found);                                             \
    if (user_.ptr)                                                             \
      return user_;                                                            \
  } while (0)

static MlirOperation outsideUser(MlirOpOperand first, const void *root) {
  FOR_USES(use, first)
    if (!isUnder(mlirOpOperandGetOwner(use), root))
      return mlirOpOperandGetOwner(use);
  return none;
}

static MlirOperation userOfOp(MlirOperation op, const void *root);

static MlirOperation userOfBlock(MlirBlock block, const void *root) {
  RETURN_IF(outsideUser(mlirgoFirstBranch(block), root));
  for (intptr_t i = mlirBlockGetNumArguments(block); i--;)
    RETURN_IF(outsideUser(mlirValueGetFirstUse(mlirBlockGetArgument(block, i)), root));
  FOR_OPS(op, block) RETURN_IF(userOfOp(op, root));
  return none;
}

static MlirOperation userOfBody(MlirOperation op, const void *root) {
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region) RETURN_IF(userOfBlock(block, root));
  return none;
}

static MlirOperation userOfOp(MlirOperation op, const void *root) {
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    RETURN_IF(outsideUser(mlirValueGetFirstUse(mlirOperationGetResult(op, i)), root));
  return userOfBody(op, root);
}

MlirOperation mlirgoUserOfBody(MlirOperation op) { return userOfBody(op, op.ptr); }
MlirOperation mlirgoUserOfOp(MlirOperation op) { return userOfOp(op, op.ptr); }
MlirOperation mlirgoUserOfBlock(MlirBlock block) { return userOfBlock(block, block.ptr); }

static MlirBlock blockOf(MlirValue value) {
  return mlirValueIsABlockArgument(value) ? mlirBlockArgumentGetOwner(value) : mlirOperationGetBlock(mlirOpResultGetOwner(value));
}

// isInTree reports whether block lies under top. userBlock does, and most values
// are defined in the block of their user, which saves the climb.
static bool isInTree(MlirBlock block, MlirBlock userBlock, MlirOperation top) {
  return block.ptr && (block.ptr == userBlock.ptr || mlirgoIsInside(mlirBlockGetParentOperation(block), top));
}

MlirOperation mlirgoStrayUser(MlirOperation op, MlirOperation top) {
  MlirBlock userBlock = op.ptr == top.ptr ? (MlirBlock){0} : mlirOperationGetBlock(op);
  for (intptr_t i = mlirOperationGetNumOperands(op); i--;) {
    if (!isInTree(blockOf(mlirOperationGetOperand(op, i)), userBlock, top))
      return op;
  }
  for (intptr_t i = mlirOperationGetNumSuccessors(op); i--;)
    if (!isInTree(mlirOperationGetSuccessor(op, i), userBlock, top))
      return op;
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block) RETURN_IF(mlirgoStrayUser(inner, top));
  return none;
}

bool mlirgoUsesInside(MlirOperation op, MlirOperation root) {
  if (op.ptr == root.ptr)
    return false;
  for (intptr_t i = mlirOperationGetNumOperands(op); i--;)
    if (isInTree(blockOf(mlirOperationGetOperand(op, i)), (MlirBlock){0}, root))
      return true;
  for (intptr_t i = mlirOperationGetNumSuccessors(op); i--;)
    if (isInTree(mlirOperationGetSuccessor(op, i), (MlirBlock){0}, root))
      return true;
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block)
        if (mlirgoUsesInside(inner, root))
          return true;
  return false;
}

// countDown takes the ops inside op off limit, until that is negative.
static intptr_t countDown(MlirOperation op, intptr_t limit) {
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block)
        if (limit < 0 || (limit = countDown(inner, limit - 1)) < 0)
          return -1;
  return limit;
}

bool mlirgoHasMoreOps(MlirOperation op, intptr_t limit) { return countDown(op, limit) < 0; }

MlirOperation mlirgoRegionOwner(MlirRegion region) {
  FOR_BLOCKS(block, region) return mlirBlockGetParentOperation(block);
  // The C API gives only a block's op.
  MlirBlock probe = mlirBlockCreate(0, NULL, NULL);
  mlirRegionAppendOwnedBlock(region, probe);
  MlirOperation owner = mlirBlockGetParentOperation(probe);
  mlirBlockDetach(probe);
  mlirBlockDestroy(probe);
  return owner;
}

MlirBlock mlirgoAddBlock(MlirRegion region, size_t count, const MlirType *types, int depthLimit) {
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  mlirgoPrefetchGeneration(ADDRESS(block)); // Go reads it next
  mlirRegionAppendOwnedBlock(region, block);
  MlirOperation owner = mlirBlockGetParentOperation(block);
  if (mlirgoDepth(owner) > depthLimit) {
    mlirBlockDetach(block);
    mlirBlockDestroy(block);
    return (MlirBlock){0};
  }
  for (size_t i = 0; i < count; i++)
    mlirBlockAddArgument(block, types[i], mlirOperationGetLocation(owner));
  return block;
}

void mlirgoDropOperands(MlirOperation op) {
  if (mlirOperationGetNumOperands(op))
    mlirOperationSetOperands(op, 0, NULL);
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block) mlirgoDropOperands(inner);
}

#if !MLIRGO_HAS_CXX // else it is in direct.cpp
// An op frees its regions one by one, but a block drops all uses first.
void mlirgoDestroyTogether(size_t count, const MlirOperation *ops) {
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  for (size_t i = 0; i < count; i++)
    mlirBlockAppendOwnedOperation(block, ops[i]);
  mlirBlockDestroy(block);
}
#endif

void mlirgoDestroy(MlirOperation op) {
  if (mlirOperationGetNumRegions(op) == 0) {
    mlirOperationDestroy(op);
    return;
  }
  if (mlirOperationGetBlock(op).ptr)
    mlirOperationRemoveFromParent(op);
  mlirgoDestroyTogether(1, &op);
}
