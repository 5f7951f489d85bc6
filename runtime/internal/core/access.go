package core

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// List is one of the indexed lists that a handle to an O has, of handles to Es.
type List[O, E Kind] struct {
	id   native.List
	noun string
}

// The lists.
var (
	Operands   = List[native.Op, native.Value]{native.Operands, "operand"}
	Results    = List[native.Op, native.Value]{native.Results, "result"}
	Regions    = List[native.Op, native.Region]{native.Regions, "region"}
	Successors = List[native.Op, native.Block]{native.Successors, "successor"}
	Arguments  = List[native.Block, native.Value]{native.Arguments, "block argument"}
)

// Len returns the length of owner's list.
func (l List[O, E]) Len(owner Handle[O]) int {
	c, ptr := owner.Get()
	return c.native.ListLength(l.id, uintptr(ptr))
}

// At returns an element, and panics if index is out of range.
func (l List[O, E]) At(owner Handle[O], index int) Handle[E] {
	element := l.find(owner, index)
	if element.IsZero() {
		diag.CheckIndex(l.noun, index, l.Len(owner))
	}
	return element
}

func (l List[O, E]) find(owner Handle[O], index int) Handle[E] {
	c, ptr := owner.Get()
	var element uintptr
	if (Op{c, native.Op(ptr), owner.generation, owner.scope}) == c.lastWithRegions.op {
		element = c.lastWithRegions.element(l.id, index)
	}
	if l.id == native.Operands && uint(index) < uint(len(c.facts.Operands)) && c.hasFactsOf(native.Op(ptr)) {
		element = uintptr(c.facts.Operands[index])
	}
	if element == 0 {
		element = c.native.ListElement(l.id, uintptr(ptr), index)
	}
	return newHandle(c, E(element))
}

// element returns 0 for what was not recorded.
func (b *builtWithRegions) element(list native.List, index int) uintptr {
	switch {
	case list == native.Regions && uint(index) < uint(len(b.regions)):
		return uintptr(b.regions[index])
	case list == native.Results && index == 0:
		return uintptr(b.result)
	}
	return 0
}

// Slice returns count elements from start on, which must all exist. It is nil if count is 0.
func (l List[O, E]) Slice(owner Handle[O], start, count int) []Handle[E] {
	c, ptr := owner.Get()
	if count == 0 {
		return nil
	}
	var small [16]uintptr
	addresses := slices.Grow(small[:0], count)[:count]
	c.native.ListElements(l.id, uintptr(ptr), start, addresses)
	elements := make([]Handle[E], count)
	for i, address := range addresses {
		elements[i] = newHandle(c, E(address))
	}
	return elements
}

// Result is Results.At, without a crossing for the first result of the op built last.
func Result(op Op, index int) Value {
	// Closing a context clears built.
	if c := op.ctx; index == 0 && c != nil && op == c.built && !c.builtResult.IsZero() && c.holdsInScope(uintptr(op.ptr), op.generation, op.scope) {
		return c.builtResult
	}
	return Results.At(op, index)
}

// ResultMember is Results.One, with the same short cut. Most builders end in it.
func ResultMember(op Op, info *table.OpInfo, member int) Value {
	if member != 0 || info.Results[0].Arity != table.Single {
		return Results.One(op, info, member)
	}
	return Result(op, 0)
}

// OperandMember is Operands.One, without a crossing for the first operands of the op that a walk is at.
func OperandMember(op Op, info *table.OpInfo, member int) Value {
	if c := op.ctx; !c.Closed() && op == c.visited && member < len(c.visitedOperands) && c.unchangedSince(c.visitedAt) &&
		c.visitedOperands[member] != 0 && c.holdsInScope(uintptr(op.ptr), op.generation, op.scope) &&
		info.OperandSegments != table.SegmentsSized && table.CountVariable(info.Operands) == 0 {
		c.checkIdle()
		return c.Value(c.visitedOperands[member])
	}
	return Operands.One(op, info, member)
}

// NameOf returns the record for an op's name.
func NameOf(op Op) *OpName {
	c, ptr := op.Get()
	if op == c.visited {
		return c.Name(c.visitedName)
	}
	if c.hasFactsOf(ptr) {
		return c.Name(c.facts.Name)
	}
	return c.Name(c.native.OperationGetName(ptr))
}

// LocationOf returns an op's location.
func LocationOf(op Op) Location {
	c, ptr := op.Get()
	if c.hasFactsOf(ptr) {
		return c.Location(c.facts.Location)
	}
	return c.Location(c.native.OperationGetLocation(ptr))
}

// TypeOf returns a value's type.
func TypeOf(value Value) *Node {
	c, ptr := value.Get()
	return c.Type(c.native.ValueGetType(ptr))
}

// Blocks lists a region's blocks.
func Blocks(region Region) (blocks []Block) {
	c, ptr := region.Get()
	for block := c.native.RegionGetFirstBlock(ptr); block != 0; block = c.native.BlockGetNextInRegion(block) {
		blocks = append(blocks, c.Block(block))
	}
	return blocks
}

// LastOp returns a block's last op, or the zero handle. Unless that is a terminator that
// MLIR knows, it passes all the others.
func LastOp(block Block) Op {
	c, ptr := block.Get()
	return c.Op(c.native.LastOperation(ptr))
}

// ArgumentLocation returns the location of a block argument.
func ArgumentLocation(argument Value) Location {
	c, ptr := argument.Get()
	native.Need(21, "the location of a block argument")
	return c.Location(c.native.ValueGetLocation(ptr))
}
