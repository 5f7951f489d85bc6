#ifndef MLIRGO_PYTHON

#include <pthread.h>
#include <stdio.h>

#include "machine.h"
#include "unit.h"

#include <llvm-c/Target.h>

void mlirgoHostTriple(OUTPUT) { mlirgoTakeMessage(LLVMGetDefaultTargetTriple(), write, out); }

void mlirgoNormalTriple(MlirStringRef triple, OUTPUT) {
  char *text = mlirgoCString(triple);
  mlirgoTakeMessage(LLVMNormalizeTargetTriple(text), write, out);
  free(text);
}

static void initializeHost(void) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmParser(); // for inline assembly
  LLVMInitializeNativeAsmPrinter();
}

typedef struct {
  Unit *unit;
  char *triple, *cpu, *features;
  bool forJIT;
} Request;

static bool refuse(Request *r, const char *what, const char *name, size_t length) {
  char message[256];
  (void)snprintf(message, sizeof message, "%.80s has no %s \"%.*s\"", r->triple, what, (int)length, name);
  mlirgoNoteTrouble(&r->unit->trouble, message);
  return false;
}

// Go has seen to it that each feature starts with a sign.
static bool checkNames(Request *r, LLVMTargetRef target, bool isNative) {
  if (*r->cpu && !isNative && !mlirgoKnowsCPU(target, r->triple, r->cpu))
    return refuse(r, "CPU", r->cpu, strlen(r->cpu));
  for (const char *at = r->features; *at; at += *at == ',') {
    size_t length = strcspn(++at, ",");
    if (!mlirgoKnowsFeature(target, r->triple, at, length))
      return refuse(r, "feature", at, length);
    at += length;
  }
  return true;
}

static void createMachine(void *request) {
  Request *r = request;
  LLVMTargetRef target = NULL;
  char *failure = NULL;
  if (LLVMGetTargetFromTriple(r->triple, &target, &failure)) {
    mlirgoNoteTrouble(&r->unit->trouble, failure);
    LLVMDisposeMessage(failure);
    return;
  }
  bool isNative = strcmp(r->cpu, "native") == 0;
  if (!checkNames(r, target, isNative))
    return;
  MlirgoBuffer features = {0};
  if (isNative)
    mlirgoTakeMessage(LLVMGetHostCPUFeatures(), mlirgoAppend, &features);
  if (features.length && *r->features)
    mlirgoAppend(mlirStringRefCreateFromCString(","), &features);
  mlirgoAppend(mlirStringRefCreate(r->features, strlen(r->features) + 1), &features);
  char *cpu = isNative ? LLVMGetHostCPUName() : LLVMCreateMessage(r->cpu);
  // The JIT's code and data may lie anywhere in memory.
  r->unit->machine = LLVMCreateTargetMachine(target, r->triple, cpu, features.data, (LLVMCodeGenOptLevel)r->unit->level,
                                             LLVMRelocPIC, r->forJIT ? LLVMCodeModelJITDefault : LLVMCodeModelDefault);
  LLVMDisposeMessage(cpu);
  free(features.data);
  if (r->unit->machine)
    mlirgoSetMachineOptions(r->unit->machine, r->forJIT);
  else
    mlirgoNoteTrouble(&r->unit->trouble, "LLVM has no code generator for it");
}

bool mlirgoSetMachine(MlirgoUnit unit, MlirStringRef triple, MlirStringRef cpu, MlirStringRef features, intptr_t level,
                      bool forJIT, OUTPUT) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, initializeHost);
  Request r = {unit.ptr, mlirgoCString(triple), mlirgoCString(cpu), mlirgoCString(features), forJIT};
  r.unit->level = (int)level;
  bool fine = mlirgoAttemptLLVM(&r.unit->trouble, createMachine, &r, write, out);
  free(r.triple);
  free(r.cpu);
  free(r.features);
  return fine;
}

void mlirgoDataLayout(MlirgoUnit unit, OUTPUT) {
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(((Unit *)unit.ptr)->machine);
  mlirgoTakeMessage(LLVMCopyStringRepOfTargetData(layout), write, out);
  LLVMDisposeTargetData(layout);
}

intptr_t mlirgoPointerSize(MlirgoUnit unit) {
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(((Unit *)unit.ptr)->machine);
  intptr_t size = LLVMPointerSize(layout);
  LLVMDisposeTargetData(layout);
  return size;
}

#endif
