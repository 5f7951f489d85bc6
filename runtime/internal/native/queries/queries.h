// What MLIR's traits, interfaces and analyses say of IR. No call changes it.
#ifndef MLIRGO_QUERIES_H
#define MLIRGO_QUERIES_H

#include "../mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

// mlirgoIdentityOf returns the TypeID of a C++ name, of which it keeps a copy for good.
MlirTypeID mlirgoIdentityOf(MlirStringRef name);
bool mlirgoHasTrait(MlirOperation op, MlirTypeID trait);
bool mlirgoHasInterface(MlirOperation op, MlirTypeID interface);

// An MlirgoShape is all that decides where an op's accessors look for its values and regions.
typedef struct {
  uintptr_t name, operands, results, regions, successors, operandSizes, resultSizes;
} MlirgoShape;

typedef struct {
  MlirOperation op;
  MlirgoShape shape;
} MlirgoShapedOp;

// mlirgoShapesOf writes an MlirgoShapedOp for op, and for what lies in ops that have a trait, which has two TypeIDs.
void mlirgoShapesOf(MlirOperation op, MlirTypeID trait, MlirTypeID sameTrait, MlirStringCallback write, void *data);
// mlirgoVerifyAlone runs the checks of op that come before those of its regions.
bool mlirgoVerifyAlone(MlirOperation op);

typedef enum { MLIRGO_IS_SPECULATABLE, MLIRGO_IS_PURE, MLIRGO_IS_DEAD } MlirgoQuality;
bool mlirgoHasQuality(MlirOperation op, intptr_t quality);

// mlirgoConstantOf takes an op with the trait ConstantLike. It may return null.
MlirAttribute mlirgoConstantOf(MlirOperation op);
bool mlirgoAreEquivalent(MlirOperation a, MlirOperation b);
uintptr_t mlirgoHashOf(MlirOperation op);

// These write nothing if the op has no answer. Otherwise they write whether the answer
// is sound, and then lists of words, each after its length. An answer is not sound if
// it has a value that is not the op's, which an interface has read past the op's end.
//
// One list has a kind, a value, a symbol, the resource's name and its length, a stage, and whether it is in full, for each effect.
void mlirgoEffectsOf(MlirOperation op, MlirStringCallback write, void *data);
// The regions, induction variables, inits, iteration arguments, yielded values and results.
// Then the lower bounds, upper bounds and steps, with a value and an attribute for each.
void mlirgoLoopOf(MlirOperation op, MlirStringCallback write, void *data);
// A symbol and a value, and the arguments.
void mlirgoCallOf(MlirOperation op, MlirStringCallback write, void *data);
// A region, the argument types and the result types.
void mlirgoCallableOf(MlirOperation op, MlirStringCallback write, void *data);

typedef enum { MLIRGO_ALLOCATE, MLIRGO_FREE, MLIRGO_READ, MLIRGO_WRITE } MlirgoEffectKind;

// A memo has the trees and tables that MLIR builds for one state of the IR.
typedef struct {
  void *ptr;
} MlirgoMemo;

MlirgoMemo mlirgoNewMemo(void);
void mlirgoFreeMemo(MlirgoMemo memo);

bool mlirgoOpDominates(MlirgoMemo memo, MlirOperation a, MlirOperation b, bool post);
bool mlirgoBlockDominates(MlirgoMemo memo, MlirBlock a, MlirBlock b, bool post);
bool mlirgoValueDominates(MlirgoMemo memo, MlirValue value, MlirOperation user);
MlirBlock mlirgoCommonDominator(MlirgoMemo memo, MlirBlock a, MlirBlock b);
bool mlirgoIsReachable(MlirgoMemo memo, MlirBlock block);
MlirOperation mlirgoCalleeOf(MlirgoMemo memo, MlirOperation call);
// It writes as those above do: one list, with a user and a reference for each use.
void mlirgoUsesOfSymbol(MlirgoMemo memo, MlirOperation symbol, MlirOperation top, MlirStringCallback write, void *data);

#ifdef __cplusplus
}
#endif

#endif
