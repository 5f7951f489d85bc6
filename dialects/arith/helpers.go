package arith

import (
	"math"
	"math/big"
	"reflect"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// ConstantOf builds a constant of type t from a Go number or bool. t is a
// signless integer, index or float type, or a tensor or vector of one, whose
// elements then all have the value.
//
// A float type rounds to its nearest value. Any other panics unless it holds the value exactly.
func ConstantOf[T ~bool | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64](
	b *mlir.Builder, t mlir.Type, value T,
) mlir.Value {
	return Constant(b, constantAttr(t, reflect.ValueOf(value)))
}

// ConstantIndex builds a constant of type index.
func ConstantIndex(b *mlir.Builder, value int64) mlir.Value {
	return Constant(b, mlir.NewIntegerAttr(b.Context().Index(), value))
}

const constantName helper.Op = "arith.constant"

func constantAttr(t mlir.Type, value reflect.Value) mlir.Attribute {
	switch t := t.(type) {
	case mlir.FloatType:
		return mlir.NewFloatAttr(t, floatOf(t, value))
	case mlir.IndexType:
		return integerAttr(t, value)
	case mlir.IntegerType:
		if t.IsSignless() {
			return integerAttr(t, value)
		}
	case mlir.RankedTensorType:
		return splatAttr(t, value)
	case mlir.VectorType:
		return splatAttr(t, value)
	}
	constantName.Fail("its type must be a signless integer, index or float, or a tensor or vector of one, not %v", t)
	return nil
}

func splatAttr(t mlir.ShapedType, value reflect.Value) mlir.Attribute {
	switch element := constantAttr(t.ElementType(), value).(type) {
	case mlir.FloatAttr:
		return mlir.NewSplatElementsAttr(t, element.Float64())
	case mlir.IntegerAttr:
		if element.Type() == mlir.Type(t.Context().I1()) {
			return mlir.NewSplatElementsAttr(t, element.Bool())
		}
		return mlir.NewSplatElementsAttr(t, element.Int64())
	}
	constantName.Fail("the elements of %s are not numbers", t)
	return nil
}

func floatOf(t mlir.Type, value reflect.Value) float64 {
	if value.Kind() == reflect.Bool {
		constantName.Fail("a bool is an i1, not %s", t)
	}
	return value.Convert(reflect.TypeFor[float64]()).Float()
}

func integerAttr(t mlir.Type, value reflect.Value) mlir.IntegerAttr {
	switch {
	case value.CanInt():
		return mlir.NewIntegerAttr(t, value.Int())
	case value.CanUint():
		return mlir.NewBigIntegerAttr(t, new(big.Int).SetUint64(value.Uint()))
	case value.Kind() == reflect.Bool && t == mlir.Type(t.Context().I1()):
		return mlir.NewBoolAttr(t.Context(), value.Bool())
	}
	float := floatOf(t, value)
	if float != math.Trunc(float) || math.IsInf(float, 0) {
		constantName.Fail("%v is not a whole number, as %s needs", float, t)
	}
	whole, _ := big.NewFloat(float).Int(nil)
	return mlir.NewBigIntegerAttr(t, whole)
}
