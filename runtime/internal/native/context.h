// Setting up contexts, and reading and writing IR as a whole.
#ifndef MLIRGO_CONTEXT_H
#define MLIRGO_CONTEXT_H

#include "mlirgo.h"

// mlirgoHeapInUse returns how many bytes malloc has handed out, or 0 if the C library does not say.
size_t mlirgoHeapInUse(void);
// mlirgoNewMemoryFile returns the descriptor of an empty file that has no name, or -1.
int mlirgoNewMemoryFile(void);
// mlirgoUsesThreads reports whether MLIR may work on several threads in a context.
bool mlirgoUsesThreads(MlirContext context);
// mlirgoInfersTypes reports whether a registered op can infer its result types.
bool mlirgoInfersTypes(MlirContext context, MlirStringRef op);
// mlirgoIdentifierData returns where MLIR keeps the text of an identifier.
uintptr_t mlirgoIdentifierData(MlirIdentifier name);

// These parse text that need not end in a NUL. They return null if it is invalid.
MlirOperation mlirgoParseModule(MlirContext context, MlirStringRef source);
MlirOperation mlirgoParseOperation(MlirContext context, MlirStringRef source, MlirStringRef file);
MlirType mlirgoParseType(MlirContext context, MlirStringRef source);
MlirAttribute mlirgoParseAttribute(MlirContext context, MlirStringRef source);
MlirOperation mlirgoParseFile(MlirContext context, MlirStringRef path);

// mlirgoWriteBytecode takes a negative version for the newest.
MlirLogicalResult mlirgoWriteBytecode(MlirOperation op, intptr_t version, MlirgoBuffer *to);

#endif
