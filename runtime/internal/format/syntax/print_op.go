package syntax

import (
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The lists of the op that is being printed.
const (
	operandList = iota
	operandTypeList
	resultTypeList
	regionList // each region, and then its bits
	successorList
	listCount
)

// PrintOp writes the custom form of an op, after its name, to an OpAsmPrinter.
func (s *Syntax) PrintOp(row *table.OpInfo, target uintptr, op native.Op) {
	s.print(target, func(p *printer) {
		if p.describe(row, op); p.op.Text.Hooks.Print != nil {
			p.byHook()
		} else {
			p.byFormat()
		}
	})
}

// byHook puts a space after the op's name if the hook's text would otherwise become part of that.
func (p *printer) byHook() {
	p.write(" ")
	p.call(p.op.Text.Hooks.Print, reflect.ValueOf(mlir.Operation(p.c.Op(p.operation))))
	p.end()
	first := &p.steps[0]
	text := string(p.bytes[1:min(2, first.Out.End)])
	switch {
	case text != "":
	case first.What == asm.PrintType:
		text = p.c.Type(native.Type(first.A)).Excerpt()
	case first.What == asm.PrintAttribute, first.What == asm.PrintAttributeWithoutType:
		text = p.c.Attr(native.Attr(first.A)).Excerpt()
	}
	if text == "" || !mlirtext.IsKeyword("a"+text[:1]) {
		first.Out.Start++
	}
}

func (p *printer) byFormat() {
	p.divide(asmformat.Operand, p.op.row.Operands, len(p.lists[operandList]))
	p.divide(asmformat.Result, p.op.row.Results, len(p.lists[resultTypeList]))
	p.items(p.op.items)
}

// describe fetches all that a format may show of the op.
func (p *printer) describe(row *table.OpInfo, op native.Op) {
	p.op, p.operation = p.opPlan(row), op
	p.hasPropDict = p.op.format.HasPropDict
	asm.DescribeOp(p.c.Native(), uintptr(p.operation), uintptr(p.op.slots), p.address())
	out := p.output()
	p.slots = out[4:][:p.op.slots]
	rest := out[4+p.op.slots:]
	for i, length := range [listCount]uintptr{out[0], out[0], out[1], 2 * out[2], out[3]} {
		p.lists[i], rest = rest[:length], rest[length:]
	}
}

// divide finds where each member lies among the operands or the results.
func (p *printer) divide(role asmformat.Role, members []table.Member, total int) {
	var sizes []int32
	var err error
	if slot := p.op.sizeSlots[role]; slot >= 0 {
		sizes = p.sizesIn(p.slots[slot], total)
	} else {
		sizes, err = table.DivideEqually(role.String(), members, total, make([]int32, 0, 16))
	}
	if err != nil || len(sizes) != len(members) {
		diag.Fail("cannot print %s, whose %ss do not fit its definition", p.op.row.Name, role)
	}
	starts := append(p.starts[role][:0], 0)
	for i, size := range sizes {
		starts = append(starts, starts[i]+int(size))
	}
	p.starts[role] = starts
}

// sizesIn returns the sizes that an attribute lists, which must add up to total.
func (p *printer) sizesIn(attr uintptr, total int) []int32 {
	sizes, ok := p.sizes[attr]
	if !ok && attr != 0 {
		sizes = mlir.ToSlice[int32](p.attr(attr).Wrapper().(mlir.Attribute))
		p.sizes[attr] = sizes
	}
	if table.Sum(sizes) != total || slices.ContainsFunc(sizes, func(size int32) bool { return size < 0 }) {
		diag.Fail("cannot print %s, whose sizes %v do not divide %d values", p.op.row.Name, sizes, total)
	}
	return sizes
}

// listOf returns a member's operands, regions or successors.
func (p *printer) listOf(m *member) []uintptr {
	list, width := p.lists[successorList], 1
	switch m.role {
	case asmformat.Operand:
		return p.lists[operandList][p.starts[0][m.nth]:p.starts[0][m.nth+1]]
	case asmformat.Region:
		list, width = p.lists[regionList], 2
	}
	if list = list[min(m.nth*width, len(list)):]; m.Arity != table.Single {
		return list
	}
	if len(list) == 0 {
		diag.Fail("cannot print %s without its %s %q", p.op.row.Name, m.role, m.Name)
	}
	return list[:width]
}

// typesOf returns the types that the argument of a type directive stands for.
func (p *printer) typesOf(arg *asmformat.Element) []uintptr {
	switch arg.Kind {
	case asmformat.Operands:
		return p.lists[operandTypeList]
	case asmformat.Results:
		return p.lists[resultTypeList]
	}
	m := &p.op.members[arg.Param]
	return p.lists[operandTypeList+int(m.role)][p.starts[m.role][m.nth]:p.starts[m.role][m.nth+1]]
}

// groupsOf divides a list of lists.
func (p *printer) groupsOf(m *member, list []uintptr) (groups [][]uintptr) {
	for _, size := range p.sizesIn(p.slots[m.sizes.slot], len(list)) {
		groups, list = append(groups, list[:size]), list[size:]
	}
	return groups
}

func (p *printer) items(items []*item) {
	for _, it := range items {
		if it.Kind == asmformat.Clause && !slices.ContainsFunc(it.deciders, p.isPresent) || it.unseen {
			continue
		}
		switch p.literal(it.before); it.Kind {
		case asmformat.Variable:
			p.variable(&p.op.members[it.Param], it.Qualified)
		case asmformat.Type:
			p.types(it)
		case asmformat.FunctionalType:
			p.functionType(p.typesOf(it.Args[0]), p.typesOf(it.Args[1]))
		case asmformat.AttrDict:
			p.attrDict(it.Text != "", nil)
		case asmformat.PropDict:
			p.propDict(nil)
		case asmformat.Operands:
			p.putEach(asm.PrintOperand, p.lists[operandList])
		case asmformat.Regions:
			p.regions(p.lists[regionList])
		case asmformat.Successors:
			p.putEach(asm.PrintSuccessor, p.lists[successorList])
		case asmformat.Custom:
			p.directive(it)
		case asmformat.OIList, asmformat.Clause:
			p.items(it.then)
		case asmformat.Group:
			if p.isPresent(it.Anchor) != it.Inverted {
				p.items(it.then)
			} else {
				p.items(it.orElse)
			}
		}
	}
}

// isPresent reports whether an anchor has something to show.
func (p *printer) isPresent(e *asmformat.Element) bool {
	switch e.Kind {
	case asmformat.Type, asmformat.FunctionalType:
		return p.isPresent(e.Args[0])
	case asmformat.Custom:
		return slices.ContainsFunc(e.Children, p.isPresent)
	}
	switch m := &p.op.members[e.Param]; {
	case m.role == asmformat.Attribute || m.role == asmformat.Property:
		return p.slots[m.slot] != 0 && p.slots[m.slot] != m.byDefault
	case m.role == asmformat.Region && m.Arity == table.Single:
		return p.listOf(m)[1]&asm.HasBlock != 0
	case m.role == asmformat.Region:
		return len(p.listOf(m)) > 0
	case m.sizes != nil:
		return len(p.groupsOf(m, p.listOf(m))) > 0
	}
	return len(p.typesOf(e)) > 0
}

func (p *printer) variable(m *member, qualified bool) {
	switch m.role {
	case asmformat.Operand:
		p.grouped(m, asm.PrintOperand, p.listOf(m))
	case asmformat.Attribute:
		p.attribute(m, p.slots[m.slot], qualified)
	case asmformat.Property:
		p.property(m, p.slots[m.slot])
	case asmformat.Region:
		p.regions(p.listOf(m))
	default:
		p.putEach(asm.PrintSuccessor, p.listOf(m))
	}
}

// grouped writes a member's operands or types, with parentheses if it is a list of lists.
func (p *printer) grouped(m *member, what uint8, list []uintptr) {
	if m.sizes == nil {
		p.putEach(what, list)
		return
	}
	for i, group := range p.groupsOf(m, list) {
		p.comma(i)
		p.write("(")
		p.putEach(what, group)
		p.write(")")
	}
}

func (p *printer) types(it *item) {
	arg := it.Args[0]
	if types := p.typesOf(arg); arg.Kind != asmformat.Variable {
		p.putEach(asm.PrintType, types)
	} else if m := &p.op.members[arg.Param]; len(types) == 1 && m.Arity == table.Single {
		p.node(&m.Value, types[0], true, it.Qualified)
	} else {
		p.grouped(m, asm.PrintType, types)
	}
}

func (p *printer) regions(list []uintptr) {
	for i := 0; i < len(list); i += 2 {
		p.comma(i)
		p.region(list[i], list[i+1], true)
	}
}

// region leaves out an implicit terminator that has nothing to show.
func (p *printer) region(region, bits uintptr, withArguments bool) {
	step := p.put(asm.PrintRegion, region)
	if withArguments {
		step.Arg |= asm.Arguments
	}
	if p.op.Terminator == "" || bits&asm.BareEnd == 0 {
		step.Arg |= asm.Terminator
	}
}
