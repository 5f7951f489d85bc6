package jit

/*
#include "../internal/native/guard.h"
#include <mlir-c/RegisterEverything.h>

#ifdef MLIRGO_PYTHON // whose library has neither the translation nor LLVM's C API

enum { HAS_LLVM = 0 };
static bool printModule(uintptr_t op, MlirgoBuffer *text) { return false; }
static bool assemble(uintptr_t op, MlirgoBuffer *errors) { return false; }

#else

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <mlir-c/Target/LLVMIR.h>

enum { HAS_LLVM = 1 };

static void takeMessage(char *message, MlirgoBuffer *text) {
  mlirgoAppend(mlirStringRefCreate(message, strlen(message)), text);
  LLVMDisposeMessage(message);
}

static bool printModule(uintptr_t op, MlirgoBuffer *text) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = mlirTranslateModuleToLLVMIR(AS(MlirOperation, op), context);
  if (module)
    takeMessage(LLVMPrintModuleToString(module), text);
  LLVMContextDispose(context); // and its module
  return module != NULL;
}

static void collect(LLVMDiagnosticInfoRef info, void *errors) {
  if (LLVMGetDiagInfoSeverity(info) == LLVMDSError && ((MlirgoBuffer *)errors)->length == 0)
    takeMessage(LLVMGetDiagInfoDescription(info), errors);
}

static void emit(LLVMModuleRef module, MlirgoBuffer *errors) {
  char *triple = LLVMGetDefaultTargetTriple(), *cpu = LLVMGetHostCPUName(), *features = LLVMGetHostCPUFeatures(), *failure;
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(triple, &target, &failure)) {
    takeMessage(failure, errors);
  } else {
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(target, triple, cpu, features, LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelJITDefault);
    LLVMMemoryBufferRef object = NULL;
    LLVMSetTarget(module, triple);
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &failure, &object))
      takeMessage(failure, errors);
    LLVMDisposeMemoryBuffer(object);
    LLVMDisposeTargetMachine(machine);
  }
  LLVMDisposeMessage(triple);
  LLVMDisposeMessage(cpu);
  LLVMDisposeMessage(features);
}

// assemble compiles a module for a trial. The engine's LLVM context has no
// handler for errors, and so exits at the first. The result is for the translation.
static bool assemble(uintptr_t op, MlirgoBuffer *errors) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(context, collect, errors);
  LLVMModuleRef module = mlirTranslateModuleToLLVMIR(AS(MlirOperation, op), context);
  if (module)
    emit(module, errors);
  LLVMContextDispose(context);
  return module != NULL;
}

#endif
*/
import "C"

import (
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const lacksLLVM = "that needs MLIR's own libraries, but this program links those of the Python bindings"

// translatable readies the context of a lowered module for translating it.
func translatable(lowered *mlir.Module) (*core.Context, uintptr) {
	c, op := core.Op(lowered.Operation()).Get()
	C.mlirRegisterAllLLVMTranslations(as[C.MlirContext](uintptr(c.Native().Raw)))
	return c, uintptr(op)
}

func printLLVMIR(lowered *mlir.Module) (string, error) {
	const failed = "cannot translate the module to LLVM IR"
	if C.HAS_LLVM == 0 {
		return "", diag.Errorf("%s: %s", failed, lacksLLVM)
	}
	c, op := translatable(lowered)
	var text C.MlirgoBuffer
	err := run(c, failed, func() bool { return bool(C.printModule(C.uintptr_t(op), &text)) })
	return takeText(text), err
}

// initializeLLVM makes an empty engine, since the first one sets up LLVM for this machine.
var initializeLLVM = sync.OnceValue(func() error {
	ctx := mlir.NewContext()
	defer ctx.Close()
	engine, err := newNative(ctx.NewModule(), 0, nil)
	engine.Close()
	return err
})

// checkAssembly returns an error if LLVM refuses a module's inline assembly.
func checkAssembly(lowered *mlir.Module) error {
	if C.HAS_LLVM == 0 {
		return diag.Errorf("%s: cannot check its inline assembly: %s", cannotCompile, lacksLLVM)
	}
	if err := initializeLLVM(); err != nil {
		return err
	}
	c, op := translatable(lowered)
	var errors C.MlirgoBuffer
	err := run(c, cannotCompile, func() bool { return bool(C.assemble(C.uintptr_t(op), &errors)) })
	if complaint, _, _ := strings.Cut(takeText(errors), "\n"); complaint != "" {
		return diag.Errorf("%s: invalid inline assembly: %s", cannotCompile, complaint)
	}
	return err
}
