// Package mlirimpl is what the code that mlir-go-gen writes calls. It is not
// for people to use, and trusts its caller to pass tables that the generator made.
//
// Generated code outlives the runtime that it was written for, so this package
// only grows: no name changes its meaning, and tables are keyed literals.
package mlirimpl

import "github.com/mlirgo/mlirgo/runtime/internal/core"

// UpgradeMlirgoIfUndefinedV1 is the first compatibility level. A generated
// package refers to the level that it needs, so that the compiler's complaint
// about an older runtime says what to do. Later levels are added beside it.
const UpgradeMlirgoIfUndefinedV1 = true

// The tables of a generated package.
type (
	// Dialect describes the package.
	Dialect = core.Dialect
	// Op describes an op. Functions here take one of its members by its index in
	// the list for its role, and count Props after Attrs.
	Op = core.OpInfo
	// Member describes an operand, result, attribute, property, region or successor.
	Member = core.Member
	// Rule is a condition on a whole op that has no C++.
	Rule = core.Rule
	// Def describes a type or attribute that has a wrapper.
	Def = core.NodeDef
	// Storage says how an attribute holds a Go value.
	Storage = core.Storage
	// Enum describes an enum.
	Enum = core.Enum
	// Case is one value of an Enum.
	Case = core.EnumCase
)

// The values of a Dialect's Link.
const (
	LinkUpstream = core.LinkUpstream
	LinkHandle   = core.LinkHandle
	LinkNone     = core.LinkNone
)

// The values of a Member's Arity, which is otherwise single.
const (
	Optional           = core.Optional
	Variadic           = core.Variadic
	VariadicOfVariadic = core.VariadicOfVariadic
)

// SegmentsSized says that an attribute divides an Op's operands or results.
const SegmentsSized = core.SegmentsSized

// The values of a Storage's Kind.
const (
	KindInt    = core.KindInt
	KindFloat  = core.KindFloat
	KindBool   = core.KindBool
	KindUnit   = core.KindUnit
	KindString = core.KindString
	KindSymbol = core.KindSymbol
	KindEnum   = core.KindEnum
	KindType   = core.KindType
)

// The values of a Storage's Form, which is otherwise one value.
const (
	FormArray = core.FormArray
	FormDense = core.FormDense
)

// Register makes a generated package known to all contexts. It allocates nothing.
func Register(d *Dialect) { core.Register(d) }
