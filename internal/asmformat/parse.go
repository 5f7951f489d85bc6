package asmformat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
)

// maxDepth bounds how far groups and directives nest. Real formats stay below 5.
const maxDepth = 64

const whiteSpace = " \t\r\n"

var punctuation = []string{"->", "...", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|"}

// A parser keeps its first error, and from then on sees the end of the text.
type parser struct {
	text  string
	pos   int
	depth int
	err   error

	element func() *Element // reads one element of an op's format, or of a def's
}

func (p *parser) all() []*Element {
	var elements []*Element
	for !p.atEnd() {
		elements = append(elements, p.nested())
	}
	return elements
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("offset %d: %s", p.pos, fmt.Sprintf(format, args...))
	}
	p.pos = len(p.text)
}

func (p *parser) atEnd() bool {
	p.pos = len(p.text) - len(strings.TrimLeft(p.text[p.pos:], whiteSpace))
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

// directive reads a name that may have hyphens in it.
func (p *parser) directive() string {
	name := p.name()
	for strings.HasPrefix(p.text[p.pos:], "-") {
		p.pos++
		name += "-" + p.name()
	}
	return name
}

func (p *parser) nested() *Element {
	if p.depth++; p.depth > maxDepth {
		p.failf("it nests deeper than the limit of %d", maxDepth)
	}
	defer func() { p.depth-- }()
	return p.element()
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

// arguments reads a list in parentheses.
func (p *parser) arguments(each func()) {
	p.expect("(")
	for each(); p.take(","); {
		each()
	}
	p.expect(")")
}

// custom reads the rest of a custom directive. argument reads what it binds or refers to.
func (p *parser) custom(argument func(isRef bool) *Element) *Element {
	p.expect("<")
	e := &Element{Kind: Custom, Text: p.name()}
	p.expect(">")
	p.arguments(func() {
		switch {
		case p.take(`"`):
			e.Args = append(e.Args, &Element{Kind: String, Text: p.restOfString()})
		case p.takeDirective("ref"):
			p.expect("(")
			e.Args = append(e.Args, &Element{Kind: Ref, Args: []*Element{argument(true)}})
			p.expect(")")
		default:
			bound := argument(false)
			e.Args, e.Children = append(e.Args, bound), append(e.Children, bound)
		}
	})
	return e
}

func (p *parser) takeDirective(name string) bool {
	start := p.pos
	if !p.atEnd() && isWordStart(p.text[p.pos]) && p.directive() == name {
		return true
	}
	if p.err == nil {
		p.pos = start
	}
	return false
}

// restOfString reads up to a closing quote. Only a quote and a backslash are escaped.
func (p *parser) restOfString() string {
	var text []byte
	for ; p.pos < len(p.text); p.pos++ {
		if p.text[p.pos] == '"' {
			p.pos++
			return string(text)
		}
		if rest := p.text[p.pos:]; strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\\`) {
			p.pos++
		}
		text = append(text, p.text[p.pos])
	}
	p.failf("a string is not closed")
	return ""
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
		e := p.nested()
		elements = append(elements, e)
		if !p.take("^") {
			continue
		}
		if group.Anchor != nil || e.Kind == Literal || e.Kind == Group {
			p.failf("an optional group takes one anchor, which is a variable or a directive")
		}
		group.Anchor = e
	}
	return elements
}

func isWordStart(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
