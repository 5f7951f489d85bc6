// Package lent has what the runtime lends to a hook. Package dialect gives these their public names.
package lent

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Constants is dialect.Constants.
type Constants struct {
	op    core.Op   // goes stale with the hook
	words []uintptr // in C: the operands, then their constants
}

// NewConstants returns the constants of a job's list.
func NewConstants(op core.Op, words []uintptr) Constants { return Constants{op, words} }

// ConstantOf returns the constant that an operand is, or nil.
func ConstantOf(all Constants, operand core.Value) *core.Node {
	c, _ := all.op.Get()
	count := len(all.words) / 2
	i := slices.Index(all.words[:count], uintptr(operand.PtrIn(c)))
	if i < 0 {
		diag.Fail("only the operands of '%s' have constants here, and this value is none of them", core.NameOf(all.op).Text)
	}
	return c.Attr(native.Attr(all.words[count+i]))
}

// Symbols is dialect.Symbols.
type Symbols struct {
	op     core.Op // goes stale with the hook
	lookup func(name *core.Node) core.Op
}

// NewSymbols returns the symbols that op sees.
func NewSymbols(op core.Op, lookup func(name *core.Node) core.Op) Symbols { return Symbols{op, lookup} }

// Lookup returns the op of the symbol that reference makes, or the zero handle.
func Lookup(s Symbols, reference func(*core.Context) *core.Node) core.Op {
	c, _ := s.op.Get()
	return s.lookup(reference(c))
}

// Effect is dialect.Effect.
type Effect struct {
	kind string
	on   core.Value
}

// NewEffect takes a kind as a table.Effect does.
func NewEffect(kind string, on core.Value) Effect { return Effect{kind, on} }

// PartsOf is the inverse of NewEffect.
func PartsOf(e Effect) (kind string, on core.Value) { return e.kind, e.on }
