// The one crossing that builds an op. Package core fills in what request.c reads.
#ifndef MLIRGO_REQUEST_H
#define MLIRGO_REQUEST_H

#include "mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

// Attributes travel as code for a stack machine, so that Go values need no
// crossings of their own. Each instruction is followed by the words shown.
enum {
  MLIRGO_PUSH_ATTR,   // attribute
  MLIRGO_PUSH_INT,    // type, value
  MLIRGO_PUSH_FLOAT,  // type, bits of a double
  MLIRGO_PUSH_TYPE,   // type
  MLIRGO_PUSH_UNIT,
  MLIRGO_PUSH_STRING, // count, then as many words as count elements fill; likewise a symbol and a dense array
  MLIRGO_PUSH_SYMBOL,
  MLIRGO_MAKE_ARRAY,  // count: pops that many
  MLIRGO_SET_ATTR,    // identifier: pops the op's next attribute
  MLIRGO_PUSH_DENSE,  // the first of several: add an MLIRGO_ARRAY_ kind
};

// A result is two words: one of these, then a type, an operand's index or an attribute's identifier.
enum { MLIRGO_RESULT_TYPE, MLIRGO_RESULT_LIKE_OPERAND, MLIRGO_RESULT_LIKE_ATTR };

enum {
  MLIRGO_TYPES_GIVEN,
  MLIRGO_INFER_IF_FAMILIAR, // inference is unsafe on wrong operands, so only repeat what has worked
  MLIRGO_INFER,
};

enum { MLIRGO_BUILT, MLIRGO_UNFAMILIAR, MLIRGO_NOT_INFERRED, MLIRGO_ATTR_DROPPED };

typedef struct {
  MlirContext context;
  MlirIdentifier name;
  MlirLocation location;
  MlirStringRef nameText;
  uintptr_t prototypes; // of direct.h, or 0
  MlirBlock block; // null leaves the op detached
  MlirOperation before;
  size_t numOperands, numResults, numSuccessors, numRegions;
  size_t codeLength, numPushes, numAttrs;
  size_t numChecked; // how many of the first attributes to read back
  intptr_t inference;

  intptr_t status;            // not returned, which is slower in cgo
  MlirOperation op;           // set for MLIRGO_BUILT
  MlirValue firstResult;      // likewise
  MlirRegion firstRegions[2]; // likewise, for an op with regions; null for one that it lacks
  MlirNamedAttribute dropped; // set for MLIRGO_ATTR_DROPPED
} MlirgoRequest;

typedef struct {
  // Attributes by the three words of code that made them. Ops repeat their
  // integers and segment sizes, and MLIR's own table is slower.
  struct { uintptr_t code[3], attr; } recent[64];
  // Hashes of the inputs on which inference has worked.
  uint64_t familiar[1024];
} MlirgoBuildCache;

// mlirgoBuild builds an op whose types are given, or that is to infer them if its inputs are familiar.
void mlirgoBuild(MlirgoRequest *request, MlirValue *operands, uintptr_t *results, MlirBlock *successors, uintptr_t *code,
                 MlirgoBuildCache *cache);
// mlirgoBuildInferring is mlirgoBuild for MLIRGO_INFER, which may crash before MLIR makes the op.
void mlirgoBuildInferring(MlirgoRequest *request, MlirValue *operands, MlirBlock *successors, uintptr_t *code,
                          MlirgoBuildCache *cache);

// mlirgoEvaluate returns the one attribute that code leaves on the stack.
MlirAttribute mlirgoEvaluate(MlirgoRequest *request, uintptr_t *code, MlirgoBuildCache *cache);

// The rest is shared with direct.cpp.

// mlirgoResultType returns the type that the two words of a result stand for.
MlirType mlirgoResultType(uintptr_t *result, MlirValue *operands, MlirNamedAttribute *attrs);

static inline uint64_t mlirgoMix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
  return hash ^ hash >> 29;
}

// mlirgoHashOpening hashes all that inference depends on but the types of the operands, which are mixed in next.
static inline uint64_t mlirgoHashOpening(MlirgoRequest *request, MlirNamedAttribute *attrs) {
  uint64_t hash = mlirgoMix(mlirgoMix(1, ADDRESS(request->name)), request->numRegions << 32 | request->numSuccessors);
  for (size_t i = 0; i < request->numAttrs; i++)
    hash = mlirgoMix(mlirgoMix(hash, ADDRESS(attrs[i].name)), ADDRESS(attrs[i].attribute));
  return hash;
}

// mlirgoFamiliar finishes a hash, and returns where the cache holds it if its inputs are familiar.
static inline uint64_t *mlirgoFamiliar(MlirgoBuildCache *cache, uint64_t *hash) {
  *hash |= (uint64_t)1 << 63;
  return &cache->familiar[*hash % (sizeof cache->familiar / sizeof *cache->familiar)];
}

#ifdef __cplusplus
}
#endif

#endif
