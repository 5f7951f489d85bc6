#include "operations.h"
#include "tree.h"

size_t mlirgoListLength(int list, uintptr_t owner) {
  MlirOperation op = AS(MlirOperation, owner);
  switch (list) {
  case MLIRGO_OPERANDS: return mlirOperationGetNumOperands(op);
  case MLIRGO_RESULTS: return mlirOperationGetNumResults(op);
  case MLIRGO_REGIONS: return mlirOperationGetNumRegions(op);
  case MLIRGO_SUCCESSORS: return mlirOperationGetNumSuccessors(op);
  default: return mlirBlockGetNumArguments(AS(MlirBlock, owner));
  }
}

uintptr_t mlirgoListElement(int list, uintptr_t owner, size_t index) {
  MlirOperation op = AS(MlirOperation, owner);
  if (index >= mlirgoListLength(list, owner))
    return 0;
  switch (list) {
  case MLIRGO_OPERANDS: return ADDRESS(mlirOperationGetOperand(op, index));
  case MLIRGO_RESULTS: return ADDRESS(mlirOperationGetResult(op, index));
  case MLIRGO_REGIONS: return ADDRESS(mlirOperationGetRegion(op, index));
  case MLIRGO_SUCCESSORS: return ADDRESS(mlirOperationGetSuccessor(op, index));
  default: return ADDRESS(mlirBlockGetArgument(AS(MlirBlock, owner), index));
  }
}

void mlirgoListElements(int list, uintptr_t owner, size_t start, size_t count, uintptr_t *elements) {
  for (size_t i = 0; i < count; i++)
    elements[i] = mlirgoListElement(list, owner, start + i);
}

MlirOperation mlirgoNewModule(MlirLocation location) { return mlirModuleGetOperation(mlirModuleCreateEmpty(location)); }

MlirOperation mlirgoWrapInModule(MlirOperation op) {
  MlirModule module = mlirModuleCreateEmpty(mlirOperationGetLocation(op));
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), op);
  return mlirModuleGetOperation(module);
}

MlirOperation mlirgoLastOperation(MlirBlock block) {
  MlirOperation last = mlirBlockGetTerminator(block);
  if (!last.ptr)
    FOR_OPS(op, block) last = op;
  return last;
}

MlirOperation mlirgoOwnerOfBlock(MlirBlock block) { return mlirBlockGetParentOperation(block); }

MlirOperation mlirgoOwnerOfValue(MlirValue value) {
  return mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value) : mlirgoOwnerOfBlock(mlirBlockArgumentGetOwner(value));
}

void mlirgoAttributesOf(MlirOperation op, bool discardableOnly, MlirStringCallback write, void *to) {
  intptr_t count = discardableOnly ? mlirOperationGetNumDiscardableAttributes(op) : mlirOperationGetNumAttributes(op);
  for (intptr_t i = 0; i < count; i++) {
    MlirNamedAttribute entry = discardableOnly ? mlirOperationGetDiscardableAttribute(op, i) : mlirOperationGetAttribute(op, i);
    write(BYTES_OF(entry), to);
  }
}

static MlirOperationState blankLike(MlirOperation op) {
  return mlirOperationStateGet(mlirIdentifierStr(mlirOperationGetName(op)), mlirOperationGetLocation(op));
}

bool mlirgoVerifyWithOperand(MlirOperation op) {
  MlirOperationState state = blankLike(op);
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  MlirType none = mlirNoneTypeGet(mlirOperationGetContext(op));
  MlirValue operand = mlirBlockAddArgument(block, none, state.location);
  mlirOperationStateAddOperands(&state, 1, &operand);
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    mlirOperationStateAddResults(&state, 1, &none);
  for (intptr_t i = mlirOperationGetNumSuccessors(op); i--;)
    mlirOperationStateAddSuccessors(&state, 1, &block);
  for (intptr_t i = mlirOperationGetNumRegions(op); i--;)
    mlirOperationStateAddOwnedRegions(&state, 1, (MlirRegion[]){mlirRegionCreate()});
  MlirOperation blank = mlirOperationCreate(&state);
  bool valid = mlirOperationVerify(blank);
  mlirOperationDestroy(blank);
  mlirBlockDestroy(block);
  return valid;
}

bool mlirgoMayBeTerminator(MlirIdentifier name) {
  MlirOperationState state = mlirOperationStateGet(mlirIdentifierStr(name), mlirLocationUnknownGet(mlirIdentifierGetContext(name)));
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  mlirBlockAppendOwnedOperation(block, mlirOperationCreate(&state));
  bool may = mlirBlockGetTerminator(block).ptr || !mlirOperationGetTypeID(mlirBlockGetFirstOperation(block)).ptr;
  mlirBlockDestroy(block);
  return may;
}

MlirAttribute mlirgoDefaultAttribute(MlirOperation op, MlirStringRef name) {
  MlirOperationState state = blankLike(op);
  MlirOperation blank = mlirOperationCreate(&state);
  MlirAttribute attr = mlirOperationGetAttributeByName(blank, name);
  mlirOperationDestroy(blank);
  return attr;
}

intptr_t mlirgoSegmentSizes(MlirOperation op, MlirStringRef name, intptr_t capacity, int32_t *sizes) {
  MlirAttribute attr = mlirOperationGetAttributeByName(op, name);
  if (!attr.ptr || !mlirAttributeIsADenseI32Array(attr))
    return -1;
  intptr_t count = mlirDenseArrayGetNumElements(attr);
  for (intptr_t i = 0; i < count && i < capacity; i++)
    sizes[i] = mlirDenseI32ArrayGetElement(attr, i);
  return count;
}

void mlirgoSignatureOf(MlirOperation op, MlirStringCallback write, void *to) {
#define WRITE(word) write(BYTES_OF((uintptr_t){word}), to)
  WRITE(ADDRESS(mlirOperationGetName(op)));
  WRITE(mlirOperationGetNumRegions(op));
  WRITE(mlirOperationGetNumSuccessors(op));
  WRITE(mlirOperationGetNumResults(op));
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    WRITE(ADDRESS(mlirValueGetType(mlirOperationGetResult(op, i))));
  for (intptr_t i = mlirOperationGetNumOperands(op); i--;)
    WRITE(ADDRESS(mlirValueGetType(mlirOperationGetOperand(op, i))));
  mlirgoAttributesOf(op, false, write, to);
#if MLIRGO_MLIR_VERSION < 22 // which cannot change the location of a clone
  WRITE(ADDRESS(mlirOperationGetLocation(op)));
#endif
}

void mlirgoUsesOf(MlirValue value, MlirStringCallback write, void *to) {
  FOR_USES(use, mlirValueGetFirstUse(value)) {
    MlirgoUse found = {mlirOpOperandGetOwner(use), mlirOpOperandGetOperandNumber(use)};
    write(BYTES_OF(found), to);
  }
}

void mlirgoBranchesTo(MlirBlock block, MlirStringCallback write, void *to) {
  FOR_USES(use, mlirgoFirstBranch(block)) {
    MlirgoUse found = {mlirOpOperandGetOwner(use), 0};
    write(BYTES_OF(found), to);
  }
}

MlirOperation mlirgoFirstUser(MlirValue value) {
  FOR_USES(use, mlirValueGetFirstUse(value)) return mlirOpOperandGetOwner(use);
  return (MlirOperation){0};
}

bool mlirgoHasOneUse(MlirValue value) {
  MlirOpOperand first = mlirValueGetFirstUse(value);
  return !mlirOpOperandIsNull(first) && mlirOpOperandIsNull(mlirOpOperandGetNextUse(first));
}

MlirOperation mlirgoLookupSymbol(MlirOperation table, MlirAttribute name) {
  FOR_REGIONS(region, table)
    FOR_BLOCKS(block, region)
      FOR_OPS(op, block)
        if (mlirOperationGetAttributeByName(op, mlirSymbolTableGetSymbolAttributeName()).ptr == name.ptr)
          return op;
  return (MlirOperation){0};
}

// It asks about an empty op of the same name, since making a table reads every op in it.
bool mlirgoIsSymbolTable(MlirOperation op) {
  MlirOperationState state = blankLike(op);
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, mlirBlockCreate(0, NULL, NULL));
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  MlirOperation blank = mlirOperationCreate(&state);
  MlirSymbolTable table = mlirSymbolTableCreate(blank);
  if (table.ptr)
    mlirSymbolTableDestroy(table);
  mlirOperationDestroy(blank);
  return table.ptr != NULL;
}

static MlirOpPrintingFlags newFlags(const MlirgoPrintFlags *wanted) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  if (wanted->assumeVerified)
    mlirOpPrintingFlagsAssumeVerified(flags);
  if (wanted->generic)
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
  if (wanted->debugInfo)
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  if (wanted->localScope)
    mlirOpPrintingFlagsUseLocalScope(flags);
  if (wanted->skipRegions)
    mlirOpPrintingFlagsSkipRegions(flags);
  if (wanted->elideOver > 0) {
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags, wanted->elideOver);
    mlirOpPrintingFlagsElideLargeResourceString(flags, wanted->elideOver);
  }
  return flags;
}

void mlirgoPrintOperation(MlirOperation op, const MlirgoPrintFlags *wanted, MlirgoBuffer *to) {
  MlirOpPrintingFlags flags = newFlags(wanted);
  mlirOperationPrintWithFlags(op, flags, mlirgoAppend, to);
  mlirOpPrintingFlagsDestroy(flags);
}

void mlirgoPrintValue(MlirValue value, MlirOperation top, const MlirgoPrintFlags *wanted, MlirStringCallback write, void *to) {
  MlirOpPrintingFlags flags = newFlags(wanted);
  MlirAsmState state = mlirAsmStateCreateForOperation(top, flags);
  mlirValuePrintAsOperand(value, state, write, to);
  mlirAsmStateDestroy(state);
  mlirOpPrintingFlagsDestroy(flags);
}

typedef struct {
  MlirAsmState state;
  MlirgoBuffer *values;
  MlirStringCallback write;
  void *to;
} Namer;

static void nameValue(Namer *namer, MlirValue value) {
  mlirgoAppend(BYTES_OF(value), namer->values);
  mlirValuePrintAsOperand(value, namer->state, namer->write, namer->to);
  namer->write(mlirStringRefCreate("\n", 1), namer->to);
}

static void nameValuesIn(Namer *namer, MlirOperation op) {
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    nameValue(namer, mlirOperationGetResult(op, i));
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region) {
      for (intptr_t i = mlirBlockGetNumArguments(block); i--;)
        nameValue(namer, mlirBlockGetArgument(block, i));
      FOR_OPS(inner, block) nameValuesIn(namer, inner);
    }
}

void mlirgoNameValues(MlirOperation op, const MlirgoPrintFlags *wanted, MlirgoBuffer *values, MlirStringCallback write, void *to) {
  MlirOpPrintingFlags flags = newFlags(wanted);
  Namer namer = {mlirAsmStateCreateForOperation(mlirgoTop(op), flags), values, write, to};
  nameValuesIn(&namer, op);
  mlirAsmStateDestroy(namer.state);
  mlirOpPrintingFlagsDestroy(flags);
}
