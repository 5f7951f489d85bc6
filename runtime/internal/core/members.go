package core

/*
#include "mlirgo.h"

// sizesOf copies a dense i32 array attribute and returns its length, or -1 if op has none of that name.
static intptr_t sizesOf(uintptr_t op, _GoString_ name, int32_t *sizes, intptr_t capacity) {
  MlirAttribute attr = mlirOperationGetAttributeByName(AS(MlirOperation, op), mlirStringRefCreate(name.p, name.n));
  if (!attr.ptr || !mlirAttributeIsADenseI32Array(attr))
    return -1;
  intptr_t count = mlirDenseArrayGetNumElements(attr);
  for (intptr_t i = 0; i < count && i < capacity; i++)
    sizes[i] = mlirDenseI32ArrayGetElement(attr, i);
  return count;
}

#cgo noescape sizesOf
#cgo nocallback sizesOf
*/
import "C"

import (
	"fmt"
	"slices"
	"unsafe"
)

// This file divides an op's flat lists among the members that ODS names.

const (
	operandSizesName = "operandSegmentSizes"
	resultSizesName  = "resultSegmentSizes"
)

// members returns the list's members, and the attribute that divides it, if one does.
func (l List[O, E]) members(info *OpInfo) (_ []Member, sizesName string) {
	switch l.id {
	case Operands.id:
		if info.OperandSegments == SegmentsSized {
			sizesName = operandSizesName
		}
		return info.Operands, sizesName
	case Results.id:
		if info.ResultSegments == SegmentsSized {
			sizesName = resultSizesName
		}
		return info.Results, sizesName
	case Regions.id:
		return info.Regions, ""
	}
	return info.Successors, ""
}

func countVariable(members []Member) (n int) {
	for i := range members {
		if members[i].Arity != Single {
			n++
		}
	}
	return n
}

// Sizes appends the length of each member to sizes, or says why the op does not fit its row.
func (l List[O, E]) Sizes(op Handle[O], info *OpInfo, sizes []int32) ([]int32, error) {
	members, sizesName := l.members(info)
	total := l.Len(op)
	if sizesName != "" {
		sizes, err := readSizes(op, sizesName, total, sizes)
		if err == nil && len(sizes) != len(members) {
			err = fmt.Errorf("%s has %d elements, but the op has %d groups of %ss", sizesName, len(sizes), len(members), l.noun)
		}
		if err != nil {
			return nil, err
		}
		return sizes, l.checkArities(members, sizes)
	}
	return l.divideEqually(members, total, sizes)
}

func (l List[O, E]) divideEqually(members []Member, total int, sizes []int32) ([]int32, error) {
	variable := countVariable(members)
	rest := total - (len(members) - variable)
	switch {
	case variable == 0 && rest != 0:
		return nil, fmt.Errorf("it has %d %ss, but must have %d", total, l.noun, len(members))
	case rest < 0:
		return nil, fmt.Errorf("it has %d %ss, but must have at least %d", total, l.noun, len(members)-variable)
	case variable > 0 && rest%variable != 0:
		return nil, fmt.Errorf("its %d %ss do not divide into %d groups of equal length", total, l.noun, variable)
	}
	for i := range members {
		if members[i].Arity == Single {
			sizes = append(sizes, 1)
		} else {
			sizes = append(sizes, int32(rest/variable))
		}
	}
	return sizes, l.checkArities(members, sizes)
}

func (l List[O, E]) checkArities(members []Member, sizes []int32) error {
	for i, size := range sizes {
		if m := &members[i]; m.Arity == Single && size != 1 || m.Arity == Optional && size > 1 {
			return fmt.Errorf("%s has %d values", label(l.noun, members, i), size)
		}
	}
	return nil
}

// label names a member for an error message.
func label(noun string, members []Member, index int) string {
	if index >= len(members) || members[index].Name == "" {
		return fmt.Sprintf("%s #%d", noun, index)
	}
	return noun + " '" + members[index].Name + "'"
}

// readSizes reads an attribute that must divide total values, into buffer if it fits.
func readSizes[O Kind](op Handle[O], name string, total int, buffer []int32) ([]int32, error) {
	c, ptr := op.Get()
	count := int(C.sizesOf(C.uintptr_t(ptr), name, (*C.int32_t)(unsafe.SliceData(buffer)), C.intptr_t(cap(buffer))))
	if Keep(c, count) < 0 {
		return nil, fmt.Errorf("it lacks the dense i32 array attribute '%s'", name)
	}
	if count > cap(buffer) {
		return readSizes(op, name, total, make([]int32, 0, count))
	}
	sizes := buffer[:count]
	if sum(sizes) != total || count > 0 && slices.Min(sizes) < 0 {
		return nil, fmt.Errorf("%s is %v, which does not add up to the %d values that it divides", name, slices.Clone(sizes), total)
	}
	return sizes, nil
}

func sum(sizes []int32) (total int) {
	for _, size := range sizes {
		total += int(size)
	}
	return total
}

func (l List[O, E]) failMalformed(info *OpInfo, member int, err error) {
	members, _ := l.members(info)
	Fail("cannot reach %s of a malformed '%s': %v", label(l.noun, members, member), info.Name, err)
}

// Range returns where a member lies in the list. It panics if the op does not fit its row.
func (l List[O, E]) Range(op Handle[O], info *OpInfo, member int) (start, count int) {
	var buffer [32]int32
	sizes, err := l.Sizes(op, info, buffer[:0])
	if err != nil {
		l.failMalformed(info, member, err)
	}
	return sum(sizes[:member]), int(sizes[member])
}

// One returns a Single or Optional member, or the zero handle if that is absent.
func (l List[O, E]) One(op Handle[O], info *OpInfo, member int) Handle[E] {
	if members, sizesName := l.members(info); sizesName == "" && countVariable(members) == 0 {
		if element := l.find(op, member); !element.IsZero() {
			return element
		}
	}
	if start, count := l.Range(op, info, member); count > 0 {
		return l.At(op, start)
	}
	return Handle[E]{}
}

// Group returns a member of any arity.
func (l List[O, E]) Group(op Handle[O], info *OpInfo, member int) []Handle[E] {
	start, count := l.Range(op, info, member)
	return l.Slice(op, start, count)
}

// InnerSizes returns the lengths of the groups in a VariadicOfVariadic operand of total values.
func InnerSizes(op Op, info *OpInfo, member, total int) ([]int32, error) {
	return readSizes(op, info.Operands[member].Sizes, total, nil)
}

// NestedOperands returns a VariadicOfVariadic operand.
func NestedOperands(op Op, info *OpInfo, member int) [][]Value {
	flat := Operands.Group(op, info, member)
	sizes, err := InnerSizes(op, info, member, len(flat))
	if err != nil {
		Operands.failMalformed(info, member, err)
	}
	var groups [][]Value
	for _, size := range sizes {
		groups, flat = append(groups, flat[:size:size]), flat[size:]
	}
	return groups
}

// SetOperandMember replaces the values of an operand member and updates the segment
// sizes. innerSizes divides the values of a VariadicOfVariadic one.
func SetOperandMember(op Op, info *OpInfo, member int, values []Value, innerSizes []int32) {
	c, _ := op.Get()
	sizes, err := Operands.Sizes(op, info, nil)
	if err != nil {
		Operands.failMalformed(info, member, err)
	}
	start, count := sum(sizes[:member]), int(sizes[member])
	sized := info.OperandSegments == SegmentsSized
	if len(values) != count && !sized && countVariable(info.Operands) > 1 {
		Fail("cannot give %s of '%s' %d values: its variadic operands must all keep the same length, %d",
			label("operand", info.Operands, member), info.Name, len(values), count)
	}
	SetOperands(op, slices.Replace(Operands.Slice(op, 0, sum(sizes)), start, start+count, values...))
	if sized {
		sizes[member] = int32(len(values))
		SetAttr(op, operandSizesName, c.sizesAttr(sizes))
	}
	if m := &info.Operands[member]; m.Arity == VariadicOfVariadic {
		SetAttr(op, m.Sizes, c.sizesAttr(innerSizes))
	}
}

func (c *Context) sizesAttr(sizes []int32) *Node {
	return c.Attr(Address(C.mlirDenseI32ArrayGet(c.c(), C.intptr_t(len(sizes)), (*C.int32_t)(unsafe.SliceData(sizes)))))
}

// SetSuccessorMember replaces the blocks of a successor member. MLIR fixes their number when it creates an op.
func SetSuccessorMember(op Op, info *OpInfo, member int, blocks []Block) {
	c, _ := op.Get()
	start, count := Successors.Range(op, info, member)
	if len(blocks) != count {
		Fail("cannot give %s of '%s' %d blocks: it has %d, and the number of successors is fixed when an op is built",
			label("successor", info.Successors, member), info.Name, len(blocks), count)
	}
	for _, block := range blocks {
		block.PtrIn(c)
	}
	for i, block := range blocks {
		SetSuccessor(op, start+i, block)
	}
}
