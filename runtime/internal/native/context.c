#include "context.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/Interfaces.h>

bool mlirgoInfersTypes(MlirContext context, MlirStringRef op) {
  return mlirOperationImplementsInterfaceStatic(op, context, mlirInferTypeOpInterfaceTypeID());
}

uintptr_t mlirgoIdentifierData(MlirIdentifier name) { return (uintptr_t)mlirIdentifierStr(name).data; }

// copyForParser adds the NUL that MLIR's lexer relies on. The reader of bytecode wants
// it as aligned as the resources in it, which ask for a huge page at the very most.
static char *copyForParser(MlirStringRef source) {
  bool isBytecode = source.length >= 4 && !memcmp(source.data, "ML\xefR", 4);
  void *copy;
  if (posix_memalign(&copy, isBytecode ? 2 << 20 : sizeof(void *), source.length + 1))
    return NULL;
  if (source.length)
    memcpy(copy, source.data, source.length);
  ((char *)copy)[source.length] = 0;
  return copy;
}

#define PARSE(Type, source, call)                                              \
  char *copy = copyForParser(source);                                          \
  Type parsed = {0};                                                           \
  if ((source.data = copy))                                                    \
    parsed = call;                                                             \
  else                                                                         \
    mlirEmitError(mlirLocationUnknownGet(context), "out of memory");           \
  free(copy);                                                                  \
  return parsed

MlirOperation mlirgoParseModule(MlirContext context, MlirStringRef source) {
  PARSE(MlirOperation, source, mlirModuleGetOperation(mlirModuleCreateParse(context, source)));
}

MlirOperation mlirgoParseOperation(MlirContext context, MlirStringRef source, MlirStringRef file) {
  PARSE(MlirOperation, source, mlirOperationCreateParse(context, source, file));
}

MlirType mlirgoParseType(MlirContext context, MlirStringRef source) {
  PARSE(MlirType, source, mlirTypeParseGet(context, source));
}

MlirAttribute mlirgoParseAttribute(MlirContext context, MlirStringRef source) {
  PARSE(MlirAttribute, source, mlirAttributeParseGet(context, source));
}

#if MLIRGO_MLIR_VERSION >= 21
MlirOperation mlirgoParseFile(MlirContext context, MlirStringRef path) {
  return mlirModuleGetOperation(mlirModuleCreateParseFromFile(context, path));
}
#endif

MlirLogicalResult mlirgoWriteBytecode(MlirOperation op, intptr_t version, MlirgoBuffer *to) {
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  if (version >= 0)
    mlirBytecodeWriterConfigDesiredEmitVersion(config, version);
  MlirLogicalResult result = mlirOperationWriteBytecodeWithConfig(op, config, mlirgoAppend, to);
  mlirBytecodeWriterConfigDestroy(config);
  return result;
}
