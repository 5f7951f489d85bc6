package jit

import (
	"bytes"
	"math"
	"sync"
	"sync/atomic"

	"github.com/mlirgo/mlirgo/runtime/internal/compile"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// EngineOpts are the options of [NewEngine].
type EngineOpts struct {
	// Lowering takes the module to the llvm dialect. The default is [DefaultLowering].
	// It sees a function that has the name of one in the C library under another name.
	Lowering pass.Pass
	// OptLevel is LLVM's optimization level, from 0 to 3. The default is 2.
	OptLevel *int
	// Libraries are shared libraries that define what the module only declares. Each
	// is a path, or a name for the system's loader, which also looks beside MLIR's
	// libraries: "libmlir_async_runtime.so". They stay loaded for good.
	Libraries []string
	// Functions are Go functions for those that the module only declares, by name. Their
	// types fit as for [Func]. As with a library, the module need not use them all.
	//
	// A slice or [MemRef] argument is the compiled code's memory, and must not be kept.
	// One that is returned is copied to memory that the compiled code must free.
	//
	// An error, or a panic with an [*mlir.Error], stops the compiled code, and is the
	// error of the call into it. Any other panic continues in that call's caller.
	// What the compiled code had allocated is lost.
	Functions map[string]any
}

// Engine is a compiled module. It does not depend on the module or its context,
// and may be used from several goroutines at once. It is freed by [Engine.Close],
// or once nothing refers to it but perhaps a function from [Func].
type Engine struct {
	movable
	users     atomic.Int64 // the calls that are running, plus closed
	resource  *core.Resource
	functions map[string]*function
	callbacks *callbacks // nil if there are none
	source    []byte     // the lowered module as bytecode, for WriteObject
	level     int

	handedOver atomic.Bool
	freeing    sync.Once
	freed      chan struct{}
}

type movable = core.Movable

const closed = math.MinInt64

// NewEngine lowers a copy of m and compiles it. m and its handles stay as they
// are. NewEngine takes at most one EngineOpts.
func NewEngine(m *mlir.Module, opts ...EngineOpts) (*Engine, error) {
	o := diag.SoleOpts(opts)
	m.Operation() // a stale module panics before anything is loaded
	level, err := compile.Level(o.OptLevel)
	if err != nil {
		return nil, err
	}
	libraries, err := openLibraries(o.Libraries)
	if err != nil {
		return nil, err
	}
	supplied := func(name string) bool { return o.Functions[name] != nil || libraries.replaces(name) }
	lowered, err := lower.Module(m, o.Lowering, supplied)
	if err != nil {
		return nil, err
	}
	defer lowered.Close()
	var source bytes.Buffer
	if err := lowered.WriteBytecode(&source); err != nil {
		return nil, err
	}
	e := &Engine{source: source.Bytes(), level: level, freed: make(chan struct{})}
	e.movable = core.NewMovable(e.offer)
	e.functions = signatures(m, lowered, o.Lowering.String() == "")
	if e.callbacks, err = newCallbacks(m, lowered, o.Functions); err != nil {
		return nil, diag.Wrapped(compile.Failed, err)
	}
	if err := e.load(lowered, libraries); err != nil {
		return nil, err
	}
	return e, nil
}

// enter keeps the code from being freed until leave is called, and panics if the engine is closed.
func (e *Engine) enter() {
	if e == nil || e.users.Add(1) < 0 || e.resource == nil {
		e.refuse()
	}
}

func (e *Engine) refuse() {
	if e == nil || e.resource == nil {
		diag.Fail("use of a nil or zero jit.Engine: make one with jit.NewEngine")
	}
	e.leave()
	diag.Panic(diag.New(diag.ErrStale, "use of a stale jit.Engine: it was closed or handed over"))
}

func (e *Engine) leave() {
	if e.users.Add(-1) == closed {
		e.free()
	}
}

func (e *Engine) free() {
	e.freeing.Do(func() {
		defer close(e.freed)
		if e.source = nil; e.handedOver.Load() {
			e.resource.GiveUp()
		} else {
			e.resource.Close()
		}
	})
}

// Close waits for running calls, and frees the compiled code. Closing twice does
// nothing. Inside one of EngineOpts.Functions it does not wait, and the last call to end frees the code.
func (e *Engine) Close() {
	if e == nil || e.resource == nil {
		return
	}
	idle, inside := e.users.Or(closed) == 0, e.callbacks != nil && insideCallback()
	switch {
	case idle && inside: // an async task, which freeing waits for
		go e.free()
	case idle:
		e.free()
	case !inside:
		<-e.freed
	}
}

// offer is for package capsule, which hands an engine to Python.
func (e *Engine) offer() core.Offer {
	e.enter()
	defer e.leave()
	if e.callbacks != nil {
		diag.Fail("cannot hand over a jit.Engine that calls Go functions")
	}
	return core.Offer{Resource: e.resource, Commit: func() {
		e.handedOver.Store(true)
		e.Close()
	}}
}
