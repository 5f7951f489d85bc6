package host

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A parameter's value is canonical if it is nil, a bool, an int64, a *big.Int that
// is no int64, the uint64 of an enum, a float64, a string, an mlir.Type, an
// mlir.Attribute, an mlir.AffineMap, or a []any of those. MLIR stores it as a
// builtin attribute.

// canonicalParam takes an argument of a constructor, or what the parser has read.
func canonicalParam(c *core.Context, p *table.Param, arg any) (any, error) {
	value, err := canonical(c, p, reflect.ValueOf(arg))
	switch text, isText := p.Default.(string); {
	case value != nil || err != nil:
		return value, err
	case p.Distinct:
		fresh, _ := c.Native().ParseAttribute("distinct[0]<>")
		return attribute(c, fresh), nil
	case isText && p.Kind == table.KindAttribute:
		return mustParse(c, text).Wrapper(), nil
	case isText && p.Kind == table.KindType:
		n, err := c.ParseType(text)
		if err != nil {
			return nil, err
		}
		return n.Wrapper(), nil
	case p.Default != nil && p.Kind == table.KindList && reflect.ValueOf(p.Default).Len() == 0:
		return []any{}, nil // the same value as an empty list that is spelled out
	case p.Default != nil:
		return canonical(c, p, reflect.ValueOf(p.Default))
	case p.SelfType:
		return c.Type(c.Native().NoneTypeGet()).Wrapper(), nil
	case p.Optional:
		return nil, nil
	case p.Kind == table.KindList:
		return []any{}, nil
	}
	return nil, errors.New("is nil or zero")
}

var bigIntType = reflect.TypeFor[*big.Int]()

func canonical(c *core.Context, p *table.Param, v reflect.Value) (any, error) {
	for v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer && (v.Type() != bigIntType || v.IsNil()) {
		v = v.Elem()
	}
	switch {
	case !v.IsValid():
		return nil, nil
	case p.Kind == table.KindList:
		return canonicalList(c, p, v)
	case p.Kind == table.KindEnum:
		value := v.Convert(reflect.TypeFor[uint64]()).Uint()
		if _, ok := table.EnumWords(p.Enum, value); !ok {
			return nil, fmt.Errorf("is %d, which is no case of %s", value, p.Enum.Name)
		}
		return value, nil
	case v.CanInt():
		return v.Int(), nil
	case v.CanUint() && v.Uint() > math.MaxInt64:
		return new(big.Int).SetUint64(v.Uint()), nil
	case v.CanUint():
		return int64(v.Uint()), nil
	case v.CanFloat():
		return v.Float(), nil
	case v.Kind() == reflect.Bool:
		return v.Bool(), nil
	case v.Kind() == reflect.String:
		return v.String(), nil
	}
	switch value := v.Interface().(type) {
	case *big.Int:
		if value.IsInt64() {
			return value.Int64(), nil
		}
		return new(big.Int).Set(value), nil
	case mlir.AffineMap:
		if v.IsZero() {
			return nil, nil
		}
		core.AffineMap(value).PtrIn(c)
		return value, nil
	default:
		n := nodeIn(value)
		if n == nil {
			return nil, nil
		}
		n.PtrIn(c)
		return n.Wrapper(), nil
	}
}

func canonicalList(c *core.Context, p *table.Param, v reflect.Value) (any, error) {
	if v.IsNil() {
		return nil, nil
	}
	list := make([]any, v.Len())
	for i := range list {
		var err error
		if list[i], err = canonical(c, p.Elem, v.Index(i)); err != nil {
			return nil, err
		}
		if list[i] == nil && p.Elem.Kind == table.KindList {
			list[i] = []any{}
		} else if list[i] == nil {
			return nil, fmt.Errorf("has a nil or zero element at index %d", i)
		}
	}
	return list, nil
}

func nodeIn(value any) *core.Node {
	switch value := value.(type) {
	case mlir.Type:
		return core.OptionalType(value)
	case mlir.Attribute:
		return core.OptionalAttr(value)
	}
	return nil
}

// nodesIn appends the address of each type and attribute among canonical values.
func nodesIn(addresses []uintptr, values []any) []uintptr {
	for _, value := range values {
		if list, ok := value.([]any); ok {
			addresses = nodesIn(addresses, list)
		} else if n := nodeIn(value); n != nil {
			addresses = append(addresses, n.Ptr())
		}
	}
	return addresses
}

// appendKey encodes a canonical value, so that different ones of a parameter get different keys.
func appendKey(key []byte, value any) []byte {
	word := func(tag byte, bits uint64) []byte { return binary.AppendUvarint(append(key, tag), bits) }
	switch value := value.(type) {
	case nil:
		return append(key, 0)
	case bool:
		if value {
			return word(1, 1)
		}
		return word(1, 0)
	case int64:
		return word(1, uint64(value))
	case uint64:
		return word(1, value)
	case float64:
		return word(1, math.Float64bits(value))
	case *big.Int:
		return appendKey(key, value.String())
	case string:
		return append(word(2, uint64(len(value))), value...)
	case mlir.AffineMap:
		return word(1, uint64(core.AffineMap(value).PtrIn((*core.Context)(value.Context()))))
	case []any:
		key = word(3, uint64(len(value)))
		for _, element := range value {
			key = appendKey(key, element)
		}
		return key
	}
	return word(1, uint64(nodeIn(value).Ptr()))
}

// store returns the attribute that holds a canonical value.
func store(c *core.Context, p *table.Param, value any) native.Attr {
	n := c.Native()
	switch value := value.(type) {
	case nil:
		return 0
	case bool:
		return n.BoolAttrGet(value)
	case int64:
		return n.IntegerAttrGet(n.IntegerTypeGet(64), value)
	case uint64:
		return store(c, p, int64(value))
	case float64:
		return store(c, p, int64(math.Float64bits(value)))
	case *big.Int:
		return n.StringAttrGet(value.String())
	case string:
		return n.StringAttrGet(value)
	case mlir.AffineMap:
		return n.AffineMapAttrGet(core.AffineMap(value).PtrIn(c))
	case mlir.Type:
		return n.TypeAttrGet(core.TypeNode(value).Type())
	case []any:
		return storeList(c, p, value)
	}
	return nodeIn(value).Attr()
}

// storeList makes a list of integers dense, since a shaped type lends MLIR its shape.
func storeList(c *core.Context, p *table.Param, list []any) native.Attr {
	var numbers []int64
	for _, element := range list {
		if number, ok := element.(int64); ok {
			numbers = append(numbers, number)
		}
	}
	if p.Elem.Kind == table.KindInt && len(numbers) == len(list) {
		return core.NewDenseArray(c, numbers)
	}
	elements := make([]native.Attr, len(list))
	for i, element := range list {
		elements[i] = store(c, p.Elem, element)
	}
	return c.Native().ArrayAttrGet(elements)
}

// load is the inverse of store.
func load(c *core.Context, p *table.Param, stored native.Attr) any {
	n := c.Native()
	if stored == 0 {
		return nil
	}
	switch p.Kind {
	case table.KindBool:
		return n.IntegerBits(stored) != 0
	case table.KindInt:
		if n.AttributeIsAString(stored) {
			value, _ := new(big.Int).SetString(n.StringAttrGetValue(stored), 10)
			return value
		}
		return int64(n.IntegerBits(stored))
	case table.KindEnum:
		return n.IntegerBits(stored)
	case table.KindFloat:
		return math.Float64frombits(n.IntegerBits(stored))
	case table.KindType:
		return c.Type(n.TypeAttrGetValue(stored)).Wrapper()
	case table.KindAttribute:
		return attribute(c, stored)
	case table.KindAffineMap:
		return attribute(c, stored).(mlir.AffineMapAttr).Value()
	case table.KindList:
		list := []any{}
		if dense, ok := attribute(c, stored).(mlir.DenseArrayAttr); ok {
			for _, number := range mlir.ToSlice[int64](dense) {
				list = append(list, number)
			}
			return list
		}
		for i := range n.ArrayAttrGetNumElements(stored) {
			list = append(list, load(c, p.Elem, n.ArrayAttrGetElement(stored, i)))
		}
		return list
	}
	return n.StringAttrGetValue(stored)
}
