// MLIR's dialect conversion, with legality, patterns and types that ask Go.
#ifndef MLIRGO_CONVERSION_H
#define MLIRGO_CONVERSION_H

#include "../mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

// What a run asks Go. Each question has an op, which may be null, and MlirgoWords.
typedef enum {
  MLIRGO_ASK_RULE = 1, // what holds for all ops of this name? Answer: an MlirgoVerdict, flags, and a number for the rule
  MLIRGO_ASK_LEGAL,    // words: rule
  MLIRGO_ASK_REWRITE,  // words: rule, depth, location, and for each operand itself, a count and what it has become
  MLIRGO_ASK_STUCK,    // nothing applies to an illegal op. Words: depth, and whether Go's patterns and MLIR's were tried
  MLIRGO_ASK_TYPES,    // words: a type. Answer: types
  MLIRGO_ASK_SOURCE,   // the op is a cast. Answer: values to replace it
  MLIRGO_ASK_TARGET,   // likewise
  MLIRGO_ASK_CRASHED,  // words: the name and the location of the op that was last being converted
} MlirgoConversionQuestion;

typedef struct {
  const uintptr_t *data;
  size_t count;
} MlirgoWords;

typedef enum { MLIRGO_LEGAL, MLIRGO_ILLEGAL, MLIRGO_MAY_STAY, MLIRGO_DEPENDS } MlirgoVerdict;

// The flags of a rule.
enum {
  MLIRGO_NAMED = 1 << 0, // it is for this very op, and so beats the structural rules
  MLIRGO_HAS_PATTERNS = 1 << 1,
  MLIRGO_RECURSIVE = 1 << 2,
};

// The flags of a run.
enum {
  MLIRGO_FOLDS = 1 << 0,
  MLIRGO_CONVERTS_TYPES = 1 << 1,
  MLIRGO_KEEPS_CASTS = 1 << 2,
  MLIRGO_STRUCTURAL_FUNC = 1 << 3,
  MLIRGO_STRUCTURAL_SCF = 1 << 4,
  MLIRGO_STRUCTURAL_CF = 1 << 5,
};

typedef enum { MLIRGO_INSERTED, MLIRGO_MODIFIED, MLIRGO_REWRITTEN } MlirgoEditKind;

typedef struct {
  MlirOperation op;
  intptr_t kind;
} MlirgoEdit;

// What is wrong with a replacement.
typedef enum { MLIRGO_FITS, MLIRGO_WRONG_COUNT, MLIRGO_FROM_ITSELF, MLIRGO_FROM_ELSEWHERE } MlirgoReplacementFault;

typedef struct {
  void *ptr;
} MlirgoConversion;

MlirgoConversion mlirgoNewConversion(MlirOperation root, intptr_t flags);
void mlirgoMarkRecursive(MlirgoConversion run, MlirStringRef op);
bool mlirgoConvert(MlirgoConversion run);
void mlirgoFreeConversion(MlirgoConversion run);

// These are for while a question is open.
void mlirgoAnswer(MlirgoConversion run, size_t count, const uintptr_t *words);
// mlirgoStopConversion makes every op legal, so that the driver ends without another question.
void mlirgoStopConversion(MlirgoConversion run);

// These are for while a pattern runs. A list of groups has a count and its elements for each.
intptr_t mlirgoCheckReplacement(MlirgoConversion run, MlirOperation op, size_t count, const uintptr_t *groups);
void mlirgoReplace(MlirgoConversion run, MlirOperation op, size_t count, const uintptr_t *groups);
void mlirgoEraseOp(MlirgoConversion run, MlirOperation op);
MlirBlock mlirgoConvertBlock(MlirgoConversion run, MlirBlock block, size_t count, const uintptr_t *groups);
// mlirgoCommit tells the rewriter of edits. It returns an op that the driver cannot go on with, or null.
MlirOperation mlirgoCommit(MlirgoConversion run, size_t count, const MlirgoEdit *edits);

#ifdef __cplusplus
}
#endif

#endif
