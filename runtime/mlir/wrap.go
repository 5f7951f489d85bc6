package mlir

/*
#include "../internal/core/mlirgo.h"

// Each returns an index into the Go table of the same order, or -1.
static int typeClass(uintptr_t address) {
  static bool (*const is[])(MlirType) = {
      mlirTypeIsAInteger, mlirTypeIsAIndex, mlirTypeIsAFloat, mlirTypeIsANone, mlirTypeIsAComplex,
      mlirTypeIsAVector, mlirTypeIsARankedTensor, mlirTypeIsAUnrankedTensor, mlirTypeIsAMemRef,
      mlirTypeIsAUnrankedMemRef, mlirTypeIsATuple, mlirTypeIsAFunction};
  for (size_t i = 0; i < sizeof is / sizeof *is; i++)
    if (is[i](AS(MlirType, address)))
      return i;
  return -1;
}

static bool isDenseArray(MlirAttribute a) {
  return mlirTypeIDEqual(mlirAttributeGetTypeID(a), mlirDenseArrayAttrGetTypeID());
}

static int attrClass(uintptr_t address) {
  static bool (*const is[])(MlirAttribute) = {
      mlirAttributeIsAInteger, mlirAttributeIsAFloat, mlirAttributeIsAString, mlirAttributeIsASymbolRef,
      mlirAttributeIsAType, mlirAttributeIsAUnit, mlirAttributeIsAArray, mlirAttributeIsADictionary,
      isDenseArray, mlirAttributeIsADenseElements, mlirAttributeIsASparseElements,
      mlirAttributeIsADenseResourceElements, mlirAttributeIsAAffineMap, mlirAttributeIsAIntegerSet,
      mlirAttributeIsAStridedLayout, mlirAttributeIsALocation};
  for (size_t i = 0; i < sizeof is / sizeof *is; i++)
    if (is[i](AS(MlirAttribute, address)))
      return i;
  return -1;
}
*/
import "C"

import (
	"iter"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

var typeWrappers = [...]func(*core.Node) any{
	boxAs[IntegerType], boxAs[IndexType], boxAs[FloatType], boxAs[NoneType], boxAs[ComplexType],
	boxAs[VectorType], boxAs[RankedTensorType], boxAs[UnrankedTensorType], boxAs[MemRefType],
	boxAs[UnrankedMemRefType], boxAs[TupleType], boxAs[FunctionType],
}

var attrWrappers = [...]func(*core.Node) any{
	boxAs[IntegerAttr], boxAs[FloatAttr], boxAs[StringAttr], boxAs[SymbolRefAttr],
	boxAs[TypeAttr], boxAs[UnitAttr], boxAs[ArrayAttr], boxAs[DictionaryAttr],
	boxAs[DenseArrayAttr], boxAs[DenseElementsAttr], boxAs[SparseElementsAttr],
	boxAs[DenseResourceElementsAttr], boxAs[AffineMapAttr], boxAs[IntegerSetAttr],
	boxAs[StridedLayoutAttr], boxAs[LocationAttr],
}

// distinct keeps wrappers from being converted to one another. It is no generic
// base with methods, since every importing package would compile those again.
type distinct[Self any] = [0]*Self

func boxAs[W any](n *core.Node) any { return core.Wrap[W](n) }

func init() {
	core.Hooks.WrapType = func(n *core.Node) any {
		// A dialect's type may implement the float interface.
		if class := C.typeClass(C.uintptr_t(n.Ptr())); class >= 0 && n.Class() == (core.Class{}) {
			return typeWrappers[class](n)
		}
		return core.Wrap[otherType](n)
	}
	core.Hooks.WrapAttr = func(n *core.Node) any {
		if class := C.attrClass(C.uintptr_t(n.Ptr())); class >= 0 {
			return attrWrappers[class](n)
		}
		return core.Wrap[otherAttr](n)
	}
}

// Equal reports whether a and b are the same type, attribute, op, value, block or
// region. It is ==, but also true in two cases where that is false:
//
//   - one live handle was made inside a pass, pattern or capsule callback, and the other outside it;
//   - two generated packages for one dialect each wrap a type or attribute in their own Go type.
func Equal(a, b interface{ Context() *Context }) bool {
	switch x := a.(type) {
	case Type:
		y, _ := b.(Type)
		return (y != nil || b == nil) && core.OptionalType(x) == core.OptionalType(y)
	case Attribute:
		y, _ := b.(Attribute)
		return (y != nil || b == nil) && core.OptionalAttr(x) == core.OptionalAttr(y)
	case nil:
		return b == nil || Equal(b, a)
	case Operation:
		y, ok := b.(Operation)
		return ok && sameIR(x.core(), y.core())
	case Value:
		y, ok := b.(Value)
		return ok && sameIR(x.core(), y.core())
	case Block:
		y, ok := b.(Block)
		return ok && sameIR(x.core(), y.core())
	case Region:
		y, ok := b.(Region)
		return ok && sameIR(x.core(), y.core())
	}
	return a == b
}

// sameIR is == for handles that may come from different callbacks.
func sameIR[K core.Kind](a, b core.Handle[K]) bool {
	return a == b || a.Live() && b.Live() && a.Retained() == b.Retained()
}

func (ctx *Context) capi() C.MlirContext { return core.As[C.MlirContext](ctx.core().Ptr()) }

func (t typeBase) capi() C.MlirType      { return core.As[C.MlirType](t.node().Ptr()) }
func (t typeBase) owner() *core.Context  { return t.node().Context() }
func (a attrBase) capi() C.MlirAttribute { return core.As[C.MlirAttribute](a.node().Ptr()) }
func (a attrBase) owner() *core.Context  { return a.node().Context() }

// typeAs and attrAs wrap an address that is known to be of W's class.
func typeAs[W Type](c *core.Context, ptr uintptr) W      { return core.Wrap[W](c.Type(ptr)) }
func attrAs[W Attribute](c *core.Context, ptr uintptr) W { return core.Wrap[W](c.Attr(ptr)) }

// typeParts returns the context and the address of t, and panics if t is not usable.
func typeParts(t Type) (*core.Context, uintptr) {
	n := core.TypeNode(t)
	return n.Context(), n.Ptr()
}

// ownWrapper returns t as this package wraps it, even if the caller embedded it in a struct.
func ownWrapper(t Type) any {
	n := core.TypeNode(t)
	n.Ptr()
	return n.Wrapper()
}

// addressesOfTypes checks that all the types belong to c.
func addressesOfTypes(c *core.Context, types []Type) []uintptr {
	all := make([]uintptr, len(types))
	for i, t := range types {
		all[i] = core.TypeNode(t).PtrIn(c)
	}
	return all
}

// addressOrNull returns the address of an optional attribute that must belong to c.
func addressOrNull(c *core.Context, a Attribute) uintptr {
	if n := core.OptionalAttr(a); n != nil {
		return n.PtrIn(c)
	}
	return 0
}

// presentAttr returns an optional attribute in the form of a getter.
func presentAttr(c *core.Context, a C.MlirAttribute) (Attribute, bool) {
	found := attrAt(c, core.Address(a))
	return found, found != nil
}

// cArray lends a slice to one C call as an array of T, which has the layout of E.
func cArray[T, E any](s []E) *T { return (*T)(unsafe.Pointer(unsafe.SliceData(s))) }

// eachIndex yields the elements of an immutable collection.
func eachIndex[T any](count int, at func(int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < count && yield(at(i)); i++ {
		}
	}
}

// soleOpts returns the options that a constructor was given, if any.
func soleOpts[O any](opts []O) O { return core.SoleOpts(opts) }
