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

// mlirgoAddLevel fills an empty slot, unless another thread is faster, and returns what it then holds.
void *mlirgoAddLevel(void **slot, size_t entrySize);

// Contexts on other threads share the levels, though never a counter.
static inline void *mlirgoLevel(void **slot, size_t entrySize) {
  void *found = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
  return found ? found : mlirgoAddLevel(slot, entrySize);
}

static inline void mlirgoExpire(uintptr_t address) {
  uintptr_t cell = address >> MLIRGO_CELL_BITS, mask = (1 << MLIRGO_LEVEL_BITS) - 1;
  void **middle = (void **)mlirgoLevel(&mlirgoGenerations[(uint16_t)(cell >> 2 * MLIRGO_LEVEL_BITS)], sizeof(void *));
  uint32_t *leaf = (uint32_t *)mlirgoLevel(&middle[cell >> MLIRGO_LEVEL_BITS & mask], sizeof(uint32_t));
  leaf[cell & mask]++;
}

static inline void mlirgoPrefetchGeneration(uintptr_t address) {
  uintptr_t cell = address >> MLIRGO_CELL_BITS, mask = (1 << MLIRGO_LEVEL_BITS) - 1;
  void **middle = (void **)__atomic_load_n(&mlirgoGenerations[(uint16_t)(cell >> 2 * MLIRGO_LEVEL_BITS)], __ATOMIC_ACQUIRE);
  if (middle)
    __builtin_prefetch((uint32_t *)__atomic_load_n(&middle[cell >> MLIRGO_LEVEL_BITS & mask], __ATOMIC_RELAXED) + (cell & mask));
}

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
