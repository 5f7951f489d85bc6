package mlir

import (
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// MaxNesting limits how deep regions, types, attributes and affine
// expressions may nest, in text and when built. MLIR recurses over them, and
// would overflow its stack some thousands of levels down.
const MaxNesting = core.MaxNesting

// MaxLocationNesting is [MaxNesting] for locations and LLVM's debug info, which inlining makes deep.
const MaxLocationNesting = mlirtext.MaxLocationNesting

// Context owns types, attributes, locations and IR. Every handle keeps its
// context alive. A context is destroyed by [Context.Close], or once nothing
// refers to it, together with the modules and detached ops that it still owns.
//
// A context and its IR serve one goroutine at a time. Separate contexts run in parallel.
type Context core.Context

// NewContext returns a context that knows the upstream dialects and those of all
// imported generated packages. Each is loaded on first use.
func NewContext() *Context { return (*Context)(core.NewContext()) }

// LiveContexts counts the contexts that are neither closed nor collected.
func LiveContexts() int { return core.LiveContexts() }

// Version returns the major version of the MLIR that the program links, such as 22.
func Version() int { return native.Version }

func (ctx *Context) core() *core.Context { return (*core.Context)(ctx) }

// Close frees the context and all its IR now, and ends the life of every handle
// into it. Closing twice does nothing.
//
// If another goroutine is parsing, verifying, printing or running passes or patterns
// in the context, Close waits for that call, which stops at its next pass or pattern.
func (ctx *Context) Close() { ctx.core().Close() }

// AllowUnregisteredDialects sets whether the context accepts ops, types and
// attributes that neither MLIR nor an imported package knows. It starts false.
func (ctx *Context) AllowUnregisteredDialects(allow bool) { ctx.core().AllowUnregistered(allow) }

// IsRegistered reports whether the linked MLIR has the C++ of the named op, such as "arith.addi".
func (ctx *Context) IsRegistered(opName string) bool { return ctx.core().IsRegistered(opName) }

// OnDiagnostic has handler called with each diagnostic of parsing IR, verifying
// and passes, until remove is called. It is the way to see the warnings and
// remarks of a call that succeeds. The handler runs just before that call returns.
func (ctx *Context) OnDiagnostic(handler func(Diagnostic)) (remove func()) {
	needFunc(handler == nil, "OnDiagnostic")
	return ctx.core().AddHandler(func(d Diagnostic) bool {
		handler(d)
		return false
	}, false)
}

// InterceptDiagnostics is [Context.OnDiagnostic] for a handler that may consume a
// diagnostic, by returning true. No other handler and no [*Error] then gets it; a call
// that fails still fails. These handlers run before the others, the newest first.
func (ctx *Context) InterceptDiagnostics(handler func(Diagnostic) (consumed bool)) (remove func()) {
	needFunc(handler == nil, "InterceptDiagnostics")
	return ctx.core().AddHandler(handler, true)
}

// Emit reports a diagnostic. From a pass or a pattern it joins MLIR's own, and
// an error makes that pass or pattern fail once it returns. At any other time it goes
// to the handlers at once, or to standard error if none takes it.
func (ctx *Context) Emit(d Diagnostic) { ctx.core().Emit(d) }
