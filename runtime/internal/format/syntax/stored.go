package syntax

// This file parses and prints an op's attributes and properties.

import (
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func (m *member) hasValueType() bool { return m.Implied != "" || m.TypeOf != nil }

// attribute returns 0 if an optional one is not there.
func (p *parser) attribute(m *member, optional, qualified bool) uintptr {
	switch m.Value.Spelling {
	case table.SpellEnumWord:
		return p.enumAttribute(m, optional)
	case table.SpellSymbolName:
		p.step(asm.ParseSymbolName, optional)
		return p.word()
	}
	var valueType uintptr
	if m.hasValueType() {
		valueType = p.impliedBy(m, 0).types[0]
	}
	if optional {
		return p.optionalAttribute(&m.Value, valueType)
	}
	return p.attributeOfClass(&m.Value, valueType, qualified)
}

// enumAttribute reads an enum that is stored as an integer. It leaves a keyword that is no case.
func (p *parser) enumAttribute(m *member, optional bool) uintptr {
	enum, word, at := m.Storage.Enum, p.peek(), p.at
	switch {
	case mlirtext.IsKeyword(word) && slices.ContainsFunc(enum.Cases, func(c table.EnumCase) bool { return c.Text == word }):
		p.expect(word)
	case mlirtext.IsString(word):
		p.add(asm.ParseString)
		if word, _ = p.string(); word == "" {
			return 0
		}
	case optional:
		return 0
	default:
		p.fail(at, "expected string or keyword containing one of the following enum values for attribute '%s' [%s]", m.Name, caseList(enum))
	}
	value, err := table.ParseEnum(enum, word)
	if err != nil {
		p.fail(at, "invalid %s attribute specification: %s", m.Name, mlirtext.Quote(word))
	}
	return p.store(m, value)
}

func (p *printer) attribute(m *member, attr uintptr, qualified bool) {
	switch {
	case attr == 0 && m.Arity == table.Optional:
	case attr == 0:
		diag.Fail("cannot print %s without its attribute %q", p.op.row.Name, m.Name)
	case m.Value.Spelling == table.SpellEnumWord:
		p.write(enumAttributeText(m.Storage.Enum, p.load(m, attr).(uint64)))
	case m.Value.Spelling == table.SpellSymbolName:
		p.symbol(p.load(m, attr).(string))
	case m.hasValueType():
		p.put(asm.PrintAttributeWithoutType, attr)
	default:
		p.node(&m.Value, attr, false, qualified)
	}
}

// enumAttributeText quotes all but a case that is one keyword and, among bits, one bit.
// mlir-tblgen leaves out that test if every case passes it, and then several bits would not parse.
func enumAttributeText(enum *table.Enum, value uint64) string {
	text := table.FormatEnum(enum, value)
	if table.IsBitEnum(enum) && bits.OnesCount64(value) != 1 {
		return mlirtext.Quote(text)
	}
	return mlirtext.KeywordOrString(text)
}

func (p *parser) property(m *member, part *part, optional bool) {
	at, mark := p.position(), p.mark()
	defer func() {
		if p.failedSince(mark) {
			p.report(at, "invalid value for property "+m.Name+", expected "+m.Constraint)
		}
	}()
	var attr uintptr
	if m.Hooks.Parse != nil {
		attr = p.returnedAttr(m, p.call(m.Hooks.Parse)[0])
		if attr == 0 && !optional {
			p.fail(at, "expected property %s", m.Name)
		}
	} else if value, found := p.value(&m.Value, m.param, optional); found {
		attr = p.store(m, value)
	}
	if p.flush(); attr != 0 {
		part.list = append(part.list, attr)
	}
}

func (p *printer) property(m *member, attr uintptr) {
	if m.Hooks.Print != nil {
		p.call(m.Hooks.Print, reflect.Value{}, p.attrValue(attr))
	} else {
		p.value(&m.Value, m.param, p.load(m, attr), false)
	}
}

// store returns the attribute that holds a member's value.
func (s *Syntax) store(m *member, value any) uintptr {
	number, isEnum := value.(uint64)
	if isEnum = isEnum && m.Storage.Kind == table.KindEnum; isEnum && m.attrs[number] != 0 {
		return m.attrs[number]
	}
	attr := core.AttrNode(s.encode(m.Storage, value)).Ptr()
	if isEnum {
		if m.attrs == nil {
			m.attrs = map[uint64]uintptr{}
		}
		m.attrs[number] = attr
	}
	return attr
}

// load is the inverse of store.
func (s *Syntax) load(m *member, attr uintptr) any {
	value, ok := m.values[attr]
	if ok {
		return value
	}
	if attr != 0 {
		value, ok = s.decode(m.Storage, s.attr(attr).Wrapper().(mlir.Attribute))
	}
	if !ok {
		diag.Fail("%s %q must be %s", m.role, m.Name, m.Constraint)
	}
	if m.Storage.Kind == table.KindEnum {
		if m.values == nil {
			m.values = map[uintptr]any{}
		}
		m.values[attr] = value
	}
	return value
}

// fits reports whether an attribute is of the kind that a member holds.
func (s *Syntax) fits(m *member, attr *core.Node) bool {
	if m.role == asmformat.Property && m.Storage != nil && m.Storage.Kind != 0 {
		_, ok := s.decode(m.Storage, attr.Wrapper().(mlir.Attribute))
		return ok
	}
	return !verify.RefusesAttr(m.Member, attr)
}

// propDict reads the attributes and properties that the format has nowhere else.
func (p *parser) propDict() {
	p.add(asm.ParsePropDict)
	var dict mlir.DictionaryAttr
	if attr := p.word(); attr == 0 {
		dict = mlir.NewDictionaryAttr(p.context())
	} else if found, ok := p.attr(attr).Wrapper().(mlir.DictionaryAttr); ok {
		dict = found
	} else {
		p.fail(0, "invalid properties %s: expected DictionaryAttr to set properties", p.attr(attr).Excerpt())
	}
	for entry := range dict.Entries() {
		m := p.op.member(entry.Name)
		if role := slices.Index(sizeAttrNames[:], entry.Name); role >= 0 && p.op.sizeSlots[role] >= 0 && !p.op.derivesSizes(role) {
			p.setAttribute(p.op.sizeNames[role], core.AttrNode(entry.Value).Ptr())
		} else if m == nil || m.identifier == 0 || p.op.format.Bound[m.index] {
			p.fail(0, "invalid properties %v: unknown key '%s' when parsing properties dictionary", dict, entry.Name)
		} else if !p.fits(m, core.AttrNode(entry.Value)) {
			p.fail(0, "invalid properties %v: %s must be %s", dict, m.Name, m.Constraint)
		} else {
			p.setAttribute(m.identifier, core.AttrNode(entry.Value).Ptr())
		}
	}
	for i := range p.op.stored {
		if m := &p.op.stored[i]; !m.shown && m.Arity == table.Single && !m.Defaulted {
			if _, ok := dict.Lookup(m.Name); !ok {
				p.fail(0, "invalid properties %v: expected key entry for %s in DictionaryAttr to set Properties.", dict, m.Name)
			}
		}
	}
}

// derivesSizes reports whether the parser works out the sizes of the operands, for 0, or of the results.
func (plan *opPlan) derivesSizes(role int) bool {
	return role == 0 && !plan.format.All[asmformat.Operand] || role == 1 && !plan.format.AllTypes[asmformat.Result]
}

// leftOut notes the names that a dictionary does not show, and reports whether it shows an inherent attribute.
func (p *printer) leftOut(members []member, others []string) (names asm.Span, showsInherent bool) {
	names.Start = uint32(len(p.bytes))
	leave := func(name string) { p.bytes = append(append(p.bytes, name...), 0) }
	for i := range members {
		if m := &members[i]; m.shown || p.slots[m.slot] == m.byDefault && m.byDefault != 0 {
			leave(m.Name)
		} else if p.slots[m.slot] != 0 && !slices.Contains(others, m.Name) {
			showsInherent = true
		}
	}
	for role, slot := range p.op.sizeSlots {
		if slot >= 0 && p.op.derivesSizes(role) {
			leave(sizeAttrNames[role])
		} else if slot >= 0 {
			showsInherent = true
		}
	}
	for _, name := range others {
		leave(name)
	}
	names.End = uint32(len(p.bytes))
	p.written = len(p.bytes)
	return names, showsInherent
}

func (p *printer) attrDict(withKeyword bool, others []string) {
	step := p.put(asm.PrintAttrDict, uintptr(p.operation))
	names, showsInherent := p.leftOut(p.op.ofRole[asmformat.Attribute], others)
	if step.Text = names; showsInherent && !p.hasPropDict {
		step.Arg |= asm.Inherent
	}
	if withKeyword {
		step.Arg |= asm.Keyword
	}
}

func (p *printer) propDict(others []string) {
	p.write(" ") // as C++ does, even if nothing follows
	if p.hasPropDict = true; p.op.slots > 0 {
		step := p.put(asm.PrintPropDict, uintptr(p.operation))
		step.Text, _ = p.leftOut(p.op.stored, others)
	}
}

func caseList(enum *table.Enum) string {
	texts := make([]string, len(enum.Cases))
	for i, c := range enum.Cases {
		texts[i] = c.Text
	}
	return strings.Join(texts, ", ")
}
