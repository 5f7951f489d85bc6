package mlir

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Scalar is a Go type that converts to and from the elements of a constant:
//
//   - bool for i1;
//   - any integer for any integer type and index. A value that does not fit
//     panics. A signless element reads as unsigned into an unsigned Go type;
//   - either float for any float type. Writing rounds as [NewFloatAttr] does;
//     reading into a float32 panics if that would round;
//   - either complex for a complex type of floats, likewise;
//   - string for any other type.
type Scalar interface {
	~bool | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~complex64 | ~complex128 | ~string
}

// ToSlice returns a copy of all elements of an [ElementsAttr], a [DenseArrayAttr],
// or an [ArrayAttr] of numbers or strings. It converts them as [Scalar] describes.
// It refuses to expand a splat or a sparse constant beyond 4 GiB.
func ToSlice[T Scalar](a Attribute) []T {
	n := core.AttrNode(a)
	switch a := n.Wrapper().(type) {
	case DenseElementsAttr:
		return denseToSlice[T](a)
	case SparseElementsAttr:
		return sparseToSlice[T](a)
	case DenseResourceElementsAttr:
		return resourceToSlice[T](a)
	case DenseArrayAttr:
		return denseArrayToSlice[T](a)
	case ArrayAttr:
		return attrsToSlice[T](slices.Collect(a.Elements()))
	}
	diag.Fail("%s has no elements to put in a slice", n.Excerpt())
	return nil
}

func attrsToSlice[T Scalar](attrs []Attribute) []T {
	values := make([]T, len(attrs))
	kind := scalarKindOf[T]()
	for i, a := range attrs {
		to := reflect.ValueOf(&values[i]).Elem()
		switch a := a.(type) {
		case IntegerAttr:
			checkScalarKind[T](a.Type())
			switch kind {
			case boolScalar:
				to.SetBool(a.Bool())
			case signedScalar:
				setInt(to, a.Int64())
			case unsignedScalar:
				setUint(to, a.Uint64())
			}
		case FloatAttr:
			checkScalarKind[T](a.Type())
			setFloat(to, a.Float64())
		case StringAttr:
			checkScalarKind[T](NewNoneType(a.Context()))
			to.SetString(a.Value())
		default:
			diag.Fail("element %d is %s, which is neither a number nor a string", i, core.AttrNode(a).Excerpt())
		}
	}
	return values
}

func setInt(to reflect.Value, value int64) {
	if to.OverflowInt(value) {
		failGoRange(value, to)
	}
	to.SetInt(value)
}

func setUint(to reflect.Value, value uint64) {
	if to.OverflowUint(value) {
		failGoRange(value, to)
	}
	to.SetUint(value)
}

func setFloat(to reflect.Value, value float64) {
	if to.SetFloat(value); to.Float() != value && value == value {
		failGoRange(value, to)
	}
}

func failGoRange(value any, to reflect.Value) {
	diag.Fail("the element %v does not fit in a Go %s", value, to.Type())
}

type scalarKind uint8

const (
	boolScalar scalarKind = iota
	signedScalar
	unsignedScalar
	floatScalar
	complexScalar
	stringScalar
)

func scalarKindOf[T Scalar]() scalarKind {
	switch zero := reflect.Zero(reflect.TypeFor[T]()); {
	case zero.CanInt():
		return signedScalar
	case zero.CanUint():
		return unsignedScalar
	case zero.CanFloat():
		return floatScalar
	case zero.CanComplex():
		return complexScalar
	case zero.Kind() == reflect.Bool:
		return boolScalar
	}
	return stringScalar
}

// checkScalarKind panics unless T converts to and from elem.
func checkScalarKind[T Scalar](elem Type) {
	kind := scalarKindOf[T]()
	ok, want := kind == stringScalar, "strings"
	switch elem := elem.(type) {
	case IntegerType, IndexType:
		ok, want = kind == signedScalar || kind == unsignedScalar || kind == boolScalar && isOneBit(elem), "integers"
	case FloatType:
		ok, want = kind == floatScalar, "floats"
	case ComplexType:
		if _, ofFloats := elem.ElementType().(FloatType); !ofFloats {
			diag.Fail("no Go type matches elements of %s: use their bytes", elem)
		}
		ok, want = kind == complexScalar, "complex numbers"
	case NoneType:
		if !ok {
			diag.Fail("the elements are strings, which do not match the Go type %s", reflect.TypeFor[T]())
		}
	}
	if !ok {
		diag.Fail("elements of %s are %s, which do not match the Go type %s", elem, want, reflect.TypeFor[T]())
	}
}

// recast views the memory of a slice as another type, whose size divides the slice's.
func recast[To, From any](s []From) []To {
	length := uintptr(len(s)) * unsafe.Sizeof(*new(From)) / unsafe.Sizeof(*new(To))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), length)
}

func bytesOf[T any](s []T) []byte { return recast[byte](s) }
