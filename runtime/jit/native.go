package jit

/*
#cgo linux LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>

#include "../internal/native/guard.h"
#include <mlir-c/ExecutionEngine.h>

static MlirExecutionEngine createEngine(uintptr_t module, int level, int count, MlirStringRef *libraries) {
#if MLIRGO_MLIR_VERSION >= 22
  return mlirExecutionEngineCreate(AS(MlirModule, module), level, count, libraries, true, true);
#else
  return mlirExecutionEngineCreate(AS(MlirModule, module), level, count, libraries, true);
#endif
}

// Earlier versions run the constructors when the engine is created.
static void initializeEngine(MlirExecutionEngine engine) {
#if MLIRGO_MLIR_VERSION >= 22
  mlirExecutionEngineInitialize(engine);
#endif
}

// loadLibrary returns the library's path, or else the reason why it cannot be loaded.
static MlirgoBuffer loadLibrary(const char *name, bool *ok) {
  void *library = dlopen(name, RTLD_NOW | RTLD_GLOBAL);
  struct link_map *map;
  *ok = library && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0;
  const char *answer = *ok ? map->l_name : dlerror();
  MlirgoBuffer text = {0};
  mlirgoAppend(mlirStringRefCreate(answer, strlen(answer)), &text);
  return text;
}

static bool isLoaded(const char *symbol) { return dlsym(RTLD_DEFAULT, symbol) != NULL; }

// invoke calls MLIR's wrapper of a function, which takes a pointer to each argument and one to the result.
static void invoke(uintptr_t entry, uint64_t *slots, size_t count) {
  void *pointers[count + 1];
  for (size_t i = 0; i <= count; i++)
    pointers[i] = slots + 2 * i;
  ((void (*)(void **))entry)(pointers);
}

static void freeAt(uintptr_t address) { free((void *)address); }
*/
import "C"

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func ref(s string) C.MlirStringRef { return *(*C.MlirStringRef)(unsafe.Pointer(&s)) }

func cEngine(engine *core.Resource) C.MlirExecutionEngine {
	return as[C.MlirExecutionEngine](engine.Ptr())
}

func newNative(lowered *mlir.Module, level int, libraries []string) (*core.Resource, error) {
	paths := make([]C.MlirStringRef, len(libraries))
	for i, library := range libraries {
		paths[i] = C.MlirStringRef{data: C.CString(library), length: C.size_t(len(library))}
		defer C.free(unsafe.Pointer(paths[i].data))
	}
	c, module := translatable(lowered)
	var made *core.Resource
	err := run(c, cannotCompile, func() bool {
		engine := C.createEngine(C.uintptr_t(module), C.int(level), C.int(len(paths)), unsafe.SliceData(paths))
		if engine.ptr != nil {
			made = core.NewResource(nil, "jit.Engine", uintptr(engine.ptr), func() { C.mlirExecutionEngineDestroy(engine) })
		}
		return made != nil
	})
	return made, err
}

// lookUp returns the address of a function's wrapper, or 0 if it cannot be linked.
func lookUp(engine *core.Resource, name string) uintptr {
	defer runtime.KeepAlive(engine)
	return uintptr(C.mlirExecutionEngineLookupPacked(cEngine(engine), ref(name)))
}

func initialize(engine *core.Resource) {
	C.initializeEngine(cEngine(engine))
	runtime.KeepAlive(engine)
}

func dumpObject(engine *core.Resource, path string) {
	native.KeepSignals(func() { C.mlirExecutionEngineDumpToObjectFile(cEngine(engine), ref(path)) })
	runtime.KeepAlive(engine)
}

func invoke(entry uintptr, slots []slot, arguments int) {
	C.invoke(C.uintptr_t(entry), (*C.uint64_t)(unsafe.Pointer(unsafe.SliceData(slots))), C.size_t(arguments))
}

func free(address uintptr) { C.freeAt(C.uintptr_t(address)) }

// loadLibraries returns the libraries' paths. MLIR would go on without one that is missing.
func loadLibraries(names []string) (paths []string, _ error) {
	for _, name := range names {
		if name == "" || strings.Contains(name, "\x00") {
			return nil, diag.Errorf("%s: %q is not the name of a library", cannotCompile, name)
		}
		if _, err := os.Stat(name); err == nil {
			name, _ = filepath.Abs(name) // the loader does not look in the current folder
		}
		var ok C.bool
		cName := C.CString(name)
		answer := takeText(C.loadLibrary(cName, &ok))
		C.free(unsafe.Pointer(cName))
		if !ok {
			return nil, diag.Errorf("%s: cannot load a library: %s", cannotCompile, answer)
		}
		if !slices.Contains(paths, answer) {
			paths = append(paths, answer)
		}
	}
	return paths, nil
}

// isLoaded reports whether the program or a loaded library defines a symbol.
func isLoaded(symbol string) bool {
	name := C.CString(symbol)
	defer C.free(unsafe.Pointer(name))
	return bool(C.isLoaded(name))
}

func as[T any](address uintptr) T { return *(*T)(unsafe.Pointer(&address)) }

func takeText(text C.MlirgoBuffer) string {
	defer C.free(unsafe.Pointer(text.data))
	return C.GoStringN(text.data, C.int(text.length))
}

// run returns an error with MLIR's diagnostics if f returns false.
func run(c *core.Context, failed string, f func() bool) error {
	out := (*C.MlirgoOutcome)(C.calloc(1, C.sizeof_MlirgoOutcome))
	defer C.free(unsafe.Pointer(out))
	context := C.uintptr_t(c.Native().Raw)
	started := C.mlirgoStartReport(context, &out.records)
	ok := f()
	C.mlirgoEndReport(context, started, false)
	return c.Conclude(failed, ok, c.Native().ReportOf((*native.Outcome)(unsafe.Pointer(out))))
}
