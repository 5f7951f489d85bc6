package format

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// decodeParam returns a parameter or its default as a t, or nil if it has neither.
func decodeParam(n *core.Node, p *table.Param, text span, t reflect.Type) (any, error) {
	if !text.present {
		if p.Default == nil || p.Kind != table.KindType && p.Kind != table.KindAttribute {
			return p.Default, nil
		}
		text.text = p.Default.(string)
	}
	v := reflect.New(t).Elem()
	err := decode(n.Context(), p, text, v)
	return v.Interface(), err
}

// decode sets v to the value of a span.
func decode(c *core.Context, p *table.Param, text span, v reflect.Value) error {
	switch p.Kind {
	case table.KindInt, table.KindBool:
		return decodeInt(text.text, v)
	case table.KindEnum:
		value, err := table.ParseEnum(p.Enum, text.text)
		v.SetUint(value)
		return err
	case table.KindString, table.KindSymbol:
		value, ok := mlirtext.Unquote(strings.TrimPrefix(text.text, "@"))
		if v.SetString(value); !ok {
			return fmt.Errorf("%.80s is malformed", text.text)
		}
	case table.KindText:
		v.SetString(text.text)
	case table.KindList:
		v.Set(reflect.MakeSlice(v.Type(), len(text.items), len(text.items)))
		for i, item := range text.items {
			if err := decode(c, p.Elem, item, v.Index(i)); err != nil {
				return err
			}
		}
	default:
		return decodeParsed(c, p, text, v)
	}
	return nil
}

func decodeInt(text string, v reflect.Value) error {
	digits := strings.NewReplacer("true", "1", "false", "0", "0x", "").Replace(text)
	base := 10
	if strings.Contains(text, "0x") {
		base = 16
	}
	n, ok := new(big.Int).SetString(digits, base)
	switch {
	case !ok:
		return fmt.Errorf("%.80s is no integer", text)
	case v.Type() == bigIntType:
		v.Set(reflect.ValueOf(n))
		return nil
	case v.Kind() == reflect.Bool:
		v.SetBool(n.Sign() != 0)
		return nil
	case v.CanInt() && n.IsInt64() && !v.OverflowInt(n.Int64()):
		v.SetInt(n.Int64())
		return nil
	case v.CanUint() && n.IsUint64() && !v.OverflowUint(n.Uint64()):
		v.SetUint(n.Uint64())
		return nil
	}
	return fmt.Errorf("%.80s does not fit in %s", text, v.Type())
}

// decodeParsed is decode for the values that MLIR parses.
func decodeParsed(c *core.Context, p *table.Param, text span, v reflect.Value) error {
	if p.Kind == table.KindFloat {
		if !strings.ContainsAny(text.text, ".x") {
			text.text += ".0"
		}
		text.text += fmt.Sprintf(" : f%d", v.Type().Bits())
	}
	if mentions(text.text, resource) {
		return errors.New("it holds a dense_resource attribute, whose data text cannot reach")
	}
	// What the context already holds may name dialects that have no package.
	defer c.AllowUnregistered(c.AllowsUnregistered())
	c.AllowUnregistered(true)
	n, err := text.node, error(nil)
	if n == nil {
		n, err = parseNode(c, text.text, p.Kind == table.KindType)
	}
	if err != nil && p.Dialect != "" && mlirtext.KeywordLength(text.text) > 0 {
		// It is no builtin, and so one of the dialect's own that ODS does not describe.
		n, err = parseNode(c, mlirtext.Symbol(sigil(p.Kind == table.KindType), p.Dialect, text.text), p.Kind == table.KindType)
	}
	if err != nil {
		return err
	}
	wrapper := n.Wrapper()
	if attr, ok := wrapper.(mlir.AffineMapAttr); ok && p.Kind == table.KindAffineMap {
		wrapper = attr.Value()
	}
	switch attr, isFloat := wrapper.(mlir.FloatAttr); {
	case isFloat && p.Kind == table.KindFloat:
		v.SetFloat(attr.Float64())
	case reflect.TypeOf(wrapper).AssignableTo(v.Type()):
		v.Set(reflect.ValueOf(wrapper))
	case wraps(v.Type(), n):
		// The context gave it the wrapper of another package for the same dialect.
		*(**core.Node)(v.Addr().UnsafePointer()) = n
	default:
		return fmt.Errorf("%s is no %s", n.Excerpt(), v.Type())
	}
	return nil
}

// checkUnlinked stands in for the parser of a dialect without C++, whose text
// MLIR keeps unread.
func checkUnlinked(n *core.Node) error {
	def, dialect := n.Def()
	if def == nil || dialect.Link != table.LinkNone {
		return nil
	}
	if def.Storage != nil {
		if !IsCase(n, def.Storage) {
			return errors.New("it holds no case of its enum")
		}
		return nil
	}
	if def.Format == nil {
		return nil
	}
	spans, err := split(n, def.Format)
	if err != nil {
		return err
	}
	for i, text := range spans {
		p := &def.Format.Params[i]
		if !text.present && !p.Optional && p.Kind != table.KindList {
			return fmt.Errorf("it lacks the parameter %s", p.Name)
		}
		if err := checkSpan(n.Context(), p, text); err != nil {
			return fmt.Errorf("parameter %s: %v", p.Name, err)
		}
	}
	return nil
}

// spanType returns a type that holds any value of a kind, or nil if Go cannot always judge its text.
func spanType(kind table.ValueKind) reflect.Type {
	switch kind {
	case table.KindInt, table.KindBool:
		return bigIntType
	case table.KindEnum:
		return reflect.TypeFor[uint64]()
	case table.KindString, table.KindSymbol:
		return reflect.TypeFor[string]()
	case table.KindType:
		return reflect.TypeFor[mlir.Type]()
	}
	return nil
}

func checkSpan(c *core.Context, p *table.Param, text span) error {
	for _, item := range text.items {
		if err := checkSpan(c, p.Elem, item); err != nil {
			return err
		}
	}
	if t := spanType(p.Kind); t != nil && text.present {
		return decode(c, p, text, reflect.New(t).Elem())
	}
	return nil
}
