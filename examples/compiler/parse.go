package main

import (
	"fmt"
	"slices"
	"strings"
	"text/scanner"
)

// A token is a name, a number or an operator, with its place in the source.
type token struct {
	kind rune // scanner.Ident, scanner.Int, scanner.Float, scanner.EOF, or the character
	text string
	at   scanner.Position
}

// A function is `def name(param: type, ...): result = body`.
type function struct {
	name, result       token
	params, paramTypes []token
	body               expr
}

// An expr is a number or a name, or else an operator, "if" or a callee with its operands.
type expr struct {
	token
	operands []expr
	isCall   bool
}

// A syntaxError unwinds the parser.
type syntaxError struct{ error }

type parser struct {
	scanner scanner.Scanner
	next    token
}

// parse reads the functions of a source file.
func parse(file, source string) (program []function, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case syntaxError:
			program, err = nil, r.error
		default:
			panic(r)
		}
	}()
	var p parser
	p.scanner.Init(strings.NewReader(source))
	p.scanner.Filename = file
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanFloats | scanner.ScanComments | scanner.SkipComments
	p.scanner.Error = func(s *scanner.Scanner, message string) { panic(syntaxError{fmt.Errorf("%s: %s", s.Pos(), message)}) }
	for p.take(); p.next.kind != scanner.EOF; {
		program = append(program, p.function())
	}
	return program, nil
}

func (p *parser) take() token {
	taken, kind := p.next, p.scanner.Scan()
	p.next = token{kind, p.scanner.TokenText(), p.scanner.Position}
	return taken
}

func (p *parser) fail(want string) {
	found := fmt.Sprintf("%q", p.next.text)
	if p.next.kind == scanner.EOF {
		found = "the end of the file"
	}
	panic(syntaxError{fmt.Errorf("%s: expected %s, found %s", p.next.at, want, found)})
}

func (p *parser) expect(text string) {
	if p.next.text != text {
		p.fail(fmt.Sprintf("%q", text))
	}
	p.take()
}

func (p *parser) name(what string) token {
	if p.next.kind != scanner.Ident || slices.Contains([]string{"def", "if", "then", "else"}, p.next.text) {
		p.fail(what)
	}
	return p.take()
}

// list reads `(item, item, ...)`.
func (p *parser) list(item func()) {
	p.expect("(")
	for first := true; p.next.text != ")"; first = false {
		if !first {
			p.expect(",")
		}
		item()
	}
	p.take()
}

func (p *parser) function() (f function) {
	p.expect("def")
	f.name = p.name("a function's name")
	p.list(func() {
		f.params = append(f.params, p.name("a parameter"))
		p.expect(":")
		f.paramTypes = append(f.paramTypes, p.name("a type"))
	})
	p.expect(":")
	f.result = p.name("a type")
	p.expect("=")
	f.body = p.expr(0)
	return f
}

var precedence = map[string]int{"<": 1, "=": 1, ">": 1, "+": 2, "-": 2, "*": 3, "/": 3}

// expr reads an expression whose operators bind tighter than weakest.
func (p *parser) expr(weakest int) expr {
	left := p.operand()
	for precedence[p.next.text] > weakest {
		operator := p.take()
		left = expr{token: operator, operands: []expr{left, p.expr(precedence[operator.text])}}
	}
	return left
}

func (p *parser) operand() (e expr) {
	switch {
	case p.next.kind == scanner.Int || p.next.kind == scanner.Float:
		e.token = p.take()
	case p.next.text == "(":
		p.take()
		e = p.expr(0)
		p.expect(")")
	case p.next.text == "if":
		e.token = p.take()
		for _, keyword := range []string{"then", "else"} {
			e.operands = append(e.operands, p.expr(0))
			p.expect(keyword)
		}
		e.operands = append(e.operands, p.expr(0))
	default:
		e.token = p.name("an expression")
		if e.isCall = p.next.text == "("; e.isCall {
			p.list(func() { e.operands = append(e.operands, p.expr(0)) })
		}
	}
	return e
}
