package mlir

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// This file converts between Go numbers and the little-endian bytes of elements.

func isOneBit(elem Type) bool {
	integer, ok := elem.(IntegerType)
	return ok && integer.Width() == 1
}

// numberWidth returns the bits of an element, or of each part of a complex one.
func numberWidth(elem Type) (width, parts int) {
	switch elem := elem.(type) {
	case IntegerType:
		return elem.Width(), 1
	case IndexType:
		return 64, 1
	case FloatType:
		return elem.Width(), 1
	case ComplexType:
		width, _ := numberWidth(elem.ElementType())
		return width, 2
	}
	diag.Fail("elements of %s are not numbers, so they have no fixed size in bytes", elem)
	return 0, 0
}

func elementSize(elem Type) int {
	width, parts := numberWidth(elem)
	return (width + 7) / 8 * parts
}

// checkElementBytes panics unless data is exactly the elements of t.
func checkElementBytes(t ShapedType, data []byte) {
	count, size := constantSize(t), elementSize(t.ElementType())
	if carry, want := bits.Mul(uint(count), uint(size)); carry != 0 || want != uint(len(data)) {
		diag.Fail("%s has %d elements of %d bytes, but got %d bytes", t, count, size, len(data))
	}
	width, _ := numberWidth(t.ElementType())
	for i := width / 8; width%8 != 0 && i < len(data); i += width/8 + 1 {
		if data[i]>>(width%8) != 0 {
			diag.Fail("byte %d is %#x, which has bits beyond the width of %s", i, data[i], t.ElementType())
		}
	}
}

// sameBits reports whether a T is stored exactly as an element is. Their kinds match.
func sameBits[T Scalar](elem Type) bool {
	size := int(unsafe.Sizeof(*new(T)))
	layout, _ := intLayoutOf(elem)
	switch scalarKindOf[T]() {
	case boolScalar:
		return true
	case signedScalar:
		return layout.width == 8*size && layout.sign != unsigned
	case unsignedScalar:
		return layout.width == 8*size && layout.sign != signed
	case complexScalar:
		elem, size = elem.(ComplexType).ElementType(), size/2
	}
	ctx := elem.Context()
	return size == 4 && elem == ctx.F32() || size == 8 && elem == ctx.F64()
}

// floatParts views floats or complex numbers as a slice of floats, and returns the type of each.
func floatParts[T Scalar](elem Type, values []T) (FloatType, reflect.Value) {
	size := unsafe.Sizeof(*new(T))
	if pair, ok := elem.(ComplexType); ok {
		elem, size = pair.ElementType(), size/2
	}
	if size == 4 {
		return elem.(FloatType), reflect.ValueOf(recast[float32](values))
	}
	return elem.(FloatType), reflect.ValueOf(recast[float64](values))
}

// encodeScalars returns the bytes of the values as elements. They may share memory.
func encodeScalars[T Scalar](elem Type, values []T) []byte {
	checkScalarKind[T](elem)
	size := elementSize(elem)
	if sameBits[T](elem) {
		return bytesOf(values)
	}
	data := make([]byte, len(values)*size)
	if layout, ok := intLayoutOf(elem); ok {
		from := reflect.ValueOf(values)
		for i := range values {
			encodeInteger(data[i*size:][:size], elem, layout, from.Index(i))
		}
		return data
	}
	part, from := floatParts(elem, values)
	size = elementSize(part)
	encode, limits := floatEncoder(part), floatLimitsOf(part.Format())
	for i := range from.Len() {
		value := from.Index(i).Float()
		if !limits.holds(value) {
			failDoesNotFit(value, part)
		}
		encode(data[i*size:], value)
	}
	return data
}

func encodeInteger(to []byte, elem Type, layout intLayout, from reflect.Value) {
	var word, fill uint64 // fill extends the sign
	if from.CanInt() {
		word, fill = uint64(from.Int()), uint64(from.Int()>>63)
	} else {
		word = from.Uint()
	}
	if !layout.holds(fill != 0, bits.Len64(word^fill)) {
		failDoesNotFit(from.Interface(), elem)
	}
	for i := range to {
		to[i], word = byte(word), word>>8|fill<<56
	}
	if spare := layout.width % 8; spare != 0 {
		to[len(to)-1] &= 1<<spare - 1
	}
}

// decodeScalars may return the memory of data, so that weights are not copied twice.
func decodeScalars[T Scalar](elem Type, data []byte, count int) []T {
	checkScalarKind[T](elem)
	size := elementSize(elem)
	if aligned := uintptr(unsafe.Pointer(unsafe.SliceData(data)))%unsafe.Alignof(*new(T)) == 0; aligned && count > 0 && sameBits[T](elem) {
		return recast[T](data)
	}
	values := make([]T, count)
	if sameBits[T](elem) {
		copy(bytesOf(values), data)
		return values
	}
	if layout, ok := intLayoutOf(elem); ok {
		to := reflect.ValueOf(values)
		for i := range values {
			decodeInteger(to.Index(i), layout, data[i*size:][:size])
		}
		return values
	}
	part, to := floatParts(elem, values)
	size = elementSize(part)
	decode := floatDecoder(part)
	for i := range to.Len() {
		setFloat(to.Index(i), decode(data[i*size:][:size]))
	}
	return values
}

func decodeInteger(to reflect.Value, layout intLayout, from []byte) {
	asSigned := layout.sign == signed || to.CanInt() && layout.readsSigned()
	var word uint64
	var negative bool
	if layout.width <= 64 {
		for _, b := range slices.Backward(from) {
			word = word<<8 | uint64(b)
		}
		if word &= 1<<layout.width - 1; asSigned {
			word = uint64(signExtend(word, layout.width))
			negative = int64(word) < 0
		}
	} else {
		value := wideInteger(from, layout.width, asSigned)
		if word, negative = value.Uint64(), value.Sign() < 0; negative && value.IsInt64() {
			word = uint64(value.Int64())
		} else if !value.IsUint64() {
			failGoRange(value, to)
		}
	}
	switch {
	case to.CanInt() && negative == (int64(word) < 0):
		setInt(to, int64(word))
	case to.CanUint() && !negative:
		setUint(to, word)
	case negative:
		failGoRange(int64(word), to)
	default:
		failGoRange(word, to)
	}
}

func wideInteger(from []byte, width int, asSigned bool) *big.Int {
	bigEndian := slices.Clone(from)
	slices.Reverse(bigEndian)
	value, modulus := new(big.Int).SetBytes(bigEndian), new(big.Int).Lsh(big.NewInt(1), uint(width))
	if value.Mod(value, modulus); asSigned && value.Bit(width-1) == 1 {
		value.Sub(value, modulus)
	}
	return value
}

// floatEncoder converts the common formats in Go, and asks MLIR for the others.
func floatEncoder(t FloatType) func(to []byte, value float64) {
	order := binary.LittleEndian
	switch t.Format() {
	case Float64:
		return func(to []byte, value float64) { order.PutUint64(to, math.Float64bits(value)) }
	case Float32:
		return func(to []byte, value float64) { order.PutUint32(to, math.Float32bits(float32(value))) }
	case Float16:
		return func(to []byte, value float64) { order.PutUint16(to, halfBits(value, 10)) }
	case BFloat16:
		return func(to []byte, value float64) { order.PutUint16(to, halfBits(value, 7)) }
	}
	scalar := NewRankedTensorType(nil, t)
	known := map[FloatAttr][]byte{}
	return func(to []byte, value float64) {
		rounded := NewFloatAttr(t, value)
		if known[rounded] == nil {
			known[rounded] = bytesOfScalar(scalar, rounded)
		}
		copy(to, known[rounded])
	}
}

func floatDecoder(t FloatType) func(from []byte) float64 {
	order := binary.LittleEndian
	switch t.Format() {
	case Float64:
		return func(from []byte) float64 { return math.Float64frombits(order.Uint64(from)) }
	case Float32:
		return func(from []byte) float64 { return float64(math.Float32frombits(order.Uint32(from))) }
	case Float16:
		return func(from []byte) float64 { return halfValue(order.Uint16(from), 10) }
	case BFloat16:
		return func(from []byte) float64 { return halfValue(order.Uint16(from), 7) }
	}
	known := map[string]float64{}
	return func(from []byte) float64 {
		value, ok := known[string(from)]
		if !ok {
			value = scalarFromBytes(t, from).(FloatAttr).Float64()
			known[string(from)] = value
		}
		return value
	}
}

// halfBits rounds a value in range to a 16-bit IEEE format with the given bits of fraction.
func halfBits(value float64, fraction int) uint16 {
	sign := uint16(math.Float64bits(value)>>48) & 0x8000
	infinity := uint16(0x7fff) >> fraction << fraction
	switch {
	case math.IsNaN(value):
		return sign | infinity | 1<<(fraction-1)
	case math.IsInf(value, 0):
		return sign | infinity
	}
	least := 2 - 1<<(14-fraction) // the exponent of the subnormals
	exponent := max(math.Ilogb(value), least)
	// The leading one of a normal number adds to the exponent field, and so does a carry.
	significand := math.RoundToEven(math.Ldexp(math.Abs(value), fraction-exponent))
	return sign | (uint16(exponent-least)<<fraction + uint16(significand))
}

func halfValue(half uint16, fraction int) float64 {
	field, significand := int(half&0x7fff>>fraction), float64(half&(1<<fraction-1))
	least := 2 - 1<<(14-fraction)
	var value float64
	switch {
	case field == 0:
		value = math.Ldexp(significand, least-fraction)
	case field != 0x7fff>>fraction:
		value = math.Ldexp(significand+float64(int(1)<<fraction), least+field-1-fraction)
	case significand == 0:
		value = math.Inf(1)
	default:
		value = math.NaN()
	}
	return math.Copysign(value, float64(int16(half)))
}
