// Package asmformat parses the declarative assembly format of a TypeDef or an
// AttrDef. The generator uses it to decide what it can type, and the runtime to
// write and read a value's text.
package asmformat

import "iter"

// A Kind says what an element is.
type Kind int

// The kinds of element, with the fields of [Element] that each uses.
const (
	Literal  Kind = iota // Text, which is "", " " or `\n` for white space
	Variable             // Param, Qualified
	Params               // Children, which print with commas between them
	Struct               // Children, which print as "name = value"
	Custom               // Text, the C++ function's name, and the Children that it binds
	Group                // Children, Else, Anchor, Inverted
)

// An Element is one part of a format.
type Element struct {
	Kind      Kind
	Text      string
	Param     int  // an index into the names given to Parse
	Qualified bool // a type or attribute keeps its dialect and mnemonic

	Children, Else []*Element
	// Anchor is the element whose presence selects the branch that holds it.
	// Inverted says that this branch is Else.
	Anchor   *Element
	Inverted bool
}

// IsSpace reports whether e is a literal that only affects spacing.
func (e *Element) IsSpace() bool { return e.Kind == Literal && isSpace(e.Text) }

func isSpace(literal string) bool { return literal == "" || literal == " " || literal == `\n` }

// All yields the elements and all beneath them, in the order of the format.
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
