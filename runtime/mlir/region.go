package mlir

import (
	"iter"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Region is a handle to one of an op's lists of blocks. A builder makes it
// empty. See [Operation] for the life of a handle.
type Region core.Region

func (r Region) core() core.Region { return core.Region(r) }

// IsValid reports whether the handle is neither zero nor stale.
func (r Region) IsValid() bool { return r.core().Live() }

// Context returns the region's context.
func (r Region) Context() *Context {
	c, _ := r.core().Get()
	return (*Context)(c)
}

// Parent returns the op that holds the region.
func (r Region) Parent() Operation {
	c, ptr := r.core().Get()
	return Operation(c.Op(c.Native().RegionOwner(ptr)))
}

// NumBlocks counts the blocks, one by one.
func (r Region) NumBlocks() int { return count(r.Blocks()) }

// Block returns block i, counting from the start of the region. Block 0 is the entry.
func (r Region) Block(i int) Block {
	if i == 0 {
		c, ptr := r.core().Get()
		if entry := c.Native().RegionGetFirstBlock(ptr); entry != 0 {
			return Block(c.Block(entry))
		}
	}
	return nth("block", r.Blocks(), i)
}

// Blocks yields the blocks. The loop may change the IR: it sees those that were
// there when it began and are not erased.
func (r Region) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for _, block := range core.Blocks(r.core()) {
			if block.Live() && !yield(Block(block)) {
				return
			}
		}
	}
}

// AddBlock appends a block with arguments of the given types, which have the location of the region's op.
func (r Region) AddBlock(arguments ...Type) Block {
	c, ptr := r.core().Get()
	types := make([]native.Type, 0, 8)
	for _, t := range arguments {
		types = append(types, core.TypeNode(t).TypeIn(c))
	}
	return Block(c.AddBlock(ptr, types))
}

// String returns the region's blocks as text, in braces.
func (r Region) String() string {
	if r.core().IsZero() {
		return core.Absent
	}
	var text strings.Builder
	text.WriteString("{\n")
	for block := range r.Blocks() {
		text.WriteString(block.String())
	}
	return text.String() + "}"
}

// TakeBody moves all blocks of source to the end of this region. Their handles stay valid.
func (r Region) TakeBody(source Region) {
	c, ptr := r.core().Get()
	source.core().PtrIn(c)
	var blocks []native.Block
	for _, block := range core.Blocks(source.core()) {
		blocks = append(blocks, block.PtrIn(c))
	}
	c.PlaceBlocks(blocks, ptr, 0)
}
