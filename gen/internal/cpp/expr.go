// Package cpp parses the little C++ that ODS holds: predicates, default values,
// builder calls, printers and the names of types. What it does not know, it refuses.
package cpp

import (
	"strconv"
	"strings"
)

// A Kind says what an expression is.
type Kind int

// The kinds of expression, with the fields of [Expr] that each uses.
const (
	Name     Kind = iota // Text<Classes...>Nested
	Number               // Text
	String               // Text, in its quotes; also a character
	Call                 // Args[0](Args[1:]...); a braced initializer is one List argument
	Method               // Args[0].Text<Classes...>(Args[1:]...)
	List                 // {Args...}
	Lambda               // [](T Text) { return Args[0]; }
	Operator             // Text on Args; "?" has three, and "[" indexes
)

// An Expr is an expression, or the name of a type. Its methods accept nil,
// which stands for code that is not understood.
type Expr struct {
	Kind    Kind
	Text    string
	Classes []string // the template arguments, as they are spelled
	Nested  string   // what follows them, such as "::Impl"
	Args    []*Expr
}

// Is reports whether e is of that kind.
func (e *Expr) Is(kind Kind) bool { return e != nil && e.Kind == kind }

// IsName reports whether e is just that name, give or take the namespace of LLVM or MLIR.
func (e *Expr) IsName(name string) bool {
	return e.Is(Name) && e.Classes == nil && Library(e.Text) == name
}

// Library returns a name without the namespace of LLVM or MLIR.
func Library(name string) string {
	name = strings.TrimPrefix(name, "::")
	return strings.TrimPrefix(strings.TrimPrefix(name, "llvm::"), "mlir::")
}

// Callee returns what e calls, as [Library] spells it, and the arguments. A
// method of a named object is "object.method". For anything else it returns "".
func (e *Expr) Callee() (name string, args []*Expr) {
	switch {
	case e.Is(Call) && e.Args[0].Is(Name):
		return Library(e.Args[0].Text) + e.Args[0].Nested, e.Args[1:]
	case e.Is(Method) && e.Args[0].Is(Name):
		return e.Args[0].Text + "." + e.Text, e.Args[1:]
	}
	return "", nil
}

// Elements returns the elements of a braced list, and whether e is one.
func (e *Expr) Elements() ([]*Expr, bool) {
	if !e.Is(List) {
		return nil, false
	}
	return e.Args, true
}

// IsEmptyList reports whether e is "{}".
func (e *Expr) IsEmptyList() bool { return e.Is(List) && len(e.Args) == 0 }

// Operands returns the operands of a chain of one binary operator, or just e.
func (e *Expr) Operands(operator string) []*Expr {
	if e.Is(Operator) && e.Text == operator && len(e.Args) == 2 {
		return append(e.Args[0].Operands(operator), e.Args[1].Operands(operator)...)
	}
	return []*Expr{e}
}

// Unquoted returns the value of a string or character literal.
func (e *Expr) Unquoted() (string, bool) {
	if !e.Is(String) {
		return "", false
	}
	value, err := strconv.Unquote(e.Text)
	return value, err == nil
}

// Digits returns a number with its sign and without the suffix that gives its
// type, or "" if e is none.
func (e *Expr) Digits() string {
	switch {
	case e.Is(Operator) && e.Text == "-" && len(e.Args) == 1 && e.Args[0].Is(Number):
		return "-" + e.Args[0].Digits()
	case !e.Is(Number):
		return ""
	case strings.HasPrefix(strings.ToLower(e.Text), "0x"):
		return strings.TrimRight(e.Text, "uUlL")
	}
	return strings.TrimRight(e.Text, "uUlLfF")
}

// All yields e and every expression within it, in the order of the source.
func (e *Expr) All(yield func(*Expr) bool) { e.walk(yield) }

func (e *Expr) walk(yield func(*Expr) bool) bool {
	if e == nil {
		return true
	}
	if !yield(e) {
		return false
	}
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}
