#include <sys/mman.h>

#include "generation.h"
#include "tree.h"

void *mlirgoGenerations[1 << MLIRGO_TOP_BITS];

// level returns *slot, and fills it first if need be. Contexts on other threads
// share the levels, though never a counter.
static void *level(void **slot, size_t entrySize) {
  void *found = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
  if (found)
    return found;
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

static void expire(uintptr_t address) {
  uintptr_t cell = address >> MLIRGO_CELL_BITS, mask = (1 << MLIRGO_LEVEL_BITS) - 1;
  void **middle = level(&mlirgoGenerations[(uint16_t)(cell >> 2 * MLIRGO_LEVEL_BITS)], sizeof(void *));
  uint32_t *leaf = level(&middle[cell >> MLIRGO_LEVEL_BITS & mask], sizeof(uint32_t));
  leaf[cell & mask]++;
}

void mlirgoExpireValue(MlirValue value) { expire(ADDRESS(value)); }

void mlirgoExpireBlock(MlirBlock block) {
  expire(ADDRESS(block));
  for (intptr_t i = mlirBlockGetNumArguments(block); i--;)
    expire(ADDRESS(mlirBlockGetArgument(block, i)));
  FOR_OPS(op, block) mlirgoExpireOp(op);
}

void mlirgoExpireBody(MlirOperation op) {
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region) mlirgoExpireBlock(block);
}

void mlirgoExpireOp(MlirOperation op) {
  expire(ADDRESS(op));
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    expire(ADDRESS(mlirOperationGetResult(op, i)));
  FOR_REGIONS(region, op) {
    expire(ADDRESS(region));
    FOR_BLOCKS(block, region) mlirgoExpireBlock(block);
  }
}
