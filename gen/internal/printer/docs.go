package printer

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// prose adds what ODS says, if the docs are to have it.
func (f *file) prose(d *doc, from ods.Doc) *doc {
	if f.Prose {
		d.paragraphf("%s", sentence(from.Summary))
		d.markdown(from.Description)
	}
	return d
}

func (f *file) packageDoc() *doc {
	d := f.prose(docf("Package %s builds and inspects the MLIR dialect %q.", f.pkg.GoName, f.pkg.Name), f.pkg.Doc)
	switch f.pkg.Link {
	case names.LinkNone:
		d.paragraphf("The dialect's C++ is not linked. Its ops print in generic form, and Go checks them.")
	case names.LinkHandle:
		d.paragraphf("A program that imports it must link the library that defines %s.", handleFunction(f.pkg.Name))
	}
	if page := f.page(); page != "" {
		d.paragraphf("See %s.", page)
	}
	return d
}

func (f *file) viewDoc(op *names.Op) *doc {
	d := f.prose(docf("%s is a view of the op %q. Build one with [%s].", op.View, op.Name(), op.New), op.Doc)
	for _, group := range []struct {
		title   string
		members []*ods.Member
	}{
		{"Operands", op.Operands}, {"Attributes", op.Attrs}, {"Results", op.Results},
		{"Regions", op.Regions}, {"Successors", op.Successors},
	} {
		var items []string
		for _, m := range group.members {
			items = append(items, cmp.Or(m.Name, "unnamed")+qualifiers(m)+describe(m))
		}
		d.list(group.title, items)
	}
	for _, fact := range []struct {
		title string
		names []string
	}{
		{"Derived attributes, which only C++ can compute", op.Derived},
		{"Traits", op.Traits}, {"Interfaces", op.Interfaces},
	} {
		if len(fact.names) > 0 {
			d.paragraphf("%s: %s.", fact.title, strings.Join(fact.names, ", "))
		}
	}
	if page := f.page(); page != "" {
		d.paragraphf("See %s#%s.", page, anchor(op.Op))
	}
	return d
}

// qualifiers returns what sets a member apart from a plain one, in parentheses.
func qualifiers(m *ods.Member) string {
	var words []string
	if m.Role == ods.Property {
		words = append(words, "property")
	}
	switch {
	case m.Arity == ods.Optional:
		words = append(words, "optional")
	case m.Arity == ods.VariadicOfVariadic:
		words = append(words, "in groups")
	case m.Arity == ods.Variadic && !strings.HasPrefix(m.Constraint.Summary, "variadic"):
		words = append(words, "variadic")
	}
	switch {
	case m.SizesOf != nil:
		words = append(words, "computed")
	case m.Default != "":
		words = append(words, "default "+shownDefault(m))
	case m.HasDefault:
		words = append(words, "with a default")
	}
	if len(words) == 0 {
		return ""
	}
	return " (" + strings.Join(words, ", ") + ")"
}

// shownDefault spells an enum that is stored as a number by its case.
func shownDefault(m *ods.Member) string {
	if m.Attr.Kind == ods.AttrEnum && m.Attr.Def == nil {
		number, _, _ := strings.Cut(m.Default, " ")
		if value, err := strconv.ParseUint(number, 10, 64); err == nil {
			if text, ok := m.Attr.Enum.Format(value); ok {
				return text
			}
		}
	}
	return m.Default
}

func describe(m *ods.Member) string {
	if text := expected(m); text != "" {
		return ": " + text
	}
	return ""
}

// expected says what ODS allows for a member.
func expected(m *ods.Member) string {
	switch t := m.Attr; {
	case t == nil:
	case t.Kind == ods.AttrEnum:
		return "a case of " + t.Enum.Class
	case t.Kind == ods.AttrDef:
		return "#" + t.Def.Name()
	case m.Constraint.Summary == "":
		return t.Storage
	}
	return m.Constraint.Summary
}

// noun names a member in a sentence, such as `the operand "lhs"`.
func noun(m *ods.Member) string {
	role := m.Role.String()
	if m.Arity == ods.Variadic || m.Arity == ods.VariadicOfVariadic {
		role += "s"
	}
	if m.Name == "" {
		return "the unnamed " + role
	}
	return fmt.Sprintf("the %s %q", role, m.Name)
}

func (f *file) getterDoc(name string, m *ods.Member) *doc {
	text := fmt.Sprintf("%s returns %s.", name, noun(m))
	switch {
	case m.Attr != nil && m.Attr.Kind == ods.AttrUnit:
		text = fmt.Sprintf("%s reports whether %s is set.", name, noun(m))
	case m.Arity == ods.Optional && m.Default != "":
		text = fmt.Sprintf("%s returns %s, or else its default, and whether it is present.", name, noun(m))
	case m.Arity == ods.Optional:
		text = fmt.Sprintf("%s returns %s, and whether it is present.", name, noun(m))
	}
	if f.Prose {
		text += " " + sentence(m.Summary)
	}
	return docf("%s", text)
}

func builderDoc(op *names.Op) *doc {
	text := fmt.Sprintf("%s builds the op %q at b's insertion point.", op.New, op.Name())
	var fixed []string
	for _, m := range op.Results {
		switch t := op.Fixed[m]; {
		case t == nil:
		case t.Constant != "":
			fixed = append(fixed, fmt.Sprintf("%s has the type %s.", op.Methods[m].Get, t.Constant))
		default:
			fixed = append(fixed, fmt.Sprintf("%s takes its type from %s.", op.Methods[m].Get, noun(t.SameAs)))
		}
	}
	if op.Inference {
		fixed = []string{"MLIR infers the result types."}
	}
	if len(op.Regions) > 0 {
		fixed = append(fixed, "Its regions start without blocks.")
	}
	return docf("%s %s", text, strings.Join(fixed, " "))
}
