// The one crossing that builds an op. request.go fills in what request.c reads.
#ifndef MLIRGO_REQUEST_H
#define MLIRGO_REQUEST_H

#include "mlirgo.h"

// Attributes travel as code for a stack machine, so that Go values need no
// crossings of their own. Each instruction is followed by the words shown.
enum {
  MLIRGO_PUSH_ATTR,   // attribute
  MLIRGO_PUSH_INT,    // type, value
  MLIRGO_PUSH_FLOAT,  // type, bits of a double
  MLIRGO_PUSH_TYPE,   // type
  MLIRGO_PUSH_UNIT,
  MLIRGO_PUSH_STRING, // count, then as many words as count elements fill; likewise the next eight
  MLIRGO_PUSH_SYMBOL,
  MLIRGO_PUSH_BOOLS,
  MLIRGO_PUSH_I8S,
  MLIRGO_PUSH_I16S,
  MLIRGO_PUSH_I32S,
  MLIRGO_PUSH_I64S,
  MLIRGO_PUSH_F32S,
  MLIRGO_PUSH_F64S,
  MLIRGO_MAKE_ARRAY,  // count: pops that many
  MLIRGO_SET_ATTR,    // identifier: pops the op's next attribute
};

// A result is two words: one of these, then a type, an operand's index or an attribute's identifier.
enum { MLIRGO_RESULT_TYPE, MLIRGO_RESULT_LIKE_OPERAND, MLIRGO_RESULT_LIKE_ATTR };

enum {
  MLIRGO_TYPES_GIVEN,
  MLIRGO_INFER_IF_PROVEN, // inference is unsafe on wrong operands, so only repeat what has worked
  MLIRGO_INFER,
};

enum { MLIRGO_BUILT, MLIRGO_UNPROVEN, MLIRGO_NOT_INFERRED, MLIRGO_INFERENCE_CRASHED, MLIRGO_ATTR_DROPPED };

enum { MLIRGO_PROOFS = 1024 };

// MlirgoName is an MlirStringRef without a pointer, which cgo would check on every call.
typedef struct {
  uintptr_t data;
  size_t length;
} MlirgoName;

typedef struct {
  uintptr_t context, name, location;
  MlirgoName nameText;
  uintptr_t block, before; // no block leaves the op detached
  size_t numOperands, numResults, numSuccessors, numRegions;
  size_t codeLength, numPushes, numAttrs;
  size_t numChecked; // how many of the first attributes to read back
  int inference;

  int status;                          // not returned, which is slower in cgo
  uintptr_t op, firstResult;           // set for MLIRGO_BUILT
  uintptr_t firstRegions[2];           // likewise, for an op with regions; 0 for one that it lacks
  uintptr_t droppedName, droppedValue; // set for MLIRGO_ATTR_DROPPED
} MlirgoRequest;

// MlirgoRecentAttrs remembers attributes by the three words of code that made
// them. Ops repeat their integers and segment sizes, and MLIR's own table is slower.
typedef struct {
  struct { uintptr_t code[3], attr; } entries[64];
} MlirgoRecentAttrs;

// proofs has MLIRGO_PROOFS hashes of the inputs on which inference has worked.
void mlirgoBuild(MlirgoRequest *request, uintptr_t *operands, uintptr_t *results, uintptr_t *successors,
                 uintptr_t *code, uint64_t *proofs, MlirgoRecentAttrs *recent);

// mlirgoEvaluate returns the one attribute that code leaves on the stack.
uintptr_t mlirgoEvaluate(MlirgoRequest *request, uintptr_t *code, MlirgoRecentAttrs *recent);

#endif
