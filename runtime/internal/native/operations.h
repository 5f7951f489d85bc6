// Reading single ops, blocks and values, where the C API would take several crossings from Go.
#ifndef MLIRGO_OPERATIONS_H
#define MLIRGO_OPERATIONS_H

#include "mlirgo.h"

// The indexed lists. The owner of the last is a block, and of the others an op.
enum { MLIRGO_OPERANDS, MLIRGO_RESULTS, MLIRGO_REGIONS, MLIRGO_SUCCESSORS, MLIRGO_ARGUMENTS };

size_t mlirgoListLength(int list, uintptr_t owner);
// mlirgoListElement returns 0 if index is out of range.
uintptr_t mlirgoListElement(int list, uintptr_t owner, size_t index);
void mlirgoListElements(int list, uintptr_t owner, size_t start, size_t count, uintptr_t *elements);

MlirOperation mlirgoNewModule(MlirLocation location);
// mlirgoWrapInModule returns a new module that holds a detached op.
MlirOperation mlirgoWrapInModule(MlirOperation op);
MlirOperation mlirgoLastOperation(MlirBlock block);
// These return the op that defines or holds their argument, or null.
MlirOperation mlirgoOwnerOfValue(MlirValue value);
MlirOperation mlirgoOwnerOfBlock(MlirBlock block);
// mlirgoVerifyWithOperand verifies an empty op that has the shape of op, and one operand.
bool mlirgoVerifyWithOperand(MlirOperation op);
// mlirgoMayBeTerminator reports whether ops of a name are terminators, or unregistered.
bool mlirgoMayBeTerminator(MlirIdentifier name);

// mlirgoAttributesOf writes MlirNamedAttributes.
void mlirgoAttributesOf(MlirOperation op, bool discardableOnly, MlirStringCallback write, void *to);
// mlirgoDefaultAttribute returns the attribute that a new op of the same name starts with, or null.
MlirAttribute mlirgoDefaultAttribute(MlirOperation op, MlirStringRef name);
// mlirgoSegmentSizes copies what fits of a dense i32 array attribute. It returns its length, or -1 if there is none.
intptr_t mlirgoSegmentSizes(MlirOperation op, MlirStringRef name, intptr_t capacity, int32_t *sizes);
// mlirgoSignatureOf writes the addresses of all that an op has besides its operands, successors, regions and properties.
void mlirgoSignatureOf(MlirOperation op, MlirStringCallback write, void *to);

typedef struct {
  MlirOperation op;
  intptr_t index;
} MlirgoUse;

// These write MlirgoUses.
void mlirgoUsesOf(MlirValue value, MlirStringCallback write, void *to);
void mlirgoBranchesTo(MlirBlock block, MlirStringCallback write, void *to);
// mlirgoFirstUser returns an op that uses value, or null.
MlirOperation mlirgoFirstUser(MlirValue value);
bool mlirgoHasOneUse(MlirValue value);

// mlirgoLookupSymbol returns the op directly in table whose sym_name is name, or null.
MlirOperation mlirgoLookupSymbol(MlirOperation table, MlirAttribute name);
bool mlirgoIsSymbolTable(MlirOperation op);

typedef struct {
  intptr_t elideOver;
  bool generic, debugInfo, localScope, skipRegions, assumeVerified;
} MlirgoPrintFlags;

void mlirgoPrintOperation(MlirOperation op, const MlirgoPrintFlags *flags, MlirgoBuffer *to);
// mlirgoNameValues lists the MlirValues in op, and writes their names in its print, each on a line.
void mlirgoNameValues(MlirOperation op, const MlirgoPrintFlags *flags, MlirgoBuffer *values, MlirStringCallback write, void *to);
// mlirgoPrintValue writes the name that a value has in the print of top.
void mlirgoPrintValue(MlirValue value, MlirOperation top, const MlirgoPrintFlags *flags, MlirStringCallback write, void *to);

#endif
