package jit

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unsafe"
)

// A scalar is an MLIR type that has a Go counterpart.
type scalar struct {
	name     string
	lowered  string // its name in the llvm dialect
	goType   reflect.Type
	memref   reflect.Type // the MemRef of goType
	bitsOnly bool         // Go has no such number, so it serves only as an element
}

func newScalar[T Element](name, lowered string) scalar {
	return scalar{name, lowered, reflect.TypeFor[T](), reflect.TypeFor[MemRef[T]](), strings.HasSuffix(name, "f16")}
}

var pointer = scalar{name: "!llvm.ptr", lowered: "ptr", goType: reflect.TypeFor[unsafe.Pointer]()}

var scalars = [...]scalar{
	newScalar[bool]("i1", "i1"), newScalar[int]("index", "i64"),
	newScalar[int8]("i8", "i8"), newScalar[int8]("si8", "i8"), newScalar[uint8]("ui8", "i8"),
	newScalar[int16]("i16", "i16"), newScalar[int16]("si16", "i16"), newScalar[uint16]("ui16", "i16"),
	newScalar[int32]("i32", "i32"), newScalar[int32]("si32", "i32"), newScalar[uint32]("ui32", "i32"),
	newScalar[int64]("i64", "i64"), newScalar[int64]("si64", "i64"), newScalar[uint64]("ui64", "i64"),
	newScalar[uint16]("f16", "f16"), newScalar[uint16]("bf16", "bf16"),
	newScalar[float32]("f32", "f32"), newScalar[float64]("f64", "f64"),
	newScalar[complex64]("complex<f32>", "struct<(f32, f32)>"), newScalar[complex128]("complex<f64>", "struct<(f64, f64)>"),
}

func findScalar(name string) *scalar {
	for i := range scalars {
		if scalars[i].name == name {
			return &scalars[i]
		}
	}
	return nil
}

func isSigned(t reflect.Type) bool   { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Int64 }
func isUnsigned(t reflect.Type) bool { return reflect.Uint <= t.Kind() && t.Kind() <= reflect.Uint64 }

// isSignless reports whether s is an integer that may be read with or without a sign.
func (s *scalar) isSignless() bool { return s.name[0] == 'i' && isSigned(s.goType) }

// isStoredAs reports whether memory that holds ts can be read as holding s.
func (s *scalar) isStoredAs(t reflect.Type) bool {
	if s == &pointer {
		return t.Kind() == reflect.UnsafePointer || t.Kind() == reflect.Pointer || t.Kind() == reflect.Uintptr
	}
	if isSigned(t) && isSigned(s.goType) || isUnsigned(t) && (isUnsigned(s.goType) || s.isSignless()) {
		return t.Size() == s.goType.Size()
	}
	return t.Kind() == s.goType.Kind()
}

// store converts an argument of Call, and puts it into a frame.
func (s *scalar) store(to unsafe.Pointer, arg any) error {
	from, into := reflect.ValueOf(arg), reflect.NewAt(s.goType, to).Elem()
	switch {
	case s == &pointer && arg == nil:
		*(*uintptr)(to) = 0
	case s == &pointer && from.Kind() == reflect.Uintptr:
		*(*uintptr)(to) = uintptr(from.Uint())
	case s == &pointer && (s.isStoredAs(from.Type()) || from.Kind() == reflect.Slice):
		*(*uintptr)(to) = from.Pointer()
	case from.Kind() == reflect.Bool && into.Kind() == reflect.Bool:
		into.SetBool(from.Bool())
	case from.CanComplex() && into.CanComplex():
		into.SetComplex(from.Complex())
	case from.CanFloat() && into.CanFloat():
		if into.OverflowFloat(from.Float()) {
			return fmt.Errorf("%v is out of its range", arg)
		}
		into.SetFloat(from.Float())
	case (from.CanInt() || from.CanUint()) && (into.CanInt() || into.CanUint()):
		if !s.holds(from) {
			return fmt.Errorf("%v is out of its range", arg)
		}
		into.Set(from.Convert(s.goType))
	default:
		return fmt.Errorf("got %s, want %v", describe(arg), s.goType)
	}
	return nil
}

// holds reports whether an integer is in range. A signless type takes the
// range that goes with the sign of the Go type.
func (s *scalar) holds(integer reflect.Value) bool {
	largest := uint64(math.MaxUint64) >> (64 - s.goType.Bits())
	if isSigned(s.goType) && !(s.isSignless() && integer.CanUint()) {
		largest /= 2
	}
	if integer.CanUint() {
		return integer.Uint() <= largest
	}
	if n := integer.Int(); n < 0 {
		return isSigned(s.goType) && uint64(^n) <= largest
	}
	return uint64(integer.Int()) <= largest
}

func describe(arg any) string {
	if arg == nil {
		return "nil"
	}
	return reflect.TypeOf(arg).String()
}
