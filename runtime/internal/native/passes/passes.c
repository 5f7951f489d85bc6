#include "passes.h"

static void ignore(void *unused) {}
static void *share(void *unused) { return NULL; }
static void doNothing(MlirOperation op, MlirExternalPass pass, void *unused) {}

static const MlirStringRef reached = {"mlirgo.reached", 14};

static void probe(MlirOperation op, MlirExternalPass pass, void *unused) {
  mlirOperationSetDiscardableAttributeByName(op, reached, mlirUnitAttrGet(mlirOperationGetContext(op)));
  mlirExternalPassSignalFailure(pass);
}

// Our passes share a TypeID, and have no anchor: a wrong one would abort.
static void add(MlirOpPassManager level, MlirStringRef name, void (*run)(MlirOperation, MlirExternalPass, void *)) {
  static _Alignas(8) char identity;
  MlirStringRef none = {"", 0};
  MlirExternalPassCallbacks callbacks = {.construct = ignore, .destruct = ignore, .clone = share, .run = run};
  mlirOpPassManagerAddOwnedPass(level, mlirCreateExternalPass(mlirTypeIDCreate(&identity), name, name, none, none, 0, NULL, callbacks, NULL));
}

void mlirgoAddPlaceholder(MlirOpPassManager level, MlirStringRef name) { add(level, name, doNothing); }
void mlirgoAddProbe(MlirOpPassManager level) { add(level, reached, probe); }

bool mlirgoReachesProbe(MlirPassManager manager, MlirOperation op) {
  MlirOperationState state = mlirOperationStateGet(mlirIdentifierStr(mlirOperationGetName(op)), mlirOperationGetLocation(op));
  MlirModule module = mlirModuleCreateEmpty(state.location);
  MlirOperation blank = mlirOperationCreate(&state);
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), blank);
  mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module));
  bool ran = mlirOperationGetDiscardableAttributeByName(blank, reached).ptr;
  mlirModuleDestroy(module);
  return ran;
}

#if MLIRGO_MLIR_VERSION >= 22
void mlirgoEnableStatistics(MlirPassManager manager) { mlirPassManagerEnableStatistics(manager, MLIR_PASS_DISPLAY_MODE_PIPELINE); }
#endif
