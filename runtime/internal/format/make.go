package format

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A maker is one call of a constructor.
type maker struct {
	c      *core.Context
	format *table.Format
	isType bool
}

func (m maker) exchanger() exchanger { return newExchanger(m.c, m.format) }

func sigil(isType bool) string {
	if isType {
		return "!"
	}
	return "#"
}

func (m maker) heading() string {
	return "cannot make " + sigil(m.isType) + m.format.Dialect + "." + m.format.Mnemonic
}

func (m maker) failf(p *table.Param, format string, args ...any) {
	diag.Fail("%s: parameter %s %s", m.heading(), p.Name, fmt.Sprintf(format, args...))
}

// Construct returns the type or attribute that has the given parameters.
func Construct(c *core.Context, format *table.Format, isType bool, args []any) *core.Node {
	c.Native()
	m := maker{c, format, isType}
	key, fresh := make([]byte, 0, 128), false
	for i, arg := range args {
		p := &format.Params[i]
		v := given(p, reflect.ValueOf(arg))
		if !v.IsValid() && !p.Optional && !p.Distinct {
			m.failf(p, "is nil or zero")
		}
		fresh = fresh || p.Distinct
		key = m.appendKey(key, p, p, v)
	}
	if fresh {
		return m.parseFresh(args)
	}
	if n := c.Made(format, key); n != nil {
		return n
	}
	return c.NoteMade(format, key, m.parse(args))
}

// given returns the value that an argument stands for, or an invalid one if it is absent.
func given(p *table.Param, v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case !v.IsValid() || p.Kind == table.KindList && !p.Optional:
		return v
	case v.Kind() == reflect.Pointer && !v.IsNil() && v.Type() != bigIntType:
		return given(p, v.Elem())
	case v.Kind() == reflect.Pointer, v.Kind() == reflect.Slice:
		if v.IsNil() {
			return reflect.Value{}
		}
	case p.Kind == table.KindType || p.Kind == table.KindAttribute:
		if nodeOf(v) == nil {
			return reflect.Value{}
		}
	case p.Kind == table.KindAffineMap && v.IsZero():
		return reflect.Value{}
	}
	return v
}

var bigIntType = reflect.TypeFor[*big.Int]()

func nodeOf(v reflect.Value) *core.Node {
	switch w := v.Interface().(type) {
	case mlir.Type:
		return core.OptionalType(w)
	case mlir.Attribute:
		return core.OptionalAttr(w)
	}
	return nil
}

// appendKey checks a value, which is part of the parameter top, and encodes it
// so that different values get different keys.
func (m maker) appendKey(key []byte, top, p *table.Param, v reflect.Value) []byte {
	if !v.IsValid() {
		return append(key, 0)
	}
	key = append(key, 1)
	switch {
	case v.CanInt():
		return binary.AppendVarint(key, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(key, v.Uint())
	case v.CanFloat():
		return binary.AppendUvarint(key, math.Float64bits(v.Float()))
	case p.Kind == table.KindBool && v.Bool():
		return append(key, 1)
	case p.Kind == table.KindBool:
		return append(key, 0)
	case p.Kind == table.KindList:
		key = binary.AppendUvarint(key, uint64(v.Len()))
		for i := range v.Len() {
			element := given(p.Elem, v.Index(i))
			if !element.IsValid() {
				m.failf(top, "has a nil or zero element at index %d", i)
			}
			key = m.appendKey(key, top, p.Elem, element)
		}
		return key
	case p.Kind == table.KindType || p.Kind == table.KindAttribute:
		return binary.AppendUvarint(key, uint64(nodeOf(v).PtrIn(m.c)))
	case p.Kind == table.KindAffineMap:
		return binary.AppendUvarint(key, uint64(core.AffineMap(v.Interface().(mlir.AffineMap)).PtrIn(m.c)))
	}
	text := ""
	if p.Kind == table.KindInt {
		text = v.Interface().(*big.Int).String()
	} else {
		text = v.String()
	}
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

func (m maker) parse(args []any) *core.Node {
	w := newWriter(m, args)
	n, err := parseNode(m.c, w.text(), m.isType)
	if refusal := (*mlir.Error)(nil); errors.As(err, &refusal) {
		if len(refusal.Diagnostics) == 0 {
			diag.Fail("%s: %v", m.heading(), err)
		}
		refusal.Message = m.heading()
		for i := range refusal.Diagnostics {
			// The user has never seen the text that the position is in.
			refusal.Diagnostics[i].Position = mlir.Position{}
		}
		diag.Panic(refusal)
	}
	return m.exchanger().restore(n, w.values)
}

func parseNode(c *core.Context, text string, isType bool) (*core.Node, error) {
	if isType {
		return c.ParseType(text)
	}
	return c.ParseAttr(text)
}
