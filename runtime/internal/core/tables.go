package core

import (
	"sync/atomic"
	"unsafe"
)

// This file has the static tables of generated packages. Generated code fills
// them with keyed literals, through mlirimpl, so fields may be added but never changed.

// Link says where a dialect's C++ is.
type Link uint8

// The values of --link.
const (
	LinkUpstream Link = iota
	LinkHandle
	LinkNone
)

// Dialect describes one generated package.
type Dialect struct {
	Name   string
	Link   Link
	Handle func() unsafe.Pointer // returns the MlirDialectHandle, for LinkHandle
	Ops    []OpInfo
	Types  []NodeDef
	Attrs  []NodeDef

	next *Dialect // the one registered before
}

// NodeDef describes a TypeDef or an AttrDef.
type NodeDef struct {
	Mnemonic string
	Zero     any // the zero value of its wrapper
}

// Arity says how many values a member holds.
type Arity uint8

// The arities. An attribute with a default is Optional only if ODS says so.
const (
	Single Arity = iota
	Optional
	Variadic
	VariadicOfVariadic
)

// Segments says how an op divides its operands or results among members.
type Segments uint8

// The ways to divide.
const (
	// SegmentsEqual gives all variable-length members the same length, which
	// covers SameVariadicOperandSize and ops with at most one such member.
	SegmentsEqual Segments = iota
	// SegmentsSized reads operandSegmentSizes or resultSegmentSizes.
	SegmentsSized
)

// Member describes an operand, result, attribute, property, region or successor.
type Member struct {
	Name       string
	Constraint string // what ODS expects, in words
	Sizes      string // the attribute that divides a VariadicOfVariadic operand
	Arity      Arity
	Defaulted  bool // an attribute or property that may be left out though it is Single
}

// OpInfo describes an op.
type OpInfo struct {
	Name string
	View any // the zero value of its view, a struct that holds just an mlir.Operation

	Operands, Results, Attrs, Props, Regions, Successors []Member

	Traits, Interfaces              []string
	OperandSegments, ResultSegments Segments

	id atomic.Int32 // indexes each context's state for this op; 0 until first use
}
