package syntax

// This file converts the values of value.go to and from attributes, and the Go types of hooks.

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// storageOf says how an attribute holds a parameter's value.
func (s *Syntax) storageOf(v *table.ValueSyntax, param *table.Param) *table.Storage {
	storage := s.storages[param]
	if storage != nil {
		return storage
	}
	storage = &table.Storage{Kind: param.Kind, Enum: param.Enum, Dialect: param.Dialect, Prefix: param.Mnemonic + param.Open, Suffix: param.Close}
	if param.Kind == table.KindList {
		storage = &table.Storage{Kind: param.Elem.Kind, Form: table.FormDense, Type: v.Type}
	}
	s.storages[param] = storage
	return storage
}

func (s *Syntax) encode(storage *table.Storage, value any) mlir.Attribute {
	if !storage.Boxed {
		return s.encodeForm(storage, value)
	} else if value == nil {
		return mlir.NewArrayAttr(s.context())
	}
	return mlir.NewArrayAttr(s.context(), s.encodeForm(storage, value))
}

func (s *Syntax) encodeForm(storage *table.Storage, value any) mlir.Attribute {
	if storage.Form == 0 {
		return s.encodeOne(storage, value)
	}
	list := value.([]any)
	if storage.Form == table.FormDense {
		return denseMakers[storage.Type](s.context(), list)
	}
	elements := make([]mlir.Attribute, len(list))
	for i, element := range list {
		elements[i] = s.encodeOne(storage, element)
	}
	return mlir.NewArrayAttr(s.context(), elements...)
}

var denseMakers = map[string]func(*mlir.Context, []any) mlir.Attribute{
	"i1": dense[bool], "i8": dense[int8], "i16": dense[int16], "i32": dense[int32], "i64": dense[int64], "f32": dense[float32], "f64": dense[float64],
}

func dense[T bool | int8 | int16 | int32 | int64 | float32 | float64](ctx *mlir.Context, list []any) mlir.Attribute {
	return mlir.NewDenseArrayAttr(ctx, goValue(list, reflect.TypeFor[[]T]()).Interface().([]T))
}

func (s *Syntax) encodeOne(storage *table.Storage, value any) mlir.Attribute {
	switch ctx := s.context(); storage.Kind {
	case table.KindEnum:
		n, err := format.EnumAttr(s.c, storage, bitsIn(value))
		if err != nil {
			diag.Panic(err)
		}
		return n.Wrapper().(mlir.Attribute)
	case table.KindInt:
		t, err := ctx.ParseType(storage.Type)
		if err != nil {
			diag.Panic(err)
		}
		return mlir.NewIntegerAttr(t, int64(bitsIn(value)))
	case table.KindUnit:
		if value.(bool) {
			return mlir.NewUnitAttr(ctx)
		}
		fallthrough
	case table.KindBool:
		return mlir.NewBoolAttr(ctx, value.(bool))
	case table.KindString:
		return mlir.NewStringAttr(ctx, value.(string))
	case table.KindSymbol:
		return mlir.NewSymbolRefAttr(ctx, value.(string))
	}
	return value.(mlir.Attribute)
}

// decode is the inverse of encode. It returns false for an attribute of another kind.
func (s *Syntax) decode(storage *table.Storage, attr mlir.Attribute) (any, bool) {
	if storage.Boxed {
		box, ok := attr.(mlir.ArrayAttr)
		if !ok || box.NumElements() != 1 {
			return nil, ok && box.NumElements() == 0
		}
		attr = box.Element(0)
	}
	var elements []mlir.Attribute
	if array, ok := attr.(mlir.ArrayAttr); ok && storage.Form == table.FormArray {
		elements = slices.Collect(array.Elements())
	} else if array, ok := attr.(mlir.DenseArrayAttr); ok && storage.Form == table.FormDense {
		elements = slices.Collect(array.Elements())
	} else if storage.Form == 0 {
		return decodeOne(storage, attr)
	} else {
		return nil, false
	}
	list := make([]any, len(elements))
	for i, element := range elements {
		var ok bool
		if list[i], ok = decodeOne(storage, element); !ok {
			return nil, false
		}
	}
	return list, true
}

func decodeOne(storage *table.Storage, attr mlir.Attribute) (any, bool) {
	kind := storage.Kind
	if kind == table.KindAttribute {
		return attr, true
	} else if kind == table.KindEnum && storage.Dialect != "" {
		return format.EnumIn(core.AttrNode(attr), storage)
	}
	switch attr := attr.(type) {
	case mlir.IntegerAttr:
		t, _ := attr.Type().(mlir.IntegerType)
		switch {
		case t == mlir.IntegerType{} || t.Width() > 64:
		case kind == table.KindEnum:
			value := uint64(attr.BigInt().Int64()) << (64 - t.Width()) >> (64 - t.Width())
			_, isCase := table.EnumWords(storage.Enum, value)
			return value, isCase
		case kind == table.KindInt:
			return attr.BigInt().Int64(), true
		case t.Width() == 1:
			return attr.Bool(), kind == table.KindBool || kind == table.KindUnit
		}
	case mlir.FloatAttr:
		return attr.Float64(), kind == table.KindFloat
	case mlir.UnitAttr:
		return true, kind == table.KindUnit
	case mlir.StringAttr:
		return attr.Value(), kind == table.KindString
	case mlir.SymbolRefAttr:
		return attr.Root(), kind == table.KindSymbol
	case mlir.TypeAttr:
		return attr.Value(), kind == table.KindType
	}
	return nil, false
}

func bitsIn(integer any) uint64 {
	switch n := integer.(type) {
	case int64:
		return uint64(n)
	case *big.Int:
		return n.Uint64()
	}
	return integer.(uint64)
}

// nodeIn returns the node of a type or attribute, or nil for anything else.
func nodeIn(value any) *core.Node {
	switch value := value.(type) {
	case mlir.Type:
		return core.OptionalType(value)
	case mlir.Attribute:
		return core.OptionalAttr(value)
	}
	return nil
}

// plain returns a value of a getter's type, or a pointer to one, as value.go has it.
func plain(value any) any {
	switch value := value.(type) {
	case nil, int64, uint64, float64, bool, string:
		return value
	case mlir.Type, mlir.Attribute:
		if nodeIn(value) == nil {
			return nil
		}
		return value
	case mlir.AffineMap:
		if value == (mlir.AffineMap{}) {
			return nil
		}
		return value
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return v.Float()
	case v.Kind() == reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plain(v.Index(i).Interface())
		}
		return list
	case v.IsNil():
		return nil
	case v.Type() == reflect.TypeFor[*big.Int]():
		if n := value.(*big.Int); n.IsInt64() {
			return n.Int64()
		}
		return value
	default:
		return plain(v.Elem().Interface())
	}
}

// goValue is the inverse of plain.
func goValue(value any, t reflect.Type) reflect.Value {
	result := reflect.New(t).Elem()
	switch v := reflect.ValueOf(value); {
	case value == nil:
	case v.Type().AssignableTo(t):
		result.Set(v)
	case t == reflect.TypeFor[*big.Int]():
		result.Set(reflect.ValueOf(big.NewInt(value.(int64))))
	case v.Type() == reflect.TypeFor[*big.Int]() && result.CanUint():
		result.SetUint(bitsIn(value))
	case t.Kind() == reflect.Pointer:
		result.Set(goValue(value, t.Elem()).Addr())
	case t.Kind() == reflect.Slice:
		for _, element := range value.([]any) {
			result.Set(reflect.Append(result, goValue(element, t.Elem())))
		}
	case nodeIn(value) != nil && t.Kind() == reflect.Struct:
		// The context gave it the wrapper of another package for the same dialect.
		*(**core.Node)(result.Addr().UnsafePointer()) = nodeIn(value)
	default:
		result.Set(v.Convert(t))
	}
	return result
}

func equal(a, b any) bool {
	switch a := a.(type) {
	case int64, uint64, *big.Int:
		return a == b || b != nil && fmt.Sprint(a) == fmt.Sprint(b)
	case []any:
		other, ok := b.([]any)
		return ok && slices.EqualFunc(a, other, equal)
	case mlir.Type, mlir.Attribute:
		return nodeIn(a) == nodeIn(b)
	}
	return a == b
}
