package core

/*
#include "tree.h"

#define OP AS(MlirOperation, op)

static uintptr_t nameOf(uintptr_t op) { return ADDRESS(mlirOperationGetName(OP)); }
static uintptr_t blockOf(uintptr_t op) { return ADDRESS(mlirOperationGetBlock(OP)); }
static uintptr_t typeOf(uintptr_t value) { return ADDRESS(mlirValueGetType(AS(MlirValue, value))); }

enum { OPERANDS, RESULTS, REGIONS, SUCCESSORS, ARGUMENTS };

static size_t countOf(int list, uintptr_t op) {
  switch (list) {
  case OPERANDS: return mlirOperationGetNumOperands(OP);
  case RESULTS: return mlirOperationGetNumResults(OP);
  case REGIONS: return mlirOperationGetNumRegions(OP);
  case SUCCESSORS: return mlirOperationGetNumSuccessors(OP);
  default: return mlirBlockGetNumArguments(AS(MlirBlock, op));
  }
}

// elementOf returns 0 if index is out of range.
static uintptr_t elementOf(int list, uintptr_t op, size_t index) {
  if (index >= countOf(list, op))
    return 0;
  switch (list) {
  case OPERANDS: return ADDRESS(mlirOperationGetOperand(OP, index));
  case RESULTS: return ADDRESS(mlirOperationGetResult(OP, index));
  case REGIONS: return ADDRESS(mlirOperationGetRegion(OP, index));
  case SUCCESSORS: return ADDRESS(mlirOperationGetSuccessor(OP, index));
  default: return ADDRESS(mlirBlockGetArgument(AS(MlirBlock, op), index));
  }
}

static void elementsOf(int list, uintptr_t op, size_t start, size_t count, uintptr_t *out) {
  for (size_t i = 0; i < count; i++)
    out[i] = elementOf(list, op, start + i);
}

static uintptr_t lastOp(uintptr_t block) {
  uintptr_t last = 0;
  FOR_OPS(op, AS(MlirBlock, block)) last = ADDRESS(op);
  return last;
}

static uintptr_t argumentLocation(uintptr_t value) {
#if MLIRGO_MLIR_VERSION >= 21
  return ADDRESS(mlirValueGetLocation(AS(MlirValue, value)));
#else
  return 0;
#endif
}

#cgo nocallback elementsOf
#cgo noescape elementsOf
*/
import "C"

import "slices"

// List is one of the indexed lists that a handle to an O has, of handles to Es.
type List[O, E Kind] struct {
	id   C.int
	noun string
}

// The lists.
var (
	Operands   = List[opPtr, valuePtr]{C.OPERANDS, "operand"}
	Results    = List[opPtr, valuePtr]{C.RESULTS, "result"}
	Regions    = List[opPtr, regionPtr]{C.REGIONS, "region"}
	Successors = List[opPtr, blockPtr]{C.SUCCESSORS, "successor"}
	Arguments  = List[blockPtr, valuePtr]{C.ARGUMENTS, "block argument"}
)

// Len returns the length of owner's list.
func (l List[O, E]) Len(owner Handle[O]) int {
	c, ptr := owner.Get()
	return Keep(c, int(C.countOf(l.id, C.uintptr_t(ptr))))
}

// At returns an element, and panics if index is out of range.
func (l List[O, E]) At(owner Handle[O], index int) Handle[E] {
	element := l.find(owner, index)
	if element.IsZero() {
		CheckIndex(l.noun, index, l.Len(owner))
	}
	return element
}

func (l List[O, E]) find(owner Handle[O], index int) Handle[E] {
	c, ptr := owner.Get()
	var element C.uintptr_t
	if (Op{c, opPtr(ptr), owner.generation, owner.scope}) == c.holder.op {
		element = c.holder.element(l.id, index)
	}
	if element == 0 {
		element = C.elementOf(l.id, C.uintptr_t(ptr), C.size_t(index))
	}
	return newHandle[E](c, uintptr(element))
}

// element returns 0 for what the holder does not know.
func (h *holder) element(list C.int, index int) C.uintptr_t {
	switch {
	case list == C.REGIONS && uint(index) < uint(len(h.regions)):
		return h.regions[index]
	case list == C.RESULTS && index == 0:
		return h.result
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
	C.elementsOf(l.id, C.uintptr_t(ptr), C.size_t(start), C.size_t(count), words(addresses))
	elements := make([]Handle[E], count)
	for i, address := range addresses {
		elements[i] = newHandle[E](c, address)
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
func ResultMember(op Op, info *OpInfo, member int) Value {
	if member != 0 || info.Results[0].Arity != Single {
		return Results.One(op, info, member)
	}
	return Result(op, 0)
}

// NameOf returns the record for an op's name.
func NameOf(op Op) *OpName {
	c, ptr := op.Get()
	if op == c.visited {
		return c.Name(c.visitedName)
	}
	return c.Name(uintptr(C.nameOf(C.uintptr_t(ptr))))
}

// TypeOf returns a value's type.
func TypeOf(value Value) *Node {
	c, ptr := value.Get()
	return c.Type(uintptr(C.typeOf(C.uintptr_t(ptr))))
}

func blockOf(op uintptr) uintptr { return uintptr(C.blockOf(C.uintptr_t(op))) }

// Blocks lists a region's blocks.
func Blocks(region Region) (blocks []Block) {
	c, ptr := region.Get()
	for block := C.mlirRegionGetFirstBlock(As[C.MlirRegion](ptr)); block.ptr != nil; block = C.mlirBlockGetNextInRegion(block) {
		blocks = append(blocks, c.Block(Address(block)))
	}
	return Keep(c, blocks)
}

// LastOp returns a block's last op, or the zero handle. It passes all the others.
func LastOp(block Block) Op {
	c, ptr := block.Get()
	return c.Op(uintptr(C.lastOp(C.uintptr_t(ptr))))
}

// ArgumentLocation returns the location of a block argument.
func ArgumentLocation(argument Value) Location {
	c, ptr := argument.Get()
	Need(21, "the location of a block argument")
	return c.Location(uintptr(C.argumentLocation(C.uintptr_t(ptr))))
}
