// Package source reads Toy programs. It knows nothing of MLIR.
package source

import "text/scanner"

// A Kind says what a node is.
type Kind int

// The kinds of node, with the fields of [Node] that each uses.
const (
	Struct   Kind = iota // Name; Params are its fields
	Function             // Name, Params; Args are its statements
	Variable             // declares Name, with Type or Shape or neither; Args is its value, unless it is a field or a parameter
	Return               // Args is its value, if any
	Print                // Args
	Call                 // Name, Args
	Binary               // Name is "+", "*" or "."; Args
	Use                  // of the variable or field Name
	Tensor               // Numbers, in a Shape that is empty for one alone; Args are its rows
	Fields               // the value of a struct; Args
)

// A Node is a part of a program.
type Node struct {
	Kind         Kind
	At           scanner.Position
	Name         string
	Type         string // the name of a struct
	Shape        []int64
	Numbers      []float64
	Params, Args []*Node
}
