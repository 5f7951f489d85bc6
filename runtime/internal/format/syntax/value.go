package syntax

// This file parses and prints the values of parameters and properties. Such a
// value is nil, an int64, a uint64, a *big.Int, a float64, a bool, a string, an
// mlir.Type, an mlir.Attribute, an mlir.AffineMap, or a []any of those.

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// value reads a value. Only an optional one can be not found.
func (p *parser) value(v *table.ValueSyntax, param *table.Param, optional bool) (value any, found bool) {
	switch optional = optional || v.Lenient; v.Spelling {
	case table.SpellNumber:
		return p.number(v.Type, optional)
	case table.SpellString:
		p.step(asm.ParseString, optional)
		text, found := p.string()
		return strings.Clone(text), found
	case table.SpellAffineMap:
		return p.affineMap(), true
	case table.SpellEnumWord, table.SpellEnumWords, table.SpellEnumKeywords:
		return p.enum(v.Spelling, param.Enum, optional)
	case table.SpellList:
		return p.listValue(v, param, optional)
	case table.SpellText:
		text := p.tokens(0)
		for v.Elem != nil && text != "" && p.accept(",") {
			text += ", " + p.tokens(0)
		}
		return text, text != ""
	case table.SpellNamed:
		return p.named(v.Name, v.Elem, param, optional)
	case table.SpellUnit:
		if isUnit := p.accept("unit"); isUnit || p.accept("unit_absent") {
			return isUnit, true
		} else if !optional {
			p.fail(p.at, "expected 'unit' or 'unit_absent'")
		}
		return nil, false
	case table.SpellOrNone, table.SpellSomeOrNone:
		if p.accept("none") {
			return nil, true
		} else if v.Spelling == table.SpellOrNone {
			return p.value(v.Elem, param, optional)
		}
		return p.named("some", v.Elem, param, optional)
	}
	return p.nodeValue(v, param, optional)
}

func (p *parser) number(scalar string, optional bool) (any, bool) {
	bits := bitsOf(scalar)
	switch {
	case bits == 0:
		p.step(asm.ParseBigInteger, optional)
		digits, found := p.string()
		n, _ := new(big.Int).SetString(digits, 10)
		return n, found
	case bits&asm.Float != 0:
		if optional && !strings.ContainsRune("-0123456789", rune(asm.ByteAt(p.position()))) {
			return nil, false
		}
		p.add(asm.ParseFloat)
		return math.Float64frombits(uint64(p.word())), true
	}
	p.step(asm.ParseInteger, optional).Arg = bits
	switch out, found := p.answer(); {
	case bits == 1:
		return out[0] != 0, found
	case bits&asm.Signed != 0:
		return int64(out[0]), found
	default:
		return uint64(out[0]), found
	}
}

func (p *parser) affineMap() mlir.AffineMap {
	p.add(asm.ParseAffineMap)
	return p.attr(p.word()).Wrapper().(mlir.AffineMapAttr).Value()
}

func (p *parser) enum(spelling table.Spelling, enum *table.Enum, optional bool) (any, bool) {
	var value uint64
	for start := p.position(); ; optional = false {
		at := p.at
		var word string
		var found bool
		if spelling != table.SpellEnumKeywords || asm.ByteAt(at) != '"' {
			word, found = p.keywordOrString()
		}
		if !found && optional {
			return nil, false
		} else if !found {
			p.fail(at, "expected keyword for %s, which is one of [%s]", enum.Name, caseList(enum))
		}
		bits, err := table.ParseEnum(enum, word)
		if spelling == table.SpellEnumWords {
			at = start
		}
		if err != nil {
			p.fail(at, "expected one of [%s] for %s, got: %s", caseList(enum), enum.Name, word)
		}
		if value |= bits; spelling == table.SpellEnumWord || !p.accept(strings.TrimSpace(enum.Separator)) {
			return value, true
		}
	}
}

// listValue reads a list, which may be empty only within brackets.
func (p *parser) listValue(v *table.ValueSyntax, param *table.Param, optional bool) (any, bool) {
	list := []any{}
	if param.Open != "" && optional && asm.ByteAt(p.position()) != param.Open[0] {
		return nil, false
	}
	p.commaList(param.Open, param.Close, func() {
		element, _ := p.value(v.Elem, param.Elem, false)
		list = append(list, element)
	})
	return list, true
}

func (p *parser) commaList(open, close string, each func()) {
	if open != "" {
		if p.expect(open); p.accept(close) {
			return
		}
	}
	for each(); p.accept(","); {
		each()
	}
	if open != "" {
		p.expect(close)
	}
}

func (p *parser) named(name string, elem *table.ValueSyntax, param *table.Param, optional bool) (any, bool) {
	if !optional {
		p.expect(name)
	} else if !p.accept(name) {
		return nil, false
	}
	p.expect("<")
	value, _ := p.value(elem, param, false)
	p.expect(">")
	return value, true
}

// nodeValue reads a parameter that is a type or an attribute in C++.
func (p *parser) nodeValue(v *table.ValueSyntax, param *table.Param, optional bool) (any, bool) {
	var attr uintptr
	switch isType := param.Kind == table.KindType && v.Spelling != table.SpellTypeAttr; {
	case isType && optional:
		p.step(asm.ParseType, true)
		if t := p.word(); t != 0 {
			return p.typ(t).Wrapper(), true
		}
		return nil, false
	case isType:
		return p.typ(p.typeOfClass(v)).Wrapper(), true
	case optional:
		if attr = p.optionalAttribute(v, 0); attr == 0 {
			return nil, false
		}
		p.checkClass(v, attr)
	default:
		attr = p.attributeOfClass(v, 0, false)
	}
	value, ok := p.decode(p.storageOf(v, param), p.attr(attr).Wrapper().(mlir.Attribute))
	if !ok {
		p.fail(p.last.At, "invalid kind of attribute specified")
	}
	return value, true
}

func (p *printer) value(v *table.ValueSyntax, param *table.Param, value any, qualified bool) {
	switch v.Spelling {
	case table.SpellNumber:
		p.number(value, bitsOf(v.Type))
	case table.SpellString:
		p.write(mlirtext.Quote(value.(string)))
	case table.SpellAffineMap:
		p.write(value.(mlir.AffineMap).String())
	case table.SpellEnumWord, table.SpellEnumWords, table.SpellEnumKeywords:
		p.write(enumText(v.Spelling, param.Enum, bitsIn(value)))
	case table.SpellList:
		p.write(param.Open)
		for i, element := range value.([]any) {
			p.comma(i)
			p.value(v.Elem, param.Elem, element, qualified || v.Lenient)
		}
		p.write(param.Close)
	case table.SpellText:
		p.write(value.(string))
	case table.SpellNamed:
		p.named(v.Name, v.Elem, param, value)
	case table.SpellUnit:
		p.write(map[bool]string{true: "unit", false: "unit_absent"}[value.(bool)])
	case table.SpellOrNone, table.SpellSomeOrNone:
		if value == nil {
			p.write("none")
		} else if v.Spelling == table.SpellOrNone {
			p.value(v.Elem, param, value, false)
		} else {
			p.named("some", v.Elem, param, value)
		}
	default:
		if t, ok := value.(mlir.Type); ok {
			p.node(v, core.TypeNode(t).PtrIn(p.c), true, qualified || v.Lenient)
		} else {
			p.node(v, core.AttrNode(p.encode(p.storageOf(v, param), value)).PtrIn(p.c), false, qualified || v.Lenient)
		}
	}
}

func (p *printer) named(name string, elem *table.ValueSyntax, param *table.Param, value any) {
	p.write(name + "<")
	p.value(elem, param, value, false)
	p.write(">")
}

func (p *printer) number(value any, bits uint32) {
	switch n := value.(type) {
	case bool:
		p.bytes = strconv.AppendBool(p.bytes, n)
	case *big.Int:
		p.bytes = n.Append(p.bytes, 10)
	case float64:
		p.put(asm.PrintFloat, uintptr(math.Float64bits(n))).Arg = bits &^ asm.Float
	default:
		if bits&asm.Signed != 0 || bits == 0 {
			p.bytes = strconv.AppendInt(p.bytes, int64(bitsIn(n)), 10)
		} else {
			p.bytes = strconv.AppendUint(p.bytes, bitsIn(n), 10)
		}
	}
}

func enumText(spelling table.Spelling, enum *table.Enum, value uint64) string {
	words, _ := table.EnumWords(enum, value)
	if spelling == table.SpellEnumWord && table.IsBitEnum(enum) && bits.OnesCount64(value) > 1 && (len(words) > 1 || !enum.PrimaryGroups) || len(words) == 0 {
		return mlirtext.Quote(strings.Join(words, enum.Separator))
	}
	words = slices.Clone(words)
	for i, word := range words {
		words[i] = mlirtext.KeywordOrString(word)
	}
	return strings.Join(words, enum.Separator)
}
