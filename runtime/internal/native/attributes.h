// Builtin types, attributes and affine expressions, where the C API needs help.
#ifndef MLIRGO_ATTRIBUTES_H
#define MLIRGO_ATTRIBUTES_H

#include <mlir-c/AffineExpr.h>

#include "mlirgo.h"

// These name the builtin class of their argument, such as "Integer", or give "".
MlirStringRef mlirgoBuiltinTypeName(MlirType type);
MlirStringRef mlirgoBuiltinAttributeName(MlirAttribute attr);
// mlirgoAffineKind returns the value of mlir.AffineExprKind.
int mlirgoAffineKind(MlirAffineExpr expr);
// mlirgoIntegerBits returns an integer attribute of at most 64 bits, extended with zeros.
uint64_t mlirgoIntegerBits(MlirAttribute attr);
void mlirgoDictionaryEntry(MlirAttribute dictionary, intptr_t index, MlirNamedAttribute *entry);

// The element types of dense arrays. A bool takes one byte.
enum {
  MLIRGO_ARRAY_BOOL,
  MLIRGO_ARRAY_I8,
  MLIRGO_ARRAY_I16,
  MLIRGO_ARRAY_I32,
  MLIRGO_ARRAY_I64,
  MLIRGO_ARRAY_F32,
  MLIRGO_ARRAY_F64,
  MLIRGO_ARRAY_OTHER,
};

MlirAttribute mlirgoNewDenseArray(MlirContext context, int kind, intptr_t count, const void *data);
int mlirgoDenseArrayKind(MlirAttribute array);
void mlirgoCopyDenseArray(MlirAttribute array, intptr_t first, intptr_t count, void *to);

// The constructors of large constants return null if memory runs out.
MlirAttribute mlirgoNewDenseBools(MlirType type, intptr_t count, const bool *values);
// The strings lie end to end, since C may not be lent Go memory that holds pointers.
MlirAttribute mlirgoNewDenseStrings(MlirType type, MlirStringRef joined, intptr_t count, const int64_t *lengths);
MlirAttribute mlirgoNewResource(MlirType type, MlirStringRef name, size_t size, const void *data, size_t alignment);

bool mlirgoHoldsStrings(MlirAttribute dense);
void mlirgoCopyDenseBytes(MlirAttribute dense, size_t size, void *to);
void mlirgoCopyDenseBools(MlirAttribute dense, intptr_t count, bool *to);
// mlirgoResourceBytecode returns the size of the bytecode of a module that holds just a resource. It writes that if it fits.
size_t mlirgoResourceBytecode(MlirAttribute resource, size_t capacity, char *to);

#endif
