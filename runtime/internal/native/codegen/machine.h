// What LLVM's C API cannot say about a target machine.
#ifndef MLIRGO_MACHINE_H
#define MLIRGO_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

#include <llvm-c/TargetMachine.h>

#ifdef __cplusplus
extern "C" {
#endif

// LLVM only prints a warning for a name that it does not know.
bool mlirgoKnowsCPU(LLVMTargetRef target, const char *triple, const char *cpu);
bool mlirgoKnowsFeature(LLVMTargetRef target, const char *triple, const char *name, size_t length);

// mlirgoSetMachineOptions puts constructors where today's linkers look for them. The JIT has no linker for thread-local storage.
void mlirgoSetMachineOptions(LLVMTargetMachineRef machine, bool forJIT);

#ifdef __cplusplus
}
#endif

#endif
