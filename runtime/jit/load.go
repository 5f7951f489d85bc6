package jit

import (
	"cmp"
	"debug/elf"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/compile"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// code is what an Engine frees. It does not refer to the Engine, which the collector may take.
type code struct {
	engine    engine.Engine
	callbacks *callbacks
	tasks     int       // the address of the number of async tasks, or 0
	finishers []uintptr // entries to call at the end
}

// fromLinker is what LLVM's JIT linker defines itself.
var fromLinker = []string{"atexit", "__cxa_atexit", "__dso_handle", "_GLOBAL_OFFSET_TABLE_"}

// load compiles and links a lowered module, which it changes, and runs its global constructors.
func (e *Engine) load(lowered *mlir.Module, all libraries) (err error) {
	c := &code{callbacks: e.callbacks}
	defer func() {
		if e.resource == nil {
			c.free()
		}
	}()
	if err := cmp.Or(c.countTasks(lowered.Operation(), all), e.prepare(lowered.Operation(), all)); err != nil {
		return diag.Wrapped(compile.Failed, err)
	}
	create := c.fromObject
	if !codegen.HasLLVM() {
		create = c.fromModule
	}
	needed, err := create(lowered, e.level)
	if err != nil {
		return err
	}
	if err := c.define(lowered, needed, all); err != nil {
		return diag.Wrapped(compile.Failed, err)
	}
	start, err := c.lookUp(startName)
	for _, f := range e.functions {
		if f.fault == nil && err == nil {
			f.entry, err = c.lookUp(f.entryName())
		}
	}
	finishers := []string{stopName}
	if codegen.HasLLVM() && (slices.Contains(needed, "atexit") || slices.Contains(needed, "__cxa_atexit")) {
		finishers = []string{"__lljit_run_atexits", stopName}
	}
	addresses := make([]uintptr, len(finishers))
	for i := 0; i < len(finishers) && err == nil; i++ {
		addresses[i], err = c.lookUp(finishers[i])
	}
	if err != nil {
		return err
	}
	if err := e.callbacks.call(start, 0); err != nil {
		return diag.Wrapped("a global constructor failed", err)
	}
	c.finishers = addresses
	e.resource = core.NewResource(nil, "jit.Engine", uintptr(c.engine), c.free)
	return nil
}

// prepare adds to a lowered module all that stands between it and Go.
func (e *Engine) prepare(module mlir.Operation, all libraries) error {
	err := lower.CheckFor(module, hostArchitecture(), "the JIT compiles for this machine's "+runtime.GOARCH+" processor")
	if err != nil {
		return err
	}
	if err := e.callbacks.define(module); err != nil {
		return err
	}
	if err := lower.AddSupport(module, all.replaces); err != nil {
		return err
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e.functions)) {
		if f := e.functions[name]; f.fault == nil {
			f.writeEntry(&text)
		}
	}
	return cmp.Or(lower.Append(module, text.String()), addStartAndStop(module))
}

// hostArchitecture returns how this machine's triple starts.
func hostArchitecture() string {
	return cmp.Or(map[string]string{"amd64": "x86_64", "ppc64le": "powerpc64le", "arm64": "aarch64", "loong64": "loongarch64", "386": "i386"}[runtime.GOARCH], runtime.GOARCH)
}

// fromObject compiles a module for LLVM's JIT linker, and returns the symbols that it needs.
func (c *code) fromObject(lowered *mlir.Module, level int) (needed []string, _ error) {
	object, err := compile.ForJIT(lowered, level)
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(strings.NewReader(object))
	var symbols []elf.Symbol
	if err == nil {
		symbols, err = file.Symbols()
	}
	if err != nil {
		return nil, diag.Wrapped(compile.Failed, err)
	}
	for _, symbol := range symbols {
		if symbol.Section == elf.SHN_UNDEF {
			needed = append(needed, symbol.Name)
		}
	}
	var why string
	if c.engine, why = engine.EngineFromObject(object); c.engine == 0 {
		return nil, diag.Errorf("%s: %s", compile.Failed, why)
	}
	return needed, nil
}

// fromModule is fromObject for MLIR's ExecutionEngine, which is all that Python's library has.
func (c *code) fromModule(lowered *mlir.Module, level int) (needed []string, _ error) {
	for op := range lowered.Operation().Preorder() {
		if _, has := op.Attribute("llvm.module_asm"); has || op.Name() == "llvm.inline_asm" {
			return nil, compile.CheckLLVM(compile.Failed + ": cannot check its inline assembly")
		}
	}
	symbols := lower.Symbols(lowered.Operation())
	for name := range lower.FirstUsers(lowered.Operation()) {
		if op, ok := symbols[name]; ok && lower.IsDeclaration(op) && !strings.HasPrefix(name, "llvm.") {
			needed = append(needed, name)
		}
	}
	slices.Sort(needed)
	ctx, module := core.Op(lowered.Operation()).Get()
	created, report := engine.EngineFromModule(ctx.Native(), module, level)
	c.engine = created
	ctx.Deliver(report.Diagnostics)
	if created == 0 {
		return nil, report.Err(compile.Failed)
	}
	return needed, nil
}

func (c *code) define(lowered *mlir.Module, needed []string, all libraries) error {
	const nowhere = "which neither the module, this program nor EngineOpts.Libraries defines"
	for _, name := range needed {
		if slices.Contains(fromLinker, name) {
			continue
		}
		if address := all.resolve(name); address != 0 {
			engine.DefineSymbol(c.engine, name, address)
		} else if user, ok := lower.FirstUsers(lowered.Operation())[name]; ok {
			return lower.Refuse(user, "uses @%s, %s, and which is not in EngineOpts.Functions", name, nowhere)
		} else {
			return diag.Errorf("its machine code calls %s, %s", name, nowhere)
		}
	}
	return nil
}

func (c *code) lookUp(name string) (uintptr, error) {
	address, why := engine.FindSymbol(c.engine, name)
	if address == 0 {
		return 0, diag.Errorf("%s: LLVM cannot link it: %s", compile.Failed, cmp.Or(why, "it has printed the reason to standard error"))
	}
	return address, nil
}

func (c *code) free() {
	defer c.callbacks.release()
	defer engine.FreeMemory(uintptr(c.tasks))
	if c.engine != 0 {
		defer engine.DestroyEngine(c.engine)
	}
	c.awaitTasks()
	defer c.awaitTasks() // which a destructor may start
	for _, entry := range c.finishers {
		_ = c.callbacks.call(entry, 0) // Close has no result, and the code is freed either way
	}
}
