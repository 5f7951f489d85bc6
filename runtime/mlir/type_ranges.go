package mlir

import (
	"math"
	"math/big"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// This file says which numbers a type can hold. MLIR truncates the others silently.

type signedness uint8

const (
	signless signedness = iota
	signed
	unsigned
)

type intLayout struct {
	width int
	sign  signedness
}

// intLayoutOf describes an integer type, or index as MLIR stores it.
func intLayoutOf(t Type) (intLayout, bool) {
	switch t := ownWrapper(t).(type) {
	case IntegerType:
		return t.layout(), true
	case IndexType:
		return intLayout{64, signless}, true
	}
	return intLayout{}, false
}

// holds reports whether a number fits, given its sign and the bit length of
// itself or, if negative, of its complement. A signless type takes either reading.
func (l intLayout) holds(negative bool, length int) bool {
	switch {
	case negative:
		return l.sign != unsigned && length < l.width
	case l.sign == signed:
		return length < l.width || length == 0
	}
	return length <= l.width
}

func (l intLayout) holdsBig(v *big.Int) bool {
	if v.Sign() < 0 {
		return l.holds(true, new(big.Int).Not(v).BitLen())
	}
	return l.holds(false, v.BitLen())
}

// readsSigned reports whether the top bit is a sign, as MLIR prints it: true is 1.
func (l intLayout) readsSigned() bool {
	return l.sign == signed || l.sign == signless && l.width > 1
}

// FloatFormat is the format of a [FloatType]. Its value is the type as MLIR prints it.
type FloatFormat string

// The float formats.
const (
	Float16           FloatFormat = "f16"
	BFloat16          FloatFormat = "bf16"
	FloatTF32         FloatFormat = "tf32"
	Float32           FloatFormat = "f32"
	Float64           FloatFormat = "f64"
	Float80           FloatFormat = "f80"
	Float128          FloatFormat = "f128"
	Float8E5M2        FloatFormat = "f8E5M2"
	Float8E4M3        FloatFormat = "f8E4M3"
	Float8E4M3FN      FloatFormat = "f8E4M3FN"
	Float8E5M2FNUZ    FloatFormat = "f8E5M2FNUZ"
	Float8E4M3FNUZ    FloatFormat = "f8E4M3FNUZ"
	Float8E4M3B11FNUZ FloatFormat = "f8E4M3B11FNUZ"
	Float8E3M4        FloatFormat = "f8E3M4"    // from MLIR 20
	Float8E8M0FNU     FloatFormat = "f8E8M0FNU" // from MLIR 20
	Float6E2M3FN      FloatFormat = "f6E2M3FN"  // from MLIR 20
	Float6E3M2FN      FloatFormat = "f6E3M2FN"  // from MLIR 20
	Float4E2M1FN      FloatFormat = "f4E2M1FN"  // from MLIR 20
)

// floatLimits is what a format lacks next to float64.
type floatLimits struct {
	overflow                   float64 // the least magnitude that rounds past the largest value
	noInf, noNaN, onlyPositive bool
	since                      int // the MLIR version
}

func floatLimitsOf(format FloatFormat) floatLimits {
	// Each overflow is the largest value plus half a unit in its last place.
	switch format {
	case Float16:
		return floatLimits{overflow: 65504 + 16}
	case BFloat16:
		return floatLimits{overflow: 0x1p128 - 0x1p119}
	case FloatTF32:
		return floatLimits{overflow: 0x1p128 - 0x1p116}
	case Float32:
		return floatLimits{overflow: 0x1p128 - 0x1p103}
	case Float8E5M2:
		return floatLimits{overflow: 57344 + 4096}
	case Float8E4M3:
		return floatLimits{overflow: 240 + 8}
	case Float8E4M3FN:
		return floatLimits{overflow: 448 + 16, noInf: true}
	case Float8E5M2FNUZ:
		return floatLimits{overflow: 57344 + 4096, noInf: true}
	case Float8E4M3FNUZ:
		return floatLimits{overflow: 240 + 8, noInf: true}
	case Float8E4M3B11FNUZ:
		return floatLimits{overflow: 30 + 1, noInf: true}
	case Float8E3M4:
		return floatLimits{overflow: 15.5 + 0.25, since: 20}
	case Float8E8M0FNU:
		return floatLimits{overflow: 0x1p127 + 0x1p126, noInf: true, onlyPositive: true, since: 20}
	case Float6E2M3FN:
		return floatLimits{overflow: 7.5 + 0.25, noInf: true, noNaN: true, since: 20}
	case Float6E3M2FN:
		return floatLimits{overflow: 28 + 2, noInf: true, noNaN: true, since: 20}
	case Float4E2M1FN:
		return floatLimits{overflow: 6 + 1, noInf: true, noNaN: true, since: 20}
	}
	return floatLimits{overflow: math.Inf(1)}
}

// holds reports whether rounding is all that happens to v.
func (l floatLimits) holds(v float64) bool {
	switch {
	case math.IsNaN(v):
		return !l.noNaN && !(l.onlyPositive && math.Signbit(v))
	case math.IsInf(v, 0):
		return !l.noInf
	}
	return math.Abs(v) < l.overflow && (v > 0 || !l.onlyPositive)
}

func failDoesNotFit(value any, t Type) {
	diag.Fail("%v does not fit in %s", value, t)
}
