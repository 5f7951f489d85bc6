package pass

/*
#include "../internal/core/fiber.h"
#include "../internal/core/mlirgo.h"
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>

static void ignore(void *callback) {}
static void *share(void *callback) { return callback; }

static void runGoPass(MlirOperation op, MlirExternalPass pass, void *callback) {
  if (!mlirgoAskGo((uintptr_t)callback, ADDRESS(op), 0))
    mlirExternalPassSignalFailure(pass);
}

// Go passes share a TypeID, and have no anchor: a wrong one would abort.
static void addGoPass(MlirOpPassManager manager, MlirStringRef name, uintptr_t callback) {
  static _Alignas(8) char identity;
  MlirStringRef none = {"", 0};
  MlirExternalPassCallbacks callbacks = {.construct = ignore, .destruct = ignore, .clone = share, .run = runGoPass};
  mlirOpPassManagerAddOwnedPass(manager, mlirCreateExternalPass(mlirTypeIDCreate(&identity), name, name, none, none, 0, NULL, callbacks, (void *)callback));
}

static MlirgoText addNativePass(MlirOpPassManager manager, MlirStringRef text, bool *ok) {
  MlirgoText complaint = {0};
  *ok = mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(manager, text, mlirgoAppend, &complaint));
  return complaint;
}

MLIRGO_PRINTER(printPipeline, MlirOpPassManager, mlirPrintPassPipeline)

bool mlirgoRunPasses(uintptr_t manager, uintptr_t op, uintptr_t unused) {
  return mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(AS(MlirPassManager, manager), AS(MlirOperation, op)));
}
*/
import "C"

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

var registerPasses = sync.OnceFunc(func() { C.mlirRegisterAllPasses() })

func ref(s string) C.MlirStringRef { return core.StringRef[C.MlirStringRef](s) }

func newNative(c *core.Context, anchor string, verify bool) *core.Native {
	manager := C.mlirPassManagerCreateOnOperation(core.As[C.MlirContext](c.Ptr()), ref(anchor))
	C.mlirPassManagerEnableVerifier(manager, C.bool(verify))
	return core.NewNative(c, "pass.Manager", core.Address(manager), func() { C.mlirPassManagerDestroy(manager) })
}

// A level is the list of passes for one kind of op: a manager's own, or a nested one.
type level struct {
	native *core.Native
	list   C.MlirOpPassManager
	anchor string
}

func topLevel(native *core.Native, anchor string) level {
	return level{native, C.mlirPassManagerGetAsOpPassManager(core.As[C.MlirPassManager](native.Ptr())), anchor}
}

func (l level) nest(anchor string) level {
	return level{l.native, C.mlirOpPassManagerGetNestedUnder(l.list, ref(anchor)), anchor}
}

func (l level) addGo(name string, callback uintptr) {
	C.addGoPass(l.list, ref(name), C.uintptr_t(callback))
	runtime.KeepAlive(l.native)
}

func (l level) addNative(s step) error {
	registerPasses()
	var ok C.bool
	complaint := core.TakeText(nil, C.addNativePass(l.list, ref(s.name+s.options), &ok))
	runtime.KeepAlive(l.native)
	if ok {
		return nil
	}
	return l.explain(s, complaint)
}

// explain rewords MLIR's complaint about a pass, which has many lines and C++ names.
func (l level) explain(s step, complaint string) error {
	if strings.Contains(complaint, "does not refer to a registered pass") {
		return fmt.Errorf("MLIR %d has no pass or pipeline %q", core.Version, s.name)
	}
	if m := regexp.MustCompile(`restricted to '([^']*)'`).FindStringSubmatch(complaint); m != nil {
		return fmt.Errorf("pass %q runs on '%s', not on '%s': put it in pass.Nest(%[2]q, ...), or write %[2]s(%[1]s)", s.name, m[1], l.anchor)
	}
	if m := regexp.MustCompile(`no such option (.*)`).FindStringSubmatch(complaint); m != nil {
		return fmt.Errorf("pass %q has no option %q in MLIR %d", s.name, m[1], core.Version)
	}
	if first, _, _ := strings.Cut(complaint, "\n"); first != "" && !strings.HasPrefix(first, "failed to add") {
		return errors.New(s.name + ": " + first)
	}
	return fmt.Errorf("pass %q refuses the options %s", s.name, s.options)
}

func (l level) String() string {
	defer runtime.KeepAlive(l.native)
	return core.TakeText(nil, C.printPipeline(C.uintptr_t(core.Address(l.list))))
}

// runNative runs a manager that has no Go passes.
func runNative(manager *core.Native, op uintptr) bool {
	defer runtime.KeepAlive(manager)
	return bool(C.mlirgoRunPasses(C.uintptr_t(manager.Ptr()), C.uintptr_t(op), 0))
}

// newFiber prepares the run of a manager that has Go passes.
func newFiber(manager *core.Native, op uintptr) *core.Fiber {
	return core.NewFiber(C.mlirgoRunPasses, manager.Ptr(), op, 0)
}

func setThreads(c *core.Context, on bool) {
	C.mlirContextEnableMultithreading(core.As[C.MlirContext](c.Ptr()), C.bool(on))
	runtime.KeepAlive(c)
}
