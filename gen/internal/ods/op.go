package ods

import (
	"regexp"
	"slices"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// opHeader reads an op's names.
func (r *reader) opHeader(rec *record, dialect string) *Op {
	op := &Op{
		Source:    sourceOf(rec),
		Dialect:   dialect,
		Mnemonic:  r.name(rec, "opName"),
		Namespace: r.cpp(rec, "cppNamespace"),
	}
	// The class is the def's name without a prefix up to the first underscore.
	op.Class = op.Source.Record
	if prefix, class, _ := strings.Cut(op.Class, "_"); prefix != "" && class != "" {
		op.Class = class
	}
	return op
}

func (r *reader) op(rec *record, dialect string) *Op {
	op := r.opHeader(rec, dialect)
	op.Doc = r.doc(rec)
	traits := r.traits(rec)
	r.readMembers(op, rec, traits)
	for name, value := range rec.Fields() {
		if value.Kind() != tblgenjson.Def {
			continue
		}
		if field, _ := value.AsRecord(); field.IsA("DerivedAttr") {
			op.Derived = append(op.Derived, strings.Clone(name))
			traits.interfaces["DerivedAttributeOpInterface"] = true
		}
	}
	op.OperandSegments = r.segments(rec, op.Operands, traits, "Operand")
	op.ResultSegments = r.segments(rec, op.Results, traits, "Result")
	op.Predicates, op.NativeTraits = traits.predicates, traits.native
	op.Declared, op.Effects, op.StatesEffects = r.declared(rec, traits), traits.effects, traits.statesEffects
	op.VerifiesBody = slices.Contains(traits.overridden, "verifyBody") || strings.Contains(r.text(rec, "extraClassDeclaration"), "verifyBody")
	r.checkTraitMembers(op, rec)

	op.DeclaresInference = traits.interfaces[inferInterface]
	op.Infers = op.DeclaresInference || rec.Dump().Record(inferInterface) != nil && tblgenInfers(op, traits)
	if op.Infers {
		traits.interfaces[inferInterface] = true
	}
	r.fixResultTypes(op, traits)
	if r.Whole {
		op.Syntax = r.opSyntax(op, rec)
	}
	op.Traits, op.Interfaces = sortedKeys(traits.names), traits.interfaceNames()
	return op
}

func (r *reader) readMembers(op *Op, rec *record, traits *traitSet) {
	named := map[string]*Member{}
	sizes := map[*Member]string{}
	for _, field := range []string{"arguments", "results", "regions", "successors"} {
		for i, arg := range r.dag(rec, field) {
			m := &Member{Name: strings.Clone(arg.Name)}
			constraint, _ := arg.Value.AsRecord()
			if constraint.IsA("OpVariable") {
				m.Summary = oneLine(r.text(constraint, "summary"))
				for _, decorator := range r.refs(constraint, "decorators") {
					if decorator.IsA("SideEffect") {
						traits.interfaces[bareTraitName(r.text(decorator, "interfaceTrait"))] = true
						traits.addEffects(r, []*record{decorator}, m)
					}
				}
				constraint = r.requiredRef(constraint, "constraint")
			}
			list := r.classifyMember(op, m, field, constraint)
			switch {
			case list == nil:
				r.failf(rec, "entry %d of %q cannot be %s", i, field, describeValue(arg.Value))
				continue
			case m.Name == "" && m.Attr != nil:
				r.failf(rec, "entry %d of %q is an attribute or property, and needs a name", i, field)
			case m.Name != "" && named[m.Name] != nil:
				r.failf(rec, "two members are named %q", m.Name)
			}
			if m.Arity == VariadicOfVariadic {
				sizes[m] = r.name(constraint, "segmentAttrName")
			}
			m.Index, named[m.Name] = len(*list), m
			*list = append(*list, m)
			if field == "arguments" {
				op.Arguments = append(op.Arguments, m)
			}
		}
	}
	for m, name := range sizes {
		attr := named[name]
		if attr == nil || attr.Attr == nil || attr.Attr.Kind != AttrDenseArray || attr.Attr.Elem.Scalar != "i32" {
			r.failf(rec, "operand %q needs a DenseI32ArrayAttr named %q for its sizes", m.Name, name)
			continue
		}
		m.Sizes, attr.SizesOf = attr, m
	}
	for _, list := range [][]*Member{op.Regions, op.Successors} {
		for _, m := range list {
			if m.Arity == Variadic && m.Index != len(list)-1 {
				r.failf(rec, "only the last %s can be variadic", m.Role)
			}
		}
	}
}

var memberName = regexp.MustCompile(`^[A-Za-z]\w*$`)

// checkTraitMembers refuses a trait that names a member which the op lacks. Its
// C++ would not compile, and without C++ it would silently check nothing.
func (r *reader) checkTraitMembers(op *Op, rec *record) {
	members := slices.Concat(op.Arguments, op.Results, op.Regions, op.Successors)
	for _, t := range op.Predicates {
		for _, name := range t.Members {
			known := slices.Contains(op.Derived, name) || slices.ContainsFunc(members, func(m *Member) bool { return m.Name == name })
			if !known && memberName.MatchString(name) {
				r.failf(rec, "the trait %s names %q, which is no member of the op", t.Classes[len(t.Classes)-1], name)
			}
		}
	}
}

func describeValue(v tblgenjson.Value) string {
	rec, ok := v.AsRecord()
	if classes := rec.Superclasses(); ok && len(classes) > 0 {
		return "a def of class " + classes[len(classes)-1]
	}
	return "a value of kind " + v.Kind().String()
}

// classifyMember fills in m and returns the op's list that it belongs in, or
// nil if its constraint has no place in the field.
func (r *reader) classifyMember(op *Op, m *Member, field string, rec *record) *[]*Member {
	var list *[]*Member
	switch {
	case field == "arguments" && rec.IsA("TypeConstraint"):
		m.Role, list = Operand, &op.Operands
	case field == "arguments" && rec.IsA("Attr") && !rec.IsA("DerivedAttr"):
		r.attribute(m, rec, op.Namespace)
		list = &op.Attrs
	case field == "arguments" && rec.IsA("Property"):
		r.property(m, rec, op.Namespace)
		list = &op.Attrs
	case field == "results" && rec.IsA("TypeConstraint") && !rec.IsA("VariadicOfVariadic"):
		m.Role, list = Result, &op.Results
		if rec.IsA("TypeDef") {
			if def := r.defs[r.defKey(rec)]; def != nil && def.Dialect == op.Dialect && def.isSingleton() {
				m.Singleton = def
			}
		}
	case field == "regions" && rec.IsA("Region"):
		m.Role, list = Region, &op.Regions
	case field == "successors" && rec.IsA("Successor"):
		m.Role, list = Successor, &op.Successors
	default:
		return nil
	}
	m.Constraint = r.constraint(rec)
	switch {
	case rec.IsA("VariadicOfVariadic"):
		m.Arity = VariadicOfVariadic
	case rec.IsA("Variadic"), rec.IsA("VariadicRegion"), rec.IsA("VariadicSuccessor"):
		m.Arity = Variadic
	case rec.IsA("Optional"):
		m.Arity = Optional
	}
	return list
}

// segments says how an op's operands or results, as what says, are divided.
func (r *reader) segments(rec *record, members []*Member, traits *traitSet, what string) Segments {
	byAttr, equal := "AttrSized"+what+"Segments", "SameVariadic"+what+"Size"
	variable := 0
	for _, m := range members {
		if m.Arity != Single {
			variable++
		}
	}
	switch {
	case traits.names[byAttr]:
		return SegmentsAttr
	case variable <= 1:
		return SegmentsImplied
	case !traits.names[equal]:
		r.failf(rec, "%d %ss are optional or variadic, which needs the trait %s or %s",
			variable, strings.ToLower(what), byAttr, equal)
	}
	return SegmentsEqual
}
