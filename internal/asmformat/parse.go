package asmformat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
)

// maxDepth bounds how far groups and directives nest. Real formats stay below 5.
const maxDepth = 64

var punctuation = []string{"->", "...", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|"}

// A parser keeps its first error, and from then on sees the end of the text.
type parser struct {
	text  string
	pos   int
	depth int
	err   error

	names   []string
	indexes map[string]int
	bound   []bool
}

// Parse parses a format that must bind each of the named parameters once. An
// empty name stands for a parameter that no format shows, such as a self type.
func Parse(text string, names []string) ([]*Element, error) {
	p := &parser{text: text, names: names, indexes: map[string]int{}, bound: make([]bool, len(names))}
	for i, name := range names {
		p.indexes[name] = i
	}
	var elements []*Element
	for !p.atEnd() {
		elements = append(elements, p.element())
	}
	if p.err != nil {
		return nil, p.err
	}
	for i, name := range names {
		if name != "" && !p.bound[i] {
			return nil, fmt.Errorf("parameter $%s is missing", name)
		}
	}
	return elements, nil
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("offset %d: %s", p.pos, fmt.Sprintf(format, args...))
	}
	p.pos = len(p.text)
}

func (p *parser) atEnd() bool {
	p.pos = len(p.text) - len(strings.TrimLeft(p.text[p.pos:], " \t\r\n"))
	return p.pos == len(p.text)
}

func (p *parser) take(token string) bool {
	if p.atEnd() || !strings.HasPrefix(p.text[p.pos:], token) {
		return false
	}
	p.pos += len(token)
	return true
}

func (p *parser) expect(token string) {
	if !p.take(token) {
		p.failf("expected %q", token)
	}
}

func (p *parser) name() string {
	p.atEnd()
	start := p.pos
	for p.pos < len(p.text) && (isWordStart(p.text[p.pos]) || isDigit(p.text[p.pos])) {
		p.pos++
	}
	name := p.text[start:p.pos]
	if name == "" {
		p.failf("expected a literal, a variable, a directive or a group")
	}
	return name
}

func (p *parser) element() *Element {
	if p.depth++; p.depth > maxDepth {
		p.failf("it nests deeper than the limit of %d", maxDepth)
	}
	defer func() { p.depth-- }()
	switch {
	case p.take("`"):
		return p.literal()
	case p.take("$"):
		return p.bind(p.parameter())
	case p.take("("):
		return p.group()
	}
	switch directive := p.name(); directive {
	case "params":
		return p.params()
	case "struct":
		return p.structure()
	case "qualified":
		return p.qualified()
	case "custom":
		return p.custom()
	default:
		p.failf("unknown directive %q", directive)
		return &Element{}
	}
}

func (p *parser) literal() *Element {
	text, _, closed := strings.Cut(p.text[p.pos:], "`")
	switch {
	case !closed:
		p.failf("a literal is not closed")
	case !isSpace(text) && !mlirtext.IsKeyword(text) && !slices.Contains(punctuation, text):
		p.failf("literal %q is neither a keyword nor punctuation", text)
	default:
		p.pos += len(text) + 1
	}
	return &Element{Kind: Literal, Text: text}
}

// parameter reads the name after a "$".
func (p *parser) parameter() int {
	name := p.name()
	index, ok := p.indexes[name]
	if !ok {
		p.failf("there is no parameter $%s", name)
	}
	return index
}

func (p *parser) bind(index int) *Element {
	if p.err == nil {
		if p.bound[index] {
			p.failf("parameter $%s appears twice", p.names[index])
		}
		p.bound[index] = true
	}
	return &Element{Kind: Variable, Param: index}
}

func (p *parser) params() *Element {
	e := &Element{Kind: Params}
	for i, name := range p.names {
		if name != "" {
			e.Children = append(e.Children, p.bind(i))
		}
	}
	return e
}

// arguments reads a list in parentheses.
func (p *parser) arguments(each func()) {
	p.expect("(")
	for each(); p.take(","); {
		each()
	}
	p.expect(")")
}

func (p *parser) structure() *Element {
	e := &Element{Kind: Struct}
	p.arguments(func() {
		switch child := p.element(); child.Kind {
		case Params:
			e.Children = append(e.Children, child.Children...)
		case Variable, Custom:
			e.Children = append(e.Children, child)
		default:
			p.failf("struct takes only parameters")
		}
	})
	return e
}

func (p *parser) qualified() *Element {
	p.expect("(")
	e := p.element()
	if e.Kind != Variable {
		p.failf("qualified takes one parameter")
	}
	p.expect(")")
	e.Qualified = true
	return e
}

func (p *parser) custom() *Element {
	p.expect("<")
	e := &Element{Kind: Custom, Text: p.name()}
	p.expect(">")
	p.arguments(func() {
		switch {
		case p.take("$"):
			e.Children = append(e.Children, p.bind(p.parameter()))
		case p.take("ref"):
			p.expect("(")
			p.expect("$")
			if index := p.parameter(); p.err == nil && !p.bound[index] {
				p.failf("ref($%s) comes before the parameter itself", p.names[index])
			}
			p.expect(")")
		case p.take(`"`):
			p.skipString()
		default:
			p.failf("custom takes only parameters, refs and strings")
		}
	})
	return e
}

func (p *parser) skipString() {
	for ; p.pos < len(p.text); p.pos++ {
		switch p.text[p.pos] {
		case '\\':
			p.pos++
		case '"':
			p.pos++
			return
		}
	}
	p.failf("a string is not closed")
}

func (p *parser) group() *Element {
	e := &Element{Kind: Group}
	e.Children = p.branch(e)
	if anchored := e.Anchor != nil; p.take(":") {
		p.expect("(")
		e.Else, e.Inverted = p.branch(e), !anchored
	}
	p.expect("?")
	if e.Anchor == nil {
		p.failf("an optional group has no anchor")
	}
	return e
}

// branch reads elements up to a ")", and notes the anchor among them in group.
func (p *parser) branch(group *Element) []*Element {
	var elements []*Element
	for p.err == nil && !p.take(")") {
		e := p.element()
		elements = append(elements, e)
		if !p.take("^") {
			continue
		}
		if group.Anchor != nil || e.Kind == Literal || e.Kind == Group {
			p.failf("an optional group takes one anchor, which is a parameter or a directive")
		}
		group.Anchor = e
	}
	return elements
}

func isWordStart(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
