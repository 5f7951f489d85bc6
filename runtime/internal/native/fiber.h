// A fiber runs C code on a stack of its own. See fiber.go.
#ifndef MLIRGO_FIBER_H
#define MLIRGO_FIBER_H

#include "mlirgo.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirgoFiber MlirgoFiber;
typedef bool (*MlirgoEntry)(uintptr_t, uintptr_t, uintptr_t);

// MlirgoStop says why a fiber stopped: to ask Go something, or for good.
typedef struct {
  uintptr_t callback, op, extra;
  bool done, result;
} MlirgoStop;

// mlirgoNewFiber returns a fiber that will call entry(a, b, c), or NULL if there is no memory.
MlirgoFiber *mlirgoNewFiber(MlirgoEntry entry, uintptr_t a, uintptr_t b, uintptr_t c);
// mlirgoAttachFiber has the fiber collect the diagnostics of a context from now on.
void mlirgoAttachFiber(MlirgoFiber *fiber, uintptr_t context);
// mlirgoResume runs a fiber until it stops. reply is for the mlirgoAskGo that it waits in.
MlirgoStop mlirgoResume(MlirgoFiber *fiber, bool reply);
// mlirgoFreeFiber returns the MlirgoRecords that the fiber has collected.
MlirgoBuffer mlirgoFreeFiber(MlirgoFiber *fiber);

// mlirgoAskGo stops the current fiber until Go has a reply.
bool mlirgoAskGo(uintptr_t callback, uintptr_t op, uintptr_t extra);

// mlirgoInFiber reports whether the caller runs on a fiber.
bool mlirgoInFiber(void);
// mlirgoOnThreadStack calls a function that may call Go, which cannot be entered from a fiber's stack.
void mlirgoOnThreadStack(void (*function)(void *), void *data);
// mlirgoInterruptFiber stops the current fiber, if there is one, after a hook has failed.
void mlirgoInterruptFiber(void);

#ifdef __cplusplus
}
#endif

#endif
