package syntax

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/asmformat"
)

// node says how C++ parses and prints a type or attribute of a class.
func (c *compiler) node(namespace, class string) Value {
	v := Value{Class: c.predicates.Isa(namespace, class), ClassName: class[strings.LastIndex(class, ":")+1:]}
	if def := c.pkg.Scope.Def(namespace, class); def != nil {
		if v.ClassName = def.Sigil() + def.Name(); def.HasOwnText() {
			v.Spelling, v.Name = "SpellStripped", def.Name()
		}
	} else if v.Type = ods.DenseElement(class); v.Type != "" {
		v.Spelling = "SpellDense"
	}
	if v.Class == "" {
		v.ClassName = ""
	}
	return v
}

func formatParams(d *ods.Def) []asmformat.Param {
	params := make([]asmformat.Param, len(d.Params))
	for i, p := range d.Params {
		params[i] = asmformat.Param{Name: p.Name, Optional: p.Default != "", SelfType: p.SelfType}
	}
	return params
}

func (c *compiler) def(d *names.Def) error {
	s := &Def{}
	c.Defs[d.Def] = s
	format := strings.TrimSpace(d.Format)
	switch {
	case d.CustomFormat && format != "":
		return errors.New("hasCustomAssemblyFormat is set as well, and only one of them can be")
	case d.CustomFormat:
		why := "hasCustomAssemblyFormat in " + d.Sigil() + d.Name()
		s.Hooks = Pair{
			c.want(&s.Text, &hook.Hook{Name: "parse", Def: d, Static: true, Why: why,
				Params: []hook.Param{parserParam}, Results: []hook.Param{{Type: d.GoName}}, Doc: "reads what follows the mnemonic."}),
			c.want(&s.Text, &hook.Hook{Name: "print", Def: d, Why: why,
				Params: []hook.Param{printerParam}, Doc: "writes what follows the mnemonic."}),
		}
		return nil
	case format == "" && slices.ContainsFunc(d.Params, func(p *ods.Param) bool { return !p.SelfType }):
		format = "`<` params `>`" // where C++ would have the dialect parse it by hand
	}
	elements, err := asmformat.ParseDef(format, formatParams(d.Def))
	if err != nil {
		return err
	}
	s.Assembly = asmformat.OneLine(format)
	for _, p := range d.Params {
		s.Params = append(s.Params, c.param(d.Namespace, p, p.Value, p.CppType))
	}
	for e := range asmformat.All(elements...) {
		if e.Kind == asmformat.Custom {
			c.defDirective(d, s, elements, e)
		}
	}
	return nil
}

// inside returns T, given template<T> for one of the templates.
func inside(cppType string, templates ...string) (string, bool) {
	e := cpp.Parse(strings.TrimPrefix(cppType, "const "))
	if !e.Is(cpp.Name) || len(e.Classes) == 0 || !slices.Contains(templates, e.Text[strings.LastIndex(e.Text, ":")+1:]) {
		return "", false
	}
	return e.Classes[0], true
}

// param says how a parameter, or an element of it, is spelled.
func (c *compiler) param(namespace string, p *ods.Param, v *ods.Value, cppType string) Value {
	if inner, ok := inside(cppType, "optional"); ok && v.Kind != ods.ValueText {
		s := c.param(namespace, p, v, inner)
		s.Lenient = true
		return s
	}
	if inner, ok := inside(cppType, "ArrayRef", "SmallVector", "vector"); ok && v.Kind == ods.ValueList {
		elem := c.param(namespace, p, v.Elem, inner)
		return Value{Spelling: "SpellList", Elem: &elem}
	}
	switch {
	case v.Kind == ods.ValueText:
		if v.Elem != nil {
			return Value{Spelling: "SpellText", Elem: &Value{Spelling: "SpellText"}}
		}
		return Value{Spelling: "SpellText"}
	case v.Kind == ods.ValueList:
		return c.node(namespace, "::mlir::Dense"+strings.ToUpper(v.Elem.Scalar)+map[bool]string{true: "Bool"}[v.Elem.Kind == ods.ValueBool]+"ArrayAttr")
	case v.Kind == ods.ValueEnum && v.Def == nil:
		return enumValue(v.Enum, p.IsEnumParameter() || p.BareEnum)
	case v.Kind == ods.ValueAffineMap:
		return Value{Spelling: "SpellAffineMap"}
	case v.Kind == ods.ValueType || v.Kind == ods.ValueAttr || v.Def != nil || strings.HasSuffix(cppType, "Attr"):
		s := c.node(namespace, cppType)
		if v.Kind == ods.ValueType && strings.HasSuffix(cppType, "TypeAttr") {
			s.Spelling = "SpellTypeAttr"
		}
		return s
	case v.Kind == ods.ValueString:
		return Value{Spelling: "SpellString"}
	case v.Kind == ods.ValueBool:
		return Value{Spelling: "SpellNumber", Type: "i1"}
	}
	return Value{Spelling: "SpellNumber", Type: v.Scalar}
}

// enumValue tells apart the three parsers that mlir-tblgen has for enums.
func enumValue(e *ods.Enum, isEnumParameter bool) Value {
	switch {
	case e.Bits && isEnumParameter:
		return Value{Spelling: "SpellEnumWords"}
	case e.Bits && !e.QuotedBits:
		return Value{Spelling: "SpellEnumKeywords"}
	}
	return Value{Spelling: "SpellEnumWord"}
}

// These match the printers of upstream's properties, without their white space.
var (
	storage         = `(?:\$_storage|elemVal|\(\*\(+(?:\$_storage|elemVal)\)+)`
	optionalPrinter = regexp.MustCompile(`^\[&\]\(\)\{if\(!` + storage + `\.has_value\(\)\)\{\$_printer<<"none";return;\}(.*);\}\(\)$`)
	somePrinter     = regexp.MustCompile(`^\$_printer<<"some<";(.*);\$_printer<<">"$`)
	arrayPrinter    = regexp.MustCompile(`^\[&\]\(\)\{\$_printer<<"\[";autoelemPrinter=\[&\]\([^()]*\)\{(.*);\};::llvm::interleaveComma\([^;]*;\$_printer<<"\]";\}\(\)$`)
	namedPrinter    = regexp.MustCompile(`^\$_printer<<"([\w.$]+)<"<<` + storage + `<<">";*$`)
	plainPrinter    = regexp.MustCompile(`^\$_printer(<<` + storage + `|\.print(Integer|String)\(` + storage + `\)|<<\(` + storage + `\?("true":"false"|"unit":"unit_absent")\));*$`)
)

// propertyValue goes by a property's printer, since its parser must read what
// that writes. It returns nil for a printer that is not upstream's.
func propertyValue(t ods.AttrType, printer string) *Value {
	around := func(spelling string, elem *Value) *Value {
		if elem == nil {
			return nil
		}
		return &Value{Spelling: spelling, Elem: elem}
	}
	if m := optionalPrinter.FindStringSubmatch(printer); m != nil && t.Boxed {
		t.Boxed = false
		if some := somePrinter.FindStringSubmatch(m[1]); some != nil {
			return around("SpellSomeOrNone", propertyValue(t, some[1]))
		}
		return around("SpellOrNone", propertyValue(t, m[1]))
	}
	if m := arrayPrinter.FindStringSubmatch(printer); m != nil && !t.Boxed && t.Elem != nil {
		return around("SpellList", propertyValue(*t.Elem, m[1]))
	}
	switch named := namedPrinter.FindStringSubmatch(printer); {
	case t.Boxed:
	case t.Kind == ods.AttrEnum && named != nil:
		elem := enumValue(t.Enum, false)
		return &Value{Spelling: "SpellNamed", Name: named[1], Elem: &elem}
	case !plainPrinter.MatchString(printer):
	case t.Kind == ods.AttrEnum:
		v := enumValue(t.Enum, false)
		return &v
	case t.Kind == ods.AttrUnit:
		return &Value{Spelling: "SpellUnit"}
	case t.Kind == ods.AttrString:
		return &Value{Spelling: "SpellString"}
	case t.Kind == ods.AttrBool:
		return &Value{Spelling: "SpellNumber", Type: "i1"}
	case t.Kind == ods.AttrInt:
		return &Value{Spelling: "SpellNumber", Type: t.Scalar}
	}
	return nil
}
