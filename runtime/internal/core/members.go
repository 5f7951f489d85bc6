package core

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// This file reaches the members that ODS names in an op's flat lists.

// members returns the list's members, and the attribute that divides it, if one does.
func (l List[O, E]) members(info *table.OpInfo) (_ []table.Member, sizesName string) {
	switch l.id {
	case Operands.id:
		if info.OperandSegments == table.SegmentsSized {
			sizesName = table.OperandSizesName
		}
		return info.Operands, sizesName
	case Results.id:
		if info.ResultSegments == table.SegmentsSized {
			sizesName = table.ResultSizesName
		}
		return info.Results, sizesName
	case Regions.id:
		return info.Regions, ""
	}
	return info.Successors, ""
}

// Sizes appends the length of each member to sizes, or says why the op does not fit its row.
func (l List[O, E]) Sizes(op Handle[O], info *table.OpInfo, sizes []int32) ([]int32, error) {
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
		return sizes, table.CheckArities(l.noun, members, sizes)
	}
	return table.DivideEqually(l.noun, members, total, sizes)
}

// readSizes reads an attribute that must divide total values, into buffer if it fits.
func readSizes[O Kind](op Handle[O], name string, total int, buffer []int32) ([]int32, error) {
	c, ptr := op.Get()
	count := c.native.SegmentSizes(native.Op(ptr), name, buffer[:cap(buffer)])
	if count < 0 {
		return nil, fmt.Errorf("it lacks the dense i32 array attribute '%s'", name)
	}
	if count > cap(buffer) {
		return readSizes(op, name, total, make([]int32, 0, count))
	}
	sizes := buffer[:count]
	if table.Sum(sizes) != total || count > 0 && slices.Min(sizes) < 0 {
		return nil, fmt.Errorf("%s is %v, which does not add up to the %d values that it divides", name, slices.Clone(sizes), total)
	}
	return sizes, nil
}

func (l List[O, E]) failMalformed(info *table.OpInfo, member int, err error) {
	members, _ := l.members(info)
	diag.Fail("cannot reach %s of a malformed '%s': %v", table.Label(l.noun, members, member), info.Name, err)
}

// Range returns where a member lies in the list. It panics if the op does not fit its row.
func (l List[O, E]) Range(op Handle[O], info *table.OpInfo, member int) (start, count int) {
	var buffer [32]int32
	sizes, err := l.Sizes(op, info, buffer[:0])
	if err != nil {
		l.failMalformed(info, member, err)
	}
	return table.Sum(sizes[:member]), int(sizes[member])
}

// One returns a Single or Optional member, or the zero handle if that is absent.
func (l List[O, E]) One(op Handle[O], info *table.OpInfo, member int) Handle[E] {
	if members, sizesName := l.members(info); sizesName == "" && table.CountVariable(members) == 0 {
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
func (l List[O, E]) Group(op Handle[O], info *table.OpInfo, member int) []Handle[E] {
	start, count := l.Range(op, info, member)
	return l.Slice(op, start, count)
}

// InnerSizes returns the lengths of the groups in a VariadicOfVariadic operand of total values.
func InnerSizes(op Op, info *table.OpInfo, member, total int) ([]int32, error) {
	return readSizes(op, info.Operands[member].Sizes, total, nil)
}

// NestedOperands returns a VariadicOfVariadic operand.
func NestedOperands(op Op, info *table.OpInfo, member int) [][]Value {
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
func SetOperandMember(op Op, info *table.OpInfo, member int, values []Value, innerSizes []int32) {
	c, _ := op.Get()
	sizes, err := Operands.Sizes(op, info, nil)
	if err != nil {
		Operands.failMalformed(info, member, err)
	}
	start, count := table.Sum(sizes[:member]), int(sizes[member])
	sized := info.OperandSegments == table.SegmentsSized
	if len(values) != count && !sized && table.CountVariable(info.Operands) > 1 {
		diag.Fail("cannot give %s of '%s' %d values: its variadic operands must all keep the same length, %d",
			table.Label("operand", info.Operands, member), info.Name, len(values), count)
	}
	SetOperands(op, slices.Replace(Operands.Slice(op, 0, table.Sum(sizes)), start, start+count, values...))
	if sized {
		sizes[member] = int32(len(values))
		SetAttr(op, table.OperandSizesName, c.sizesAttr(sizes))
	}
	if m := &info.Operands[member]; m.Arity == table.VariadicOfVariadic {
		SetAttr(op, m.Sizes, c.sizesAttr(innerSizes))
	}
}

func (c *Context) sizesAttr(sizes []int32) *Node {
	return c.Attr(NewDenseArray(c, sizes))
}

// SetSuccessorMember replaces the blocks of a successor member. MLIR fixes their number when it creates an op.
func SetSuccessorMember(op Op, info *table.OpInfo, member int, blocks []Block) {
	c, _ := op.Get()
	start, count := Successors.Range(op, info, member)
	if len(blocks) != count {
		diag.Fail("cannot give %s of '%s' %d blocks: it has %d, and the number of successors is fixed when an op is built",
			table.Label("successor", info.Successors, member), info.Name, len(blocks), count)
	}
	for _, block := range blocks {
		block.PtrIn(c)
	}
	for i, block := range blocks {
		SetSuccessor(op, start+i, block)
	}
}
