package ods

import (
	"slices"
	"strings"
)

const inferInterface = "InferTypeOpInterface"

// Is reports whether the trait's record derives from class.
func (t *PredTrait) Is(class string) bool { return slices.Contains(t.Classes, class) }

// Member returns the op's operand, attribute or result of that name, or nil.
func (op *Op) Member(name string) *Member {
	for _, list := range [][]*Member{op.Arguments, op.Results} {
		for _, m := range list {
			if m.Name == name && name != "" {
				return m
			}
		}
	}
	return nil
}

func isSingle(m *Member) bool { return m.Arity == Single }

// tblgenInfers reports whether mlir-tblgen writes a result type inference for
// an op that declares none.
func tblgenInfers(op *Op, traits *traitSet) bool {
	if len(op.Results) == 0 || slices.ContainsFunc(op.Results, func(m *Member) bool { return !isSingle(m) }) {
		return false
	}
	if traits.names["SameOperandsAndResultType"] {
		return slices.ContainsFunc(op.Operands, isSingle)
	}
	known := map[*Member]bool{}
	for _, m := range op.Arguments {
		known[m] = true
	}
	for _, m := range op.Results {
		known[m] = m.Constraint.BuilderCall != ""
	}
	for changed := true; changed; {
		changed = false
		for _, t := range op.Predicates {
			var from, to []*Member
			if t.Is("TypesMatchWith") {
				from, to = op.members(t.Members[:1]), op.members(t.Members[1:])
			} else if t.Is("AllTypesMatch") {
				from = op.members(t.Members)
				to = from
			}
			if slices.ContainsFunc(from, func(m *Member) bool { return known[m] }) {
				for _, m := range to {
					changed = changed || !known[m]
					known[m] = true
				}
			}
		}
	}
	return !slices.ContainsFunc(op.Results, func(m *Member) bool { return !known[m] })
}

func (op *Op) members(names []string) []*Member {
	var members []*Member
	for _, name := range names {
		if m := op.Member(name); m != nil {
			members = append(members, m)
		}
	}
	return members
}

// EqualTypes returns the members whose types a trait says are the same, if it
// says so.
func (op *Op) EqualTypes(t *PredTrait) []*Member {
	if t.Is("AllTypesMatch") ||
		t.Is("TypesMatchWith") && t.Transformer == "$_self" && t.Pred != nil && strings.Contains(t.Pred.Expr, "std::equal_to<>()") {
		return op.members(t.Members)
	}
	return nil
}

// fixResultTypes notes each result whose type is a builtin constant, or equal
// to an operand's or an attribute's.
func (r *reader) fixResultTypes(op *Op, traits *traitSet) {
	fixed := map[*Member]*FixedType{}
	for _, m := range op.Arguments {
		if isSingle(m) && m.Role != Property && !m.HasDefault {
			fixed[m] = &FixedType{SameAs: m}
		}
	}
	var common *FixedType
	if traits.names["SameOperandsAndResultType"] && len(op.Operands) > 0 {
		common = &FixedType{SameAs: op.Operands[max(0, slices.IndexFunc(op.Operands, isSingle))]}
	} else if traits.names["FirstAttrDerivedResultType"] && len(op.Attrs) > 0 && fixed[op.Attrs[0]] != nil {
		common = &FixedType{SameAs: op.Attrs[0]}
	}
	for _, m := range op.Results {
		if constant := r.builtType(m.Constraint.BuilderCall); constant != "" && isSingle(m) {
			fixed[m] = &FixedType{Constant: constant}
		} else if isSingle(m) {
			fixed[m] = common
		}
	}
	for changed := true; changed; {
		changed = false
		for _, t := range op.Predicates {
			equal := op.EqualTypes(t)
			// An operand's type is the surest: an attribute need not have one.
			var best *FixedType
			for _, m := range equal {
				if f := fixed[m]; f != nil && (best == nil || best.SameAs != nil && best.SameAs.Role == Attribute) {
					best = f
				}
			}
			for _, m := range equal {
				if best != nil && fixed[m] == nil && m.Role == Result && isSingle(m) {
					fixed[m], changed = best, true
				}
			}
		}
	}
	for _, m := range op.Results {
		m.Fixed = fixed[m]
	}
}
