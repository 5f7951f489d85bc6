// Package mlirimpl is what the code that mlir-go-gen writes calls. It is not
// for people to use, and trusts its caller to pass tables that the generator made.
//
// Generated code outlives the runtime that it was written for, so this package
// only grows: no name changes its meaning, and tables are keyed literals.
package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
)

// UpgradeMlirgoIfUndefinedV1 is the first compatibility level. A generated
// package refers to the level that it needs, so that the compiler's complaint
// about an older runtime says what to do. Later levels are added beside it.
const UpgradeMlirgoIfUndefinedV1 = true

// UpgradeMlirgoIfUndefinedV2 is the level that has --link=go, patterns, setters for properties,
// the kinds of a bit enum's cases, and dialects with the name of an upstream one.
const UpgradeMlirgoIfUndefinedV2 = true

// The tables of a generated package.
type (
	// Dialect describes the package.
	Dialect = table.Dialect
	// Op describes an op. Functions here take one of its members by its index in
	// the list for its role, and count Props after Attrs.
	Op = table.OpInfo
	// Member describes an operand, result, attribute, property, region or successor.
	Member = table.Member
	// Rule is a condition on a whole op that has no C++.
	Rule = table.Rule
	// Def describes a type or attribute that has a wrapper.
	Def = table.NodeDef
	// Storage says how an attribute holds a Go value.
	Storage = table.Storage
	// Enum describes an enum.
	Enum = table.Enum
	// Case is one value of an Enum.
	Case = table.EnumCase
)

// The values of a Dialect's Link.
const (
	LinkUpstream = table.LinkUpstream
	LinkHandle   = table.LinkHandle
	LinkNone     = table.LinkNone
	LinkGo       = table.LinkGo
)

// The values of a Member's Arity, which is otherwise single.
const (
	Optional           = table.Optional
	Variadic           = table.Variadic
	VariadicOfVariadic = table.VariadicOfVariadic
)

// SegmentsSized says that an attribute divides an Op's operands or results.
const SegmentsSized = table.SegmentsSized

// The values of a Storage's Kind.
const (
	KindInt    = table.KindInt
	KindFloat  = table.KindFloat
	KindBool   = table.KindBool
	KindUnit   = table.KindUnit
	KindString = table.KindString
	KindSymbol = table.KindSymbol
	KindEnum   = table.KindEnum
	KindType   = table.KindType
)

// The values of a Storage's Form, which is otherwise one value.
const (
	FormArray = table.FormArray
	FormDense = table.FormDense
)

// Register makes a generated package known to all contexts. It allocates nothing.
func Register(d *Dialect) { core.Register(d, verify.Checker{}) }
