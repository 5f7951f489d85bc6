#include "unregistered.h"
#include "tree.h"

static const MlirStringRef exposedName = {"mlirgo.properties", 17};

static bool isRegistered(MlirOperation op) { return mlirOperationGetTypeID(op).ptr; }

MlirOperation mlirgoFindUnregistered(MlirOperation op, bool withOneRegion) {
  if (!isRegistered(op) && (!withOneRegion || mlirOperationGetNumRegions(op) == 1))
    return op;
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block) {
        MlirOperation found = mlirgoFindUnregistered(inner, withOneRegion);
        if (found.ptr)
          return found;
      }
  return (MlirOperation){0};
}

bool mlirgoReplaceUnregisteredProperties(MlirOperation op, MlirAttribute old, MlirAttribute replacement) {
  MlirAttribute *stored = mlirgoUnregisteredProperties(op);
  if (!stored || stored->ptr != old.ptr)
    return false;
  *stored = replacement;
  return true;
}

static bool mayHoldSymbol(MlirAttribute attr) {
  if (mlirAttributeIsAArray(attr)) {
    for (intptr_t i = mlirArrayAttrGetNumElements(attr); i--;)
      if (mayHoldSymbol(mlirArrayAttrGetElement(attr, i)))
        return true;
  } else if (mlirAttributeIsADictionary(attr)) {
    for (intptr_t i = mlirDictionaryAttrGetNumElements(attr); i--;)
      if (mayHoldSymbol(mlirDictionaryAttrGetElement(attr, i).attribute))
        return true;
  }
  MlirStringRef dialect = mlirDialectGetNamespace(mlirAttributeGetDialect(attr));
  return mlirAttributeIsASymbolRef(attr) || !mlirStringRefEqual(dialect, mlirStringRefCreateFromCString("builtin"));
}

bool mlirgoExposeProperties(MlirOperation op) {
  MlirAttribute *stored = isRegistered(op) ? NULL : mlirgoUnregisteredProperties(op);
  bool exposed = stored && stored->ptr && mayHoldSymbol(*stored);
  if (exposed)
    mlirOperationSetDiscardableAttributeByName(op, exposedName, *stored);
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block) exposed |= mlirgoExposeProperties(inner);
  return exposed;
}

void mlirgoRestoreProperties(MlirOperation op) {
  MlirAttribute exposed = mlirOperationGetDiscardableAttributeByName(op, exposedName);
  if (exposed.ptr) {
    // A pass may have copied the attribute to an op that it made.
    if (!isRegistered(op))
      *mlirgoUnregisteredProperties(op) = exposed;
    mlirOperationRemoveDiscardableAttributeByName(op, exposedName);
  }
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block) mlirgoRestoreProperties(inner);
}
