#include "fiber.h"
#include "guard.h"

#include <sys/mman.h>
#include <ucontext.h>

// The stack is as large as a thread's. Only pages in use take memory.
enum { GUARD_SIZE = 1 << 20, STACK_SIZE = 8 << 20 };

struct MlirgoFiber {
  ucontext_t own, resumer;
  char *memory;
  MlirgoEntry entry;
  uintptr_t a, b, c;
  MlirgoStop stop;
  bool reply;
  uintptr_t context;
  MlirDiagnosticHandlerID report;
  MlirgoBuffer records;
};

// A fiber may wake on another thread, so it reads this only before it stops.
static __thread MlirgoFiber *current;

static void start(void) {
  MlirgoFiber *fiber = current;
  bool result = fiber->entry(fiber->a, fiber->b, fiber->c);
  fiber->stop = (MlirgoStop){.done = true, .result = result};
}

MlirgoFiber *mlirgoNewFiber(MlirgoEntry entry, uintptr_t a, uintptr_t b, uintptr_t c) {
  char *memory = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    return NULL;
  mprotect(memory, GUARD_SIZE, PROT_NONE);
  MlirgoFiber *fiber = mlirgoAllocate(sizeof *fiber);
  *fiber = (MlirgoFiber){.memory = memory, .entry = entry, .a = a, .b = b, .c = c};
  getcontext(&fiber->own);
  fiber->own.uc_stack = (stack_t){.ss_sp = memory + GUARD_SIZE, .ss_size = STACK_SIZE};
  fiber->own.uc_link = &fiber->resumer;
  makecontext(&fiber->own, start, 0);
  return fiber;
}

void mlirgoAttachFiber(MlirgoFiber *fiber, uintptr_t context) {
  fiber->context = context;
  fiber->report = mlirgoStartReport(context, &fiber->records);
}

MlirgoStop mlirgoResume(MlirgoFiber *fiber, bool reply) {
  MlirgoFiber *outer = current;
  current = fiber;
  fiber->reply = reply;
  swapcontext(&fiber->resumer, &fiber->own);
  current = outer;
  return fiber->stop;
}

MlirgoBuffer mlirgoFreeFiber(MlirgoFiber *fiber) {
  mlirgoEndReport(fiber->context, fiber->report, !fiber->stop.done);
  MlirgoBuffer records = fiber->records;
  munmap(fiber->memory, GUARD_SIZE + STACK_SIZE);
  free(fiber);
  return records;
}

bool mlirgoAskGo(uintptr_t callback, uintptr_t op, uintptr_t extra) {
  MlirgoFiber *fiber = current;
  fiber->stop = (MlirgoStop){.callback = callback, .op = op, .extra = extra};
  swapcontext(&fiber->own, &fiber->resumer);
  return fiber->reply;
}
