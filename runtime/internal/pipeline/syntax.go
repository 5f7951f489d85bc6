package pipeline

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

// Parse reads a pipeline.
func Parse(pipeline string) ([]Step, error) {
	p := parser{text: pipeline}
	steps, err := p.list(0)
	if err == nil && p.at < len(p.text) {
		err = p.expected("','")
	}
	return steps, err
}

func (p *parser) list(depth int) (steps []Step, err error) {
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

func (p *parser) step(depth int) (s Step, err error) {
	p.skipSpace()
	start := p.at
	for p.at < len(p.text) && IsNameByte(p.text[p.at]) {
		p.at++
	}
	switch s.Name = p.text[start:p.at]; {
	case s.Name == "":
		return s, p.expected("the name of a pass or an op")
	case p.take('{'):
		length := ClosingBrace(p.text[p.at:])
		if length < 0 {
			p.at = len(p.text)
			return s, p.expected("'}'")
		}
		s.Options = p.text[p.at-1 : p.at+length+1]
		p.at += length + 1
	case p.take('('):
		if depth == mlir.MaxNesting {
			return s, fmt.Errorf("the pipeline nests deeper than the limit of %d", mlir.MaxNesting)
		}
		s.Nests = true
		if s.Inner, err = p.list(depth + 1); err == nil && !p.take(')') {
			err = p.expected("',' or ')'")
		}
	}
	return s, err
}

// Spaces is what MLIR takes for white space.
const Spaces = " \t\n\v\f\r"

func (p *parser) skipSpace() { p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], Spaces)) }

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

// ClosingBrace returns the index of the first '}' that closes no '{' of text, or
// -1. Like MLIR, it pays no heed to quotes.
func ClosingBrace(text string) int {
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

// IsNameByte reports whether b can be part of the name of a pass, op or option.
func IsNameByte(b byte) bool { return b > ' ' && !strings.ContainsRune(`,(){}="'`, rune(b)) }

// CheckName returns an error if a pipeline cannot hold a name. kind says what it is the name of.
func CheckName(kind, name string) error {
	valid := name != ""
	for i := range len(name) {
		valid = valid && IsNameByte(name[i])
	}
	if !valid {
		return fmt.Errorf("%q is not a valid %s name", name, kind)
	}
	return nil
}

// Format is the inverse of [Parse].
func Format(steps []Step) string {
	parts := make([]string, len(steps))
	for i, s := range steps {
		parts[i] = s.Name + s.Options
		if s.Nests {
			parts[i] += "(" + Format(s.Inner) + ")"
		}
	}
	return strings.Join(parts, ",")
}
