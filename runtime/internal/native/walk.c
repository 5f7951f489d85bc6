#include "tree.h"

// firstFrom returns the first op in block or a later block, or else in a later region.
static MlirOperation firstFrom(MlirBlock block, MlirRegion region) {
  for (;;) {
    for (; block.ptr; block = mlirBlockGetNextInRegion(block))
      FOR_OPS(op, block) return op;
    region = mlirRegionGetNextInOperation(region);
    if (!region.ptr)
      return (MlirOperation){0};
    block = mlirRegionGetFirstBlock(region);
  }
}

static MlirOperation firstChild(MlirOperation op) {
  FOR_REGIONS(region, op) return firstFrom(mlirRegionGetFirstBlock(region), region);
  return (MlirOperation){0};
}

// nextChild returns the op after op among those directly in its parent.
static MlirOperation nextChild(MlirOperation op) {
  MlirOperation next = mlirOperationGetNextInBlock(op);
  if (next.ptr)
    return next;
  MlirBlock block = mlirOperationGetBlock(op);
  return firstFrom(mlirBlockGetNextInRegion(block), mlirBlockGetParentRegion(block));
}

static MlirOperation firstLeaf(MlirOperation op) {
  for (MlirOperation child; (child = firstChild(op)).ptr;)
    op = child;
  return op;
}

static MlirOperation step(MlirgoCursor *cursor, MlirOperation op) {
  MlirOperation next = {0};
  switch (cursor->order) {
  case MLIRGO_SIBLINGS:
    return mlirOperationGetNextInBlock(op);
  case MLIRGO_PREORDER:
    for (next = firstChild(op); !next.ptr && op.ptr != cursor->root.ptr; op = mlirOperationGetParentOperation(op))
      if ((next = nextChild(op)).ptr)
        break;
    return next;
  default:
    if (op.ptr == cursor->root.ptr)
      return next;
    next = nextChild(op);
    return next.ptr ? firstLeaf(next) : mlirOperationGetParentOperation(op);
  }
}

static MlirOperation first(MlirgoCursor *cursor) {
  if (cursor->order == MLIRGO_SIBLINGS)
    return mlirBlockGetFirstOperation(cursor->block);
  return cursor->order == MLIRGO_PREORDER ? cursor->root : firstLeaf(cursor->root);
}

size_t mlirgoFetch(MlirgoCursor *cursor, size_t capacity, MlirgoVisit *visits) {
  MlirOperation op = cursor->next.ptr ? cursor->next : first(cursor);
  size_t count = 0;
  for (; op.ptr && count < capacity; op = step(cursor, op)) {
    MlirIdentifier name = mlirOperationGetName(op);
    if (cursor->name.ptr && cursor->name.ptr != name.ptr)
      continue;
    MlirgoVisit *visit = &visits[count++];
    *visit = (MlirgoVisit){op, name};
    for (intptr_t i = 0, n = mlirOperationGetNumOperands(op); i < n && i < 2; i++)
      visit->operands[i] = mlirOperationGetOperand(op, i);
  }
  cursor->next = op;
  return count;
}
