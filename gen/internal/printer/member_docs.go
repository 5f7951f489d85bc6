package printer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// qualifiers returns what sets a member apart from a plain one, in parentheses.
func (f *file) qualifiers(m *ods.Member) string {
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
		words = append(words, "default "+f.shownDefault(m))
	case m.HasDefault:
		words = append(words, "with a default")
	}
	if len(words) == 0 {
		return ""
	}
	return " (" + strings.Join(words, ", ") + ")"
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

// about returns the sentences that follow a member's name: what ODS says it is
// for, and what it allows.
func (f *file) about(m *ods.Member) string {
	var text string
	if f.Prose {
		text = " " + sentence(m.Summary)
	}
	if allowed := strings.TrimPrefix(expected(m), "variadic of "); allowed != "" && (m.Attr == nil || m.Attr.Kind != ods.AttrUnit) {
		label := "Constraint"
		if m.Role == ods.Operand || m.Role == ods.Result {
			label = "Type"
		}
		if m.Arity == ods.Variadic || m.Arity == ods.VariadicOfVariadic {
			label += " of each"
		}
		text += " " + sentence(label+": "+allowed)
	}
	return text
}

// aboutDefault returns a sentence about a member's default, if it has one.
func (f *file) aboutDefault(m *ods.Member) string {
	if m.Default == "" && m.HasDefault {
		return " Only C++ knows its default, so an absent one reads as zero."
	} else if m.Default == "" {
		return ""
	}
	return " The default is " + f.shownDefault(m) + "."
}

// shownDefault spells a default as Go does, or else as MLIR does.
func (f *file) shownDefault(m *ods.Member) string {
	if m.KnownDefault == nil {
		return m.Default
	}
	element := cmp.Or(m.Attr.Elem, m.Attr)
	return f.goValue(m.KnownDefault, f.attrType(m.Attr).GoString(), element.Enum)
}

// goValue spells a known default that has the given Go type. Its numbers are values of enum, unless that is nil.
func (f *file) goValue(value any, goType string, enum *ods.Enum) string {
	switch value := value.(type) {
	case string:
		return strconv.QuoteToASCII(value)
	case ods.Number:
		if n, err := strconv.ParseUint(string(value), 10, 64); err == nil && enum != nil {
			return enumConstants(f.pkg.Enum(enum), n)
		}
	case []any:
		elements := make([]string, len(value))
		for i, element := range value {
			elements[i] = f.goValue(element, strings.TrimPrefix(goType, "[]"), enum)
		}
		return goType + "{" + strings.Join(elements, ", ") + "}"
	}
	return fmt.Sprint(value)
}

// enumConstants returns links to the constants that make up a value.
func enumConstants(e *names.Enum, value uint64) string {
	link := func(i int) string {
		if e.Go.Path != "" {
			return "[" + e.Go.Package + "." + e.Constants[i] + "]"
		}
		return "[" + e.Constants[i] + "]"
	}
	if i := slices.IndexFunc(e.Cases, func(c ods.EnumCase) bool { return c.Value == value }); i >= 0 {
		return link(i)
	}
	var parts []string
	rest := value
	for i, c := range e.Cases {
		if c.Value&rest != 0 && c.Value&value == c.Value {
			parts, rest = append(parts, link(i)), rest&^c.Value
		}
	}
	if rest != 0 || value == 0 {
		return strconv.FormatUint(value, 10)
	}
	return strings.Join(parts, " | ")
}

func (f *file) getterDoc(name string, m *ods.Member) *doc {
	format := "%s returns %s."
	switch {
	case m.Attr != nil && m.Attr.Kind == ods.AttrUnit:
		format = "%s reports whether %s is set."
	case m.Arity == ods.Optional && m.Default != "":
		format = "%s returns %s, or else its default, and whether it is present."
	case m.Arity == ods.Optional:
		format = "%s returns %s, and whether it is present."
	}
	return docf("%s%s%s", fmt.Sprintf(format, name, noun(m)), f.about(m), f.aboutDefault(m))
}

func (f *file) memberOptionDoc(in names.Input) *doc {
	switch m := in.Member; {
	case m == nil:
		return docf("%s, unless nil, replaces the result types that the op would get.", in.Name)
	case m.Role == ods.Result:
		return docf("%s is the type of %s.%s", in.Name, noun(m), f.about(m))
	case m.Attr != nil && m.Attr.Kind == ods.AttrUnit:
		return docf("%s sets %s, which has no value.%s", in.Name, noun(m), f.about(m))
	default:
		return docf("%s is %s.%s%s", in.Name, noun(m), f.about(m), f.aboutDefault(m))
	}
}
