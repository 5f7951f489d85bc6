package mlirimpl

import (
	"math/big"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The C API cannot make or take apart a dialect's types and attributes. So a
// constructor writes their text for MLIR to parse, and a getter reads MLIR's
// print, both by the def's assembly format and once per value in a context.

type (
	// Format describes the parameters of a type or attribute, and their text.
	Format = core.Format
	// Param describes one parameter of a Format, or the elements of a list.
	Param = core.Param
)

// The values of a Param's Kind that a Storage cannot have.
const (
	KindAttribute = core.KindAttribute
	KindAffineMap = core.KindAffineMap
	KindList      = core.KindList
	KindText      = core.KindText
)

// NewType returns the type that has the given parameters. Each argument has its
// getter's type or points to it. An optional one may be nil or a zero wrapper.
func NewType(ctx *mlir.Context, format *Format, args ...any) TypeBase {
	return core.Wrap[TypeBase](construct((*core.Context)(ctx), format, true, args))
}

// NewAttribute is [NewType] for an attribute.
func NewAttribute(ctx *mlir.Context, format *Format, args ...any) AttributeBase {
	return core.Wrap[AttributeBase](construct((*core.Context)(ctx), format, false, args))
}

// A base is a TypeBase or an AttributeBase.
type base interface{ node() *core.Node }

func (t TypeBase) node() *core.Node      { return core.TypeNode(t.typeRef) }
func (a AttributeBase) node() *core.Node { return core.AttrNode(a.attrRef) }

// GetParam returns a parameter of a TypeBase or an AttributeBase, or its default.
func GetParam[T any](of base, format *Format, index int) T {
	value, _ := LookupParam[T](of, format, index)
	return value
}

// LookupParam is [GetParam] for a parameter that may have no value.
func LookupParam[T any](of base, format *Format, index int) (T, bool) {
	value, ok := parameter(of.node(), format, index, (*T)(nil)).(T)
	return value, ok
}

// A paramsMemo is what has been read of a node.
type paramsMemo struct {
	format *Format
	spans  []span
	values []any // nil until decoded
}

func memoOf(n *core.Node, format *Format) *paramsMemo {
	n.Ptr()
	memo, _ := n.Memo.(*paramsMemo)
	if memo == nil || memo.format != format {
		spans, err := split(n, format)
		if err != nil {
			core.Fail("cannot read the parameters of %s: %v", n.Excerpt(), err)
		}
		memo = &paramsMemo{format, spans, make([]any, len(spans))}
		n.Memo = memo
	}
	return memo
}

// parameter returns a value of the pointer's element type that the caller may change, or nil.
func parameter(n *core.Node, format *Format, index int, pointer any) any {
	memo, p := memoOf(n, format), &format.Params[index]
	if memo.values[index] == nil {
		value, err := decodeParam(n, p, memo.spans[index], pointee(pointer))
		if err != nil {
			core.Fail("cannot read parameter %s of %s: %v", p.Name, n.Excerpt(), err)
		}
		memo.values[index] = value
	}
	return unshared(memo.values[index])
}

func unshared(value any) any {
	if n, ok := value.(*big.Int); ok {
		return new(big.Int).Set(n)
	}
	v := reflect.ValueOf(value)
	if v.Kind() != reflect.Slice || v.Len() == 0 {
		return value
	}
	clone := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	reflect.Copy(clone, v)
	if kind := v.Type().Elem().Kind(); kind == reflect.Slice || kind == reflect.Pointer {
		for i := range v.Len() {
			clone.Index(i).Set(reflect.ValueOf(unshared(v.Index(i).Interface())))
		}
	}
	return clone.Interface()
}
