package cpp

import (
	"regexp"
	"strings"
)

var tokenPattern = regexp.MustCompile(`^(?:\s+|/\*(?s:.*?)\*/|//.*|(` +
	`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|\.?\d(?:[eE][+-]|[\w.])*|(?:::\s*)?[$\w]+(?:\s*::\s*\w+)*|&&|\|\||<<|[=!<>]=|->|.))`)

// These bound the parser's recursion and its trees, far above real code.
const (
	maxNesting = 100
	maxTokens  = 5000
)

type token struct {
	text       string
	start, end int // in the source
}

type parser struct {
	source  string
	tokens  []token
	nesting int
	failed  bool
}

// Parse returns nil unless all of text is an expression that it knows.
func Parse(text string) *Expr {
	if list := ParseList(text, ","); len(list) == 1 {
		return list[0]
	}
	return nil
}

// ParseList parses expressions between separators, which are ";" for statements.
// It returns nil unless it knows them all.
func ParseList(text, separator string) (list []*Expr) {
	p := parser{source: text, tokens: scan(text, maxTokens+1)}
	p.failed = len(p.tokens) > maxTokens
	for more := true; more && p.peek() != ""; more = p.accept(separator) {
		list = append(list, p.expression())
	}
	if p.failed || len(p.tokens) > 0 {
		return nil
	}
	return list
}

// scan returns the tokens of text, up to a limit.
func scan(text string, limit int) (tokens []token) {
	for at := 0; at < len(text) && len(tokens) < limit; {
		m := tokenPattern.FindStringSubmatch(text[at:])
		if spelled := m[1]; spelled != "" {
			if isName(spelled) {
				spelled = strings.Join(strings.Fields(spelled), "")
			}
			tokens = append(tokens, token{spelled, at, at + len(m[1])})
		}
		at += len(m[0])
	}
	return tokens
}

func (p *parser) peek() string {
	if p.failed || len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0].text
}

func (p *parser) next() string {
	text := p.peek()
	if p.failed = text == ""; !p.failed {
		p.tokens = p.tokens[1:]
	}
	return text
}

func (p *parser) accept(text string) bool { return p.peek() == text && p.next() != "" }

func (p *parser) expect(texts ...string) {
	for _, text := range texts {
		p.failed = !p.accept(text)
	}
}

func (p *parser) expression() *Expr {
	e := p.binary(1)
	if p.accept("?") {
		then := p.nested(p.expression)
		p.expect(":")
		return &Expr{Kind: Operator, Text: "?", Args: []*Expr{e, then, p.nested(p.expression)}}
	}
	return e
}

func (p *parser) nested(parse func() *Expr) *Expr {
	if p.nesting++; p.nesting > maxNesting || p.failed {
		p.failed = true
		return new(Expr)
	}
	defer func() { p.nesting-- }()
	return parse()
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, "<=": 7, ">": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

func (p *parser) binary(least int) *Expr {
	e := p.unary()
	for op := p.operator(); precedence[op] >= least; op = p.operator() {
		if p.next(); op == ">>" {
			p.next()
		}
		e = &Expr{Kind: Operator, Text: op, Args: []*Expr{e, p.binary(precedence[op] + 1)}}
	}
	return e
}

// operator returns the next token, or ">>", which is two since it may also end two templates.
func (p *parser) operator() string {
	if p.peek() == ">" && strings.HasPrefix(p.source[p.tokens[0].start:], ">>") {
		return ">>"
	}
	return p.peek()
}

func (p *parser) unary() *Expr {
	switch p.peek() {
	case "!", "-", "~", "*":
		return &Expr{Kind: Operator, Text: p.next(), Args: []*Expr{p.nested(p.unary)}}
	}
	e := p.primary()
	for {
		switch {
		case p.accept("("):
			e = &Expr{Kind: Call, Args: p.list(")", e)}
		case e.Kind == Name && p.peek() == "{":
			e = &Expr{Kind: Call, Args: []*Expr{e, p.primary()}}
		case p.accept("["):
			e = &Expr{Kind: Operator, Text: "[", Args: p.list("]", e)}
		case p.accept("."), p.accept("->"):
			method := p.name()
			p.expect("(")
			method.Kind, method.Args = Method, p.list(")", e)
			e = method
		default:
			return e
		}
	}
}

// list appends the expressions up to end.
func (p *parser) list(end string, list ...*Expr) []*Expr {
	if p.accept(end) {
		return list
	}
	for more := true; more; more = p.accept(",") {
		list = append(list, p.nested(p.expression))
	}
	p.expect(end)
	return list
}

func (p *parser) primary() *Expr {
	switch text := p.peek(); {
	case p.accept("("):
		e := p.nested(p.expression)
		p.expect(")")
		if _, isCast := arithmeticNamed(e.Text); isCast && e.Kind == Name {
			return &Expr{Kind: Call, Args: []*Expr{e, p.nested(p.unary)}}
		}
		return e
	case p.accept("{"):
		return &Expr{Kind: List, Args: p.list("}")}
	case p.accept("["):
		return p.lambda()
	case isQuoted(text, '\''):
		return &Expr{Kind: String, Text: p.next()}
	case isQuoted(text, '"'):
		for p.next(); isQuoted(p.peek(), '"'); { // neighbours are one string
			text = text[:len(text)-1] + p.next()[1:]
		}
		return &Expr{Kind: String, Text: text}
	case numberStart.MatchString(text):
		return &Expr{Kind: Number, Text: p.next()}
	}
	return p.name()
}

var (
	numberStart = regexp.MustCompile(`^\.?\d`)
	isName      = regexp.MustCompile(`^(::\s*)?[$\w]`).MatchString
)

func isQuoted(text string, quote byte) bool { return len(text) > 1 && text[0] == quote }

func (p *parser) name() *Expr {
	e := &Expr{Kind: Name, Text: p.next()}
	p.failed = !isName(e.Text)
	// A placeholder is no template, so a "<" after it compares.
	if !strings.HasPrefix(e.Text, "$") && p.accept("<") {
		e.Classes = p.templateArguments()
		if strings.HasPrefix(p.peek(), "::") {
			e.Nested = p.next()
		}
	}
	return e
}

// templateArguments returns the source of each argument, up to the closing ">".
func (p *parser) templateArguments() []string {
	classes := []string{}
	for depth, start, end := 0, -1, 0; p.peek() != ""; {
		t := p.tokens[0]
		switch p.next(); {
		case depth == 0 && (t.text == "," || t.text == ">"):
			if start >= 0 {
				classes, start = append(classes, p.source[start:end]), -1
			}
			if t.text == ">" {
				return classes
			}
			continue
		case t.text == "<":
			depth++
		case t.text == ">":
			depth--
		case !isName(t.text) && !strings.Contains(",*&-", t.text):
			p.failed = true
		}
		if end = t.end; start < 0 {
			start = t.start
		}
	}
	p.failed = true
	return nil
}

// lambda parses one with a single parameter, and a body of one expression.
func (p *parser) lambda() *Expr {
	p.accept("&")
	p.expect("]", "(")
	e := &Expr{Kind: Lambda}
	for !p.failed && !p.accept(")") {
		e.Text = p.next()
		p.failed = p.failed || e.Text == ","
	}
	p.expect("{")
	p.accept("return")
	e.Args = []*Expr{p.nested(p.expression)}
	p.expect(";", "}")
	return e
}
