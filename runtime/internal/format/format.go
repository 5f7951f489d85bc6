// Package format makes and takes apart the types and attributes of dialects, by their assembly formats.
//
// The C API has no general way to do either. So a constructor writes their text for MLIR to parse,
// and a getter reads MLIR's print, each once for a value in a context.
package format

import (
	"math/big"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// A paramsMemo is what has been read of a node.
type paramsMemo struct {
	format *table.Format
	spans  []span
	values []any // nil until decoded
}

func memoOf(n *core.Node, format *table.Format) *paramsMemo {
	n.Ptr()
	memo, _ := n.Memo.(*paramsMemo)
	if memo == nil || memo.format != format {
		spans, err := newExchanger(n.Context(), format).split(n)
		if err != nil {
			diag.Fail("cannot read the parameters of %s: %v", n.Excerpt(), err)
		}
		memo = &paramsMemo{format, spans, make([]any, len(spans))}
		n.Memo = memo
	}
	return memo
}

// Parameter returns a value of the pointer's element type that the caller may change, or nil.
func Parameter(n *core.Node, format *table.Format, index int, pointer any) any {
	memo, p := memoOf(n, format), &format.Params[index]
	if memo.values[index] == nil {
		value, err := decodeParam(n, p, memo.spans[index], pointee(pointer))
		if err != nil {
			diag.Fail("cannot read parameter %s of %s: %v", p.Name, n.Excerpt(), err)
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
