#include "edit.h"

// These C++ functions take and return only words, alike in MLIR 19 to 22, so C can
// call them, and no program has to compile C++ for it. Each is null where the library hides it.
#define CXX(symbol) __asm__(symbol) __attribute__((weak))

// An llvm::function_ref that starts a diagnostic. It passes data to function, which suits mlir::emitError(Location).
typedef struct {
  void (*function)(void);
  const void *data;
} StartError;

extern void cxxEmitError(void) CXX("_ZN4mlir9emitErrorENS_8LocationE");
extern bool cxxIsBeforeInBlock(void *op, void *other) CXX("_ZN4mlir9Operation15isBeforeInBlockEPS0_");
extern const void *cxxGetProperties(void *op) CXX("_ZN4mlir9Operation24getPropertiesAsAttributeEv");
extern bool cxxSetProperties(void *op, const void *attribute, StartError)
    CXX("_ZN4mlir9Operation26setPropertiesFromAttributeENS_9AttributeEN4llvm12function_refIFNS_18InFlightDiagnosticEvEEE");

MlirBlock mlirgoSplitBlock(MlirOperation op) {
  MlirBlock first = mlirOperationGetBlock(op), second = mlirBlockCreate(0, NULL, NULL);
  mlirRegionInsertOwnedBlockAfter(mlirBlockGetParentRegion(first), first, second);
  while (op.ptr) {
    MlirOperation next = mlirOperationGetNextInBlock(op);
    mlirOperationRemoveFromParent(op);
    mlirBlockAppendOwnedOperation(second, op);
    op = next;
  }
  return second;
}

static MlirOperationState stateOf(const char *name, MlirLocation location) {
  return mlirOperationStateGet(mlirStringRefCreateFromCString(name), location);
}

// The C API clones only ops, so the blocks lie in one for the while.
MlirOperation mlirgoCloneRegion(MlirRegion region, MlirLocation location) {
  MlirOperationState state = stateOf("builtin.module", location);
  MlirRegion empty = mlirRegionCreate();
  mlirOperationStateAddOwnedRegions(&state, 1, &empty);
  MlirOperation holder = mlirOperationCreate(&state);
  mlirRegionTakeBody(mlirOperationGetRegion(holder, 0), region);
  MlirOperation clone = mlirOperationClone(holder);
  mlirRegionTakeBody(region, mlirOperationGetRegion(holder, 0));
  mlirOperationDestroy(holder);
  return clone;
}

MlirOperation mlirgoNewPlaceholder(MlirType type, MlirLocation location) {
  MlirOperationState state = stateOf("builtin.unrealized_conversion_cast", location);
  mlirOperationStateAddResults(&state, 1, &type);
  return mlirOperationCreate(&state);
}

bool mlirgoIsBefore(MlirOperation op, MlirOperation other) {
  if (op.ptr == other.ptr)
    return false;
  if (cxxIsBeforeInBlock)
    return cxxIsBeforeInBlock(op.ptr, other.ptr);
  // Going on from both takes no more steps than lie between them.
  for (MlirOperation a = op, b = other;;) {
    a = mlirOperationGetNextInBlock(a), b = mlirOperationGetNextInBlock(b);
    if (a.ptr == other.ptr || !b.ptr)
      return true;
    if (b.ptr == op.ptr || !a.ptr)
      return false;
  }
}

bool mlirgoReachesProperties(void) { return cxxEmitError && cxxGetProperties && cxxSetProperties; }

MlirAttribute mlirgoPropertiesOf(MlirOperation op) { return (MlirAttribute){cxxGetProperties(op.ptr)}; }

MlirAttribute mlirgoProperty(MlirOperation op, MlirStringRef name) {
  MlirAttribute all = mlirgoPropertiesOf(op);
  return all.ptr && mlirAttributeIsADictionary(all) ? mlirDictionaryAttrGetElementByName(all, name) : (MlirAttribute){0};
}

MlirAttribute mlirgoDefaultProperties(MlirOperation op) {
  MlirOperationState state = mlirOperationStateGet(mlirIdentifierStr(mlirOperationGetName(op)), mlirOperationGetLocation(op));
  MlirOperation blank = mlirOperationCreate(&state);
  MlirAttribute defaults = mlirgoPropertiesOf(blank);
  mlirOperationDestroy(blank);
  return defaults;
}

bool mlirgoSetProperties(MlirOperation op, MlirAttribute dictionary) {
  return cxxSetProperties(op.ptr, dictionary.ptr, (StartError){cxxEmitError, mlirOperationGetLocation(op).ptr});
}
