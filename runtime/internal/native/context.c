#include "context.h"

#include <mlir-c/Interfaces.h>

bool mlirgoInfersTypes(MlirContext context, MlirStringRef op) {
  return mlirOperationImplementsInterfaceStatic(op, context, mlirInferTypeOpInterfaceTypeID());
}

uintptr_t mlirgoIdentifierData(MlirIdentifier name) { return (uintptr_t)mlirIdentifierStr(name).data; }

// terminated copies text, with the NUL that MLIR's lexer relies on.
static MlirStringRef terminated(MlirStringRef text) {
  char *copy = mlirgoAllocate(text.length + 1);
  if (text.length)
    memcpy(copy, text.data, text.length);
  copy[text.length] = 0;
  return mlirStringRefCreate(copy, text.length);
}

#define PARSE(Type, source, call)                                              \
  source = terminated(source);                                                 \
  Type parsed = call;                                                          \
  free((char *)source.data);                                                   \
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

MlirLogicalResult mlirgoWriteBytecode(MlirOperation op, MlirStringCallback write, void *to) {
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  MlirLogicalResult result = mlirOperationWriteBytecodeWithConfig(op, config, write, to);
  mlirBytecodeWriterConfigDestroy(config);
  return result;
}
