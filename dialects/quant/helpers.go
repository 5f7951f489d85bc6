package quant

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// ODS does not define this dialect's types.
var handWrittenTypes = [...]mlirimpl.Def{
	{Mnemonic: "any", Zero: AnyQuantizedType{}},
	{Mnemonic: "calibrated", Zero: CalibratedQuantizedType{}},
	{Mnemonic: "uniform", Zero: UniformQuantizedType{}},
}

func init() { _quantDialect.Types = handWrittenTypes[:] }

// Storage describes the integers that hold quantized values.
type Storage struct {
	// Width is the number of bits, up to 32.
	Width int
	// Unsigned says that the integers have no sign.
	Unsigned bool
	// Min and Max are the least and the greatest that are used. For a constructor, two zeros mean all of them.
	Min, Max int64
}

func (s Storage) text() string {
	text := fmt.Sprint("i", s.Width)
	if s.Unsigned {
		text = fmt.Sprint("u", s.Width)
	}
	if s.Min != 0 || s.Max != 0 {
		text += fmt.Sprintf("<%d:%d>", s.Min, s.Max)
	}
	return text
}

func readStorage(r *helper.Reader) Storage {
	word := r.Next()
	width, err := strconv.Atoi(strings.TrimLeft(word, "iu"))
	if err != nil || width < 1 {
		r.Failf("its storage type %s is no integer", word)
	}
	r.Check()
	s := Storage{Width: width, Min: -1 << (width - 1), Max: 1<<(width-1) - 1}
	if s.Unsigned = word[0] == 'u'; s.Unsigned {
		s.Min, s.Max = 0, 1<<width-1
	}
	if r.Take("<") {
		s.Min = r.Int()
		r.Expect(":")
		s.Max = r.Int()
		r.Expect(">")
	}
	return s
}

// floatText spells x so that it reads back exactly.
func floatText(x float64) string { return strconv.FormatFloat(x, 'e', 16, 64) }

// parseFloat reads what MLIR prints for a double, which may be its bits.
func parseFloat(r *helper.Reader, text string) float64 {
	if bits, err := strconv.ParseUint(text, 0, 64); err == nil && strings.HasPrefix(text, "0x") {
		return math.Float64frombits(bits)
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		r.Failf("%w", err)
	}
	r.Check()
	return x
}

// AnyQuantizedType is the type !quant.any, which leaves open how stored integers map to real numbers.
type AnyQuantizedType struct{ _AnyQuantizedType }

type _AnyQuantizedType = mlirimpl.TypeBase

// NewAnyQuantizedType returns an !quant.any. The expressed type may be nil.
func NewAnyQuantizedType(ctx *mlir.Context, storage Storage, expressed mlir.Type) AnyQuantizedType {
	text := storage.text()
	if expressed != nil {
		text += ":" + helper.Text(ctx, "!quant.any", "its expressed type", expressed)
	}
	return helper.Make(ctx, mlirimpl.ParseType[AnyQuantizedType], "!quant.any<"+text+">")
}

// Storage describes the stored integers.
func (t AnyQuantizedType) Storage() Storage { return readStorage(helper.Read(t)) }

// ExpressedType returns the float type that the values stand for, and false if there is none.
func (t AnyQuantizedType) ExpressedType() (mlir.Type, bool) {
	r := helper.Read(t)
	if readStorage(r); !r.Take(":") {
		return nil, false
	}
	return r.Type(), true
}

// CalibratedQuantizedType is the type !quant.calibrated: a float whose range has been measured.
type CalibratedQuantizedType struct{ _CalibratedQuantizedType }

type _CalibratedQuantizedType = mlirimpl.TypeBase

// NewCalibratedQuantizedType returns a !quant.calibrated.
func NewCalibratedQuantizedType(expressed mlir.Type, min, max float64) CalibratedQuantizedType {
	ctx := helper.ContextOf("!quant.calibrated", "its expressed type", expressed)
	return helper.Make(ctx, mlirimpl.ParseType[CalibratedQuantizedType], fmt.Sprintf("!quant.calibrated<%s<%s:%s>>", expressed, floatText(min), floatText(max)))
}

// ExpressedType returns the float type.
func (t CalibratedQuantizedType) ExpressedType() mlir.Type { return helper.Read(t).Type() }

// Range returns the least and the greatest value.
func (t CalibratedQuantizedType) Range() (min, max float64) {
	r := helper.Read(t)
	r.Type()
	r.Expect("<")
	min = parseFloat(r, r.Number())
	r.Expect(":")
	return min, parseFloat(r, r.Number())
}
