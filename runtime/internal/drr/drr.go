// Package drr evaluates the C++ of declarative rewrite rules, as the generator has
// translated it. The language is that of package verify, with values and ops
// besides types and attributes, and with the functions of [Arguments.apply].
package drr

import (
	"math/big"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Arguments are what an expression is about.
type Arguments struct {
	Context  *mlir.Context
	Values   []any
	Constant func(mlir.Value) (mlir.Attribute, bool)
}

// Evaluate returns the value of an expression, which is nil for a null attribute.
// It reports false where C++ leaves the value undefined, as for the rank of a scalar.
func (a *Arguments) Evaluate(expression string) (any, bool) {
	switch result := verify.Evaluate((*core.Context)(a.Context), expression, a.apply); result {
	case nil:
		return nil, false
	case verify.Absent:
		return nil, true
	default:
		list, isList := result.([]any)
		if !isList {
			return result, true
		}
		values := make([]mlir.Value, len(list))
		for i, element := range list {
			values[i], _ = element.(mlir.Value)
		}
		return values, true
	}
}

// Equal reports whether two attributes, values or lists of values are the same.
func Equal(a, b any) bool { return equal(admit(a), admit(b)) == true }

// admit turns a Go value into one of the language.
func admit(v any) any {
	switch v := v.(type) {
	case nil:
		return verify.Absent
	case mlir.Value:
		if v == (mlir.Value{}) {
			return verify.Absent
		}
	case []mlir.Value:
		list := make([]any, len(v))
		for i := range v {
			list[i] = v[i]
		}
		return list
	}
	return v
}

func orAbsent(v any, ok bool) any {
	if !ok {
		return verify.Absent
	}
	return v
}

func (a *Arguments) apply(function string, args []any) any {
	switch function {
	case "arg":
		return admit(a.Values[args[0].(int64)])
	case "none":
		return verify.Absent
	case "dynamic":
		return int64(mlir.Dynamic)
	case "values":
		return args
	case "attribute":
		n, err := format.TableAttr((*core.Context)(a.Context), new(table.Storage), args[0].(string))
		if err != nil {
			panic(err)
		}
		return n.Wrapper()
	case "has":
		return args[0] != verify.Absent
	case "eq":
		return equal(args[0], args[1])
	case "isa":
		return slices.ContainsFunc(args[1:], func(kind any) bool { return isa(args[0], kind.(string)) })
	case "matches":
		return matches(args[0], args[1].(string))
	}
	switch first := args[0].(type) {
	case mlir.Value:
		return a.ofValue(function, first)
	case mlir.Operation:
		return function == "named" && first.Name() == args[1]
	case int64:
		switch second, ok := args[len(args)-1].(int64); {
		case ok && function == "add":
			return first + second
		case ok && function == "sub":
			return first - second
		case ok && function == "mul":
			return first * second
		}
	}
	return ofNode(function, args)
}

func (a *Arguments) ofValue(function string, v mlir.Value) any {
	switch function {
	case "type":
		return v.Type()
	case "definer":
		return orAbsent(v.DefiningOp())
	case "constant":
		return orAbsent(a.Constant(v))
	case "unused":
		return !v.HasUses()
	case "used_once":
		c, value := core.Value(v).Get()
		return c.Native().HasOneUse(value)
	}
	return verify.Apply(function, v.Type())
}

func ofNode(function string, args []any) any {
	t, isType := args[0].(mlir.Type)
	switch n, isInt := args[len(args)-1].(int64); {
	case function == "type_attr" && isType:
		return mlir.NewTypeAttr(t)
	case function == "unranked" && isType:
		return mlir.NewUnrankedTensorType(t)
	case function == "int_attr" && isType && isInt:
		return mlir.NewIntegerAttr(t, n)
	case function == "truth":
		if attr, ok := args[0].(mlir.IntegerAttr); ok {
			return attr.BigInt().Sign() != 0
		}
	case function == "splat":
		attr, ok := args[0].(mlir.DenseElementsAttr)
		return ok && attr.IsSplat()
	}
	return verify.Apply(function, args...)
}

// equal takes types and attributes to differ unless they are one, as C++ does.
func equal(a, b any) any {
	x, isList := a.([]any)
	y, isOtherList := b.([]any)
	if isList != isOtherList { // an op's results, and one value
		return isList && len(x) == 1 && equal(x[0], b) == true || isOtherList && len(y) == 1 && equal(a, y[0]) == true
	}
	if isList {
		return slices.EqualFunc(x, y, func(a, b any) bool { return equal(a, b) == true })
	}
	switch a := a.(type) {
	case mlir.Type:
		b, ok := b.(mlir.Type)
		return ok && core.TypeNode(a) == core.TypeNode(b)
	case mlir.Attribute:
		b, ok := b.(mlir.Attribute)
		return ok && core.AttrNode(a) == core.AttrNode(b)
	}
	return a == b
}

// isa settles what package verify leaves open about a dialect's types and attributes, by their rows.
func isa(v any, kind string) bool {
	if answer, ok := verify.Apply("isa", v, kind).(bool); ok {
		return answer
	}
	var def *table.NodeDef
	switch v := v.(type) {
	case mlir.Type:
		def, _ = core.TypeNode(v).Def()
	case mlir.Attribute:
		def, _ = core.AttrNode(v).Def()
	}
	name := map[string]string{"shaped": "ShapedType", "float": "FloatType", "#typed": "TypedAttr", "#elements": "ElementsAttr"}[kind]
	return def != nil && slices.Contains(def.Interfaces, name)
}

// matches reports whether a number, or each element of a splat, is zero or one.
func matches(v any, what string) bool {
	if dense, ok := v.(mlir.DenseElementsAttr); ok && dense.IsSplat() && dense.NumElements() > 0 {
		v = dense.Element(0)
	}
	switch v := v.(type) {
	case mlir.IntegerAttr:
		n := v.BigInt()
		isBool := v.Type() == mlir.Type(v.Context().I1())
		return what == "zero" && n.Sign() == 0 || what == "one" && (n.Cmp(big.NewInt(1)) == 0 || isBool && n.Sign() != 0)
	case mlir.FloatAttr:
		return what == "zero_float" && v.Float64() == 0 || what == "one_float" && v.Float64() == 1
	}
	return false
}
