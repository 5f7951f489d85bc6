#include "passes.h"

#include "../fiber.h"

static void ignore(void *callback) {}
static void *share(void *callback) { return callback; }

static void runGoPass(MlirOperation op, MlirExternalPass pass, void *callback) {
  if (!mlirgoAskGo((uintptr_t)callback, ADDRESS(op), 0))
    mlirExternalPassSignalFailure(pass);
}

// Go passes share a TypeID, and have no anchor: a wrong one would abort.
void mlirgoAddGoPass(MlirOpPassManager level, MlirStringRef name, uintptr_t callback) {
  static _Alignas(8) char identity;
  MlirStringRef none = {"", 0};
  MlirExternalPassCallbacks callbacks = {.construct = ignore, .destruct = ignore, .clone = share, .run = runGoPass};
  mlirOpPassManagerAddOwnedPass(level, mlirCreateExternalPass(mlirTypeIDCreate(&identity), name, name, none, none, 0, NULL, callbacks, (void *)callback));
}
