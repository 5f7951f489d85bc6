package host

import (
	"math"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A property is kept as the attribute that the generic form shows. Each value has
// one such attribute, so that equal ops compare equal. Its bytecode is that of C++.

func (j job) property() {
	info := j.model().info
	p := &info.Props[int(j.A)-len(info.Attrs)]
	var value *core.Node
	switch codec := (propertyCodec{j.ctx, p.Storage}); j.Kind {
	case models.ConvertProperty:
		value = convertProperty(p, j.ctx.Attr(native.Attr(j.B)))
	case models.ReadProperty:
		value = codec.read(j.B)
	default:
		codec.write(j.B, j.ctx.Attr(native.Attr(j.List()[0])))
	}
	if value != nil {
		j.Answer = value.Ptr()
	}
}

type propertyCodec struct {
	ctx *core.Context
	*table.Storage
}

// initialProperty returns a property's default, or else what C++ starts it with.
func initialProperty(c *core.Context, p *table.Member) *core.Node {
	switch codec := (propertyCodec{c, p.Storage}); {
	case p.Storage == nil:
		return core.AttrNode(mlir.NewUnitAttr((*mlir.Context)(c)))
	case codec.Boxed:
		return codec.array(nil)
	case codec.Default != "":
		return mustParse(c, codec.Default)
	case codec.Form != 0:
		return codec.list(nil)
	case codec.Kind == table.KindString:
		return c.Attr(c.Native().StringAttrGet(""))
	default:
		if zero := codec.fromNumber(0); zero != nil {
			return zero
		}
		return codec.fromNumber(codec.Enum.Cases[0].Value)
	}
}

// convertProperty returns what a property holds when it is given attr, or nil if it cannot.
func convertProperty(p *table.Member, attr *core.Node) *core.Node {
	if p.Storage == nil {
		return attr
	}
	codec := propertyCodec{attr.Context(), p.Storage}
	if !codec.Boxed {
		return codec.convert(attr)
	}
	switch held, ok := elementsOf(attr); {
	case !ok || len(held) > 1:
	case len(held) == 0:
		return attr
	case codec.convert(held[0]) != nil:
		return codec.array([]*core.Node{codec.convert(held[0])})
	}
	return nil
}

func (p propertyCodec) convert(attr *core.Node) *core.Node {
	if p.Form == 0 {
		return p.convertScalar(attr)
	}
	elements, ok := elementsOf(attr)
	if _, isDense := attr.Wrapper().(mlir.DenseArrayAttr); !ok || isDense != (p.Form == table.FormDense) {
		return nil
	}
	for i := range elements {
		if elements[i] = p.convertScalar(elements[i]); elements[i] == nil {
			return nil
		}
	}
	return p.list(elements)
}

func (p propertyCodec) convertScalar(attr *core.Node) *core.Node {
	if text, ok := attr.Wrapper().(mlir.StringAttr); ok && p.Kind == table.KindString {
		return p.ctx.Attr(p.ctx.Native().StringAttrGet(text.Value()))
	}
	if number, ok := p.number(attr); ok {
		return p.fromNumber(number)
	}
	return nil
}

// holdsCases reports whether each value of a converted property is one of its enum.
func holdsCases(member *table.Member, attr *core.Node) bool {
	if member.Storage == nil || member.Storage.Kind != table.KindEnum {
		return true
	}
	elements, isList := elementsOf(attr)
	for _, element := range elements {
		if !holdsCases(member, element) {
			return false
		}
	}
	number, _ := propertyCodec{attr.Context(), member.Storage}.number(attr)
	_, isCase := table.EnumWords(member.Storage.Enum, number)
	return isList || isCase
}

func elementsOf(attr *core.Node) (elements []*core.Node, ok bool) {
	var count int
	var element func(int) mlir.Attribute
	switch list := attr.Wrapper().(type) {
	case mlir.ArrayAttr:
		count, element = list.NumElements(), list.Element
	case mlir.DenseArrayAttr:
		count, element = list.NumElements(), list.Element
	default:
		return nil, false
	}
	for i := range count {
		elements = append(elements, core.AttrNode(element(i)))
	}
	return elements, true
}

// number returns a scalar other than a string as bytecode has it.
func (p propertyCodec) number(attr *core.Node) (uint64, bool) {
	switch wrapper := attr.Wrapper().(type) {
	case mlir.UnitAttr:
		return 1, p.Kind == table.KindUnit
	case mlir.IntegerAttr:
		switch isBool := wrapper.Type() == wrapper.Context().I1(); p.Kind {
		case table.KindBool, table.KindUnit:
			return p.ctx.Native().IntegerBits(attr.Attr()) & 1, isBool
		case table.KindInt:
			return uint64(wrapper.BigInt().Int64()), true
		case table.KindEnum:
			bits := p.ctx.Native().IntegerBits(attr.Attr())
			if t, ok := wrapper.Type().(mlir.IntegerType); ok && t.Width() < 64 {
				bits &= math.MaxUint64 >> (64 - t.Width())
			}
			return bits, true
		}
	default:
		if p.Kind == table.KindEnum && p.Dialect != "" {
			return format.EnumIn(attr, p.Storage)
		}
	}
	return 0, false
}

func (p propertyCodec) fromNumber(number uint64) *core.Node {
	switch n := p.ctx.Native(); {
	case p.Kind == table.KindUnit && number != 0:
		return p.ctx.Attr(n.UnitAttrGet())
	case p.Kind == table.KindUnit, p.Kind == table.KindBool:
		return p.ctx.Attr(n.BoolAttrGet(number != 0))
	case p.Dialect != "":
		attr, _ := format.EnumAttr(p.ctx, p.Storage, number)
		return attr
	default:
		t := p.scalarType()
		shift := 64 - min(n.IntegerTypeGetWidth(t), 64)
		return p.ctx.Attr(n.IntegerAttrGet(t, int64(number)<<shift>>shift))
	}
}

func (p propertyCodec) scalarType() native.Type {
	t, err := p.ctx.ParseType(p.Type)
	if err != nil {
		panic(err)
	}
	return t.Type()
}

func (p propertyCodec) array(elements []*core.Node) *core.Node {
	attrs := make([]native.Attr, len(elements))
	for i, element := range elements {
		attrs[i] = element.Attr()
	}
	return p.ctx.Attr(p.ctx.Native().ArrayAttrGet(attrs))
}

func (p propertyCodec) list(elements []*core.Node) *core.Node {
	if p.Form != table.FormDense {
		return p.array(elements)
	}
	long, short := make([]int64, len(elements)), make([]int32, len(elements))
	for i, element := range elements {
		number, _ := p.number(element)
		long[i], short[i] = int64(number), int32(number)
	}
	if p.Type == "i32" {
		return p.ctx.Attr(core.NewDenseArray(p.ctx, short))
	}
	return p.ctx.Attr(core.NewDenseArray(p.ctx, long))
}

func (p propertyCodec) isBool() bool { return p.Kind == table.KindBool || p.Kind == table.KindUnit }

func (p propertyCodec) write(writer uintptr, attr *core.Node) {
	n := p.ctx.Native()
	if p.Storage == nil {
		models.WriteAttr(n, writer, false, attr.Attr())
		return
	}
	values := []*core.Node{attr}
	if p.Boxed {
		values, _ = elementsOf(attr)
		models.WriteNumber(n, writer, true, uint64(len(values)))
	}
	if p.Form != 0 && len(values) == 1 {
		values, _ = elementsOf(values[0])
		models.WriteNumber(n, writer, false, uint64(len(values)))
	}
	for _, value := range values {
		if p.Kind == table.KindString {
			models.WriteAttr(n, writer, true, value.Attr())
		} else {
			number, _ := p.number(value)
			models.WriteNumber(n, writer, p.isBool(), number)
		}
	}
}

func (p propertyCodec) read(reader uintptr) *core.Node {
	n := p.ctx.Native()
	if p.Storage == nil {
		return p.ctx.Attr(models.ReadAttr(n, reader, false))
	}
	if !p.Boxed {
		return p.readHeld(reader)
	}
	var present uint64
	if !models.ReadNumber(n, reader, true, &present) {
		return nil
	}
	if present == 0 {
		return p.array(nil)
	}
	if held := p.readHeld(reader); held != nil {
		return p.array([]*core.Node{held})
	}
	return nil
}

func (p propertyCodec) readHeld(reader uintptr) *core.Node {
	if p.Form == 0 {
		return p.readScalar(reader)
	}
	var count uint64
	if !models.ReadNumber(p.ctx.Native(), reader, false, &count) {
		return nil
	}
	// A damaged count must not decide how much is allocated.
	var elements []*core.Node
	for range count {
		element := p.readScalar(reader)
		if element == nil {
			return nil
		}
		elements = append(elements, element)
	}
	return p.list(elements)
}

func (p propertyCodec) readScalar(reader uintptr) *core.Node {
	if p.Kind == table.KindString {
		return p.ctx.Attr(models.ReadAttr(p.ctx.Native(), reader, true))
	}
	var number uint64
	if !models.ReadNumber(p.ctx.Native(), reader, p.isBool(), &number) {
		return nil
	}
	return p.fromNumber(number)
}
