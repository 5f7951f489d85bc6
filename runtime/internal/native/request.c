#include "request.h"
#include "attributes.h"
#include "direct.h"
#include "guard.h"
#include "tree.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { PUSH_I32S = MLIRGO_PUSH_DENSE + MLIRGO_ARRAY_I32 };

// elements returns the data of the instruction at *code, and steps over it.
static void *elements(uintptr_t **code, size_t elementSize) {
  size_t bytes = **code * elementSize;
  void *data = *code + 1;
  *code += 1 + (bytes + sizeof(uintptr_t) - 1) / sizeof(uintptr_t);
  return data;
}

static MlirAttribute pushElements(MlirContext context, uintptr_t instruction, uintptr_t **code) {
  size_t n = **code;
  switch (instruction) {
  case MLIRGO_PUSH_STRING: return mlirStringAttrGet(context, mlirStringRefCreate(elements(code, 1), n));
  case MLIRGO_PUSH_SYMBOL: return mlirFlatSymbolRefAttrGet(context, mlirStringRefCreate(elements(code, 1), n));
  }
  static const size_t sizes[] = {[MLIRGO_ARRAY_BOOL] = 1, [MLIRGO_ARRAY_I8] = 1,  [MLIRGO_ARRAY_I16] = 2, [MLIRGO_ARRAY_I32] = 4,
                                 [MLIRGO_ARRAY_I64] = 8,  [MLIRGO_ARRAY_F32] = 4, [MLIRGO_ARRAY_F64] = 8};
  int kind = instruction - MLIRGO_PUSH_DENSE;
  return mlirgoNewDenseArray(context, kind, n, elements(code, sizes[kind]));
}

// pushShort runs an MLIRGO_PUSH_INT, or an PUSH_I32S whose elements fill one word.
static MlirAttribute pushShort(MlirContext context, uintptr_t code[3], MlirgoBuildCache *cache) {
  size_t i = mlirgoMix(code[1], code[2]) % COUNT(cache->recent);
  if (!memcmp(cache->recent[i].code, code, sizeof cache->recent[i].code))
    return AS(MlirAttribute, cache->recent[i].attr);
  MlirAttribute attr = code[0] == MLIRGO_PUSH_INT ? mlirIntegerAttrGet(AS(MlirType, code[1]), (int64_t)code[2])
                                                  : mlirDenseI32ArrayGet(context, code[1], (int32_t *)&code[2]);
  memcpy(cache->recent[i].code, code, sizeof cache->recent[i].code);
  cache->recent[i].attr = ADDRESS(attr);
  return attr;
}

// evaluate runs code, fills attrs, and returns the bottom of the stack.
static MlirAttribute evaluate(MlirgoRequest *request, uintptr_t *code, MlirNamedAttribute *attrs,
                              MlirgoBuildCache *cache) {
  MlirContext context = request->context;
  MlirAttribute small[32];
  MlirAttribute *stack = request->numPushes <= COUNT(small) ? small : mlirgoAllocate(request->numPushes * sizeof *stack);
  MlirAttribute *top = stack;
  for (uintptr_t *end = code + request->codeLength; code < end;) {
    if (code[0] == MLIRGO_PUSH_INT || (code[0] == PUSH_I32S && code[1] && code[1] <= sizeof *code / 4)) {
      *top++ = pushShort(context, code, cache);
      code += 3;
      continue;
    }
    uintptr_t instruction = *code++;
    double number;
    switch (instruction) {
    case MLIRGO_PUSH_ATTR:
      *top++ = AS(MlirAttribute, *code++);
      break;
    case MLIRGO_PUSH_FLOAT:
      memcpy(&number, &code[1], sizeof number);
      *top++ = mlirFloatAttrDoubleGet(context, AS(MlirType, code[0]), number);
      code += 2;
      break;
    case MLIRGO_PUSH_TYPE:
      *top++ = mlirTypeAttrGet(AS(MlirType, *code++));
      break;
    case MLIRGO_PUSH_UNIT:
      *top++ = mlirUnitAttrGet(context);
      break;
    case MLIRGO_MAKE_ARRAY:
      top -= *code;
      *top = mlirArrayAttrGet(context, *code++, top);
      top++;
      break;
    case MLIRGO_SET_ATTR:
      *attrs++ = (MlirNamedAttribute){AS(MlirIdentifier, *code++), *--top};
      break;
    default:
      *top++ = pushElements(context, instruction, &code);
    }
  }
  MlirAttribute bottom = top > stack ? stack[0] : (MlirAttribute){0};
  if (stack != small)
    free(stack);
  return bottom;
}

MlirAttribute mlirgoEvaluate(MlirgoRequest *request, uintptr_t *code, MlirgoBuildCache *cache) {
  return evaluate(request, code, NULL, cache);
}

// mlirOperationCreate frees every array of its state.
static void *owned(const void *data, size_t size) { return size ? memcpy(mlirgoAllocate(size), data, size) : NULL; }

MlirType mlirgoResultType(uintptr_t *result, MlirValue *operands, MlirNamedAttribute *attrs) {
  switch (result[0]) {
  case MLIRGO_RESULT_TYPE:
    return AS(MlirType, result[1]);
  case MLIRGO_RESULT_LIKE_OPERAND:
    return mlirValueGetType(operands[result[1]]);
  default:
    while (ADDRESS(attrs->name) != result[1])
      attrs++;
    return mlirAttributeIsAType(attrs->attribute) ? mlirTypeAttrGetValue(attrs->attribute)
                                                  : mlirAttributeGetType(attrs->attribute);
  }
}

static MlirOperation create(MlirgoRequest *request, MlirValue *operands, uintptr_t *results, MlirBlock *successors,
                            MlirNamedAttribute *attrs) {
  MlirOperationState state = {
      .name = request->nameText,
      .location = request->location,
      .nOperands = request->numOperands,
      .operands = owned(operands, request->numOperands * sizeof *operands),
      .nSuccessors = request->numSuccessors,
      .successors = owned(successors, request->numSuccessors * sizeof *successors),
      .nAttributes = request->numAttrs,
      .attributes = owned(attrs, request->numAttrs * sizeof *attrs),
      .nResults = request->numResults,
      .results = request->numResults ? mlirgoAllocate(request->numResults * sizeof(MlirType)) : NULL,
      .nRegions = request->numRegions,
      .regions = request->numRegions ? mlirgoAllocate(request->numRegions * sizeof(MlirRegion)) : NULL,
      .enableResultTypeInference = request->inference != MLIRGO_TYPES_GIVEN,
  };
  for (size_t i = 0; i < request->numResults; i++)
    state.results[i] = mlirgoResultType(&results[2 * i], operands, attrs);
  for (size_t i = 0; i < request->numRegions; i++)
    state.regions[i] = mlirRegionCreate();
  return mlirOperationCreate(&state);
}

// createGuarded returns null if inference crashes, which it may on inputs that only hash like familiar ones.
static MlirOperation createGuarded(MlirgoRequest *request, MlirValue *operands, MlirBlock *successors, MlirNamedAttribute *attrs) {
  MlirOperation op;
  bool crashed;
  GUARDED(crashed, op = create(request, operands, NULL, successors, attrs));
  return crashed ? (MlirOperation){0} : op;
}

// isComplete reports whether inference has made every part of a type. On wrong
// inputs it may leave a part null or garbage, which only printing finds.
static bool isComplete(MlirType type, MlirgoBuffer *text) {
  bool crashed;
  GUARDED(crashed, mlirTypePrint(type, mlirgoAppend, text));
  bool complete = !crashed && !mlirgoPrintsNull(mlirStringRefCreate(text->data, text->length));
  free(text->data);
  return complete;
}

// inspect says whether MLIR made of op what was asked.
static int inspect(MlirgoRequest *request, MlirOperation op, MlirNamedAttribute *attrs) {
  for (size_t i = 0; i < request->numChecked; i++)
    if (mlirOperationGetAttributeByName(op, mlirIdentifierStr(attrs[i].name)).ptr != attrs[i].attribute.ptr) {
      request->dropped = attrs[i];
      return MLIRGO_ATTR_DROPPED;
    }
  if (request->inference == MLIRGO_INFER)
    for (intptr_t i = mlirOperationGetNumResults(op); i--;)
      if (!isComplete(mlirValueGetType(mlirOperationGetResult(op, i)), &(MlirgoBuffer){0}))
        return MLIRGO_NOT_INFERRED;
  return MLIRGO_BUILT;
}

static int build(MlirgoRequest *request, MlirValue *operands, uintptr_t *results, MlirBlock *successors,
                 MlirNamedAttribute *attrs, MlirgoBuildCache *cache) {
  uint64_t hash = 0, *familiar = NULL;
  if (request->inference != MLIRGO_TYPES_GIVEN) {
    hash = mlirgoHashOpening(request, attrs);
    for (size_t i = 0; i < request->numOperands; i++)
      hash = mlirgoMix(hash, ADDRESS(mlirValueGetType(operands[i])));
    familiar = mlirgoFamiliar(cache, &hash);
  }
  MlirOperation op;
  if (request->inference != MLIRGO_INFER_IF_FAMILIAR)
    op = create(request, operands, results, successors, attrs);
  else if (*familiar == hash)
    op = createGuarded(request, operands, successors, attrs);
  else
    return MLIRGO_UNFAMILIAR;
  if (!op.ptr)
    return MLIRGO_NOT_INFERRED;
  int status = inspect(request, op, attrs);
  if (status != MLIRGO_BUILT) {
    mlirOperationDestroy(op);
    return status;
  }
  if (familiar)
    *familiar = hash;
  if (request->before.ptr)
    mlirBlockInsertOwnedOperationBefore(request->block, request->before, op);
  else if (request->block.ptr)
    mlirBlockAppendOwnedOperation(request->block, op);
  request->op = op;
  if (request->numRegions) {
    request->firstRegions[0] = mlirOperationGetRegion(op, 0);
    request->firstRegions[1] = request->numRegions > 1 ? mlirOperationGetRegion(op, 1) : (MlirRegion){0};
  }
  bool hasResult = request->inference == MLIRGO_TYPES_GIVEN ? request->numResults : mlirOperationGetNumResults(op);
  request->firstResult = hasResult ? mlirOperationGetResult(op, 0) : (MlirValue){0};
  return MLIRGO_BUILT;
}

void mlirgoBuild(MlirgoRequest *request, MlirValue *operands, uintptr_t *results, MlirBlock *successors, uintptr_t *code,
                 MlirgoBuildCache *cache) {
  MlirNamedAttribute small[16];
  MlirNamedAttribute *attrs = request->numAttrs <= COUNT(small) ? small : mlirgoAllocate(request->numAttrs * sizeof *attrs);
  if (request->codeLength)
    evaluate(request, code, attrs, cache);
  bool built = false;
#if MLIRGO_HAS_CXX
  if (request->prototypes && request->inference != MLIRGO_INFER)
    built = mlirgoBuildDirectly(request, operands, results, successors, attrs, cache);
#endif
  request->status = built ? MLIRGO_BUILT : build(request, operands, results, successors, attrs, cache);
  if (attrs != small)
    free(attrs);
}

void mlirgoBuildInferring(MlirgoRequest *request, MlirValue *operands, MlirBlock *successors, uintptr_t *code,
                          MlirgoBuildCache *cache) {
  mlirgoBuild(request, operands, NULL, successors, code, cache);
}
