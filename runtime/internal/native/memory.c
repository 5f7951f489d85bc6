#define _GNU_SOURCE // for memfd_create

#include <malloc.h>
#include <sys/mman.h>

#include "context.h"

int mlirgoNewMemoryFile(void) { return memfd_create("mlirgo", MFD_CLOEXEC); }

size_t mlirgoHeapInUse(void) {
#if __GLIBC__ > 2 || __GLIBC_MINOR__ >= 33
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#elif defined(__GLIBC__)
  struct mallinfo heap = mallinfo();
  return (size_t)(unsigned)heap.uordblks + (unsigned)heap.hblkhd;
#else
  return 0;
#endif
}
