// A fortified longjmp refuses to change stacks.
#undef _FORTIFY_SOURCE

#include "fiber.h"
#include "guard.h"

#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

// The stack is as large as a thread's. Only pages in use take memory.
enum { GUARD_SIZE = 1 << 20, STACK_SIZE = 8 << 20 };

struct MlirgoFiber {
  ucontext_t first;
  bool started;
  // Unlike swapcontext, a jump makes no system call.
  sigjmp_buf own, resumer;
  void (*errand)(void *); // for the resumer to run
  void *errandData;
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

static void stop(MlirgoFiber *fiber) {
  if (sigsetjmp(fiber->own, 0) == 0)
    siglongjmp(fiber->resumer, 1);
}

static void start(void) {
  MlirgoFiber *fiber = current;
  bool result = fiber->entry(fiber->a, fiber->b, fiber->c);
  fiber->stop = (MlirgoStop){.done = true, .result = result};
  stop(fiber);
}

MlirgoFiber *mlirgoNewFiber(MlirgoEntry entry, uintptr_t a, uintptr_t b, uintptr_t c) {
  char *memory = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    return NULL;
  mprotect(memory, GUARD_SIZE, PROT_NONE);
  MlirgoFiber *fiber = mlirgoAllocate(sizeof *fiber);
  *fiber = (MlirgoFiber){.memory = memory, .entry = entry, .a = a, .b = b, .c = c};
  getcontext(&fiber->first);
  fiber->first.uc_stack = (stack_t){.ss_sp = memory + GUARD_SIZE, .ss_size = STACK_SIZE};
  makecontext(&fiber->first, start, 0);
  return fiber;
}

void mlirgoAttachFiber(MlirgoFiber *fiber, uintptr_t context) {
  fiber->context = context;
  fiber->report = mlirgoStartReport(context, &fiber->records);
}

static void run(MlirgoFiber *fiber) {
  if (sigsetjmp(fiber->resumer, 0) != 0)
    return;
  if (fiber->started)
    siglongjmp(fiber->own, 1);
  fiber->started = true;
  pthread_sigmask(SIG_SETMASK, NULL, &fiber->first.uc_sigmask);
  setcontext(&fiber->first);
}

MlirgoStop mlirgoResume(MlirgoFiber *fiber, bool reply) {
  MlirgoFiber *outer = current;
  fiber->reply = reply;
  for (;;) {
    fiber->errand = NULL;
    current = fiber;
    run(fiber);
    current = outer;
    if (!fiber->errand)
      return fiber->stop;
    fiber->errand(fiber->errandData);
  }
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
  stop(fiber);
  return fiber->reply;
}

bool mlirgoInFiber(void) { return current != NULL; }

void mlirgoOnThreadStack(void (*function)(void *), void *data) {
  MlirgoFiber *fiber = current;
  if (!fiber) {
    function(data);
    return;
  }
  fiber->errand = function;
  fiber->errandData = data;
  stop(fiber);
}

void mlirgoInterruptFiber(void) {
  if (current)
    mlirgoAskGo(0, 0, 0);
}
