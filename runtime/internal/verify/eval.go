package verify

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// An env is what a check is about: self, or else an op.
type env struct {
	ctx  *core.Context
	self value
	op   mlir.Operation
	info *table.OpInfo

	extended func(function string, args []value) value // takes the place of apply; see [Evaluate]
}

func (v env) eval(e *expr) value {
	if e.function == "" {
		return e.constant
	}
	return v.call(e.function, e.args)
}

// call evaluates the functions that need the env, or not all of their arguments.
func (v env) call(function string, args []*expr) value {
	switch function {
	case "_":
		return v.self
	case "and":
		return every(args, v.eval)
	case "or":
		return not(every(args, func(e *expr) value { return not(v.eval(e)) }))
	case "if":
		switch v.eval(args[0]) {
		case true:
			return v.eval(args[1])
		case false:
			return v.eval(args[2])
		}
		return nil
	case "with": // the second argument, with the first as "_"
		v.self = v.eval(args[0])
		return v.eval(args[1])
	case "all": // likewise for each element of the first
		elements, ok := elementsOf(v.eval(args[0]))
		if !ok {
			return nil
		}
		return every(elements, func(element value) value {
			v.self = element
			return v.eval(args[1])
		})
	case "parse": // a builtin type
		if n, err := v.ctx.ParseType(args[0].constant.(string)); err == nil {
			return n.Wrapper()
		}
		return nil
	case "operands":
		return list(typesOf(v.op.Operands()))
	case "results":
		return list(typesOf(v.op.Results()))
	case "operand": // by its index in the row
		return memberValue(core.Operands, v, v.info.Operands, args[0])
	case "result":
		return memberValue(core.Results, v, v.info.Results, args[0])
	case "attr":
		if attr, ok := v.op.Attribute(args[0].constant.(string)); ok {
			return attr
		}
		return absent{}
	}
	values := make([]value, len(args))
	for i, arg := range args {
		if values[i] = v.eval(arg); values[i] == nil {
			return nil
		}
	}
	if v.extended != nil {
		return v.extended(function, values)
	}
	return apply(function, values)
}

// Values is an op's list of operands or of results.
type Values interface {
	Sizes(core.Op, *table.OpInfo, []int32) ([]int32, error)
	Group(core.Op, *table.OpInfo, int) []core.Value
}

func memberValue(values Values, v env, members []table.Member, index *expr) value {
	i := int(index.constant.(int64))
	types := list(typesOf(slices.Values(core.CastSlice[mlir.Value](values.Group(core.Op(v.op), v.info, i)))))
	switch {
	case members[i].Arity == table.Variadic:
		return types
	case len(types) == 0:
		return absent{}
	}
	return types[0]
}

// apply evaluates a function of values that are all known.
func apply(function string, args []value) value {
	switch function {
	case "list":
		return args
	case "not":
		return not(args[0])
	case "has":
		return has(args[0])
	case "isa": // the first argument is of any of the kinds that follow
		return not(every(args[1:], func(kind value) value { return not(isa(args[0], kind.(string))) }))
	case "eq":
		return equal(args[0], args[1])
	case "less":
		a, isA := args[0].(int64)
		b, isB := args[1].(int64)
		return known(a < b, isA && isB)
	case "pow2":
		n, ok := args[0].(int64)
		return known(bits.OnesCount64(uint64(n)) == 1, ok && n >= 0)
	case "at":
		elements, _ := elementsOf(args[0])
		if i, ok := args[1].(int64); ok && 0 <= i && i < int64(len(elements)) {
			return elements[i]
		}
	case "count":
		return count(args[0])
	case "type":
		return typeOf(args[0])
	case "value":
		return valueOf(args[0])
	case "element":
		if t, ok := asShaped(args[0]); ok {
			return t.ElementType()
		}
		if t, ok := args[0].(interface{ ElementType() mlir.Type }); ok && isBuiltin(args[0]) {
			return t.ElementType()
		}
	case "scalar": // a shaped type's element type, or else the type itself
		return scalar(args[0])
	case "width":
		if t, ok := args[0].(interface{ Width() int }); ok && isBuiltin(args[0]) {
			return int64(t.Width())
		}
	case "class": // which is unknown for text of an unlinked dialect
		if n := nodeOf(args[0]); n != nil && !n.Opaque() {
			return int64(n.TypeID())
		}
	case "rank":
		shape, ok := shapeOf(args[0])
		return known(int64(len(shape)), ok)
	case "shape":
		shape, ok := shapeOf(args[0])
		return known(list(shape), ok)
	case "flatten": // the types in a tuple and in the tuples within it
		if t, ok := args[0].(mlir.TupleType); ok {
			return flatten(nil, t)
		}
	}
	return nil
}

func known(v value, ok bool) value {
	if !ok {
		return nil
	}
	return v
}

func not(v value) value {
	truth, ok := v.(bool)
	return known(!truth, ok)
}

// every is false if test is for any element, and otherwise unknown if it is for any.
func every[T any](elements []T, test func(T) value) value {
	var all value = true
	for _, element := range elements {
		if truth, ok := test(element).(bool); !ok {
			all = nil
		} else if !truth {
			return false
		}
	}
	return all
}

func list[T any](elements []T) []value { return collect(slices.Values(elements)) }

func collect[T any](elements iter.Seq[T]) (values []value) {
	for element := range elements {
		values = append(values, element)
	}
	return values
}

func typesOf(values iter.Seq[mlir.Value]) (types []mlir.Type) {
	for v := range values {
		types = append(types, v.Type())
	}
	return types
}

func has(v value) value {
	switch v.(type) {
	case absent:
		return false
	case mlir.Type, mlir.Attribute:
		return true
	}
	return nil
}

func elementsOf(v value) ([]value, bool) {
	switch v := v.(type) {
	case []value:
		return v, true
	case mlir.ArrayAttr:
		return collect(v.Elements()), true
	}
	return nil, false
}

func count(v value) value {
	switch v := v.(type) {
	case []value:
		return int64(len(v))
	case string:
		return int64(len(v))
	case mlir.Type:
		shape, ok := shapeOf(v)
		n := int64(1)
		for _, size := range shape {
			ok = ok && size >= 0 && (size == 0 || n <= math.MaxInt64/size)
			n *= size
		}
		return known(n, ok)
	case interface{ NumElements() int }:
		if isBuiltin(v) {
			return int64(v.NumElements())
		}
	}
	return nil
}

func typeOf(v value) value {
	if attr, ok := v.(mlir.Attribute); ok && TypeOf(attr) != nil {
		return TypeOf(attr)
	}
	if tuple, ok := v.(mlir.TupleType); ok { // getTypes
		return collect(tuple.Elements())
	}
	return nil
}

func valueOf(v value) value {
	switch v := v.(type) {
	case mlir.TypeAttr:
		return v.Value()
	case mlir.StringAttr:
		return v.Value()
	case mlir.ArrayAttr:
		return collect(v.Elements())
	case mlir.DenseArrayAttr:
		var values []value
		for element := range v.Elements() {
			values = append(values, valueOf(element))
		}
		return values
	case mlir.IntegerAttr:
		// C++ may read the top bit of an unsigned number or a bool as a sign.
		n := v.BigInt()
		t, sized := v.Type().(mlir.IntegerType)
		return known(n.Int64(), n.IsInt64() && (!sized || n.Sign() <= 0 || n.BitLen() < t.Width()))
	}
	return nil
}

func scalar(v value) value {
	if attr, ok := v.(mlir.Attribute); ok {
		v = typeOf(attr)
	}
	if t, ok := asShaped(v); ok {
		return t.ElementType()
	}
	return known(v, isa(v, "shaped") == false)
}

func shapeOf(v value) ([]int64, bool) {
	if t, ok := asShaped(v); ok && t.HasRank() {
		return t.Shape(), true
	}
	return nil, false
}

func flatten(types []value, tuple mlir.TupleType) []value {
	for t := range tuple.Elements() {
		if inner, ok := t.(mlir.TupleType); ok {
			types = flatten(types, inner)
		} else {
			types = append(types, t)
		}
	}
	return types
}
