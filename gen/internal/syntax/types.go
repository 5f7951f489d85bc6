package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/asmformat"
)

// TypeExpr translates a builderCall, or the transformer of a TypesMatchWith, into the
// language of the runtime's package implied. It returns "" for what only C++ can compute.
func TypeExpr(scope ods.Scope, namespace, code string) string {
	expr, _ := translate(scope, namespace, code)
	return expr
}

// translate also returns the defs that the expression makes or takes apart.
func translate(scope ods.Scope, namespace, code string) (string, []*ods.Def) {
	t := &translator{scope: scope, namespace: namespace}
	if v := t.value(cpp.Parse(code)); v.kind == aType || v.kind == someTypes {
		return v.expr, t.reads
	}
	return "", nil
}

type translator struct {
	scope     ods.Scope
	namespace string
	reads     []*ods.Def
}

type valueKind int

const (
	unknown valueKind = iota
	aType
	someTypes
	aNumber
	aShape
)

type value struct {
	kind  valueKind
	expr  string
	class string // that a type was cast to
}

// call returns an application of one of the runtime's functions.
func call(kind valueKind, function string, args ...value) value {
	parts := []string{function}
	for _, arg := range args {
		if parts = append(parts, arg.expr); arg.kind == unknown {
			return value{}
		}
	}
	return value{kind: kind, expr: "(" + strings.Join(parts, " ") + ")"}
}

func text(s string) value { return value{kind: aNumber, expr: strconv.Quote(s)} }
func number(n int) value  { return value{kind: aNumber, expr: strconv.Itoa(n)} }

func (t *translator) of(kind valueKind, e *cpp.Expr) value {
	if v := t.value(e); v.kind == kind {
		return v
	}
	return value{}
}

func (t *translator) value(e *cpp.Expr) value {
	if constant := ods.ConstantType(e); constant != "" && !t.isDef(e) {
		return call(aType, "parse", text(constant))
	}
	switch n, err := strconv.Atoi(e.Digits()); {
	case err == nil:
		return number(n)
	case e.IsName("$_self"):
		return value{kind: aType, expr: "_"}
	case e.Is(cpp.List):
		var sizes []value
		for _, size := range e.Args {
			sizes = append(sizes, t.of(aNumber, size))
		}
		return call(aShape, "list", sizes...)
	case e.Is(cpp.Operator) && e.Text == "[" && len(e.Args) == 2:
		if list := t.value(e.Args[0]); list.kind == aShape {
			return call(aNumber, "at", list, t.of(aNumber, e.Args[1]))
		}
		return call(aType, "at", t.of(someTypes, e.Args[0]), t.of(aNumber, e.Args[1]))
	case e.Is(cpp.Operator) && len(e.Args) == 2 && strings.Contains("+-*/", e.Text):
		return call(aNumber, e.Text, t.of(aNumber, e.Args[0]), t.of(aNumber, e.Args[1]))
	case e.Is(cpp.Call) && e.Args[0].Is(cpp.Name):
		return t.function(e)
	case e.Is(cpp.Method) && e.Args[0].IsName("$_builder") && e.Text == "getType" && len(e.Classes) == 1:
		return t.construct(e.Classes[0], e.Args[1:])
	case e.Is(cpp.Method):
		return t.method(t.of(aType, e.Args[0]), e)
	}
	return value{}
}

// isDef reports whether e makes a dialect's type that is named like a builtin one.
func (t *translator) isDef(e *cpp.Expr) bool {
	return e.Is(cpp.Call) && e.Args[0].Is(cpp.Name) && t.scope.Def(t.namespace, strings.TrimSuffix(e.Args[0].Text, "::get")) != nil
}

func isContext(e *cpp.Expr) bool {
	return e.IsName("$_ctxt") || e.Is(cpp.Method) && e.Text == "getContext"
}

func (t *translator) function(e *cpp.Expr) value {
	callee, args := e.Callee()
	switch classes := e.Args[0].Classes; {
	case callee == "cast" && len(args) == 1 && len(classes) == 1:
		v := t.of(aType, args[0])
		v.class = classes[0]
		return v
	case callee == "getElementTypeOrSelf" && len(args) == 1:
		return call(aType, "scalar", t.of(aType, args[0]))
	case callee == "SmallVector" && len(args) == 2:
		return call(someTypes, "repeat", t.of(aNumber, args[0]), t.of(aType, args[1]))
	case strings.HasSuffix(e.Args[0].Text, "::get"):
		return t.construct(strings.TrimSuffix(e.Args[0].Text, "::get"), args)
	}
	return value{}
}

var shapedNames = map[string]string{"VectorType": "vector", "RankedTensorType": "tensor", "MemRefType": "memref"}

func (t *translator) construct(class string, args []*cpp.Expr) value {
	if len(args) > 0 && isContext(args[0]) {
		args = args[1:]
	}
	if def := t.scope.Def(t.namespace, class); def != nil {
		return t.spelled(def, args)
	}
	switch class = cpp.Library(class); {
	case len(args) == 0:
		if constant := ods.ConstantType(cpp.Parse(class + "::get()")); constant != "" {
			return call(aType, "parse", text(constant))
		}
	case class == "IntegerType" && len(args) == 1:
		return call(aType, "parse", text("i"), t.of(aNumber, args[0]))
	case class == "ComplexType" && len(args) == 1:
		return call(aType, "parse", text("complex<"), t.of(aType, args[0]), text(">"))
	case class == "UnrankedTensorType" && len(args) == 1:
		return call(aType, "parse", text("tensor<*x"), t.of(aType, args[0]), text(">"))
	case shapedNames[class] != "" && len(args) == 2:
		shape := t.value(args[0])
		if shape.kind == aNumber {
			shape = call(aShape, "list", shape)
		}
		if shape.kind == aShape {
			return call(aType, "parse", text(shapedNames[class]+"<"), shape, t.of(aType, args[1]), text(">"))
		}
	}
	return value{}
}

// spelled makes a dialect's type by way of its text, which works whatever holds the dialect.
func (t *translator) spelled(def *ods.Def, args []*cpp.Expr) value {
	if def.Mnemonic == "" || !def.IsType {
		return value{}
	}
	byDefault := len(args) == 0 && !slices.ContainsFunc(def.Params, func(p *ods.Param) bool { return p.Default == "" || p.Elided })
	elements, err := asmformat.ParseDef(def.Format, formatParams(def))
	if byDefault && (err != nil || len(elements) == 0 || elements[0].Kind == asmformat.Group && len(elements) == 1 && len(absent(elements[0])) == 0) {
		return call(aType, "parse", text("!"+def.Name()))
	}
	if err != nil || len(args) != len(def.Params) && !byDefault || def.CustomFormat {
		return value{}
	}
	var spacer asmformat.Spacer
	var parts []value
	pending := "!" + def.Dialect + "<" + def.Mnemonic
	var write func(elements []*asmformat.Element)
	write = func(elements []*asmformat.Element) {
		for _, e := range elements {
			if byDefault && e.Kind != asmformat.Literal && e.Kind != asmformat.Custom {
				write(absent(e))
				continue
			}
			switch e.Kind {
			case asmformat.Literal:
				pending += spacer.Literal(e.Text)
			case asmformat.Variable:
				parts, pending = append(parts, text(pending+spacer.Value()), t.argument(def.Params[e.Param], args[e.Param])), ""
			case asmformat.Params, asmformat.Struct:
				for i, child := range e.Children {
					if i > 0 {
						pending += spacer.Literal(",")
					}
					if e.Kind == asmformat.Struct {
						pending += spacer.Literal(def.Params[child.Param].Name) + spacer.Literal("=")
					}
					write(e.Children[i : i+1])
				}
			case asmformat.Group:
				write(map[bool][]*asmformat.Element{false: e.Children, true: e.Else}[e.Inverted])
			default:
				parts = append(parts, value{})
			}
		}
	}
	write(elements)
	return call(aType, "parse", append(parts, text(pending+">"))...)
}

// absent returns what is printed of an element whose parameters have their defaults.
func absent(e *asmformat.Element) []*asmformat.Element {
	if e.Inverted {
		return e.Children
	}
	return e.Else
}

func (t *translator) argument(p *ods.Param, arg *cpp.Expr) value {
	if kind := paramKind(p); kind == aType || kind == aNumber {
		return t.of(kind, arg)
	}
	return value{}
}

func paramKind(p *ods.Param) valueKind {
	switch v := p.Value; {
	case v == nil:
	case v.Kind == ods.ValueType:
		return aType
	case v.Kind == ods.ValueInt && v.Scalar != "":
		return aNumber
	case v.Kind == ods.ValueList && v.Elem.Kind == ods.ValueType:
		return someTypes
	case v.Kind == ods.ValueList && v.Elem.Kind == ods.ValueInt && v.Elem.Scalar == "i64":
		return aShape
	}
	return unknown
}

var builtinGetters = map[string]value{
	"getElementType": {kind: aType, expr: "element"}, "getShape": {kind: aShape, expr: "shape"},
	"getRank": {kind: aNumber, expr: "rank"}, "getNumElements": {kind: aNumber, expr: "count"},
	"getWidth": {kind: aNumber, expr: "width"}, "getIntOrFloatBitWidth": {kind: aNumber, expr: "width"},
	"getInputs": {kind: someTypes, expr: "inputs"}, "getResults": {kind: someTypes, expr: "results"},
}

func (t *translator) method(receiver value, e *cpp.Expr) value {
	args := e.Args[1:]
	if def := t.scope.Def(t.namespace, receiver.class); def != nil {
		i := slices.IndexFunc(def.Params, func(p *ods.Param) bool { return strings.EqualFold("get"+names.Camel(p.Name), e.Text) })
		if i < 0 || len(args) > 0 || paramKind(def.Params[i]) == unknown {
			return value{}
		}
		t.reads = append(t.reads, def)
		return call(paramKind(def.Params[i]), "param", receiver, text(def.Name()), number(i))
	}
	// The methods of any other class may mean something else.
	if class := cpp.Library(receiver.class); ods.BuiltinType(class) == "" && !slices.Contains([]string{"", "Type", "TensorType", "BaseMemRefType"}, class) {
		return value{}
	}
	switch getter := builtinGetters[e.Text]; {
	case e.Text == "cast" && len(e.Classes) == 1:
		receiver.class = e.Classes[0]
		return receiver
	case len(args) == 0 && getter.kind != unknown:
		return call(getter.kind, getter.expr, receiver)
	case len(args) == 1 && e.Text == "getDimSize":
		return call(aNumber, "at", call(aShape, "shape", receiver), t.of(aNumber, args[0]))
	case len(args) == 1 && e.Text == "clone":
		return call(aType, "retype", receiver, t.of(aType, args[0]))
	case len(args) == 2 && e.Text == "cloneWith" && (args[0].IsEmptyList() || args[0].IsName("std::nullopt")):
		return call(aType, "retype", receiver, t.of(aType, args[1]))
	}
	return value{}
}
