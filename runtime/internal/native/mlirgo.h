// What the C of all native packages shares.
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

#ifndef __GLIBC__
#error "mlirgo's runtime needs the GNU C library, and does not work with another such as musl"
#endif

// "mlir-go-gen env" describes the install with macros. Without it, the install is Debian's.
#ifndef MLIRGO_MLIR_VERSION
#define MLIRGO_MLIR_VERSION 22
#define MLIRGO_BUILT_BY_CLANG
#endif

// Whether the library offers the C++ API that the runtime knows. Python's may export only C.
#if MLIRGO_MLIR_VERSION >= 22 && !defined(MLIRGO_PYTHON)
#define MLIRGO_HAS_CXX 1
#else
#define MLIRGO_HAS_CXX 0
#endif

// Go holds MLIR's objects as addresses, which cgo passes without checks.
#define AS(Type, address) ((Type){(void *)(address)})
#define ADDRESS(object) ((uintptr_t)(object).ptr)
// ADDRESS_OF is ADDRESS that compiles only if the object has the type.
#define ADDRESS_OF(Type, object) ADDRESS(((Type[]){object})[0])

// BYTES_OF is a variable as a string, to write it to an MlirStringCallback.
#define BYTES_OF(variable) mlirStringRefCreate((const char *)&(variable), sizeof(variable))

#ifdef __cplusplus
extern "C" {
#endif

// MlirgoBuffer grows as it is written. Go reads and frees it.
typedef struct {
  char *data;
  size_t length, capacity;
  bool exhausted; // memory ran out, and the rest is missing
} MlirgoBuffer;

// mlirgoAppend is an MlirStringCallback whose user data is an MlirgoBuffer.
void mlirgoAppend(MlirStringRef part, void *buffer);

// mlirgoAllocate is malloc for no more than MLIR itself is about to allocate. Like MLIR, it aborts if memory has run out.
void *mlirgoAllocate(size_t size);

#ifdef __cplusplus
}
#endif

#endif
