package format

import (
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// This file reads the values that have a syntax of their own: types, attributes, and what only C++ knows.

// node returns the whole text of a type or attribute.
func (r *reader) node(p *table.Param) string {
	isType, startsWithWord := p.Kind == table.KindType, mlirtext.IsKeyword(r.Peek())
	switch {
	case p.Mnemonic != "" && !strings.HasPrefix(r.Peek(), sigil(isType)):
		return r.unstripped(p, isType, true)
	case p.Dialect != "" && r.c.Defines(core.Class{Dialect: p.Dialect, Mnemonic: r.Peek()}, isType):
		return r.unstripped(&table.Param{Dialect: p.Dialect, Mnemonic: r.Next()}, isType, false)
	}
	return r.Span(func() {
		if isType {
			r.Type()
		} else {
			r.Attribute()
		}
		if p.Mnemonic == "" && p.Dialect != "" && startsWithWord && r.Peek() == "<" {
			r.Item()
		}
	})
}

// unstripped returns the whole text of a def whose mnemonic was left out, or has been read.
func (r *reader) unstripped(p *table.Param, isType, hasBody bool) string {
	nested := reader{Scanner: r.Scanner, c: r.c, depth: r.depth + 1}
	nested.format = r.c.FormatOf(core.Class{Dialect: p.Dialect, Mnemonic: p.Mnemonic}, isType)
	if nested.depth > core.MaxNesting {
		r.Failf("it nests deeper than the limit of %d", core.MaxNesting)
	}
	if r.Err() != nil {
		return ""
	}
	read, hugs := r.unknown, mlirtext.IsOpener(r.Peek())
	if nested.format != nil {
		elements := table.Elements(nested.format)
		read = nested.all
		hugs = len(elements) > 0 && (elements[0].IsSpace() || hugs && (elements[0].Kind == asmformat.Literal || elements[0].Kind == asmformat.Group))
	}
	if nested.format == nil && !hasBody && !hugs {
		read = func() {}
	}
	body := r.Span(read)
	if body == "" && !hasBody {
		return mlirtext.Symbol(sigil(isType), p.Dialect, p.Mnemonic)
	}
	// Without a space, a word would run into the mnemonic.
	if !hugs || mlirtext.KeywordLength(body) > 0 || mlirtext.IsNumber(body) {
		body = " " + body
	}
	return sigil(isType) + p.Dialect + "<" + p.Mnemonic + body + ">"
}

// text returns a value whose syntax only C++ knows, or a list of such.
func (r *reader) text(p *table.Param) string {
	return r.Span(func() {
		for r.unknown(); p.Elem != nil; r.unknown() {
			if ahead, comma := r.afterComma(); !comma || r.keys != nil && r.key(ahead, r.keys) != nil {
				return
			}
			r.Next()
		}
	})
}

// unknown consumes a value whose syntax only C++ knows. It is taken to end at a
// comma, a closing bracket or one of the format's literals.
func (r *reader) unknown() {
	if mlirtext.EndsValue(r.Peek()) {
		r.Unexpected("a value")
	}
	for {
		r.Item()
		if token := r.Peek(); mlirtext.EndsValue(token) || !mlirtext.IsOpener(token) && r.isLiteral(token) {
			return
		}
	}
}
