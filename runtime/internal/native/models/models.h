// What Go calls to give a dialect its types, attributes and ops, and to use them.
#ifndef MLIRGO_MODELS_H
#define MLIRGO_MODELS_H

#include "../mlirgo.h"
#include "job.h"

#ifdef __cplusplus
extern "C" {
#endif

// mlirgoKnowsTraits reports whether the library spells traits in a way that this package knows.
bool mlirgoKnowsTraits(MlirContext context);
// mlirgoInsertDialect makes a dialect loadable, or returns false if another has its name.
bool mlirgoInsertDialect(MlirContext context, MlirStringRef name, intptr_t index);
void mlirgoSetDialectJobs(MlirDialect dialect, uint64_t jobs);
void mlirgoAddDialectPattern(MlirDialect dialect, MlirIdentifier op, intptr_t benefit, intptr_t index);

// A model of a type or attribute is made, described, and then registered.
uintptr_t mlirgoNewNodeModel(MlirDialect dialect, intptr_t shape, intptr_t element, intptr_t type, MlirIdentifier alias, bool asksAlias);
void mlirgoAddParameter(uintptr_t model, intptr_t holds, intptr_t depth);
void mlirgoAddNodeTrait(uintptr_t model, MlirStringRef name);
void mlirgoAddNodeInterface(uintptr_t model, MlirStringRef name);
MlirTypeID mlirgoRegisterNode(MlirDialect dialect, uintptr_t model, bool isType, MlirStringRef name);

// So is the model of an op, in the order of these functions.
uintptr_t mlirgoNewOpModel(MlirDialect dialect, MlirStringRef name, intptr_t index, uint64_t jobs, intptr_t flags);
void mlirgoAddSlot(uintptr_t model, MlirStringRef name, intptr_t flags);
void mlirgoAddMember(uintptr_t model, bool isResult, intptr_t arity, intptr_t sizes, MlirIdentifier name);
void mlirgoAddEffect(uintptr_t model, intptr_t kind, MlirStringRef resource, intptr_t stage, bool full, intptr_t on, intptr_t member);
void mlirgoAddForwarded(uintptr_t model, intptr_t operand);
void mlirgoSetCall(uintptr_t model, intptr_t on, intptr_t callee, intptr_t arguments);
void mlirgoAddOpTrait(uintptr_t model, MlirStringRef name);
// mlirgoAddOpInterface returns false if the process has too many ops with it. Bases must come first.
bool mlirgoAddOpInterface(uintptr_t model, MlirStringRef name, uint64_t graphs, MlirStringRef defaultDialect);
void mlirgoRegisterOp(uintptr_t model);
void mlirgoSetInitial(uintptr_t model, intptr_t slot, MlirAttribute value);

// mlirgoMakeNode takes the index of a model in the order of their making.
uintptr_t mlirgoMakeNode(MlirDialect dialect, intptr_t index, bool isType, intptr_t count, const MlirAttribute *values);
void mlirgoReadNode(uintptr_t node, bool isType, MlirAttribute *values);

void mlirgoEmitOpError(MlirOperation op, MlirStringRef message);
void mlirgoEmitErrorAt(MlirLocation location, MlirStringRef message);
// mlirgoMayUse reports whether a value is defined where the users of op can see it.
bool mlirgoMayUse(MlirOperation op, MlirValue value);
bool mlirgoIsConstant(MlirOperation op);
MlirOperation mlirgoNearestSymbol(uintptr_t tables, MlirOperation from, MlirAttribute name);

// These read and write the parts of a property in bytecode. A string is a string attribute.
bool mlirgoReadNumber(uintptr_t reader, bool isBool, uint64_t *number);
MlirAttribute mlirgoReadAttr(uintptr_t reader, bool isString);
void mlirgoWriteNumber(uintptr_t writer, bool isBool, uint64_t number);
void mlirgoWriteAttr(uintptr_t writer, bool isString, MlirAttribute attr);

// mlirgoSetLongOut gives a job a list that does not fit into it.
void mlirgoSetLongOut(uintptr_t job, intptr_t count, const uintptr_t *words);
// mlirgoFollowTrail is mlirgoRunParser for an op that has scripts.
bool mlirgoFollowTrail(uintptr_t trail, uintptr_t batch, bool peeked);

// mlirgoAbandonJob cleans up after a job whose goroutine is exiting.
void mlirgoAbandonJob(uintptr_t job);

#ifdef __cplusplus
}
#endif

#endif
