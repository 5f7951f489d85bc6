package ods

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// Code is the C++ of a NativeCodeCall, a constant or a constraint in a pattern.
type Code struct {
	Name  string // of its def; "" if it has none
	Class string // that an anonymous one is an instance of, unless that is one of DRR's own
	Text  string

	Returns  int    // how many values a NativeCodeCall gives
	Constant string // a constant in MLIR's syntax, if Go can tell it

	Pred      *Pred // of a constraint
	AboutType bool  // it constrains a type
	AboutAttr bool  // or an attribute or property
}

var plainClasses = []string{
	"NativeCodeCall", "NativeCodeCallVoid", "Constraint", "TypeConstraint", "Type", "AttrConstraint", "Attr", "ConstantAttr",
}

// code returns nil if rec is none of the things that hold C++.
func (r patternReader) code(rec *record) (TermKind, *Code) {
	classes := rec.Superclasses()
	if len(classes) == 0 {
		return 0, nil
	}
	c := &Code{Name: sourceOf(rec).Record}
	if class := classes[len(classes)-1]; c.Name == "" && !slices.Contains(plainClasses, class) {
		c.Class = strings.Clone(class)
	}
	switch {
	case rec.IsA("NativeCodeCall"):
		c.Text, c.Returns = r.text(rec, "expression"), int(r.integer(rec, "numReturns"))
		return TermNative, c
	case rec.IsA("ConstantAttr") && r.requiredRef(rec, "attr") != nil:
		r.constant(c, r.ref(rec, "attr"), r.text(rec, "value"))
		return TermConstant, c
	case rec.IsA("EnumCase") && rec.IsA("Attr"):
		r.constant(c, rec, strconv.FormatInt(r.integer(rec, "value"), 10))
		return TermConstant, c
	case rec.IsA("ConstantProp"):
		var m Member
		r.property(&m, rec, "")
		c.Text = r.text(rec, "value")
		if c.Constant = defaultText(m.Attr, cpp.Fold(cpp.Parse(c.Text))); m.Attr.Boxed && c.Constant != "" {
			c.Constant = "[" + c.Constant + "]"
		}
		return TermConstant, c
	case rec.IsA("Constraint"):
		c.Pred, c.AboutType = r.pred(r.ref(rec, "predicate"), 0), rec.IsA("TypeConstraint")
		c.Text, c.AboutAttr = c.Pred.text(new(int)), rec.IsA("AttrConstraint") || rec.IsA("PropConstraint")
		return TermConstraint, c
	}
	return 0, nil
}

func (r patternReader) constant(c *Code, attr *record, value string) {
	t, e := r.attrType(attr, "", 0), cpp.Fold(cpp.Parse(value))
	c.Text, c.Constant = r.builderCall(attr, value), defaultText(t, e)
	if t.Builtin == "DenseElementsAttr" {
		c.Constant = denseDefault(cpp.Parse(r.text(attr, "constBuilderCall")), e)
	}
}

func (r patternReader) builderCall(attr *record, value string) string {
	return strings.ReplaceAll(r.text(attr, "constBuilderCall"), "$0", value)
}

// text returns the whole condition as mlir-tblgen writes it, or its start if it is huge.
func (p *Pred) text(work *int) (text string) {
	if *work++; p == nil || *work > 1<<20 {
		return "true"
	}
	defer func() { *work += len(text) }()
	var parts []string
	for _, child := range p.Children {
		parts = append(parts, child.text(work))
	}
	switch inner := strings.Join(parts, ""); p.Kind {
	case PredAnd:
		return "(" + strings.Join(parts, ") && (") + ")"
	case PredOr:
		return "(" + strings.Join(parts, ") || (") + ")"
	case PredNot:
		return "!(" + inner + ")"
	case PredSubst:
		if *work += strings.Count(inner, p.Pattern) * len(p.Replacement); *work > 1<<20 {
			return inner
		}
		return strings.ReplaceAll(inner, p.Pattern, p.Replacement)
	case PredConcat:
		return p.Prefix + inner + p.Suffix
	}
	return p.Expr
}

// BuiltType returns, in MLIR's syntax, the builtin type that C++ code makes, or "".
func BuiltType(e *cpp.Expr) string { return builtType(e) }

var (
	i32, i64 = AttrType{Kind: AttrInt, Scalar: "i32"}, AttrType{Kind: AttrInt, Scalar: "i64"}
	f32, f64 = AttrType{Kind: AttrFloat, Scalar: "f32"}, AttrType{Kind: AttrFloat, Scalar: "f64"}

	// builtAttrs has what the methods of Builder make, by their names between "get" and "Attr".
	builtAttrs = map[string]AttrType{
		"Bool": {Kind: AttrBool}, "String": {Kind: AttrString}, "F32Float": f32, "F64Float": f64,
		"I32Array": {Kind: AttrArray, Elem: &i32}, "I64Array": {Kind: AttrArray, Elem: &i64},
		"F32Array": {Kind: AttrArray, Elem: &f32}, "F64Array": {Kind: AttrArray, Elem: &f64},
		"StrArray": {Kind: AttrArray, Elem: &AttrType{Kind: AttrString}},
	}
)

// BuiltAttr returns, in MLIR's syntax, the attribute that C++ code in a namespace makes of literals, or "".
func (s Scope) BuiltAttr(namespace string, e *cpp.Expr) string {
	callee, args := e.Callee()
	if len(args) > 0 && isContext(args[0]) {
		args = args[1:]
	}
	class := strings.TrimSuffix(strings.TrimPrefix(callee, "$_builder.get"), "::get")
	if class == callee {
		return ""
	}
	if class == "UnitAttr" && len(args) == 0 {
		return "unit"
	}
	t, known := builtAttrs[strings.TrimSuffix(class, "Attr")]
	if elem, ok := denseArrayElements[class]; ok {
		t, known = AttrType{Kind: AttrDenseArray, Elem: &elem}, true
	} else if def := s.Def(namespace, strings.TrimSuffix(e.Args[0].Text, "::get")); def != nil && def.Syntax != nil {
		t, known = AttrType{Kind: AttrEnum, Enum: def.Syntax.Enum, Def: def}, true
	} else if len(args) == 2 && class == "FloatAttr" {
		t, known = number(builtType(args[0]))
		args = args[1:]
	}
	if !known || len(args) != 1 {
		return ""
	}
	value := args[0]
	if name, inner := value.Callee(); name == "ArrayRef" && len(inner) == 1 {
		value = inner[0]
	}
	if t.Elem != nil && value.Digits() != "" { // an ArrayRef converts from one element
		value = &cpp.Expr{Kind: cpp.List, Args: []*cpp.Expr{value}}
	}
	return defaultText(&t, cpp.Fold(value))
}
