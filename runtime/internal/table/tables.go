// Package table has the static tables of generated packages, and their registry.
// It needs no MLIR. Generated code fills the tables with keyed literals, through
// mlirimpl, so fields may be added but never changed. They have no exported
// methods, which would become part of mlirimpl.
package table

import (
	"sync/atomic"
	"unsafe"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
)

// Link says where a dialect's C++ is.
type Link uint8

// The values of --link.
const (
	LinkUpstream Link = iota
	LinkHandle
	LinkNone
	LinkGo
)

// Dialect describes one generated package.
type Dialect struct {
	Name   string
	Link   Link
	Handle func() unsafe.Pointer // returns the MlirDialectHandle, for LinkHandle
	Ops    []OpInfo
	Types  []NodeDef
	Attrs  []NodeDef

	// UnknownTypes and UnknownAttrs say that a dialect in Go keeps the text of those that have no row.
	UnknownTypes, UnknownAttrs bool

	next     *Dialect // the one registered before
	checker  any
	namesake any
}

// NodeDef describes a TypeDef or an AttrDef.
type NodeDef struct {
	Mnemonic string
	Zero     any      // the zero value of its wrapper
	Joined   bool     // its first parameter prints as part of the same word as the mnemonic
	Format   *Format  // nil if it has no constructor, or holds just an enum
	Storage  *Storage // set for an attribute that holds just an enum

	Interfaces []string // that it implements, if its dialect is LinkNone

	Syntax *DefSyntax // if its dialect is written in Go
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
	Check      string // what Go tests of that, in the language of package verify
	Sizes      string // the attribute that divides a VariadicOfVariadic operand
	Arity      Arity
	Defaulted  bool     // an attribute or property that may be left out though it is Single
	Storage    *Storage // of an attribute or property; nil if Go takes it as it is and knows no default
}

// ValueKind says what Go value an attribute holds.
type ValueKind uint8

// The kinds of value. The zero kind is an attribute that Go takes as it is.
const (
	KindInt ValueKind = iota + 1
	KindFloat
	KindBool
	KindUnit
	KindString
	KindSymbol
	KindEnum
	KindType

	// These are only for the parameters of types and attributes.
	KindAttribute
	KindAffineMap
	KindList
	KindText // what only C++ can interpret, as a string in MLIR's syntax
)

// Form says how many values an attribute holds.
type Form uint8

// The forms. The zero form is one value.
const (
	FormArray Form = iota + 1 // an ArrayAttr
	FormDense                 // a DenseArrayAttr
)

// Storage says how an attribute holds a Go value, or several of one kind.
type Storage struct {
	Kind    ValueKind
	Form    Form
	Boxed   bool   // an optional property, which MLIR shows as an array of no or one element
	Type    string // of a number, or of an enum that is stored as one
	Default string // in MLIR's syntax

	// An enum in a dialect's attribute is spelled "#Dialect<Prefix value Suffix>".
	Enum                    *Enum
	Dialect, Prefix, Suffix string
}

// Enum describes an enum.
type Enum struct {
	Name          string
	Cases         []EnumCase
	Separator     string // between the bits of a bit enum; "" for any other
	PrimaryGroups bool   // a group is printed instead of its bits
}

// EnumCase is one value of an enum.
type EnumCase = mlirtext.EnumCase

// OpInfo describes an op.
type OpInfo struct {
	Name string
	View any // the zero value of its view, a struct that holds just an mlir.Operation

	Operands, Results, Attrs, Props, Regions, Successors []Member

	Traits, Interfaces              []string
	OperandSegments, ResultSegments Segments

	// What Go verifies of a LinkNone op besides its members. See package verify.
	Structure []string
	Rules     []Rule

	Syntax *OpSyntax // if it is written in Go, and has a custom form

	id atomic.Int32 // indexes each context's state for this op; 0 until first use
}

// Rule is a condition on a whole op.
type Rule struct {
	Check   string
	Summary string // completes "failed to verify that"
}
