// What the C shims of all runtime packages share.
#ifndef MLIRGO_H
#define MLIRGO_H

#if !__has_include(<mlir-c/IR.h>)
#error "MLIR's headers are missing. On Debian or Ubuntu install libmlir-22-dev and llvm-22-dev; for another install run: eval \"$(mlir-go-gen env --llvm DIR)\""
#endif

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/IR.h>

#ifndef MLIRGO_MLIR_VERSION
#define MLIRGO_MLIR_VERSION 22
#endif

// Go holds MLIR's objects as addresses, which cgo passes without checks.
#define AS(Type, address) ((Type){(void *)(address)})
#define ADDRESS(object) ((uintptr_t)(object).ptr)

// MlirgoText is a growing buffer. Go reads and frees it with TakeText.
typedef struct {
  char *data;
  size_t length, capacity;
} MlirgoText;

// mlirgoAppend is an MlirStringCallback whose user data is an MlirgoText.
static inline void mlirgoAppend(MlirStringRef part, void *userData) {
  MlirgoText *text = (MlirgoText *)userData;
  if (part.length == 0)
    return;
  if (text->length + part.length > text->capacity) {
    text->capacity = 2 * (text->length + part.length) + 64;
    text->data = (char *)realloc(text->data, text->capacity);
  }
  memcpy(text->data + text->length, part.data, part.length);
  text->length += part.length;
}

// MLIRGO_PRINTER defines name(address), which returns what print writes.
#define MLIRGO_PRINTER(name, Type, print)                                      \
  static inline MlirgoText name(uintptr_t address) {                           \
    MlirgoText text = {0};                                                     \
    print(AS(Type, address), mlirgoAppend, &text);                             \
    return text;                                                               \
  }

#endif
