#ifndef MLIRGO_PYTHON

#include "unit.h"

// A wrapper takes a list of pointers: one to each argument, and then one for the result.
static void addWrapper(Unit *unit, LLVMValueRef function) {
  size_t length = 0;
  const char *own = LLVMGetValueName2(function, &length);
  MlirgoBuffer name = {0};
  mlirgoAppend(mlirStringRefCreateFromCString("_mlir_"), &name);
  mlirgoAppend(mlirStringRefCreate(own, length + 1), &name);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(unit->context, 0), type = LLVMGlobalGetValueType(function);
  LLVMValueRef wrapper =
      LLVMAddFunction(unit->module, name.data, LLVMFunctionType(LLVMVoidTypeInContext(unit->context), &pointer, 1, false));
  free(name.data);

  LLVMBuilderRef b = LLVMCreateBuilderInContext(unit->context);
  LLVMPositionBuilderAtEnd(b, LLVMAppendBasicBlockInContext(unit->context, wrapper, ""));
  unsigned count = LLVMCountParams(function);
  LLVMValueRef *values = (LLVMValueRef *)mlirgoAllocate((count + 1) * sizeof(LLVMValueRef));
  bool returns = LLVMGetTypeKind(LLVMGetReturnType(type)) != LLVMVoidTypeKind;
  for (unsigned i = 0; i < count + returns; i++) {
    LLVMValueRef index = LLVMConstInt(LLVMInt64TypeInContext(unit->context), i, false);
    values[i] = LLVMBuildLoad2(b, pointer, LLVMBuildGEP2(b, pointer, LLVMGetParam(wrapper, 0), &index, 1, ""), "");
    if (i < count)
      values[i] = LLVMBuildLoad2(b, LLVMTypeOf(LLVMGetParam(function, i)), values[i], "");
  }
  LLVMValueRef result = LLVMBuildCall2(b, type, function, values, count, "");
  LLVMSetInstructionCallConv(result, LLVMGetFunctionCallConv(function));
  if (returns)
    LLVMBuildStore(b, result, values[count]);
  LLVMBuildRetVoid(b);
  free((void *)values);
  LLVMDisposeBuilder(b);
}

void mlirgoAddPackedWrappers(MlirgoUnit handle) {
  Unit *unit = handle.ptr;
  LLVMValueRef last = LLVMGetLastFunction(unit->module);
  for (LLVMValueRef f = last; f; f = LLVMGetPreviousFunction(f))
    if (!LLVMIsDeclaration(f) && LLVMGetLinkage(f) == LLVMExternalLinkage)
      addWrapper(unit, f);
}

#endif
