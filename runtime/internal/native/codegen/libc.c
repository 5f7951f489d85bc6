#include <dlfcn.h>
#include <pthread.h>

#include "codegen.h"

static const char *const names[] = {"libm.so.6", "libc.so.6", "libgcc_s.so.1", "libatomic.so.1"};
enum { COUNT = sizeof names / sizeof *names };
static void *libraries[COUNT];

static void openLibraries(void) {
  for (int i = 0; i < COUNT; i++)
    libraries[i] = dlopen(names[i], RTLD_LAZY);
}

uintptr_t mlirgoCLibrarySymbol(MlirStringRef name) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, openLibraries);
  char *text = mlirgoCString(name);
  void *found = NULL;
  for (int i = 0; i < COUNT && !found && strlen(text) == name.length; i++)
    found = libraries[i] ? dlsym(libraries[i], text) : NULL;
  free(text);
  return (uintptr_t)found;
}
