#include "tree.h"

static uintptr_t parentOf(uintptr_t op) {
  return ADDRESS(mlirOperationGetParentOperation(AS(MlirOperation, op)));
}

uintptr_t mlirgoTop(uintptr_t op) {
  for (uintptr_t parent; (parent = parentOf(op));)
    op = parent;
  return op;
}

bool mlirgoIsInside(uintptr_t op, uintptr_t root) {
  for (; op; op = parentOf(op))
    if (op == root || ADDRESS(mlirOperationGetBlock(AS(MlirOperation, op))) == root)
      return true;
  return false;
}

int mlirgoDepth(uintptr_t op) {
  int depth = 0;
  for (; op; op = parentOf(op))
    depth++;
  return depth;
}

int mlirgoBlockHeight(uintptr_t block, int limit) {
  int height = 0;
  if (limit > 0)
    FOR_OPS(op, AS(MlirBlock, block)) {
      int inner = mlirgoOpHeight(ADDRESS(op), limit - 1);
      height = inner > height ? inner : height;
    }
  return height + 1;
}

int mlirgoOpHeight(uintptr_t op, int limit) {
  int height = 0;
  FOR_REGIONS(region, AS(MlirOperation, op))
    FOR_BLOCKS(block, region) {
      int inner = mlirgoBlockHeight(ADDRESS(block), limit);
      height = inner > height ? inner : height;
    }
  return height;
}

#define RETURN_IF(found)                                                       \
  do {                                                                         \
    uintptr_t user_ = (found);                                                 \
    if (user_)                                                                 \
      return user_;                                                            \
  } while (0)

static uintptr_t outsideUser(uintptr_t valueOrBlock, uintptr_t root) {
  FOR_USES(use, valueOrBlock) {
    uintptr_t user = ADDRESS(mlirOpOperandGetOwner(use));
    if (!mlirgoIsInside(user, root))
      return user;
  }
  return 0;
}

static uintptr_t userOfOp(MlirOperation op, uintptr_t root);

static uintptr_t userOfBlock(MlirBlock block, uintptr_t root) {
  RETURN_IF(outsideUser(ADDRESS(block), root));
  for (intptr_t i = mlirBlockGetNumArguments(block); i--;)
    RETURN_IF(outsideUser(ADDRESS(mlirBlockGetArgument(block, i)), root));
  FOR_OPS(op, block) RETURN_IF(userOfOp(op, root));
  return 0;
}

static uintptr_t userOfBody(MlirOperation op, uintptr_t root) {
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region) RETURN_IF(userOfBlock(block, root));
  return 0;
}

static uintptr_t userOfOp(MlirOperation op, uintptr_t root) {
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    RETURN_IF(outsideUser(ADDRESS(mlirOperationGetResult(op, i)), root));
  return userOfBody(op, root);
}

uintptr_t mlirgoUserOfBody(uintptr_t op) { return userOfBody(AS(MlirOperation, op), op); }
uintptr_t mlirgoUserOfOp(uintptr_t op) { return userOfOp(AS(MlirOperation, op), op); }
uintptr_t mlirgoUserOfBlock(uintptr_t block) { return userOfBlock(AS(MlirBlock, block), block); }

// isInTree reports whether block lies under top. here is a block known to.
static bool isInTree(MlirBlock block, MlirBlock here, uintptr_t top) {
  return block.ptr && (block.ptr == here.ptr || mlirgoIsInside(ADDRESS(mlirBlockGetParentOperation(block)), top));
}

static uintptr_t strayUser(MlirOperation op, uintptr_t top) {
  MlirBlock here = ADDRESS(op) == top ? (MlirBlock){0} : mlirOperationGetBlock(op);
  for (intptr_t i = mlirOperationGetNumOperands(op); i--;) {
    MlirValue value = mlirOperationGetOperand(op, i);
    MlirBlock home = mlirValueIsABlockArgument(value) ? mlirBlockArgumentGetOwner(value)
                                                      : mlirOperationGetBlock(mlirOpResultGetOwner(value));
    if (!isInTree(home, here, top))
      return ADDRESS(op);
  }
  for (intptr_t i = mlirOperationGetNumSuccessors(op); i--;)
    if (!isInTree(mlirOperationGetSuccessor(op, i), here, top))
      return ADDRESS(op);
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block) RETURN_IF(strayUser(inner, top));
  return 0;
}

uintptr_t mlirgoStrayUser(uintptr_t root, uintptr_t top) { return strayUser(AS(MlirOperation, root), top); }

uintptr_t mlirgoRegionOwner(uintptr_t address) {
  MlirRegion region = AS(MlirRegion, address);
  FOR_BLOCKS(block, region) return ADDRESS(mlirBlockGetParentOperation(block));
  // The C API gives only a block's op.
  MlirBlock probe = mlirBlockCreate(0, NULL, NULL);
  mlirRegionAppendOwnedBlock(region, probe);
  uintptr_t owner = ADDRESS(mlirBlockGetParentOperation(probe));
  mlirBlockDetach(probe);
  mlirBlockDestroy(probe);
  return owner;
}

uintptr_t mlirgoAddBlock(uintptr_t region, uintptr_t *types, size_t count, int depthLimit) {
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  mlirRegionAppendOwnedBlock(AS(MlirRegion, region), block);
  MlirOperation owner = mlirBlockGetParentOperation(block);
  if (mlirgoDepth(ADDRESS(owner)) > depthLimit) {
    mlirBlockDetach(block);
    mlirBlockDestroy(block);
    return 0;
  }
  for (size_t i = 0; i < count; i++)
    mlirBlockAddArgument(block, AS(MlirType, types[i]), mlirOperationGetLocation(owner));
  return ADDRESS(block);
}

void mlirgoDropOperands(uintptr_t op) {
  if (mlirOperationGetNumOperands(AS(MlirOperation, op)))
    mlirOperationSetOperands(AS(MlirOperation, op), 0, NULL);
  FOR_REGIONS(region, AS(MlirOperation, op))
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block) mlirgoDropOperands(ADDRESS(inner));
}

void mlirgoDestroy(uintptr_t address) {
  MlirOperation op = AS(MlirOperation, address);
  if (mlirOperationGetNumRegions(op) == 0) {
    mlirOperationDestroy(op);
    return;
  }
  // An op frees its regions one by one, but a block drops all uses first.
  if (mlirOperationGetBlock(op).ptr)
    mlirOperationRemoveFromParent(op);
  MlirBlock holder = mlirBlockCreate(0, NULL, NULL);
  mlirBlockAppendOwnedOperation(holder, op);
  mlirBlockDestroy(holder);
}
