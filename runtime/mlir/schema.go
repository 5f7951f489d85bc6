package mlir

import (
	"fmt"
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// Schema is what ODS declares of an op. It does not know of interfaces that C++
// attaches later. The zero Schema has no members, traits or interfaces.
type Schema struct{ info *table.OpInfo }

// Schema returns the op's schema, and false if no imported package describes
// the op. A program that asks about ops of any dialect imports each for this alone:
//
//	import _ "github.com/mlirgo/mlirgo/dialects/vector"
func (op Operation) Schema() (Schema, bool) {
	info := core.NameOf(op.core()).Info()
	return Schema{info}, info != nil
}

var noOp table.OpInfo

func (s Schema) row() *table.OpInfo {
	if s.info == nil {
		return &noOp
	}
	return s.info
}

// Name returns the op's full name.
func (s Schema) Name() string { return s.row().Name }

// String returns the same as [Schema.Name].
func (s Schema) String() string { return s.Name() }

// Traits yields the ODS names of the op's traits, such as "Commutative". A list
// of traits, such as "Pure", appears along with its contents.
func (s Schema) Traits() iter.Seq[string] { return slices.Values(s.row().Traits) }

// HasTrait reports whether name is among [Schema.Traits].
func (s Schema) HasTrait(name string) bool { return slices.Contains(s.row().Traits, name) }

// Interfaces yields the C++ names of the op's interfaces, without their namespaces,
// such as "LoopLikeOpInterface".
func (s Schema) Interfaces() iter.Seq[string] { return slices.Values(s.row().Interfaces) }

// Implements reports whether name is among [Schema.Interfaces].
func (s Schema) Implements(name string) bool { return slices.Contains(s.row().Interfaces, name) }

// IsPure reports whether ODS declares that the op has no memory effect and can
// always be speculated. Many terminators are pure, so an unused pure op is dead only
// if it is no terminator. An op whose effects depend on its regions or its operands,
// such as scf.if or linalg.generic, is never reported as pure.
func (s Schema) IsPure() bool {
	return s.HasTrait("NoMemoryEffect") && s.HasTrait("AlwaysSpeculatableImplTrait")
}

// IsCommutative reports whether the op's operands may come in any order.
func (s Schema) IsCommutative() bool { return s.HasTrait("Commutative") }

// IsTerminator reports whether the op ends a block.
func (s Schema) IsTerminator() bool { return s.HasTrait("Terminator") }

// Members yields the op's members, ordered by kind and then as in ODS.
func (s Schema) Members() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		info := s.row()
		for kind, members := range [...][]table.Member{
			MemberOperand: info.Operands, MemberResult: info.Results, MemberAttribute: info.Attrs,
			MemberProperty: info.Props, MemberRegion: info.Regions, MemberSuccessor: info.Successors,
		} {
			for _, m := range members {
				if !yield(Member{m.Name, MemberKind(kind), Arity(m.Arity), m.Defaulted, m.Constraint}) {
					return
				}
			}
		}
	}
}

// Member is an operand, result, attribute, property, region or successor that ODS declares.
type Member struct {
	// Name is as in ODS, where it may be empty.
	Name  string
	Kind  MemberKind
	Arity Arity
	// HasDefault is true of an attribute or property that has a default value.
	HasDefault bool
	// Constraint says in words what ODS expects.
	Constraint string
}

// MemberKind says what a [Member] is.
type MemberKind int

// The kinds of member.
const (
	MemberOperand MemberKind = iota
	MemberResult
	MemberAttribute
	MemberProperty
	MemberRegion
	MemberSuccessor
)

// String returns the kind in lower case, such as "operand".
func (k MemberKind) String() string {
	return nameOfConstant("MemberKind", int(k), "operand", "result", "attribute", "property", "region", "successor")
}

// Arity says how many values a [Member] holds.
type Arity int

// The arities.
const (
	AritySingle Arity = iota
	ArityOptional
	ArityVariadic
	ArityVariadicOfVariadic
)

// String returns the arity in lower case, such as "optional".
func (a Arity) String() string {
	return nameOfConstant("Arity", int(a), "single", "optional", "variadic", "variadic of variadic")
}

func nameOfConstant(typeName string, value int, names ...string) string {
	if value < 0 || value >= len(names) {
		return fmt.Sprintf("%s(%d)", typeName, value)
	}
	return names[value]
}
