package core

import "github.com/mlirgo/mlirgo/runtime/internal/native"

// Mapping is mlir.Mapping.
type Mapping struct {
	ctx    *Context // nil while it is empty
	values pairs[native.Value]
	blocks pairs[native.Block]
	ops    pairs[native.Op]
}

// A key has no scope, so that all handles to one piece of IR agree. Once that is freed, none matches.
type pairs[K Kind] map[Handle[K]]Handle[K]

// checkFor panics unless a handle is usable, and of the context of all that m holds.
func checkFor[K Kind](m *Mapping, h Handle[K]) Handle[K] {
	if h.Get(); m != nil && m.ctx != nil {
		m.ctx.Native() // panics if that is closed
		h.PtrIn(m.ctx)
	}
	return h
}

func (p *pairs[K]) add(m *Mapping, from, to Handle[K]) {
	to.PtrIn(checkFor(m, from).ctx)
	m.ctx = from.ctx
	put((*map[Handle[K]]Handle[K])(p), from.Retained(), to)
}

func (p pairs[K]) find(from Handle[K]) Handle[K] {
	if to, has := p[from.Retained()]; has {
		return to
	}
	return from
}

// MapValue records what a value becomes.
func MapValue(m *Mapping, from, to Value) { m.values.add(m, from, to) }

// MapBlock records what a block becomes.
func MapBlock(m *Mapping, from, to Block) { m.blocks.add(m, from, to) }

// MappedValue returns what a value becomes, which may be itself.
func MappedValue(m *Mapping, from Value) Value { return m.values.find(checkFor(m, from)) }

// MappedBlock is [MappedValue] for a block.
func MappedBlock(m *Mapping, from Block) Block { return m.blocks.find(checkFor(m, from)) }

// MappedOp is [MappedValue] for an op.
func MappedOp(m *Mapping, from Op) Op { return m.ops.find(checkFor(m, from)) }

// Clone inserts a copy of an op. m may be nil.
func (b *Builder) Clone(original Op, m *Mapping) Op {
	c, block, before := b.Point()
	checkFor(m, original).PtrIn(c)
	clone := Clone(original)
	defer c.discardIfDetached(clone)
	if m != nil { // before the copy is placed, which may be in the original
		m.apply(clone)
		m.recordOp(original, clone)
	}
	c.Place(clone.ptr, block, before)
	b.Announce(clone)
	return clone
}

// CloneRegion appends copies of a region's blocks to destination. m may be nil.
func CloneRegion(h, destination Region, m *Mapping) {
	c, region := h.Get()
	checkFor(m, destination).PtrIn(c)
	owner := c.native.RegionOwner(region)
	checkClonable(c.Op(owner))
	holder := c.Op(c.native.CloneRegion(region, c.native.OperationGetLocation(owner)))
	c.Own(holder.ptr)
	defer c.discardIfDetached(holder)
	clones := c.blocksOf(Regions.At(holder, 0).ptr)
	if m != nil {
		m.apply(holder)
		for i, original := range Blocks(h) {
			m.recordBlock(original, c.Block(clones[i]))
		}
	}
	c.PlaceBlocks(clones, destination.ptr, 0)
}

// discardIfDetached frees a clone that has not found its place, since it would keep its operands in use.
func (c *Context) discardIfDetached(clone Op) {
	if clone.Live() && c.Owns(clone.ptr) {
		Erase(clone)
	}
}

// apply maps what a fresh clone uses from outside. What lies inside is new, and so is no key.
func (m *Mapping) apply(clone Op) {
	c := clone.ctx
	Walk(clone, Preorder, "", func(op Op) bool {
		for i, operand := range Operands.Slice(op, 0, Operands.Len(op)) {
			if to := m.values.find(operand); to != operand {
				c.native.OperationSetOperand(op.ptr, i, to.PtrIn(c))
			}
		}
		for i, successor := range Successors.Slice(op, 0, Successors.Len(op)) {
			if to := m.blocks.find(successor); to != successor {
				c.native.OperationSetSuccessor(op.ptr, i, to.PtrIn(c))
			}
		}
		return true
	})
}

func (m *Mapping) recordOp(original, clone Op) {
	m.ops.add(m, original, clone)
	for i := range Results.Len(clone) {
		m.values.add(m, Results.At(original, i), Results.At(clone, i))
	}
	for i := range Regions.Len(clone) {
		originals := Blocks(Regions.At(original, i))
		for j, block := range Blocks(Regions.At(clone, i)) {
			m.recordBlock(originals[j], block)
		}
	}
}

func (m *Mapping) recordBlock(original, clone Block) {
	c := clone.ctx
	m.blocks.add(m, original, clone)
	for i := range Arguments.Len(clone) {
		m.values.add(m, Arguments.At(original, i), Arguments.At(clone, i))
	}
	from := c.native.BlockGetFirstOperation(original.ptr)
	for to := c.native.BlockGetFirstOperation(clone.ptr); to != 0; to = c.native.OperationGetNextInBlock(to) {
		m.recordOp(c.Op(from), c.Op(to))
		from = c.native.OperationGetNextInBlock(from)
	}
}
