package pass

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// parser splits a pipeline into steps, so that Go passes can go between them.
// MLIR parses the options.
type parser struct {
	text string
	at   int
}

func parse(pipeline string) ([]step, error) {
	p := parser{text: pipeline}
	steps, err := p.list(0)
	if err == nil && p.at < len(p.text) {
		err = p.expected("','")
	}
	return steps, err
}

func (p *parser) list(depth int) (steps []step, err error) {
	if p.skipSpace(); p.at == len(p.text) || p.text[p.at] == ')' {
		return nil, nil
	}
	for more := true; more; more = p.take(',') {
		s, err := p.step(depth)
		if err != nil {
			return nil, err
		}
		steps = append(steps, s)
	}
	return steps, nil
}

func (p *parser) step(depth int) (s step, err error) {
	p.skipSpace()
	start := p.at
	for p.at < len(p.text) && isNameByte(p.text[p.at]) {
		p.at++
	}
	switch s.name = p.text[start:p.at]; {
	case s.name == "":
		return s, p.expected("the name of a pass or an op")
	case p.take('{'):
		length := closingBrace(p.text[p.at:])
		if length < 0 {
			p.at = len(p.text)
			return s, p.expected("'}'")
		}
		s.options = p.text[p.at-1 : p.at+length+1]
		p.at += length + 1
	case p.take('('):
		if depth == mlir.MaxNesting {
			return s, fmt.Errorf("the pipeline nests deeper than the limit of %d", mlir.MaxNesting)
		}
		s.nests = true
		if s.inner, err = p.list(depth + 1); err == nil && !p.take(')') {
			err = p.expected("',' or ')'")
		}
	}
	return s, err
}

const spaces = " \t\n\v\f\r"

func (p *parser) skipSpace() { p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], spaces)) }

func (p *parser) take(b byte) bool {
	if p.skipSpace(); p.at == len(p.text) || p.text[p.at] != b {
		return false
	}
	p.at++
	return true
}

func (p *parser) expected(what string) error {
	return fmt.Errorf("expected %s at offset %d of the pipeline %q", what, p.at, p.text)
}

// closingBrace returns the index of the first '}' that closes no '{' of text, or
// -1. Like MLIR, it pays no heed to quotes.
func closingBrace(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}

func isNameByte(b byte) bool { return b > ' ' && !strings.ContainsRune(`,(){}="'`, rune(b)) }

func checkName(kind, name string) error {
	valid := name != ""
	for i := range len(name) {
		valid = valid && isNameByte(name[i])
	}
	if !valid {
		return fmt.Errorf("%q is not a valid %s name", name, kind)
	}
	return nil
}

func format(steps []step) string {
	parts := make([]string, len(steps))
	for i, s := range steps {
		parts[i] = s.name + s.options
		if s.nests {
			parts[i] += "(" + format(s.inner) + ")"
		}
	}
	return strings.Join(parts, ",")
}
