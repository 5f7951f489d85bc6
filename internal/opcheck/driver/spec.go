package main

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// This file reads the dumps a second time. It shares no code with the
// generator's model on purpose, so that the two cannot share a mistake.

type record = tblgenjson.Record

// An opSpec is what ODS says of an op.
type opSpec struct {
	name    string
	members []memberSpec // in the order of [mlir.Schema.Members]
	// sized holds the kinds of member that an attribute divides.
	sized map[mlir.MemberKind]bool
}

type memberSpec struct {
	mlir.Member
	position   int       // in the dag that declares it
	attr       *attrSpec // of an attribute or property
	cppDefault string
	sizes      string // the attribute that divides a variadic of variadic operand
	derived    bool   // it is such an attribute
}

// readSpecs returns the ops of the dumps in dir, sorted by name.
func readSpecs(dir string) ([]*opSpec, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.json"))
	if err != nil {
		return nil, err
	}
	specs := map[string]*opSpec{}
	for _, file := range files {
		dump, err := tblgenjson.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, op := range dump.DerivedFrom("Op") {
			if name := text(ref(op, "opDialect"), "name") + "." + text(op, "opName"); specs[name] == nil {
				specs[name] = readOp(name, op)
			}
		}
	}
	if len(specs) == 0 {
		return nil, fmt.Errorf("%s has no dump with ops", dir)
	}
	return slices.SortedFunc(maps.Values(specs), func(a, b *opSpec) int { return cmp.Compare(a.name, b.name) }), nil
}

func readOp(name string, op *record) *opSpec {
	spec := &opSpec{name: name, sized: map[mlir.MemberKind]bool{
		mlir.MemberOperand: hasTrait(op, "traits", "AttrSizedOperandSegments"),
		mlir.MemberResult:  hasTrait(op, "traits", "AttrSizedResultSegments"),
	}}
	for field, kind := range map[string]mlir.MemberKind{
		"arguments": mlir.MemberOperand, "results": mlir.MemberResult, "regions": mlir.MemberRegion, "successors": mlir.MemberSuccessor,
	} {
		dag, _ := op.Field(field).AsDag()
		for i, arg := range dag.Args {
			constraint, _ := arg.Value.AsRecord()
			if constraint.IsA("OpVariable") {
				constraint = ref(constraint, "constraint")
			}
			m := readMember(constraint, kind)
			m.Name, m.position = arg.Name, i
			spec.members = append(spec.members, m)
		}
	}
	slices.SortFunc(spec.members, func(a, b memberSpec) int { return cmp.Or(int(a.Kind-b.Kind), a.position-b.position) })
	for i, m := range spec.members {
		spec.members[i].derived = isAttr(m.Member) && slices.ContainsFunc(spec.members, func(o memberSpec) bool { return o.sizes == m.Name })
	}
	return spec
}

func readMember(constraint *record, kind mlir.MemberKind) (m memberSpec) {
	m.Kind = kind
	switch {
	case constraint.IsA("Property"):
		m.Kind, m.attr = mlir.MemberProperty, readProperty(constraint)
		m.cppDefault = text(constraint, "defaultValue")
		if m.attr.boxed || m.attr.class == "UnitAttr" {
			m.Arity, m.cppDefault = mlir.ArityOptional, ""
		}
	case constraint.IsA("Attr"):
		m.Kind, m.attr = mlir.MemberAttribute, readAttr(constraint)
		if number(constraint, "isOptional") != 0 || m.attr.class == "UnitAttr" {
			m.Arity = mlir.ArityOptional
		}
		for link := constraint; link != nil && m.attr.class != "UnitAttr"; link = ref(link, "baseAttr") {
			m.cppDefault = cmp.Or(m.cppDefault, text(link, "defaultValue"))
		}
	case constraint.IsA("VariadicOfVariadic"):
		m.Arity, m.sizes = mlir.ArityVariadicOfVariadic, text(constraint, "segmentAttrName")
	case constraint.IsA("Variadic"), constraint.IsA("VariadicRegion"), constraint.IsA("VariadicSuccessor"):
		m.Arity = mlir.ArityVariadic
	case constraint.IsA("Optional"):
		m.Arity = mlir.ArityOptional
	}
	m.HasDefault = m.cppDefault != ""
	return m
}

func hasTrait(owner *record, field, trait string) bool {
	return slices.ContainsFunc(refs(owner, field), func(r *record) bool {
		return r.Name() == trait || hasTrait(r, "traits", trait) || hasTrait(r, "dependentTraits", trait)
	})
}

// mustAgree reports whether the op has several members of that kind whose
// lengths vary and that no attribute divides, so that all must be equally long.
func (s *opSpec) mustAgree(kind mlir.MemberKind) bool {
	variable := 0
	for _, m := range s.members {
		if m.Kind == kind && m.Arity != mlir.AritySingle {
			variable++
		}
	}
	return variable > 1 && !s.sized[kind] && (kind == mlir.MemberOperand || kind == mlir.MemberResult)
}

func text(r *record, field string) string {
	s, _ := r.Field(field).AsString()
	return strings.TrimSpace(s)
}

func number(r *record, field string) int64 {
	n, _ := r.Field(field).AsInt()
	return n
}

func ref(r *record, field string) *record {
	other, _ := r.Field(field).AsRecord()
	return other
}

func refs(r *record, field string) []*record {
	list, _ := r.Field(field).AsList()
	return mapped(list, func(v tblgenjson.Value) *record {
		other, _ := v.AsRecord()
		return other
	})
}

// unqualified drops the namespaces from a C++ name.
func unqualified(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
