#ifndef MLIRGO_PYTHON

#include "unit.h"

#include "../registry.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/Object.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Target/LLVMIR.h>

bool mlirgoHasLLVM(void) { return true; }

// Without a handler, LLVM exits at the first error.
static void onDiagnostic(LLVMDiagnosticInfoRef info, void *trouble) {
  if (LLVMGetDiagInfoSeverity(info) == LLVMDSError) {
    char *message = LLVMGetDiagInfoDescription(info);
    mlirgoNoteTrouble(trouble, message);
    LLVMDisposeMessage(message);
  }
}

MlirgoUnit mlirgoNewUnit(void) {
  Unit *unit = mlirgoAllocate(sizeof *unit);
  *unit = (Unit){.context = LLVMContextCreate()};
  LLVMContextSetDiagnosticHandler(unit->context, onDiagnostic, &unit->trouble);
  return (MlirgoUnit){unit};
}

void mlirgoFreeUnit(MlirgoUnit handle) {
  Unit *unit = handle.ptr;
  if (!unit->trouble.abandoned) {
    LLVMContextDispose(unit->context); // and its modules
    if (unit->machine)
      LLVMDisposeTargetMachine(unit->machine);
  }
  free(unit);
}

bool mlirgoUnitHasCrashed(MlirgoUnit unit) { return ((Unit *)unit.ptr)->trouble.crashed; }

typedef struct {
  Unit *unit;
  MlirOperation module;
} Translation;

static void translate(void *translation) {
  Translation *t = translation;
  t->unit->module = mlirTranslateModuleToLLVMIR(t->module, t->unit->context);
}

bool mlirgoTranslateToUnit(MlirgoUnit unit, MlirOperation module, OUTPUT) {
  Translation t = {unit.ptr, module};
  mlirgoRegisterIn(mlirOperationGetContext(module), mlirRegisterAllLLVMTranslations);
  return mlirgoAttemptLLVM(&t.unit->trouble, translate, &t, write, out) && t.unit->module;
}

static void addDefault(LLVMValueRef function, const char *key, char *value) {
  unsigned length = strlen(key);
  if (*value && !LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, length))
    LLVMAddTargetDependentFunctionAttr(function, key, value);
  LLVMDisposeMessage(value);
}

static void markNoBuiltin(LLVMValueRef function) {
  static const char name[] = "nobuiltin";
  LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
  unsigned kind = LLVMGetEnumAttributeKindForName(name, sizeof name - 1);
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(context, kind, 0));
}

static void optimize(void *argument) {
  Unit *unit = argument;
  for (LLVMValueRef f = LLVMGetFirstFunction(unit->module); f; f = LLVMGetNextFunction(f)) {
    if (LLVMIsDeclaration(f))
      continue;
    markNoBuiltin(f); // it does what its body says, whatever its name
    // Bitcode and text have no other record of the machine.
    addDefault(f, "target-cpu", LLVMGetTargetMachineCPU(unit->machine));
    addDefault(f, "target-features", LLVMGetTargetMachineFeatureString(unit->machine));
  }
  static const char *const pipelines[] = {"default<O0>", "default<O1>", "default<O2>", "default<O3>"};
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopUnrolling(options, true);
  LLVMPassBuilderOptionsSetLoopInterleaving(options, true);
  LLVMPassBuilderOptionsSetLoopVectorization(options, true);
  LLVMPassBuilderOptionsSetSLPVectorization(options, true);
  mlirgoTakeLLVMError(&unit->trouble, LLVMRunPasses(unit->module, pipelines[unit->level], unit->machine, options));
  LLVMDisposePassBuilderOptions(options);
}

bool mlirgoOptimizeUnit(MlirgoUnit handle, OUTPUT) {
  Unit *unit = handle.ptr;
  return mlirgoAttemptLLVM(&unit->trouble, optimize, unit, write, out);
}

static LLVMValueRef findSymbol(LLVMModuleRef module, MlirStringRef name) {
  char *text = mlirgoCString(name);
  LLVMValueRef found = LLVMGetNamedFunction(module, text);
  if (!found)
    found = LLVMGetNamedGlobal(module, text);
  if (!found)
    found = LLVMGetNamedGlobalAlias(module, text, name.length);
  free(text);
  return found;
}

void mlirgoRenameInUnit(MlirgoUnit unit, MlirStringRef from, MlirStringRef to) {
  LLVMModuleRef module = ((Unit *)unit.ptr)->module;
  LLVMValueRef symbol = findSymbol(module, from), holder = findSymbol(module, to);
  if (!symbol)
    return;
  if (holder) // the caller knows that no machine code refers to it
    LLVMSetValueName2(holder, "", 0);
  LLVMSetValueName2(symbol, to.data, to.length);
  if (holder)
    LLVMSetValueName2(holder, to.data, to.length); // which LLVM makes unique
  if (LLVMIsAFunction(symbol))
    markNoBuiltin(symbol);
}

typedef struct {
  Unit *unit;
  intptr_t format;
  bool onCopy;
  LLVMMemoryBufferRef output;
} Emission;

static void emit(void *emission) {
  Emission *e = emission;
  if (e->format == MlirgoBitcode) {
    e->output = LLVMWriteBitcodeToMemoryBuffer(e->unit->module);
    return;
  }
  LLVMModuleRef module = e->onCopy ? LLVMCloneModule(e->unit->module) : e->unit->module;
  LLVMCodeGenFileType type = e->format == MlirgoObject ? LLVMObjectFile : LLVMAssemblyFile;
  char *failure = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(e->unit->machine, module, type, &failure, &e->output)) {
    mlirgoNoteTrouble(&e->unit->trouble, failure);
    LLVMDisposeMessage(failure);
  }
}

bool mlirgoEmitUnit(MlirgoUnit unit, intptr_t format, bool onCopy, OUTPUT) {
  Emission e = {unit.ptr, format, onCopy, NULL};
  if (format == MlirgoIRText) {
    mlirgoTakeMessage(LLVMPrintModuleToString(e.unit->module), write, out);
    return true;
  }
  bool fine = mlirgoAttemptLLVM(&e.unit->trouble, emit, &e, write, out);
  if (fine)
    write(mlirStringRefCreate(LLVMGetBufferStart(e.output), LLVMGetBufferSize(e.output)), out);
  LLVMDisposeMemoryBuffer(e.output);
  return fine;
}

bool mlirgoUndefinedSymbols(MlirStringRef object, OUTPUT) {
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(object.data, object.length, "");
  char *failure = NULL;
  LLVMBinaryRef file = LLVMCreateBinary(buffer, NULL, &failure);
  if (!file) {
    mlirgoTakeMessage(failure, write, out);
    LLVMDisposeMemoryBuffer(buffer);
    return false;
  }
  // Each is null if the file has nothing to list.
  LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(file);
  LLVMSymbolIteratorRef symbol = LLVMObjectFileCopySymbolIterator(file);
  for (; section && symbol && !LLVMObjectFileIsSymbolIteratorAtEnd(file, symbol); LLVMMoveToNextSymbol(symbol)) {
    LLVMMoveToContainingSection(section, symbol);
    if (LLVMObjectFileIsSectionIteratorAtEnd(file, section)) {
      const char *name = LLVMGetSymbolName(symbol);
      write(mlirStringRefCreate(name, strlen(name) + 1), out);
    }
  }
  LLVMDisposeSymbolIterator(symbol);
  LLVMDisposeSectionIterator(section);
  LLVMDisposeBinary(file);
  LLVMDisposeMemoryBuffer(buffer);
  return true;
}

#endif
