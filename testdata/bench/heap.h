#include <stdlib.h>

// mergeFreeMemory makes glibc merge the small blocks that a round has freed, as
// any large request does. Otherwise each round gets more scattered addresses than
// the last, and cache misses decide the time.
static inline void mergeFreeMemory(void) {
  void *volatile large = malloc(64 << 10);
  free(large);
}
