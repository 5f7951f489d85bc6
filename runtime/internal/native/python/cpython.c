#define _GNU_SOURCE
#include "cpython.h"

#include <dlfcn.h>
#include <pthread.h>

#include "../mlirgo.h"

// python.go exports this.
extern uintptr_t mlirgoEnter(uintptr_t self, uintptr_t args);

uintptr_t mlirgoSymbol(const char *name) { return (uintptr_t)dlsym(RTLD_DEFAULT, name); }

char *mlirgoOpenPython(const char *path) {
  // Extension modules expect Python's symbols to be global.
  return dlopen(path, RTLD_NOW | RTLD_GLOBAL) ? NULL : strdup(dlerror());
}

uintptr_t mlirgoCall(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c) {
  return ((uintptr_t(*)(uintptr_t, uintptr_t, uintptr_t))function)(a, b, c);
}

uintptr_t mlirgoFromDouble(uintptr_t function, double value) { return ((uintptr_t(*)(double))function)(value); }

double mlirgoToDouble(uintptr_t function, uintptr_t object) { return ((double (*)(uintptr_t))function)(object); }

MlirgoRaised mlirgoFetchException(uintptr_t fetch, uintptr_t normalize) {
  typedef void (*Step)(uintptr_t *, uintptr_t *, uintptr_t *);
  MlirgoRaised raised = {0};
  ((Step)fetch)(&raised.class, &raised.value, &raised.traceback);
  ((Step)normalize)(&raised.class, &raised.value, &raised.traceback);
  return raised;
}

uintptr_t mlirgoEntryDef(void) {
  enum { METH_VARARGS = 1 };
  static struct {
    const char *name;
    uintptr_t (*function)(uintptr_t, uintptr_t);
    int flags;
    const char *doc;
  } def = {"enter", mlirgoEnter, METH_VARARGS, NULL};
  return (uintptr_t)&def;
}

uintptr_t mlirgoModuleDef(uintptr_t name) {
  struct {
    intptr_t references;
    uintptr_t type, init, index, copy, name, doc;
    intptr_t size;
    uintptr_t methods, slots, traverse, clear, free;
  } *def = mlirgoAllocate(sizeof *def);
  memset(def, 0, sizeof *def);
  def->references = 1;
  def->name = name;
  def->size = -1;
  return (uintptr_t)def;
}

uintptr_t mlirgoThread(void) { return (uintptr_t)pthread_self(); }

uintptr_t mlirgoOwnMLIR(void) { return (uintptr_t)mlirContextCreate; }

uintptr_t mlirgoMLIROf(const char *library) {
  void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (!handle)
    return 0;
  uintptr_t address = (uintptr_t)dlsym(handle, "mlirContextCreate");
  dlclose(handle);
  return address;
}

const char *mlirgoFileOf(uintptr_t address) {
  Dl_info info;
  return dladdr((void *)address, &info) ? info.dli_fname : "an unknown file";
}
