package predicate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// This file compiles the C++ in rewrite patterns. Unlike a check, that must be
// understood whole. Package runtime/internal/drr has the functions that it adds.

// A Kind says what an expression in a pattern gives.
type Kind int

// The kinds.
const (
	Unknown Kind = iota
	Bool
	Int
	String
	List
	Type
	Attribute
	Value
	Values
	Operation
	Location
)

// An Entity is what a placeholder stands for.
type Entity struct {
	Kind  Kind
	Class string // of an attribute in C++, if it is known
}

// Placeholders are what the C++ of a pattern may refer to. At run time, Entities are the expression's arguments.
type Placeholders struct {
	Namespace string
	Entities  []Entity
	// HasSelf says that the first entity is $_self, and that $0 is the second.
	// With SelfIsType, $_self is that entity's type.
	HasSelf, SelfIsType bool
}

// Condition compiles a constraint, or returns "" if a part of it needs C++.
func (c *Compiler) Condition(p *ods.Pred, in Placeholders) string {
	if p == nil {
		return yes.String()
	}
	return whole(c.compile(p, env{namespace: in.Namespace, pattern: &in}))
}

// Expression compiles a NativeCodeCall, or returns "" if a part of it needs C++.
func (c *Compiler) Expression(code string, in Placeholders) (string, Kind) {
	parsed := cpp.ParseList(code, ";")
	if len(parsed) != 1 {
		return "", Unknown
	}
	v := env{Compiler: c, namespace: in.Namespace, pattern: &in, work: new(int)}
	e := v.value(parsed[0])
	return whole(e), v.kindOf(e)
}

func whole(e *expr) string {
	if !e.isDecided() || e.isLoose() {
		return ""
	}
	return e.String()
}

// isLoose reports whether e asks for a class of which the runtime knows only the dialect.
func (e *expr) isLoose() bool {
	return slices.ContainsFunc(e.args, func(arg *expr) bool {
		return e.is("isa") && !arg.isCall && strings.HasSuffix(arg.head, ".") || arg.isLoose()
	})
}

var kindsByHead = map[string]Kind{
	"and": Bool, "or": Bool, "not": Bool, "eq": Bool, "less": Bool, "isa": Bool, "has": Bool, "all": Bool, "pow2": Bool,
	"named": Bool, "matches": Bool, "splat": Bool, "truth": Bool, "unused": Bool, "used_once": Bool,
	"count": Int, "rank": Int, "width": Int, "add": Int, "sub": Int, "mul": Int, "dynamic": Int,
	"list": List, "shape": List, "flatten": List,
	"type": Type, "element": Type, "scalar": Type, "parse": Type, "unranked": Type,
	"attribute": Attribute, "none": Attribute, "type_attr": Attribute, "int_attr": Attribute, "constant": Attribute,
	"definer": Operation, "values": Values,
}

func (v env) kindOf(e *expr) Kind {
	switch {
	case e == nil, e == self:
		return Unknown
	case !e.isCall:
		if _, err := strconv.ParseInt(e.head, 10, 64); err == nil {
			return Int
		}
		return String
	case e.is("arg"):
		i, _ := strconv.Atoi(e.args[0].head)
		return v.pattern.Entities[i].Kind
	case e.is("if"), e.is("with"):
		return v.kindOf(e.args[1])
	case e.is("at") && e.args[0].is("shape"):
		return Int
	case e.is("at") && v.kindOf(e.args[0]) == Values:
		return Value
	}
	return kindsByHead[e.head]
}

// truth converts to bool as C++ does.
func (v env) truth(e *expr) *expr {
	switch v.kindOf(e) {
	case Bool:
		return e
	case Type, Attribute, Value, Operation:
		return call("has", e)
	}
	return nil
}

// inPattern translates what patterns add to the language, or mean otherwise. It reports false for the rest.
func (v env) inPattern(e *cpp.Expr) (*expr, bool) {
	switch e.Kind {
	case cpp.Name:
		if i := v.entity(e); i == 0 && v.pattern.SelfIsType {
			return call("type", call("arg", number(0))), true
		} else if i >= 0 {
			return call("arg", number(int64(i))), true
		}
		known := map[string]*expr{"nullptr": call("none"), "ShapedType::kDynamic": call("dynamic")}[cpp.Library(e.Text)]
		return known, known != nil
	case cpp.List:
		items := v.values(e.Args)
		return call("values", items...), len(items) > 0 && v.allOf(Value, items)
	case cpp.Operator:
		return v.patternOperator(e)
	case cpp.Call, cpp.Method:
		if text := ods.BuiltType(e); text != "" {
			return call("parse", word(text)), true
		}
		if text := v.scope.BuiltAttr(v.namespace, e); text != "" {
			return call("attribute", word(text)), true
		}
		if made, ok := v.patternFunction(e); ok || e.Kind == cpp.Call {
			return made, ok
		}
		return v.patternMethod(e)
	}
	return nil, false
}

// entity returns the index of the entity that e names, or -1.
func (v env) entity(e *cpp.Expr) int {
	if e.IsName("$_self") && v.pattern.HasSelf {
		return 0
	}
	position, isPlaceholder := strings.CutPrefix(e.Text, "$")
	i, err := strconv.Atoi(position)
	if v.pattern.HasSelf {
		i++
	}
	if e.Kind != cpp.Name || !isPlaceholder || err != nil || i >= len(v.pattern.Entities) {
		return -1
	}
	return i
}

func (v env) allOf(kind Kind, list []*expr) bool {
	return !slices.ContainsFunc(list, func(e *expr) bool { return v.kindOf(e) != kind })
}

func (v env) patternOperator(e *cpp.Expr) (*expr, bool) {
	function := map[string]string{"+": "add", "-": "sub", "*": "mul"}[e.Text]
	if len(e.Args) != 2 || function == "" && e.Text != "==" && e.Text != "!=" {
		return nil, false
	}
	args := v.values(e.Args)
	a, b := v.kindOf(args[0]), v.kindOf(args[1])
	switch {
	case function != "" && v.allOf(Int, args):
		return call(function, args...), true
	case function != "", a != b && a != Unknown && b != Unknown: // C++ would convert one of them
		return nil, true
	case e.Text == "!=":
		return not(equal(args[0], args[1])), true
	}
	return equal(args[0], args[1]), true
}
