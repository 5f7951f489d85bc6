package predicate

import (
	"regexp"
	"strings"
)

// This file parses the part of C++ that ODS predicates are written in.

type cppKind int

const (
	cppName   cppKind = iota // text, with its template arguments in classes
	cppNumber                // text
	cppString                // text, in its quotes
	cppCall                  // args[0](args[1:]...)
	cppMethod                // args[0].text(args[1:]...)
	cppList                  // {args...}
	cppLambda                // [](T text) { return args[0]; }
	cppOp                    // the operator text on args; "?" has three, and "[" indexes
)

type cpp struct {
	kind    cppKind
	text    string
	classes []string
	args    []*cpp
}

var cppToken = regexp.MustCompile(`^(?:\s+|/\*(?s:.*?)\*/|//.*|("(?:[^"\\]|\\.)*"|(?:::)?[$\w]+(?:::\w+)*|&&|\|\||[=!<>]=|->|.))`)

// These bound the parser's recursion and its trees, far above real predicates.
const (
	maxNesting = 100
	maxTokens  = 5000
)

type cppParser struct {
	tokens  []string
	nesting int
	failed  bool
}

// parseCpp returns nil unless all of text is an expression that it knows.
func parseCpp(text string) *cpp {
	var p cppParser
	for text != "" {
		m := cppToken.FindStringSubmatch(text)
		if text = text[len(m[0]):]; m[1] != "" {
			p.tokens = append(p.tokens, m[1])
		}
	}
	p.failed = len(p.tokens) > maxTokens
	if e := p.expression(); !p.failed && len(p.tokens) == 0 {
		return e
	}
	return nil
}

func (p *cppParser) peek() string {
	if p.failed || len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *cppParser) next() string {
	token := p.peek()
	if p.failed = token == ""; !p.failed {
		p.tokens = p.tokens[1:]
	}
	return token
}

func (p *cppParser) accept(token string) bool { return p.peek() == token && p.next() != "" }

func (p *cppParser) expect(tokens ...string) {
	for _, token := range tokens {
		p.failed = !p.accept(token)
	}
}

func (p *cppParser) expression() *cpp {
	e := p.binary(1)
	if p.accept("?") {
		then := p.nested(p.expression)
		p.expect(":")
		return &cpp{kind: cppOp, text: "?", args: []*cpp{e, then, p.nested(p.expression)}}
	}
	return e
}

func (p *cppParser) nested(parse func() *cpp) *cpp {
	if p.nesting++; p.nesting > maxNesting || p.failed {
		p.failed = true
		return new(cpp)
	}
	defer func() { p.nesting-- }()
	return parse()
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "&": 4, "==": 5, "!=": 5, "<": 6, "<=": 6, ">": 6, ">=": 6,
	"+": 7, "-": 7, "*": 8, "/": 8, "%": 8,
}

func (p *cppParser) binary(least int) *cpp {
	e := p.unary()
	for precedence[p.peek()] >= least {
		op := p.next()
		e = &cpp{kind: cppOp, text: op, args: []*cpp{e, p.binary(precedence[op] + 1)}}
	}
	return e
}

func (p *cppParser) unary() *cpp {
	switch p.peek() {
	case "!", "-", "~", "*":
		return &cpp{kind: cppOp, text: p.next(), args: []*cpp{p.nested(p.unary)}}
	}
	e := p.primary()
	for {
		switch {
		case p.accept("("):
			e = &cpp{kind: cppCall, args: p.list(")", e)}
		case e.kind == cppName && p.peek() == "{":
			e = &cpp{kind: cppCall, args: []*cpp{e, p.primary()}}
		case p.accept("["):
			e = &cpp{kind: cppOp, text: "[", args: p.list("]", e)}
		case p.accept("."), p.accept("->"):
			method := p.name()
			p.expect("(")
			method.kind, method.args = cppMethod, p.list(")", e)
			e = method
		default:
			return e
		}
	}
}

// list appends the expressions up to end.
func (p *cppParser) list(end string, list ...*cpp) []*cpp {
	if p.accept(end) {
		return list
	}
	for more := true; more; more = p.accept(",") {
		list = append(list, p.nested(p.expression))
	}
	p.expect(end)
	return list
}

func (p *cppParser) primary() *cpp {
	switch token := p.peek(); {
	case p.accept("("):
		e := p.nested(p.expression)
		p.expect(")")
		return e
	case p.accept("{"):
		return &cpp{kind: cppList, args: p.list("}")}
	case p.accept("["):
		return p.lambda()
	case len(token) > 1 && token[0] == '"':
		return &cpp{kind: cppString, text: p.next()}
	case token != "" && '0' <= token[0] && token[0] <= '9':
		return &cpp{kind: cppNumber, text: p.next()}
	}
	return p.name()
}

var cppIdentifier = regexp.MustCompile(`^(::)?[$\w]`)

func (p *cppParser) name() *cpp {
	e := &cpp{kind: cppName, text: p.next()}
	p.failed = !cppIdentifier.MatchString(e.text)
	// A placeholder is no template, so a "<" after it compares.
	if !strings.HasPrefix(e.text, "$") && p.accept("<") && !p.accept(">") {
		for more := true; more; more = p.accept(",") {
			e.classes = append(e.classes, p.next())
		}
		p.expect(">")
	}
	return e
}

// lambda parses one with a single parameter, and a body that just returns.
func (p *cppParser) lambda() *cpp {
	p.accept("&")
	p.expect("]", "(")
	e := &cpp{kind: cppLambda}
	for !p.failed && !p.accept(")") {
		e.text = p.next()
		p.failed = p.failed || e.text == ","
	}
	p.expect("{", "return")
	e.args = []*cpp{p.nested(p.expression)}
	p.expect(";", "}")
	return e
}
