package predicate

import (
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// This file gives C++ expressions their meaning. An operand or a result stands
// for its type, as that is all that a predicate can ask of it.

// condition translates an expression that C++ converts to bool.
func (v env) condition(e *cpp.Expr) *expr {
	value := v.value(e)
	if v.pattern != nil {
		return v.truth(value)
	}
	if value == self {
		return nil
	}
	if value.is("operand") || value.is("result") || value.is("attr") {
		return call("has", value)
	}
	return value
}

func (v env) value(e *cpp.Expr) *expr {
	if v.pattern != nil {
		if value, ok := v.inPattern(e); ok {
			return value
		}
	}
	switch e.Kind {
	case cpp.Name:
		return v.name(e.Text)
	case cpp.Number:
		if n, err := strconv.ParseInt(e.Digits(), 0, 64); err == nil {
			return number(n)
		}
	case cpp.String:
		if e.Text[0] == '"' && !strings.Contains(e.Text, `\`) {
			return word(e.Text[1 : len(e.Text)-1])
		}
	case cpp.List:
		return call("list", v.values(e.Args)...)
	case cpp.Operator:
		return v.operator(e)
	case cpp.Call:
		return v.function(e.Args[0], e.Args[1:])
	case cpp.Method:
		return v.method(e)
	}
	return nil
}

func (v env) values(list []*cpp.Expr) (values []*expr) {
	for _, e := range list {
		values = append(values, v.value(e))
	}
	return values
}

func (v env) name(name string) *expr {
	switch name {
	case v.self:
		return self
	case hole:
		return v.pred(v.inner)
	case "true":
		return yes
	case "false":
		return no
	}
	if member, ok := strings.CutPrefix(name, "$"); ok && v.op != nil {
		return memberValue(v.op.Member(member))
	}
	return nil
}

func memberValue(m *ods.Member) *expr {
	switch {
	case m == nil, m.Role == ods.Property, m.Arity == ods.VariadicOfVariadic:
		return nil
	case m.Role == ods.Attribute && m.HasDefault:
		return nil // C++ would see the default where Go sees nothing
	case m.Role == ods.Attribute:
		return call("attr", word(m.Name))
	}
	return call(m.Role.String(), number(int64(m.Index)))
}

// getter translates a call of the op's own accessor for an operand or result.
func (v env) getter(name string) *expr {
	if v.op == nil {
		return nil
	}
	for _, list := range [][]*ods.Member{v.op.Operands, v.op.Results} {
		for _, m := range list {
			camel := "get"
			for part := range strings.SplitSeq(m.Name, "_") {
				if part != "" {
					camel += strings.ToUpper(part[:1]) + part[1:]
				}
			}
			if camel == name {
				return memberValue(m)
			}
		}
	}
	return nil
}

func (v env) operator(e *cpp.Expr) *expr {
	switch e.Text {
	case "!":
		return not(v.condition(e.Args[0]))
	case "&&":
		if v.self == "attr" && e.Args[0].IsName(v.self) {
			return v.condition(e.Args[1]) // ODS asks this of each element of an array, and none is null
		}
		return and(v.condition(e.Args[0]), v.condition(e.Args[1]))
	case "||":
		return or(v.condition(e.Args[0]), v.condition(e.Args[1]))
	case "?":
		return call("if", v.condition(e.Args[0]), v.value(e.Args[1]), v.value(e.Args[2]))
	}
	args := v.values(e.Args)
	if len(args) == 1 && e.Text == "-" && e.Args[0].Kind == cpp.Number && args[0] != nil {
		return atom("-" + args[0].head)
	}
	if len(args) != 2 {
		return nil
	}
	switch a, b := args[0], args[1]; e.Text {
	case "==":
		return equal(a, b)
	case "!=":
		return not(equal(a, b))
	case "<":
		return call("less", a, b)
	case ">":
		return call("less", b, a)
	case "<=":
		return not(call("less", b, a))
	case ">=":
		return not(call("less", a, b))
	case "[":
		return call("at", a, b)
	}
	return nil
}

// equal puts its sides in order, so that a repeat the other way round is dropped.
func equal(a, b *expr) *expr {
	if a.String() > b.String() {
		a, b = b, a
	}
	return call("eq", a, b)
}

// body translates a lambda. Its parameter takes over "_".
func (v env) body(lambda *cpp.Expr) *expr {
	if lambda.Kind != cpp.Lambda {
		return nil
	}
	v.self = lambda.Text
	return v.condition(lambda.Args[0])
}

func (v env) function(callee *cpp.Expr, args []*cpp.Expr) *expr {
	switch {
	case callee.Kind == cpp.Lambda && len(args) == 1:
		return with(v.value(args[0]), v.body(callee))
	case callee.Kind == cpp.Call && len(args) == 2 && cpp.Library(callee.Args[0].Text) == "std::equal_to":
		return equal(v.value(args[0]), v.value(args[1]))
	case callee.Kind != cpp.Name, callee.Nested != "":
		return nil
	}
	switch name := cpp.Library(callee.Text); len(args) {
	case 0:
		return v.getter(callee.Text)
	case 1:
		return v.unaryFunction(name, callee.Classes, args[0])
	case 2:
		return v.binaryFunction(name, args[0], args[1])
	}
	return nil
}

func (v env) unaryFunction(name string, classes []string, arg *cpp.Expr) *expr {
	switch name {
	case "isa":
		return v.isa(v.value(arg), classes)
	case "cast":
		// The methods of any other class may mean something else.
		if len(classes) == 1 && v.builtin(classes[0]) != nil {
			return v.value(arg)
		}
	case "static_cast":
		// The runtime's numbers have this type, so any other could change a value.
		if len(classes) == 1 && classes[0] == "int64_t" {
			return v.value(arg)
		}
	case "bool":
		return v.condition(arg)
	case "ArrayRef":
		if arg.Kind == cpp.List {
			return v.value(arg)
		}
	case "getElementTypeOrSelf":
		return call("scalar", v.value(arg))
	case "getFlattenedTypes":
		return call("flatten", v.value(arg))
	}
	return nil
}

func (v env) binaryFunction(name string, a, b *cpp.Expr) *expr {
	switch name {
	case "equal":
		return equal(v.value(a), v.value(b))
	case "all_of":
		return call("all", v.value(a), v.body(b))
	case "any_of":
		return not(call("all", v.value(a), not(v.body(b))))
	case "none_of":
		return call("all", v.value(a), not(v.body(b)))
	case "is_contained":
		if a.Kind == cpp.List {
			var terms []*expr
			for _, element := range v.values(a.Args) {
				terms = append(terms, equal(element, v.value(b)))
			}
			return or(terms...)
		}
	case "hasNItems":
		return equal(call("count", v.value(a)), v.value(b))
	case "hasNItemsOrMore":
		return not(call("less", call("count", v.value(a)), v.value(b)))
	case "hasNItemsOrLess":
		return not(call("less", v.value(b), call("count", v.value(a))))
	case "IntegerType::get":
		if b.Kind == cpp.Number && v.value(b) != nil {
			return call("parse", word("i"+v.value(b).head))
		}
	}
	return nil
}

// accessors maps methods without arguments to the runtime's functions.
var accessors = map[string]string{
	"getType": "type", "getTypes": "type", "getElementType": "element",
	"getRank": "rank", "getShape": "shape", "getNumElements": "count", "size": "count",
	"getWidth": "width", "getIntOrFloatBitWidth": "width",
	"getValue": "value", "getInt": "value", "asArrayRef": "value", "isPowerOf2": "pow2",
}

func (v env) method(e *cpp.Expr) *expr {
	args := v.values(e.Args[1:])
	if e.Args[0].Kind == cpp.Name && e.Args[0].Text == "$_op" && v.op != nil {
		return opMethod(e.Text, args)
	}
	receiver := v.value(e.Args[0])
	switch {
	case e.Text == "isa" && len(args) == 0:
		return v.isa(receiver, e.Classes)
	case e.Text == "cast" && len(args) == 0:
		return v.unaryFunction(e.Text, e.Classes, e.Args[0])
	case e.Text == "hasTrait" && len(e.Classes) == 1 && cpp.Library(e.Classes[0]) == "ValueSemantics":
		return isa(receiver, "value_semantics")
	case e.Text == "getTypes" && len(args) == 0 && e.Args[0].Kind == cpp.Call && len(e.Args[0].Args[0].Classes) == 1:
		return call("type", receiver) // of a tuple, where an operand would stand for its own types
	case len(args) == 0:
		return accessor(receiver, e.Text)
	case len(args) == 1 && e.Args[1].Kind == cpp.Number && args[0] != nil && widthTests[e.Text] != nil:
		var kinds []string
		for _, prefix := range widthTests[e.Text] {
			kinds = append(kinds, prefix+args[0].head)
		}
		return isa(receiver, kinds...)
	case len(args) == 1 && e.Text == "getDimSize":
		return call("at", call("shape", receiver), args[0])
	}
	return nil
}

func accessor(receiver *expr, method string) *expr {
	switch function := accessors[method]; {
	case function == "type" && (receiver.is("operand") || receiver.is("result") || receiver.is("at")):
		return receiver
	case function != "":
		return call(function, receiver)
	case kindTests[method] != nil:
		return isa(receiver, kindTests[method]...)
	}
	switch method {
	case "empty":
		return equal(call("count", receiver), number(0))
	case "isNegative":
		return call("less", receiver, number(0))
	case "isStrictlyPositive":
		return call("less", number(0), receiver)
	case "isZero":
		return equal(receiver, number(0))
	case "getTypeID":
		return call("class", receiver)
	case "getElementTypeBitWidth":
		return call("width", call("element", receiver))
	}
	return nil
}

func opMethod(method string, args []*expr) *expr {
	switch {
	case method == "getNumOperands" && len(args) == 0:
		return call("count", operands)
	case method == "getNumResults" && len(args) == 0:
		return call("count", results)
	case method == "getOperand" && len(args) == 1:
		return call("at", operands, args[0])
	case method == "getResult" && len(args) == 1:
		return call("at", results, args[0])
	}
	return nil
}
