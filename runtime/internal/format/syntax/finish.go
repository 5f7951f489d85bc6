package syntax

import (
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/format/implied"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// finish puts the parts that a format has read into the op's state.
func (p *parser) finish() {
	op, format := p.op, p.op.format
	for i := range op.stored {
		if m := &op.stored[i]; len(p.parts[m.index].list) > 0 {
			p.setAttribute(m.identifier, p.parts[m.index].list[0])
		}
	}
	p.addRegions(p.whole(asmformat.Region).list)
	p.addWords(asm.ParseAddSuccessors, p.whole(asmformat.Successor).list)
	for i := range op.ofRole[asmformat.Region] {
		m := &op.ofRole[asmformat.Region][i]
		if regions := p.parts[m.index].list; len(regions) == 0 && m.Arity == table.Single && !format.All[asmformat.Region] {
			p.add(asm.ParseAddRegion)
		} else {
			p.addRegions(regions)
		}
	}
	for i := range op.ofRole[asmformat.Successor] {
		p.addWords(asm.ParseAddSuccessors, p.parts[op.ofRole[asmformat.Successor][i].index].list)
	}
	if !op.Infers {
		p.addResults()
	}
	p.addOperands()
	p.finishWith(op.Infers)
}

func (p *parser) setAttribute(identifier, attr uintptr) {
	p.attributes = append(p.attributes, [2]uintptr{identifier, attr})
}

// finishWith sets the attributes, and then infers the results if it must.
func (p *parser) finishWith(infers bool) {
	for _, attribute := range slices.Backward(p.attributes) { // the first to be added stays
		step := p.add(asm.ParseAddAttribute)
		step.A, step.Words = attribute[1], p.list(attribute[0])
	}
	if infers {
		p.add(asm.ParseInferTypes)
	}
}

func (p *parser) addRegions(regions []uintptr) {
	for _, region := range regions {
		p.add(asm.ParseAddRegion).A = region
	}
}

func (p *parser) addWords(what uint8, words []uintptr) {
	if len(words) > 0 {
		p.add(what).Words = p.list(words...)
	}
}

// setSizes sets the attribute that divides the operands or the results, if the op has one.
func (p *parser) setSizes(role asmformat.Role, sizes []int32) {
	if p.op.sizeSlots[role] >= 0 {
		p.setAttribute(p.op.sizeNames[role], p.sizeAttr(sizes))
	}
}

func (s *Syntax) sizeAttr(sizes []int32) uintptr {
	key := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(sizes))), 4*len(sizes))
	attr, ok := s.sizeAttrs[string(key)]
	if !ok {
		attr = core.AttrNode(mlir.NewDenseArrayAttr(s.context(), slices.Clone(sizes))).Ptr()
		s.sizeAttrs[string(key)] = attr
	}
	return attr
}

func (p *parser) addResults() {
	if p.op.format.AllTypes[asmformat.Result] {
		p.addWords(asm.ParseAddTypes, p.whole(asmformat.Result).types)
		return
	}
	sizes := make([]int32, 0, 16)
	for i := range p.op.ofRole[asmformat.Result] {
		types := p.typesFor(&p.op.ofRole[asmformat.Result][i]).types
		p.addWords(asm.ParseAddTypes, types)
		sizes = append(sizes, int32(len(types)))
	}
	p.setSizes(asmformat.Result, sizes)
}

func (p *parser) addOperands() {
	members, all := p.op.ofRole[asmformat.Operand], p.whole(asmformat.Operand)
	allTypes := p.op.format.AllTypes[asmformat.Operand]
	if p.op.format.All[asmformat.Operand] {
		if len(members) == 1 && !allTypes {
			p.resolve(all.list, p.typesFor(&members[0]), all.at)
			return
		}
		for i := range members {
			if !allTypes {
				all.types = append(all.types, p.typesFor(&members[i]).types...)
			}
		}
		p.resolve(all.list, impliedTypes{all.types, true}, all.at)
		return
	}
	sizes := make([]int32, 0, 16)
	for i := range members {
		m, part := &members[i], &p.parts[i]
		if sizes = append(sizes, int32(part.operands())); m.sizes != nil {
			p.setAttribute(m.sizes.identifier, p.sizeAttr(part.groups))
		}
		if allTypes {
			all.list = append(all.list, part.list...)
		} else if len(part.list) > 0 || len(part.types) > 0 || m.Arity != table.Optional {
			p.resolve(part.list, p.typesFor(m), part.at)
		}
	}
	if p.setSizes(asmformat.Operand, sizes); allTypes {
		p.resolve(all.list, impliedTypes{all.types, true}, 0)
	}
}

// impliedTypes is a list with a type for each value, or else one type for all.
type impliedTypes struct {
	types  []uintptr
	isList bool
}

// resolve makes operands of names and types. A mismatch is reported at a position.
func (p *parser) resolve(operands []uintptr, types impliedTypes, at uintptr) {
	count := len(operands) / operandWords
	if types.isList && len(types.types) != count {
		p.fail(at, "number of operands and types do not match: got %d operands and %d types", count, len(types.types))
	}
	start := len(p.words)
	for i := range count {
		p.words = append(append(p.words, operands[i*operandWords:][:operandWords]...), types.types[min(i, len(types.types)-1)])
	}
	if count > 0 {
		p.add(asm.ParseAddOperands).Words = asm.Span{Start: uint32(start), End: uint32(len(p.words))}
	}
}

// typesFor returns the types of an operand or result, be they in the text or implied.
func (p *parser) typesFor(m *member) impliedTypes {
	switch {
	case m.Implied == "" && m.TypeOf == nil:
		return impliedTypes{p.parts[m.index].types, true}
	case m.from == nil:
		return p.impliedBy(m, 0)
	}
	given := impliedTypes{p.parts[m.from.index].types, m.from.Arity >= table.Variadic}
	if attr := p.parts[m.from.index].list; m.from.role == asmformat.Attribute && len(attr) > 0 {
		given.types = []uintptr{uintptr(p.c.Native().AttributeGetType(native.Attr(attr[0])))}
	}
	switch {
	case len(given.types) == 0 && (!given.isList || m.Implied == "_"):
		return impliedTypes{nil, true}
	case m.Implied == "_":
		return given
	case given.isList:
		return p.typeOfHook(m, given.types)
	}
	return p.impliedBy(m, given.types[0])
}

// impliedBy computes a member's types from one type, or with 0, from none.
func (p *parser) impliedBy(m *member, from uintptr) impliedTypes {
	result, ok := m.implied[from]
	if ok {
		return result
	}
	if from != 0 && m.from.role != asmformat.Attribute && verify.Refuses(m.from.Check, p.typ(from)) {
		p.fail(0, "'%s' must be %s, but got '%s'", m.From, m.from.Constraint, p.typ(from).Excerpt())
	}
	if m.TypeOf != nil {
		result = p.typeOfHook(m, []uintptr{from})
	} else {
		nodes, isList, err := implied.Types(p.c, m.Implied, p.typ(from), p.host.Params)
		if err != nil {
			p.fail(0, "cannot tell the type of '%s': %v", m.Name, err)
		}
		for _, n := range nodes {
			result.types = append(result.types, n.Ptr())
		}
		result.isList = isList
	}
	if m.implied == nil {
		m.implied = map[uintptr]impliedTypes{}
	}
	m.implied[from] = result
	return result
}
