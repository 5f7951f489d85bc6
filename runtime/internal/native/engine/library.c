#define _GNU_SOURCE // for dlinfo and RTLD_DEFAULT

#include <dlfcn.h>
#include <link.h>

#include "engine.h"

uintptr_t mlirgoOpenLibrary(MlirStringRef name, OUTPUT) {
  char *text = mlirgoCString(name);
  void *library = dlopen(text, RTLD_NOW | RTLD_GLOBAL);
  free(text);
  struct link_map *map = NULL;
  bool loaded = library && dlinfo(library, RTLD_DI_LINKMAP, (void *)&map) == 0;
  write(mlirStringRefCreateFromCString(loaded ? map->l_name : dlerror()), out);
  return loaded ? (uintptr_t)library : 0;
}

uintptr_t mlirgoLibrarySymbol(uintptr_t library, MlirStringRef name) {
  char *text = mlirgoCString(name);
  void *found = dlsym(library ? (void *)library : RTLD_DEFAULT, text);
  free(text);
  return (uintptr_t)found;
}
