package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Mapping says which values and blocks a copy uses in place of the original's,
// and learns what each part of the original has become. The zero Mapping is empty.
// It serves one context.
type Mapping struct{ pairs core.Mapping }

func (m *Mapping) core() *core.Mapping {
	if m == nil {
		diag.Fail("use of a nil Mapping")
	}
	return &m.pairs
}

func (m *Mapping) optional() *core.Mapping {
	if m == nil {
		return nil
	}
	return &m.pairs
}

// MapValue has later copies use to where the original uses from, a value that is defined outside it.
func (m *Mapping) MapValue(from, to Value) { core.MapValue(m.core(), from.core(), to.core()) }

// MapBlock is [Mapping.MapValue] for a block that the original branches to.
func (m *Mapping) MapBlock(from, to Block) { core.MapBlock(m.core(), from.core(), to.core()) }

// Value returns what v was last mapped or copied to, or else v.
func (m *Mapping) Value(v Value) Value { return Value(core.MappedValue(m.core(), v.core())) }

// Block is [Mapping.Value] for a block.
func (m *Mapping) Block(b Block) Block { return Block(core.MappedBlock(m.core(), b.core())) }

// Operation returns the last copy of op, or else op.
func (m *Mapping) Operation(op Operation) Operation {
	return Operation(core.MappedOp(m.core(), op.core()))
}

// Clone inserts a copy of op and everything in it, and returns it. The copy keeps
// its locations, and uses the values and blocks that m has for those outside op.
// m, which may be nil, then maps each part of op to its copy. So cloning a block's
// ops in turn, with its arguments mapped, inlines a copy of it.
func (b *Builder) Clone(op Operation, m *Mapping) Operation {
	return Operation(b.core().Clone(op.core(), m.optional()))
}

// CloneInto appends copies of the region's blocks, each with all its arguments, to
// destination. It uses and extends m, which may be nil, as [Builder.Clone] does.
func (r Region) CloneInto(destination Region, m *Mapping) {
	core.CloneRegion(r.core(), destination.core(), m.optional())
}
