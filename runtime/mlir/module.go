package mlir

import (
	"io"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Module is a builtin.module at the top of a tree of IR. Its context owns it:
// it is freed by [Module.Close], or else with the context.
type Module core.Module

// NewModule returns an empty module, located at the caller's line.
func (ctx *Context) NewModule() *Module {
	c := ctx.core()
	return (*Module)(c.Module(c.NewModule()))
}

// ParseModule parses and verifies IR. Ops at the top level are put into a module unless they are one.
// Locations and diagnostics name the file "-"; [Context.ParseFile] and
// [Context.ParseOperation] give it a name.
func (ctx *Context) ParseModule(text string) (*Module, error) {
	return ctx.parsed(ctx.core().ParseModule("cannot parse the module", text))
}

// ParseFile is [Context.ParseModule] for a file of text or bytecode. From MLIR
// 21 on, locations and diagnostics name the file; before that they name "-".
// The module does not depend on the file afterwards.
func (ctx *Context) ParseFile(path string) (*Module, error) {
	return ctx.parsed(ctx.core().ParseFile(path))
}

// ReadBytecode reads and verifies a module in MLIR's bytecode format.
func (ctx *Context) ReadBytecode(r io.Reader) (*Module, error) {
	const failed = "cannot read bytecode"
	if r == nil {
		diag.Fail("%s: the reader is nil", failed)
	}
	return ctx.parsed(ctx.core().ReadBytecode(failed, r))
}

func (ctx *Context) parsed(op native.Op, err error) (*Module, error) {
	if err != nil {
		return nil, err
	}
	return (*Module)(ctx.core().Module(op)), nil
}

// ParseOperation parses and verifies exactly one op, and returns it detached.
// filename is for its locations and diagnostics; it is not opened.
func (ctx *Context) ParseOperation(filename, text string) (Operation, error) {
	op, err := ctx.core().ParseOperation("cannot parse the operation", text, filename)
	return Operation(ctx.core().Op(op)), err
}

// Operation returns the module's builtin.module op.
func (m *Module) Operation() Operation { return Operation((*core.Module)(m).Op()) }

// Context returns the module's context.
func (m *Module) Context() *Context { return m.Operation().Context() }

// Body returns the block that holds the module's ops.
func (m *Module) Body() Block { return m.Operation().Region(0).Block(0) }

// Build calls f with a builder that appends to the module, and returns the
// [*Error] that f panics with, or nil. The ops built before that stay. Build does not verify.
func (m *Module) Build(f func(b *Builder)) error {
	return Try(func() {
		needFunc(f == nil, "Build")
		f(NewBuilder(m.Body()))
	})
}

// Verify is [Operation.Verify] for the whole module.
func (m *Module) Verify() error { return m.Operation().Verify() }

// String returns the module as text, as mlir-opt prints it.
func (m *Module) String() string { return m.Operation().String() }

// WriteText is [Operation.WriteText] for the whole module.
func (m *Module) WriteText(w io.Writer, opts ...PrintOpts) error {
	return m.Operation().WriteText(w, opts...)
}

// WriteBytecode is [Operation.WriteBytecode] for the whole module.
func (m *Module) WriteBytecode(w io.Writer) error { return m.Operation().WriteBytecode(w) }

// Clone returns a copy of the module in the same context.
func (m *Module) Clone() *Module {
	c, clone := m.Operation().Clone().get()
	return (*Module)(c.Module(clone))
}

// Close frees the module now, and ends the life of every handle into it. It
// panics if IR elsewhere still uses one of its values. If the module or its
// context is closed already, it does nothing.
func (m *Module) Close() {
	if op := (*core.Module)(m).Handle(); op.Live() {
		core.Erase(op)
	}
}

func needFunc(isNil bool, caller string) {
	if isNil {
		diag.Fail("%s needs a function, but got nil", caller)
	}
}
