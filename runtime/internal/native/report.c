#include <stdio.h>

#include "guard.h"

void *mlirgoAllocate(size_t size) {
  void *memory = malloc(size ? size : 1);
  if (!memory) {
    fputs("mlirgo: out of memory\n", stderr);
    abort();
  }
  return memory;
}

void mlirgoAppend(MlirStringRef part, void *userData) {
  MlirgoBuffer *buffer = userData;
  if (part.length == 0 || buffer->exhausted)
    return;
  if (buffer->length + part.length > buffer->capacity) {
    size_t capacity = buffer->length + buffer->length / 2 + part.length + 256;
    char *larger = realloc(buffer->data, capacity);
    if (!larger) {
      buffer->exhausted = true;
      return;
    }
    buffer->data = larger;
    buffer->capacity = capacity;
  }
  memcpy(buffer->data + buffer->length, part.data, part.length);
  buffer->length += part.length;
}

static __thread MlirgoCall current;

// A message may name a type that is none. Jumping out to the guard around the
// whole call would leave MLIR's diagnostic lock held.
static void printMessage(MlirDiagnostic diagnostic, MlirgoBuffer *message) {
  bool crashed;
  current.holdsLock = true;
  GUARDED(crashed, mlirDiagnosticPrint(diagnostic, mlirgoAppend, message));
  current.holdsLock = false;
  if (crashed)
    mlirgoAppend(mlirStringRefCreateFromCString("... (MLIR cannot print the rest)"), message);
}

static void record(MlirgoBuffer *records, MlirDiagnostic diagnostic, bool isNote) {
  MlirgoRecord r = {ADDRESS(mlirDiagnosticGetLocation(diagnostic)), {0}, mlirDiagnosticGetSeverity(diagnostic), isNote};
  printMessage(diagnostic, &r.message);
  mlirgoAppend(BYTES_OF(r), records);
}

// Diagnostics are collected in C, so that no Go code runs under MLIR's diagnostic lock.
static MlirLogicalResult collect(MlirDiagnostic diagnostic, void *records) {
  record(records, diagnostic, false);
  for (intptr_t i = 0, n = mlirDiagnosticGetNumNotes(diagnostic); i < n; i++)
    record(records, mlirDiagnosticGetNote(diagnostic, i), true);
  return mlirLogicalResultSuccess();
}

MlirDiagnosticHandlerID mlirgoStartReport(uintptr_t context, MlirgoBuffer *records) {
  return mlirContextAttachDiagnosticHandler(AS(MlirContext, context), collect, records, NULL);
}

void mlirgoEndReport(uintptr_t context, MlirDiagnosticHandlerID first, bool abandoned) {
  // MLIR numbers handlers in order. An abandoned call leaves those that lay on its stack attached.
  MlirDiagnosticHandlerID last = abandoned ? mlirgoStartReport(context, NULL) : first;
  for (MlirDiagnosticHandlerID id = first; id <= last; id++)
    mlirContextDetachDiagnosticHandler(AS(MlirContext, context), id);
}

MlirgoCall mlirgoEnterCall(uintptr_t context, MlirgoBuffer *records) {
  MlirgoCall outer = current;
  current = (MlirgoCall){.context = context, .report = mlirgoStartReport(context, records)};
  return outer;
}

void mlirgoExitCall(MlirgoCall outer, bool abandoned) {
  mlirgoEndReport(current.context, current.report, abandoned);
  current = outer;
}

MlirgoCall mlirgoLeaveCall(void) {
  MlirgoCall call = current;
  call.guard = mlirgoArm(NULL);
  current = (MlirgoCall){0};
  return call;
}

void mlirgoReenterCall(MlirgoCall call) {
  current = call;
  mlirgoArm(call.guard);
}
