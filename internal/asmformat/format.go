// Package asmformat parses the declarative assembly format of an op, a TypeDef or
// an AttrDef. The generator uses it to check a format and to decide what it can
// type, and the runtime to write and read text.
package asmformat

import (
	"iter"
	"strings"
)

// A Kind says what an element is.
type Kind int

// The kinds of element, with the fields of [Element] that each uses.
const (
	Literal  Kind = iota // Text, which is "", " " or `\n` for white space
	Variable             // Param, Qualified
	Params               // Children, which print with commas between them
	Struct               // Children, which print as "name = value"
	Custom               // Text, the directive's name, its Args, and the Children among them that it binds
	Group                // Children, Else, Anchor, Inverted
	Ref                  // Args, which is the one element referred to
	String               // Text, the C++ that is passed to a custom directive

	// Only the format of an op has these.

	AttrDict       // Text, which is "attributes" if that keyword comes first
	PropDict       //
	Operands       //
	Results        //
	Regions        //
	Successors     //
	Type           // Args, which is one Variable, Operands or Results, and Qualified
	FunctionalType // Args, which are two of those
	OIList         // Children, which are clauses
	Clause         // Text, the literal that starts it, and Children
)

// An Element is one part of a format.
type Element struct {
	Kind      Kind
	Text      string
	Param     int  // an index into the parameters or members given to the parser
	Qualified bool // a type or attribute keeps its dialect and mnemonic

	Children, Else, Args []*Element
	// Anchor is the element whose presence selects the branch that holds it.
	// Inverted says that this branch is Else.
	Anchor   *Element
	Inverted bool
}

// IsSpace reports whether e is a literal that only affects spacing.
func (e *Element) IsSpace() bool { return e.Kind == Literal && isSpace(e.Text) }

func isSpace(literal string) bool { return literal == "" || literal == " " || literal == `\n` }

// Parsed returns the elements from the first that is not white space.
func Parsed(elements []*Element) []*Element {
	for len(elements) > 0 && elements[0].IsSpace() {
		elements = elements[1:]
	}
	return elements
}

// All yields the elements and all beneath them but Args, in the order of the format.
func All(elements ...*Element) iter.Seq[*Element] {
	return func(yield func(*Element) bool) { walk(elements, yield) }
}

func walk(elements []*Element, yield func(*Element) bool) bool {
	for _, e := range elements {
		if !yield(e) || !walk(e.Children, yield) || !walk(e.Else, yield) {
			return false
		}
	}
	return true
}

// OneLine returns a format with one space wherever it has white space outside its strings.
func OneLine(format string) string {
	var line strings.Builder
	for p := (parser{text: format}); !p.atEnd(); line.WriteByte(' ') {
		start := p.pos
		for p.pos < len(p.text) && !strings.Contains(whiteSpace, p.text[p.pos:p.pos+1]) {
			if p.pos++; p.text[p.pos-1] == '"' {
				p.restOfString()
			}
		}
		line.WriteString(format[start:p.pos])
	}
	return strings.TrimSuffix(line.String(), " ")
}

// Delimiters returns the brackets that a C++ name such as "AsmParser::Delimiter::Paren" stands for, or "".
func Delimiters(cpp string) string {
	_, name, _ := strings.Cut(cpp, "Delimiter::")
	return map[string]string{"Paren": "()", "Square": "[]", "LessGreater": "<>", "Braces": "{}"}[name]
}
