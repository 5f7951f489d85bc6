// Recovery from a crash inside one call of MLIR. See guard.go.
#ifndef MLIRGO_GUARD_H
#define MLIRGO_GUARD_H

#include <setjmp.h>

#include "mlirgo.h"

// mlirgoArm makes a crash on this thread jump to resume, or with NULL, end the
// process as usual. It returns what was set before.
sigjmp_buf *mlirgoArm(sigjmp_buf *resume);

// GUARDED runs a statement, and sets crashed to whether that was cut short. The
// statement must not call Go, nor change any IR that exists already.
#define GUARDED(crashed, ...)                                                  \
  do {                                                                         \
    sigjmp_buf resume_, *outer_ = mlirgoArm(NULL);                             \
    if (sigsetjmp(resume_, 0) == 0) {                                          \
      mlirgoArm(&resume_);                                                     \
      __VA_ARGS__;                                                             \
      (crashed) = false;                                                       \
    } else {                                                                   \
      (crashed) = true;                                                        \
    }                                                                          \
    mlirgoArm(outer_);                                                         \
  } while (0)

// mlirgoInstallGuard must be called once, before the first use of GUARDED.
void mlirgoInstallGuard(void);

#endif
