#include "context.h"

#include <mlir-c/Pass.h>

static void ignore(void *cloned) {}
static void doNothing(MlirOperation op, MlirExternalPass pass, void *cloned) {}

static void *noteClone(void *cloned) {
  *(bool *)cloned = true;
  return cloned;
}

// The C API has no query for it, but a pass manager clones its nested passes for each thread.
bool mlirgoUsesThreads(MlirContext context) {
  static _Alignas(8) char identity;
  bool cloned = false;
  MlirStringRef none = {"", 0};
  MlirExternalPassCallbacks callbacks = {.construct = ignore, .destruct = ignore, .clone = noteClone, .run = doNothing};
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager nested = mlirPassManagerGetNestedUnder(manager, mlirStringRefCreateFromCString("builtin.module"));
  mlirOpPassManagerAddOwnedPass(nested, mlirCreateExternalPass(mlirTypeIDCreate(&identity), none, none, none, none, 0, NULL, callbacks, &cloned));
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module));
  mlirModuleDestroy(module);
  mlirPassManagerDestroy(manager);
  return cloned;
}
