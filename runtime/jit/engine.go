// Package jit compiles a module for this machine with MLIR's ExecutionEngine, and calls its functions.
//
// [NewEngine] takes the module before it is lowered, so that [Engine.Call] can
// check arguments against the signatures that were written. These Go values fit:
//
//	MLIR type                   argument                    result
//	i1                          bool                        bool
//	i8 to i64, si8 to si64      any integer in range        int8 to int64
//	ui8 to ui64                 any integer in range        uint8 to uint64
//	index                       any integer in range        int
//	f32, f64                    float32 or float64          float32, float64
//	complex<f32>, complex<f64>  complex64 or complex128     complex64, complex128
//	ranked memref or tensor     a slice or a [MemRef]       a [MemRef]
//
// The elements of a slice must have the exact size of the MLIR type. Those of f16
// and bf16 are uint16 bit patterns.
//
// Compiled code is not sandboxed: an access out of bounds, a division by zero or
// a failed assertion in it ends the process, as it would in C.
package jit

import (
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

const (
	cannotCompile   = "cannot compile the module"
	defaultOptLevel = 2
	maxOptLevel     = 3
)

// EngineOpts are the options of [NewEngine].
type EngineOpts struct {
	// Lowering takes the module to the llvm dialect. The default is [DefaultLowering].
	Lowering pass.Pass
	// OptLevel is LLVM's optimization level, from 0 to 3. The default is 2.
	OptLevel *int
	// Libraries are shared libraries that define what the module only declares. Each
	// is a path, or a name for the system's loader, which also looks beside MLIR's
	// libraries: "libmlir_c_runner_utils.so". They stay loaded for good.
	Libraries []string
}

// Engine is a compiled module. It does not depend on the module or its context,
// and may be used from several goroutines at once. It is freed by [Engine.Close],
// or once nothing refers to it.
type Engine struct {
	lock sync.RWMutex // held for writing only to free the code
	movable
	engine    *core.Resource
	functions map[string]*function
	dumping   sync.Mutex
}

// NewEngine lowers a copy of m and compiles it. m and its handles stay as they
// are. NewEngine takes at most one EngineOpts.
func NewEngine(m *mlir.Module, opts ...EngineOpts) (*Engine, error) {
	o, level := diag.SoleOpts(opts), defaultOptLevel
	if o.OptLevel != nil {
		level = *o.OptLevel
	}
	if level < 0 || level > maxOptLevel {
		return nil, diag.Errorf("%s: OptLevel is %d, but must be from 0 to %d", cannotCompile, level, maxOptLevel)
	}
	lowered, err := lower(m, o.Lowering)
	if err != nil {
		return nil, err
	}
	defer lowered.Close()
	libraries, err := loadLibraries(o.Libraries)
	if err != nil {
		return nil, err
	}
	if err := checkCompilable(lowered); err != nil {
		return nil, err
	}
	native, err := newNative(lowered, level, libraries)
	if err != nil {
		return nil, err
	}
	e := &Engine{engine: native, functions: signatures(m, lowered)}
	e.movable = core.NewMovable(e.makeOffer)
	if err := e.link(); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// link compiles now what MLIR would compile at the first call, and runs the global constructors.
func (e *Engine) link() error {
	for name, f := range e.functions {
		if f.fault != nil {
			continue
		}
		if f.entry = lookUp(e.engine, name); f.entry == 0 {
			return diag.Errorf("%s: LLVM cannot link @%s, and has printed the reason to standard error; EngineOpts.Libraries may lack a runtime library", cannotCompile, name)
		}
	}
	initialize(e.engine)
	return nil
}

// use keeps the engine from being closed until done is called, and panics if it is.
func (e *Engine) use() (done func()) {
	if e == nil || e.engine == nil {
		diag.Fail("use of a nil or zero jit.Engine: make one with jit.NewEngine")
	}
	e.lock.RLock()
	if e.engine.Closed() {
		e.lock.RUnlock()
		diag.Fail("use of a stale jit.Engine: it was closed or handed over")
	}
	return e.lock.RUnlock
}

// WriteObject writes the compiled code as an object file. From MLIR 22 on, it is position independent.
func (e *Engine) WriteObject(w io.Writer) error {
	const failed = "cannot write the object file"
	if w == nil {
		diag.Fail("%s: the writer is nil", failed)
	}
	object, err := e.object()
	if err == nil {
		_, err = w.Write(object)
	}
	if err != nil {
		return diag.Wrapped(failed, err)
	}
	return nil
}

func (e *Engine) object() ([]byte, error) {
	defer e.use()()
	e.dumping.Lock()
	defer e.dumping.Unlock()
	if !e.compiled() {
		return nil, diag.Errorf("the module has no function that other code can call")
	}
	// MLIR writes only to a path.
	dir, err := os.MkdirTemp("", "mlirgo-jit-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "module.o")
	dumpObject(e.engine, path)
	return os.ReadFile(path)
}

// compiled reports whether there is any code. If not, MLIR crashes when asked for it.
func (e *Engine) compiled() bool {
	for name := range e.functions {
		if lookUp(e.engine, name) != 0 {
			return true
		}
	}
	return false
}

// Close waits for running calls, and frees the compiled code. Closing twice does nothing.
func (e *Engine) Close() {
	if e != nil {
		e.lock.Lock()
		defer e.lock.Unlock()
		e.engine.Close()
	}
}

type movable = core.Movable

func (e *Engine) makeOffer() core.Offer {
	defer e.use()()
	return core.Offer{Resource: e.engine, Commit: func() {
		e.lock.Lock()
		defer e.lock.Unlock()
		e.engine.GiveUp()
	}}
}
