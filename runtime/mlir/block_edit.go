package mlir

import "github.com/mlirgo/mlirgo/runtime/internal/core"

// SplitBefore moves op and all after it to a new block, which follows b and has no
// arguments, and returns that. b then needs a terminator. All handles stay valid.
func (b Block) SplitBefore(op Operation) Block { return Block(core.SplitBlock(b.core(), op.core())) }

// Inline moves all ops of source here, its terminator too, has them use the given
// values in place of its arguments, and erases it. Handles to the ops stay valid.
// It panics if an op branches to source.
func (b *Builder) Inline(source Block, arguments ...Value) {
	b.core().Inline(source.core(), core.CastSlice[core.Value](arguments))
}

// MoveBefore moves all blocks of the region to just before a block of another. Their handles stay valid.
func (r Region) MoveBefore(block Block) { core.MoveRegion(r.core(), block.core()) }

// IsBefore reports whether op comes before other. It panics unless both are directly in the same block.
func (op Operation) IsBefore(other Operation) bool { return core.IsBefore(op.core(), other.core()) }
