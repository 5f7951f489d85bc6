package predicate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

var integerAttrGetter = regexp.MustCompile(`^\$_builder\.get(?:((?:[SU]?I)\d+)Integer|(Index))Attr$`)

// patternFunction translates a call of a function, or of a method of the builder.
func (v env) patternFunction(e *cpp.Expr) (*expr, bool) {
	name, args := e.Callee()
	if m := integerAttrGetter.FindStringSubmatch(name); m != nil && len(args) == 1 {
		return v.integerAttr(call("parse", word(strings.ToLower(m[1]+m[2]))), args[0]), true
	}
	switch len(args) {
	case 0:
		def := v.scope.Def(v.namespace, e.Args[0].Text)
		isClass := def != nil && !def.IsType || strings.Contains(name, "Attr") && v.builtin(name) != nil
		return call("none"), e.Kind == cpp.Call && isClass
	case 1:
		return v.patternUnary(name, e.Args[0].Classes, args[0])
	case 2:
		switch name {
		case "IntegerAttr::get", "$_builder.getIntegerAttr":
			return v.integerAttr(v.value(args[0]), args[1]), true
		case "matchPattern":
			return v.matches(v.value(args[0]), args[1]), true
		}
	}
	return nil, false
}

func (v env) patternUnary(name string, classes []string, arg *cpp.Expr) (*expr, bool) {
	switch name {
	case "TypeAttr::get":
		return v.ofKind("type_attr", Type, v.value(arg)), true
	case "UnrankedTensorType::get":
		return v.ofKind("unranked", Type, v.value(arg)), true
	case "isa":
		return v.isOf(v.value(arg), classes), true
	case "isa_and_nonnull", "isa_and_present":
		subject := v.value(arg)
		return and(call("has", subject), v.isOf(subject, classes)), true
	case "dyn_cast", "dyn_cast_or_null", "dyn_cast_if_present":
		return v.narrowed(v.value(arg), classes), true
	}
	return nil, false
}

// ofKind calls a function if its argument is of a kind.
func (v env) ofKind(function string, kind Kind, arg *expr) *expr {
	if v.kindOf(arg) != kind {
		return nil
	}
	return call(function, arg)
}

// narrowed is dyn_cast. The methods of a class that Go does not know may mean something else.
func (v env) narrowed(subject *expr, classes []string) *expr {
	if len(classes) != 1 || v.builtin(classes[0]) == nil && v.kindOf(subject) != Operation {
		return nil
	}
	return call("if", and(call("has", subject), v.isOf(subject, classes)), subject, call("none"))
}

// isOf is isa for values and ops too.
func (v env) isOf(subject *expr, classes []string) *expr {
	var terms []*expr
	for _, class := range classes {
		var term *expr
		switch kind, op := v.kindOf(subject), v.scope.Op(v.namespace, class); {
		case kind == Operation && op != nil:
			term = call("named", subject, word(op.Name()))
		case kind == Value && cpp.Library(class) == "OpResult":
			term = call("has", call("definer", subject))
		case kind == Value && cpp.Library(class) == "BlockArgument":
			term = not(call("has", call("definer", subject)))
		case kind != Operation && kind != Value:
			return v.isa(subject, classes)
		}
		terms = append(terms, term)
	}
	return or(terms...)
}

func (v env) integerAttr(t *expr, value *cpp.Expr) *expr {
	if name, args := value.Callee(); name == "APInt" && len(args) >= 2 {
		value = args[1]
	}
	if n := v.value(value); v.kindOf(t) == Type && v.kindOf(n) == Int {
		return call("int_attr", t, n)
	}
	return nil
}

var matchers = map[string]string{"m_Zero": "zero", "m_One": "one", "m_AnyZeroFloat": "zero_float", "m_OneFloat": "one_float"}

// matches translates matchPattern.
func (v env) matches(subject *expr, matcher *cpp.Expr) *expr {
	if v.kindOf(subject) == Value {
		subject = call("constant", subject)
	}
	switch name, args := matcher.Callee(); {
	case v.kindOf(subject) != Attribute, len(args) > 0:
	case name == "m_Constant":
		return call("has", subject)
	case matchers[name] != "":
		return call("matches", subject, word(matchers[name]))
	}
	return nil
}

// classOf returns the C++ class of an attribute, if its entity or a cast says it.
func (v env) classOf(e *cpp.Expr) string {
	name, _ := e.Callee()
	switch i := v.entity(e); {
	case i >= 0:
		return cpp.Library(v.pattern.Entities[i].Class)
	case e.Kind == cpp.Call && strings.Contains(name, "cast") && len(e.Args[0].Classes) == 1:
		return cpp.Library(e.Args[0].Classes[0])
	}
	return ""
}

// readable matches the attributes whose contents the runtime can look at.
var readable = regexp.MustCompile(`^(Integer|String|Type|Array|Dense(I\d+)?Array)Attr$`)

func (v env) patternMethod(e *cpp.Expr) (*expr, bool) {
	receiver, args := v.value(e.Args[0]), v.values(e.Args[1:])
	kind, class := v.kindOf(receiver), v.classOf(e.Args[0])
	switch {
	case receiver == nil:
		return nil, true
	case e.Text == "isDynamicDim" && len(args) == 1:
		return equal(call("at", call("shape", receiver), args[0]), call("dynamic")), true
	case len(args) > 0:
		return nil, false
	case e.Text == "getType" && (kind == Value || kind == Attribute || kind == Unknown):
		return call("type", receiver), true
	case e.Text == "isa":
		return v.isOf(receiver, e.Classes), true
	case kind == Value:
		return v.valueMethod(receiver, e), true
	case kind == Values && e.Text == "front":
		return call("at", receiver, number(0)), true
	case kind == Values && (e.Text == "size" || e.Text == "empty"), kind == Type && e.Text != "getValue":
		return accessor(receiver, e.Text), true
	case kind == Values, kind == Operation, kind == Type:
		return nil, true
	case kind != Attribute && class == "":
		return v.contentMethod(receiver, e), true
	}
	return attributeMethod(receiver, class, e.Text), true
}

func (v env) valueMethod(value *expr, e *cpp.Expr) *expr {
	switch e.Text {
	case "hasOneUse":
		return call("used_once", value)
	case "use_empty":
		return call("unused", value)
	case "getDefiningOp":
		if e.Classes != nil {
			return v.narrowed(call("definer", value), e.Classes)
		}
		return call("definer", value)
	}
	return nil
}

// contentMethod translates a method of a list, a number, or something whose kind shows only at run time.
func (v env) contentMethod(receiver *expr, e *cpp.Expr) *expr {
	switch e.Text {
	case "getSExtValue":
		return receiver
	case "isOne":
		return equal(receiver, number(1))
	case "getValue", "getInt", "asArrayRef": // of an attribute of unknown class
		return nil
	}
	return accessor(receiver, e.Text)
}

func attributeMethod(receiver *expr, class, method string) *expr {
	switch {
	case class == "BoolAttr" && method == "getValue":
		return call("truth", receiver)
	case class == "IntegerAttr" && (method == "getSInt" || method == "getUInt"):
		return call("value", receiver)
	case strings.HasSuffix(class, "ElementsAttr") && builtinKinds[class] != nil:
		if method == "isSplat" {
			return call("splat", receiver)
		}
		if slices.Contains([]string{"size", "empty", "getNumElements"}, method) {
			return accessor(receiver, method)
		}
	case readable.MatchString(class):
		return accessor(receiver, method)
	}
	return nil
}
