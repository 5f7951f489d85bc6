package mlir

import (
	"io"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// PrintOpts says how [Operation.Text] prints. The zero value prints as mlir-opt does.
type PrintOpts struct {
	// Generic prints every op in generic form. Invalid IR always prints so.
	Generic bool
	// DebugInfo prints locations.
	DebugInfo bool
	// LocalScope uses no aliases, and numbers values from the nearest isolated ancestor.
	LocalScope bool
	// SkipRegions prints regions as {...}.
	SkipRegions bool
	// ElideOver, if positive, leaves out the data of constants with more elements,
	// and of resources with more characters, than this.
	ElideOver int
}

// Text returns the op as text.
func (op Operation) Text(opts PrintOpts) string {
	return core.Print(op.core(), core.PrintOpts(opts))
}

// WriteText is [Operation.Text] for a writer, and keeps the text out of Go's heap.
// It takes at most one PrintOpts.
func (op Operation) WriteText(w io.Writer, opts ...PrintOpts) error {
	if w == nil {
		diag.Fail("cannot write text: the writer is nil")
	}
	if err := core.WriteText(w, op.core(), core.PrintOpts(diag.SoleOpts(opts))); err != nil {
		return diag.Wrapped("cannot write text", err)
	}
	return nil
}

// ValueNames returns what [Value.String] gives for each result of the op and
// each value inside it, in the time that it takes for one.
func (op Operation) ValueNames() map[Value]string {
	names := map[Value]string{}
	core.NameValues(op.core(), func(v core.Value, name string) { names[Value(v)] = name })
	return names
}

// String returns the op as text. To name its values MLIR goes over the whole
// module, so print many ops with [PrintOpts].LocalScope, or as one.
//
//go:noinline
func (op Operation) String() string {
	if op.core().IsZero() {
		return core.Absent
	}
	return op.Text(PrintOpts{})
}

// WriteBytecode verifies the op and writes it in MLIR's bytecode format. It writes nothing of invalid IR.
func (op Operation) WriteBytecode(w io.Writer) error { return op.writeBytecode(w, core.NewestBytecode) }

// WriteBytecodeVersion is [Operation.WriteBytecode] for an older reader, in a version of the format from 0
// to 6. Before version 5 there are no properties, so an op with one that would be lost is an error.
func (op Operation) WriteBytecodeVersion(w io.Writer, version int) error {
	if version < 0 {
		return diag.Errorf("cannot write bytecode: the version %d is negative", version)
	}
	return op.writeBytecode(w, version)
}

func (op Operation) writeBytecode(w io.Writer, version int) error {
	if w == nil {
		diag.Fail("cannot write bytecode: the writer is nil")
	}
	return core.WriteBytecode(w, op.core(), version)
}
