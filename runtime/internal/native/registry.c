#include "registry.h"

// "mlir-go-gen env" reads the libraries, and lists the functions to call in these macros:
//   MLIRGO_HANDLES      each returns a dialect's handle
//   MLIRGO_EXTENSIONS   each adds to a registry. A C++ function of a DialectRegistry & is called the same way.
//   MLIRGO_REGISTRARS   the same, of the user's project
//   MLIRGO_PASS_GROUPS  each registers passes
#ifndef MLIRGO_LISTED
#define MLIRGO_EXTENSIONS mlirRegisterAllDialects
#define MLIRGO_PASS_GROUPS mlirRegisterAllPasses
// mlirRegisterAllDialects leaves vcix out. Python's library may lack its handle.
#if __has_include(<mlir-c/Dialect/VCIX.h>) && !defined(MLIRGO_PYTHON)
#define MLIRGO_HANDLES mlirGetDialectHandle__vcix__
#endif
#endif

typedef MlirDialectHandle Handle(void);
typedef void Extension(MlirDialectRegistry);
typedef void PassGroup(void);

// A weak reference takes nothing from an archive, and is null unless other code has linked
// the function. In a lean program that is the job of each dialect's package.
#ifdef MLIRGO_LEAN
#define IF_LINKED __attribute__((weak))
#else
#define IF_LINKED
#endif

// CALL_EACH runs a statement for each function f of a list.
#define CALL_EACH(Function, statement, ...)                                                                            \
  {                                                                                                                    \
    Function *const all[] = {__VA_ARGS__};                                                                             \
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {                                                            \
      Function *f = all[i];                                                                                            \
      if (f)                                                                                                           \
        statement;                                                                                                     \
    }                                                                                                                  \
  }

#ifdef MLIRGO_HANDLES
IF_LINKED Handle MLIRGO_HANDLES;
#else
#define MLIRGO_HANDLES NULL
#endif

#ifdef MLIRGO_EXTENSIONS
IF_LINKED Extension MLIRGO_EXTENSIONS;
#else
#define MLIRGO_EXTENSIONS NULL
#endif

#ifdef MLIRGO_REGISTRARS
Extension MLIRGO_REGISTRARS;
#else
#define MLIRGO_REGISTRARS NULL
#endif

#ifdef MLIRGO_PASS_GROUPS
PassGroup MLIRGO_PASS_GROUPS;
#else
#define MLIRGO_PASS_GROUPS NULL
#endif

// The JIT needs most of MLIR. It links these two, which share an object with a function that it calls.
#ifdef MLIRGO_LEAN
IF_LINKED Extension mlirRegisterAllDialects;
IF_LINKED PassGroup mlirRegisterAllPasses;
#define ALL_DIALECTS mlirRegisterAllDialects
#define ALL_PASSES mlirRegisterAllPasses
bool mlirgoIsLean(void) { return !mlirRegisterAllDialects; }
#else
#define ALL_DIALECTS NULL
#define ALL_PASSES NULL
bool mlirgoIsLean(void) { return false; }
#endif

MlirDialectRegistry mlirgoRegistryOfMLIR(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CALL_EACH(Extension, f(registry), ALL_DIALECTS, MLIRGO_EXTENSIONS)
  CALL_EACH(Handle, mlirDialectHandleInsertDialect(f(), registry), MLIRGO_HANDLES)
  return registry;
}

void mlirgoRegisterProject(MlirDialectRegistry registry) { CALL_EACH(Extension, f(registry), MLIRGO_REGISTRARS) }

MlirDialectRegistry mlirgoUpstreamRegistry(void) {
  MlirDialectRegistry registry = mlirgoRegistryOfMLIR();
  mlirgoRegisterProject(registry);
  return registry;
}

// Package namesakes has this, and only a program with such a dialect links that.
__attribute__((weak)) void mlirgoRegisterWithoutTaken(MlirContext context, void (*add)(MlirContext));

void mlirgoRegisterIn(MlirContext context, void (*add)(MlirContext)) {
  if (mlirgoRegisterWithoutTaken)
    mlirgoRegisterWithoutTaken(context, add);
  else
    add(context);
}

void mlirgoRegisterPasses(void) { CALL_EACH(PassGroup, f(), ALL_PASSES, MLIRGO_PASS_GROUPS) }
