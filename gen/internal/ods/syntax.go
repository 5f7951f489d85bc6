package ods

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// OpSyntax is what the custom form of an op depends on.
type OpSyntax struct {
	Format string // its assemblyFormat, if any
	Custom bool   // C++ parses and prints it instead
	// Relations are the traits that tell one member's type from another's, in ODS order.
	Relations []Relation
	Members   map[*Member]*MemberSyntax
}

// A RelationKind says how a trait relates types.
type RelationKind int

// The kinds of relation, with the fields of [Relation] that each uses.
const (
	RelationEqual       RelationKind = iota // Members
	RelationOperands                        // all operands have one type
	RelationAll                             // so do the results
	RelationTransformed                     // Members, of which Transformer gives the second's type from the first's
)

// A Relation is a trait from which a parser can tell types.
type Relation struct {
	Kind        RelationKind
	Members     []string
	Transformer string
}

// MemberSyntax is the C++ that parsing and printing a member involves.
type MemberSyntax struct {
	Class string // of its type, or of the attribute
	// BuilderCall makes its only type, or the type of the attribute's value.
	BuilderCall string

	// IsSymbolName and IsPlainEnum say that an attribute has a spelling of its own.
	IsSymbolName, IsPlainEnum bool

	// These are a property's.
	Printer           string
	HasOptionalParser bool
}

// elementsOfShape is the transformer that ShapedTypeMatchesElementCountAndTypes stands for.
const elementsOfShape = "SmallVector<Type>(cast<ShapedType>($_self).getNumElements(), cast<ShapedType>($_self).getElementType())"

func (r *reader) opSyntax(op *Op, rec *record) *OpSyntax {
	s := &OpSyntax{
		Format:  strings.TrimSpace(r.text(rec, "assemblyFormat")),
		Custom:  r.flag(rec, "hasCustomAssemblyFormat"),
		Members: map[*Member]*MemberSyntax{},
	}
	r.addRelations(s, rec, map[*record]bool{})
	for field, members := range map[string][]*Member{"arguments": op.Arguments, "results": op.Results} {
		args := r.dag(rec, field)
		if len(args) != len(members) {
			continue // which has been reported
		}
		for i, arg := range args {
			constraint, _ := arg.Value.AsRecord()
			if constraint.IsA("OpVariable") {
				constraint = r.requiredRef(constraint, "constraint")
			}
			s.Members[members[i]] = r.memberSyntax(members[i], constraint)
		}
	}
	return s
}

func (r *reader) addRelations(s *OpSyntax, owner *record, seen map[*record]bool) {
	for _, rec := range r.refs(owner, "traits") {
		if seen[rec] {
			continue
		}
		switch seen[rec] = true; {
		case rec.IsA("TraitList"):
			r.addRelations(s, rec, seen)
		case rec.IsA("AllTypesMatch"):
			s.Relations = append(s.Relations, Relation{Kind: RelationEqual, Members: r.texts(rec, "values")})
		case rec.Name() == "SameTypeOperands":
			s.Relations = append(s.Relations, Relation{Kind: RelationOperands})
		case rec.Name() == "SameOperandsAndResultType":
			s.Relations = append(s.Relations, Relation{Kind: RelationAll})
		case rec.IsA("TypesMatchWith"):
			s.Relations = append(s.Relations, Relation{RelationTransformed, []string{r.text(rec, "lhs"), r.text(rec, "rhs")}, r.text(rec, "transformer")})
		case rec.IsA("ShapedTypeMatchesElementCountAndTypes"):
			s.Relations = append(s.Relations, Relation{RelationTransformed, []string{r.text(rec, "shaped"), r.text(rec, "elements")}, elementsOfShape})
		}
	}
}

func (r *reader) memberSyntax(m *Member, rec *record) *MemberSyntax {
	switch m.Role {
	case Attribute:
		chain := r.chain(rec, "baseAttr")
		base := chain[len(chain)-1]
		s := &MemberSyntax{
			Class:        strings.TrimSpace(r.text(rec, "storageType")),
			IsSymbolName: base.Name() == "SymbolNameAttr",
			IsPlainEnum:  base.IsA("EnumAttrInfo"),
		}
		if valueType := r.ref(rec, "valueType"); valueType != nil {
			s.BuilderCall = strings.TrimSpace(r.text(valueType, "builderCall"))
		}
		return s
	case Property:
		return &MemberSyntax{Printer: r.text(rec, "printer"), HasOptionalParser: strings.TrimSpace(r.text(rec, "optionalParser")) != ""}
	}
	s := &MemberSyntax{Class: strings.TrimSpace(r.text(rec, "cppType") + r.text(rec, "cppClassName"))}
	if rec.IsA("TypeDef") { // which has both
		s.Class = "::" + r.defKey(rec)
	}
	if base := r.ref(rec, "baseType"); base != nil && m.Arity != Single {
		rec = base
	}
	s.BuilderCall = strings.TrimSpace(r.text(rec, "builderCall"))
	return s
}

// ConstantType returns, in MLIR's syntax, the builtin type that C++ makes from constants, or "".
func ConstantType(e *cpp.Expr) string { return builtType(e) }

// DenseElement returns the element type of a C++ class of dense arrays, or "".
func DenseElement(class string) string {
	elem, ok := denseArrayElements[builtinClass(cleanCpp(class))]
	if ok && elem.Kind == AttrBool {
		return "i1"
	}
	return elem.Scalar
}

// HasOwnText reports whether the def's C++ class can parse and print a value without its name.
func (d *Def) HasOwnText() bool {
	return d.Mnemonic != "" && (strings.TrimSpace(d.Format) != "" || d.CustomFormat)
}

// IsEnumParameter reports whether ODS itself gives the parser and printer of an enum.
func (p *Param) IsEnumParameter() bool {
	return p.Printer != "" && slices.Contains(p.Classes, "EnumParameter")
}
