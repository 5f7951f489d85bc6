package mlir

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// IntegerType is an integer of a fixed width: signless (i32), signed (si32) or unsigned (ui32).
type IntegerType struct {
	_ distinct[IntegerType]
	typeBase
}

const maxIntegerWidth = 1<<24 - 1

func integerWidth(width int) int {
	if width < 0 || width > maxIntegerWidth {
		diag.Fail("integer width %d is out of range: it must be from 0 to %d", width, maxIntegerWidth)
	}
	return width
}

// NewIntegerType returns the signless integer type of a width, such as i32. Most dialects use these.
func NewIntegerType(ctx *Context, width int) IntegerType {
	return typeAs[IntegerType](ctx.core(), ctx.native().IntegerTypeGet(integerWidth(width)))
}

// NewSignedIntegerType returns the signed integer type of a width, such as si32.
func NewSignedIntegerType(ctx *Context, width int) IntegerType {
	return typeAs[IntegerType](ctx.core(), ctx.native().IntegerTypeSignedGet(integerWidth(width)))
}

// NewUnsignedIntegerType returns the unsigned integer type of a width, such as ui32.
func NewUnsignedIntegerType(ctx *Context, width int) IntegerType {
	return typeAs[IntegerType](ctx.core(), ctx.native().IntegerTypeUnsignedGet(integerWidth(width)))
}

// Width returns the number of bits.
func (t IntegerType) Width() int { return t.layout().width }

// IsSignless reports whether the type is neither signed nor unsigned.
func (t IntegerType) IsSignless() bool { return t.layout().sign == signless }

// IsSigned reports whether the type is explicitly signed.
func (t IntegerType) IsSigned() bool { return t.layout().sign == signed }

// IsUnsigned reports whether the type is explicitly unsigned.
func (t IntegerType) IsUnsigned() bool { return t.layout().sign == unsigned }

func (t IntegerType) layout() intLayout {
	n := t.node()
	if ptr := n.Type(); n.Memo == nil {
		layout := intLayout{width: t.native().IntegerTypeGetWidth(ptr)}
		if t.native().IntegerTypeIsSigned(ptr) {
			layout.sign = signed
		} else if t.native().IntegerTypeIsUnsigned(ptr) {
			layout.sign = unsigned
		}
		n.Memo = layout
	}
	return n.Memo.(intLayout)
}

// IndexType is the integer of the target's pointer width, index. [Context.Index] returns it.
type IndexType struct {
	_ distinct[IndexType]
	typeBase
}

// NoneType is the type with no value, none.
type NoneType struct {
	_ distinct[NoneType]
	typeBase
}

// NewNoneType returns the type none.
func NewNoneType(ctx *Context) NoneType {
	return typeAs[NoneType](ctx.core(), ctx.native().NoneTypeGet())
}

// FloatType is a floating-point type of any format.
type FloatType struct {
	_ distinct[FloatType]
	typeBase
}

// NewFloatType returns the float type of a format.
func NewFloatType(ctx *Context, format FloatFormat) FloatType {
	native.Need(floatLimitsOf(format).since, "the type "+string(format))
	parsed, _ := ctx.ParseType(string(format))
	float, ok := parsed.(FloatType)
	if !ok {
		diag.Fail("%q is not a float format", string(format))
	}
	return float
}

// Width returns the number of bits.
func (t FloatType) Width() int { return t.native().FloatTypeGetWidth(t.ptr()) }

// Format returns the type's format.
func (t FloatType) Format() FloatFormat {
	switch ctx := t.Context(); t {
	case ctx.F32():
		return Float32
	case ctx.F64():
		return Float64
	}
	return FloatFormat(t.String())
}

// ComplexType is a pair of floats or integers, such as complex<f32>.
type ComplexType struct {
	_ distinct[ComplexType]
	typeBase
}

// NewComplexType returns the complex type whose parts have a float or integer type.
func NewComplexType(elem Type) ComplexType {
	c, ptr := typeParts(elem)
	switch ownWrapper(elem).(type) {
	case FloatType, IntegerType:
	default:
		diag.Fail("the element of a complex type must be a float or an integer, but is %s", core.TypeNode(elem).Excerpt())
	}
	return typeAs[ComplexType](c, core.Nest(c, c.Native().ComplexTypeGet(ptr), ptr))
}

// ElementType returns the type of the real and of the imaginary part.
func (t ComplexType) ElementType() Type {
	return typeAt(t.owner(), t.native().ComplexTypeGetElementType(t.ptr()))
}

// The types that have a shortcut on the context.
const (
	commonI1 = iota
	commonI8
	commonI16
	commonI32
	commonI64
	commonIndex
	commonF16
	commonBF16
	commonF32
	commonF64
)

var commonTypeNames = [...]string{"i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64"}

// commonType does not cross into C after its first call for a type.
func (ctx *Context) commonType(which int) *core.Node {
	slot := ctx.core().Common(which)
	if *slot == nil {
		n, err := ctx.core().ParseType(commonTypeNames[which])
		if err != nil {
			panic(err)
		}
		*slot = n
	}
	return *slot
}

// I1 returns the type i1, MLIR's boolean.
func (ctx *Context) I1() IntegerType { return core.Wrap[IntegerType](ctx.commonType(commonI1)) }

// I8 returns the type i8.
func (ctx *Context) I8() IntegerType { return core.Wrap[IntegerType](ctx.commonType(commonI8)) }

// I16 returns the type i16.
func (ctx *Context) I16() IntegerType { return core.Wrap[IntegerType](ctx.commonType(commonI16)) }

// I32 returns the type i32.
func (ctx *Context) I32() IntegerType { return core.Wrap[IntegerType](ctx.commonType(commonI32)) }

// I64 returns the type i64.
func (ctx *Context) I64() IntegerType { return core.Wrap[IntegerType](ctx.commonType(commonI64)) }

// Index returns the type index.
func (ctx *Context) Index() IndexType { return core.Wrap[IndexType](ctx.commonType(commonIndex)) }

// F16 returns the type f16.
func (ctx *Context) F16() FloatType { return core.Wrap[FloatType](ctx.commonType(commonF16)) }

// BF16 returns the type bf16.
func (ctx *Context) BF16() FloatType { return core.Wrap[FloatType](ctx.commonType(commonBF16)) }

// F32 returns the type f32.
func (ctx *Context) F32() FloatType { return core.Wrap[FloatType](ctx.commonType(commonF32)) }

// F64 returns the type f64.
func (ctx *Context) F64() FloatType { return core.Wrap[FloatType](ctx.commonType(commonF64)) }
