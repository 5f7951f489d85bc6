#include <stdio.h>
#include <stdio_ext.h>

#include "engine.h"

void mlirgoCallGo(uintptr_t callback, void *frame, bool calledFromGo);

// Compiled code may also run on threads of its own, which have no Go caller to panic to.
static __thread __attribute__((tls_model("initial-exec"))) bool calledFromGo;

// A Go program ends without C's exit, and writes to the same file without C's buffer.
static inline void flushOutput(void) {
  if (__fpending(stdout))
    (void)fflush(stdout);
}

static inline void call(uintptr_t entry, void *frame) {
  calledFromGo = true;
  ((void (*)(void *))entry)(frame);
  flushOutput();
}

void mlirgoCallEntry(uintptr_t entry, uintptr_t frame) { call(entry, (void *)frame); }

uint64_t mlirgoCallSmallEntry(uintptr_t entry, uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, uint64_t f) {
  uint64_t frame[] = {a, b, c, d, e, f};
  call(entry, frame);
  return frame[0];
}

static void callBack(uintptr_t callback, void *frame) {
  bool fromGo = calledFromGo;
  flushOutput();
  mlirgoCallGo(callback, frame, fromGo);
  calledFromGo = fromGo;
}

uintptr_t mlirgoCallbackAddress(void) { return (uintptr_t)callBack; }

typedef void (*Resume)(void *);

typedef struct {
  _Atomic int64_t *count;
  void *coroutine;
  Resume resume;
} Task;

static void runTask(void *argument) {
  Task task = *(Task *)argument;
  free(argument);
  task.resume(task.coroutine);
  flushOutput();
  --*task.count;
}

static void startTask(_Atomic int64_t *count, void (*execute)(void *, Resume), void *coroutine, Resume resume) {
  Task *task = mlirgoAllocate(sizeof *task);
  *task = (Task){count, coroutine, resume};
  ++*count;
  execute(task, runTask);
}

uintptr_t mlirgoTaskStarterAddress(void) { return (uintptr_t)startTask; }

uintptr_t mlirgoZeroedMemory(intptr_t size) { return (uintptr_t)calloc(size ? size : 1, 1); }

void mlirgoFreeMemory(uintptr_t address) { free((void *)address); }
