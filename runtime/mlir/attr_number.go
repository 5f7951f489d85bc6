package mlir

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// TypedAttr is a builtin attribute that has a type: an integer, a float, a string
// or an [ElementsAttr]. A dialect's attribute may have a type too; see [TypeOf].
type TypedAttr interface {
	Attribute
	// Type returns the attribute's type.
	Type() Type

	typedAttr()
}

type typedBase struct{ attrBase }

func (typedBase) typedAttr() {}

// Type returns the attribute's type.
func (a typedBase) Type() Type { return TypeOf(a.attrBase) }

// TypeOf returns the type of an attribute of any dialect, or [NoneType] if it has none.
func TypeOf(a Attribute) Type {
	n := core.AttrNode(a)
	return typeAt(n.Context(), n.Context().Native().AttributeGetType(n.Attr()))
}

// IntegerAttr is a constant of an integer type or of index. A bool is one of type i1.
type IntegerAttr struct {
	_ distinct[IntegerAttr]
	typedBase
}

// NewIntegerAttr returns a constant of an integer type or of index, and panics if
// value does not fit. A signless type takes either reading: 255 and -1 are the same i8.
func NewIntegerAttr(t Type, value int64) IntegerAttr {
	layout := integerAttrLayout(t)
	if !layout.holds(value < 0, bits.Len64(uint64(value^value>>63))) {
		failDoesNotFit(value, t)
	}
	if value < 0 && layout.width > 64 { // the C API would not extend the sign
		return parseIntegerAttr(t, big.NewInt(value))
	}
	c, ptr := typeParts(t)
	return attrAs[IntegerAttr](c, c.Native().IntegerAttrGet(ptr, value))
}

// NewBigIntegerAttr is [NewIntegerAttr] for a value that may not fit in an int64.
func NewBigIntegerAttr(t Type, value *big.Int) IntegerAttr {
	if value == nil {
		diag.Fail("an integer attribute needs a value, but got a nil *big.Int")
	}
	if value.IsInt64() {
		return NewIntegerAttr(t, value.Int64())
	}
	layout := integerAttrLayout(t)
	if !layout.holdsBig(value) {
		failDoesNotFit(value, t)
	}
	if layout.width == 64 {
		c, ptr := typeParts(t)
		return attrAs[IntegerAttr](c, c.Native().IntegerAttrGet(ptr, int64(value.Uint64())))
	}
	return parseIntegerAttr(t, value)
}

func integerAttrLayout(t Type) intLayout {
	layout, ok := intLayoutOf(t)
	if !ok {
		diag.Fail("an integer attribute needs an integer or index type, but got %s", core.TypeNode(t).Excerpt())
	}
	return layout
}

func parseIntegerAttr(t Type, value *big.Int) IntegerAttr {
	n := core.TypeNode(t)
	return core.Wrap[IntegerAttr](mustParseAttr(n.Context(), value.String()+" : "+n.String()))
}

// mustParseAttr makes an attribute that the C API has no constructor for.
func mustParseAttr(c *core.Context, text string) *core.Node {
	n, err := c.ParseAttr(text)
	if err != nil {
		panic(err)
	}
	return n
}

// NewBoolAttr returns the attribute true or false, whose type is i1.
func NewBoolAttr(ctx *Context, value bool) IntegerAttr {
	return attrAs[IntegerAttr](ctx.core(), ctx.native().BoolAttrGet(value))
}

// Bool reports whether the value is not zero.
func (a IntegerAttr) Bool() bool {
	if layout := integerAttrLayout(a.Type()); layout.width <= 64 {
		return a.lowBits() != 0
	}
	return a.BigInt().Sign() != 0
}

// Int64 returns the value of [IntegerAttr.BigInt], and panics if it does not fit.
func (a IntegerAttr) Int64() int64 {
	layout := integerAttrLayout(a.Type())
	if layout.width <= 64 && layout.readsSigned() {
		return signExtend(a.lowBits(), layout.width)
	}
	if layout.width < 64 {
		return int64(a.lowBits())
	}
	value := a.BigInt()
	if !value.IsInt64() {
		diag.Fail("%s does not fit in an int64: read it with BigInt", a.node().Excerpt())
	}
	return value.Int64()
}

// Uint64 returns the value, and panics if it does not fit. A signless value reads
// as unsigned: -1 : i8 is 255.
func (a IntegerAttr) Uint64() uint64 {
	layout := integerAttrLayout(a.Type())
	if layout.width <= 64 && layout.sign != signed {
		return a.lowBits()
	}
	value := a.BigInt()
	if !value.IsUint64() {
		diag.Fail("%s does not fit in a uint64: read it with BigInt", a.node().Excerpt())
	}
	return value.Uint64()
}

// BigInt returns the value as MLIR prints it: a signless one reads as signed, but true is 1.
func (a IntegerAttr) BigInt() *big.Int {
	layout := integerAttrLayout(a.Type())
	switch {
	case layout.width > 64: // the C API reads only 64 bits
		value, _ := new(big.Int).SetString(mlirtext.Number(a.String()), 10)
		return value
	case layout.readsSigned():
		return big.NewInt(signExtend(a.lowBits(), layout.width))
	}
	return new(big.Int).SetUint64(a.lowBits())
}

// lowBits returns a value of at most 64 bits, extended with zeros.
func (a IntegerAttr) lowBits() uint64 {
	return a.native().IntegerBits(a.ptr())
}

func signExtend(word uint64, width int) int64 { return int64(word<<(64-width)) >> (64 - width) }

// FloatAttr is a constant of a float type.
type FloatAttr struct {
	_ distinct[FloatAttr]
	typedBase
}

// NewFloatAttr returns the constant of a float type that is nearest to value. It
// panics if value is beyond the type's range, or is a NaN or infinity that the type lacks.
func NewFloatAttr(t Type, value float64) FloatAttr {
	float, ok := ownWrapper(t).(FloatType)
	if !ok {
		diag.Fail("a float attribute needs a float type, but got %s", core.TypeNode(t).Excerpt())
	}
	if !floatLimitsOf(float.Format()).holds(value) {
		failDoesNotFit(value, t)
	}
	return attrAs[FloatAttr](float.owner(), float.native().FloatAttrDoubleGet(float.ptr(), value))
}

// Float64 returns the value. It rounds one of f80 or f128, and panics if that is beyond the range of a float64.
func (a FloatAttr) Float64() float64 {
	value := a.native().FloatAttrGetValueDouble(a.ptr())
	if !math.IsInf(value, 0) {
		return value
	}
	t := a.Type()
	if float, ok := t.(FloatType); ok && float.Format() == Float8E8M0FNU {
		return math.NaN() // its NaN has no fraction, so MLIR converts that to an infinity
	}
	if NewFloatAttr(t, value) != a {
		diag.Fail("%s does not fit in a float64", a)
	}
	return value
}
