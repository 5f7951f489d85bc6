package host

import (
	"math/big"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// parameters is what has been read of a type or attribute.
type parameters struct {
	canonical []any
	typed     []any // as their getters return them; nil until asked for, and for those that a caller could change
}

func (s *state) parametersOf(n *core.Node) *parameters {
	if known := s.parameters[n]; known != nil {
		return known
	}
	m := modelOf(n)
	stored := make([]native.Attr, len(m.params))
	models.ReadNode(s.ctx.Native(), n.Ptr(), m.isType, stored)
	read := &parameters{make([]any, len(stored)), make([]any, len(stored))}
	for i := range stored {
		read.canonical[i] = load(s.ctx, &m.params[i], stored[i])
	}
	s.parameters[n] = read
	return read
}

// Params returns the canonical parameters of a type or attribute, for the printer.
func (s *state) Params(n *core.Node) []any { return s.parametersOf(n).canonical }

// Parameter returns one parameter of a type or attribute as a value of the pointer's element type, or nil.
func Parameter(of any, format *table.Format, index int, pointer any) any {
	var n *core.Node
	if t, isType := of.(mlir.Type); isType {
		n = core.TypeNode(t)
	} else {
		n = core.AttrNode(of.(mlir.Attribute))
	}
	all := stateOf(n.Context()).parametersOf(n)
	if all.typed[index] != nil || all.canonical[index] == nil {
		return all.typed[index]
	}
	v := reflect.New(reflect.TypeOf(pointer).Elem()).Elem()
	if !assign(v, all.canonical[index]) {
		diag.Fail("cannot read parameter %s of %s: it is no %v", format.Params[index].Name, n.Excerpt(), v.Type())
	}
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Pointer {
		all.typed[index] = v.Interface()
	}
	return v.Interface()
}

// assign sets v to a canonical value, or returns false if it cannot hold that.
func assign(v reflect.Value, value any) bool {
	switch value := value.(type) {
	case int64:
		return assign(v, big.NewInt(value))
	case uint64:
		return assign(v, new(big.Int).SetUint64(value))
	case *big.Int:
		switch {
		case v.Type() == bigIntType:
			v.Set(reflect.ValueOf(new(big.Int).Set(value)))
		case v.CanInt() && value.IsInt64() && !v.OverflowInt(value.Int64()):
			v.SetInt(value.Int64())
		case v.CanUint() && value.IsUint64() && !v.OverflowUint(value.Uint64()):
			v.SetUint(value.Uint64())
		default:
			return false
		}
	case float64:
		v.SetFloat(value)
	case []any:
		v.Set(reflect.MakeSlice(v.Type(), len(value), len(value)))
		for i, element := range value {
			if number, ok := element.(int64); ok && v.Index(i).Kind() == reflect.Int64 {
				v.Index(i).SetInt(number)
			} else if !assign(v.Index(i), element) {
				return false
			}
		}
	default:
		if !reflect.TypeOf(value).AssignableTo(v.Type()) {
			return false
		}
		v.Set(reflect.ValueOf(value))
	}
	return true
}
