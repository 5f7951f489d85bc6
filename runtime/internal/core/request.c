#define _GNU_SOURCE // for memmem

#include "request.h"
#include "guard.h"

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
  case MLIRGO_PUSH_BOOLS: return mlirDenseBoolArrayGet(context, n, elements(code, sizeof(int)));
  case MLIRGO_PUSH_I8S: return mlirDenseI8ArrayGet(context, n, elements(code, 1));
  case MLIRGO_PUSH_I16S: return mlirDenseI16ArrayGet(context, n, elements(code, 2));
  case MLIRGO_PUSH_I32S: return mlirDenseI32ArrayGet(context, n, elements(code, 4));
  case MLIRGO_PUSH_I64S: return mlirDenseI64ArrayGet(context, n, elements(code, 8));
  case MLIRGO_PUSH_F32S: return mlirDenseF32ArrayGet(context, n, elements(code, 4));
  default: return mlirDenseF64ArrayGet(context, n, elements(code, 8));
  }
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
  return hash ^ hash >> 29;
}

// pushShort runs an MLIRGO_PUSH_INT, or an MLIRGO_PUSH_I32S whose elements fill one word.
static MlirAttribute pushShort(MlirContext context, uintptr_t code[3], MlirgoRecentAttrs *recent) {
  size_t i = mix(code[1], code[2]) % (sizeof recent->entries / sizeof *recent->entries);
  if (!memcmp(recent->entries[i].code, code, sizeof recent->entries[i].code))
    return AS(MlirAttribute, recent->entries[i].attr);
  MlirAttribute attr = code[0] == MLIRGO_PUSH_INT ? mlirIntegerAttrGet(AS(MlirType, code[1]), (int64_t)code[2])
                                                  : mlirDenseI32ArrayGet(context, code[1], (int32_t *)&code[2]);
  memcpy(recent->entries[i].code, code, sizeof recent->entries[i].code);
  recent->entries[i].attr = ADDRESS(attr);
  return attr;
}

// evaluate runs code, fills attrs, and returns the bottom of the stack.
static MlirAttribute evaluate(MlirgoRequest *request, uintptr_t *code, MlirNamedAttribute *attrs,
                              MlirgoRecentAttrs *recent) {
  MlirContext context = AS(MlirContext, request->context);
  MlirAttribute small[32];
  MlirAttribute *stack = request->numPushes <= 32 ? small : malloc(request->numPushes * sizeof *stack);
  MlirAttribute *top = stack;
  for (uintptr_t *end = code + request->codeLength; code < end;) {
    if (code[0] == MLIRGO_PUSH_INT || (code[0] == MLIRGO_PUSH_I32S && code[1] && code[1] <= sizeof *code / 4)) {
      *top++ = pushShort(context, code, recent);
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

uintptr_t mlirgoEvaluate(MlirgoRequest *request, uintptr_t *code, MlirgoRecentAttrs *recent) {
  return ADDRESS(evaluate(request, code, NULL, recent));
}

// mlirOperationCreate frees every array of its state.
static void *owned(const void *data, size_t size) { return size ? memcpy(malloc(size), data, size) : NULL; }

static MlirType resultType(uintptr_t *result, uintptr_t *operands, MlirNamedAttribute *attrs) {
  switch (result[0]) {
  case MLIRGO_RESULT_TYPE:
    return AS(MlirType, result[1]);
  case MLIRGO_RESULT_LIKE_OPERAND:
    return mlirValueGetType(AS(MlirValue, operands[result[1]]));
  default:
    while (ADDRESS(attrs->name) != result[1])
      attrs++;
    return mlirAttributeIsAType(attrs->attribute) ? mlirTypeAttrGetValue(attrs->attribute)
                                                  : mlirAttributeGetType(attrs->attribute);
  }
}

// signature hashes all that inference depends on.
static uint64_t signature(MlirgoRequest *request, uintptr_t *operands, MlirNamedAttribute *attrs) {
  uint64_t hash = mix(mix(mix(1, request->name), request->numRegions), request->numSuccessors);
  for (size_t i = 0; i < request->numOperands; i++)
    hash = mix(hash, ADDRESS(mlirValueGetType(AS(MlirValue, operands[i]))));
  for (size_t i = 0; i < request->numAttrs; i++)
    hash = mix(mix(hash, ADDRESS(attrs[i].name)), ADDRESS(attrs[i].attribute));
  return hash | (uint64_t)1 << 63;
}

static MlirOperation create(MlirgoRequest *request, uintptr_t *operands, uintptr_t *results, uintptr_t *successors,
                            MlirNamedAttribute *attrs) {
  MlirOperationState state = {
      .name = mlirStringRefCreate((char *)request->nameText.data, request->nameText.length),
      .location = AS(MlirLocation, request->location),
      .nOperands = request->numOperands,
      .operands = owned(operands, request->numOperands * sizeof *operands),
      .nSuccessors = request->numSuccessors,
      .successors = owned(successors, request->numSuccessors * sizeof *successors),
      .nAttributes = request->numAttrs,
      .attributes = owned(attrs, request->numAttrs * sizeof *attrs),
      .nResults = request->numResults,
      .results = request->numResults ? malloc(request->numResults * sizeof(MlirType)) : NULL,
      .nRegions = request->numRegions,
      .regions = request->numRegions ? malloc(request->numRegions * sizeof(MlirRegion)) : NULL,
      .enableResultTypeInference = request->inference != MLIRGO_TYPES_GIVEN,
  };
  for (size_t i = 0; i < request->numResults; i++)
    state.results[i] = resultType(&results[2 * i], operands, attrs);
  for (size_t i = 0; i < request->numRegions; i++)
    state.regions[i] = mlirRegionCreate();
  return mlirOperationCreate(&state);
}

// createInferring returns whether inference crashed, which is before MLIR makes the op.
static bool createInferring(MlirgoRequest *request, uintptr_t *operands, uintptr_t *successors,
                            MlirNamedAttribute *attrs, MlirOperation *op) {
  bool crashed;
  GUARDED(crashed, *op = create(request, operands, NULL, successors, attrs));
  return crashed;
}

// isWhole reports whether an inferred type is one, in all its parts.
static bool isWhole(MlirType type, MlirgoText *text) {
  static const char hole[] = "<<NULL ";
  bool crashed;
  GUARDED(crashed, mlirTypePrint(type, mlirgoAppend, text));
  bool whole = !crashed && !memmem(text->data, text->length, hole, sizeof hole - 1);
  free(text->data);
  return whole;
}

// inspect says whether MLIR made of op what was asked.
static int inspect(MlirgoRequest *request, MlirOperation op, MlirNamedAttribute *attrs) {
  for (size_t i = 0; i < request->numChecked; i++)
    if (mlirOperationGetAttributeByName(op, mlirIdentifierStr(attrs[i].name)).ptr != attrs[i].attribute.ptr) {
      request->droppedName = ADDRESS(attrs[i].name);
      request->droppedValue = ADDRESS(attrs[i].attribute);
      return MLIRGO_ATTR_DROPPED;
    }
  if (request->inference == MLIRGO_INFER)
    for (intptr_t i = mlirOperationGetNumResults(op); i--;)
      if (!isWhole(mlirValueGetType(mlirOperationGetResult(op, i)), &(MlirgoText){0}))
        return MLIRGO_NOT_INFERRED;
  return MLIRGO_BUILT;
}

static int build(MlirgoRequest *request, uintptr_t *operands, uintptr_t *results, uintptr_t *successors,
                 MlirNamedAttribute *attrs, uint64_t *proofs) {
  uint64_t hash = 0;
  MlirOperation op;
  if (request->inference == MLIRGO_TYPES_GIVEN) {
    op = create(request, operands, results, successors, attrs);
  } else {
    hash = signature(request, operands, attrs);
    if (request->inference == MLIRGO_INFER_IF_PROVEN && proofs[hash % MLIRGO_PROOFS] != hash)
      return MLIRGO_UNPROVEN;
    if (createInferring(request, operands, successors, attrs, &op))
      return MLIRGO_INFERENCE_CRASHED;
  }
  if (!op.ptr)
    return MLIRGO_NOT_INFERRED;
  int status = inspect(request, op, attrs);
  if (status != MLIRGO_BUILT) {
    mlirOperationDestroy(op);
    return status;
  }
  if (hash)
    proofs[hash % MLIRGO_PROOFS] = hash;
  if (request->before)
    mlirBlockInsertOwnedOperationBefore(AS(MlirBlock, request->block), AS(MlirOperation, request->before), op);
  else if (request->block)
    mlirBlockAppendOwnedOperation(AS(MlirBlock, request->block), op);
  request->op = ADDRESS(op);
  if (request->numRegions) {
    request->firstRegions[0] = ADDRESS(mlirOperationGetRegion(op, 0));
    request->firstRegions[1] = request->numRegions > 1 ? ADDRESS(mlirOperationGetRegion(op, 1)) : 0;
  }
  bool hasResult = request->inference == MLIRGO_TYPES_GIVEN ? request->numResults : mlirOperationGetNumResults(op);
  request->firstResult = hasResult ? ADDRESS(mlirOperationGetResult(op, 0)) : 0;
  return MLIRGO_BUILT;
}

void mlirgoBuild(MlirgoRequest *request, uintptr_t *operands, uintptr_t *results, uintptr_t *successors,
                 uintptr_t *code, uint64_t *proofs, MlirgoRecentAttrs *recent) {
  MlirNamedAttribute small[16];
  MlirNamedAttribute *attrs = request->numAttrs <= 16 ? small : malloc(request->numAttrs * sizeof *attrs);
  if (request->codeLength)
    evaluate(request, code, attrs, recent);
  request->status = build(request, operands, results, successors, attrs, proofs);
  if (attrs != small)
    free(attrs);
}
