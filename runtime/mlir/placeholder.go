package mlir

import "github.com/mlirgo/mlirgo/runtime/internal/core"

// Placeholder stands for a value that is used before it is defined, as in a
// graph region, or by a front end that reads blocks in any order. IR that still
// uses one does not verify. A pass or a pattern must resolve its own.
type Placeholder struct{ value core.Value }

// Placeholder returns a placeholder for a value of type t. It inserts nothing.
func (b *Builder) Placeholder(t Type) Placeholder {
	return Placeholder{b.core().Placeholder(core.TypeNode(t))}
}

// Value returns what to use as an operand for now.
func (p Placeholder) Value() Value {
	p.value.Get()
	return Value(p.value)
}

// Resolve has all users of the placeholder use v, which must have its type. The placeholder goes stale.
func (p Placeholder) Resolve(v Value) { core.Resolve(p.value, v.core()) }
