#include <sys/mman.h>

#include "generation.h"
#include "tree.h"

void *mlirgoGenerations[1 << MLIRGO_TOP_BITS];

void *mlirgoAddLevel(void **slot, size_t entrySize) {
  void *found = NULL;
  // In malloc's heap, a level would sit above the IR that is about to be freed,
  // and keep that memory from being merged and given back.
  size_t size = entrySize << MLIRGO_LEVEL_BITS;
  void *made = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (made == MAP_FAILED)
    abort(); // as MLIR does when memory runs out
  if (__atomic_compare_exchange_n(slot, &found, made, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return made;
  munmap(made, size);
  return found;
}

void mlirgoExpireValue(MlirValue value) { mlirgoExpire(ADDRESS(value)); }

void mlirgoExpireBody(MlirOperation op) {
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region) mlirgoExpireBlock(block);
}

#if !MLIRGO_HAS_CXX // else they are in direct.cpp

void mlirgoExpireBlock(MlirBlock block) {
  mlirgoExpire(ADDRESS(block));
  for (intptr_t i = mlirBlockGetNumArguments(block); i--;)
    mlirgoExpire(ADDRESS(mlirBlockGetArgument(block, i)));
  FOR_OPS(op, block) mlirgoExpireOp(op);
}

void mlirgoExpireOp(MlirOperation op) {
  mlirgoExpire(ADDRESS(op));
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    mlirgoExpire(ADDRESS(mlirOperationGetResult(op, i)));
  FOR_REGIONS(region, op) {
    mlirgoExpire(ADDRESS(region));
    FOR_BLOCKS(block, region) mlirgoExpireBlock(block);
  }
}

#endif
