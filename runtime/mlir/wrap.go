package mlir

import (
	"iter"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// distinct keeps wrappers from being converted to one another. It is no generic
// base with methods, since every importing package would compile those again.
type distinct[Self any] = [0]*Self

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

func (ctx *Context) native() *native.Context { return ctx.core().Native() }

func (t typeBase) ptr() native.Type        { return t.node().Type() }
func (t typeBase) owner() *core.Context    { return t.node().Context() }
func (t typeBase) native() *native.Context { return t.owner().Native() }
func (a attrBase) ptr() native.Attr        { return a.node().Attr() }
func (a attrBase) owner() *core.Context    { return a.node().Context() }
func (a attrBase) native() *native.Context { return a.owner().Native() }

// typeAs and attrAs wrap an address that is known to be of W's class.
func typeAs[W Type](c *core.Context, ptr native.Type) W      { return core.Wrap[W](c.Type(ptr)) }
func attrAs[W Attribute](c *core.Context, ptr native.Attr) W { return core.Wrap[W](c.Attr(ptr)) }

// typeParts returns the context and the address of t, and panics if t is not usable.
func typeParts(t Type) (*core.Context, native.Type) {
	n := core.TypeNode(t)
	return n.Context(), n.Type()
}

// ownWrapper returns t as this package wraps it, even if the caller embedded it in a struct.
func ownWrapper(t Type) any {
	n := core.TypeNode(t)
	n.Ptr()
	return n.Wrapper()
}

// addressesOfTypes checks that all the types belong to c.
func addressesOfTypes(c *core.Context, types []Type) []native.Type {
	all := make([]native.Type, len(types))
	for i, t := range types {
		all[i] = core.TypeNode(t).TypeIn(c)
	}
	return all
}

// addressOrNull returns the address of an optional attribute that must belong to c.
func addressOrNull(c *core.Context, a Attribute) native.Attr {
	if n := core.OptionalAttr(a); n != nil {
		return n.AttrIn(c)
	}
	return 0
}

// presentAttr returns an optional attribute in the form of a getter.
func presentAttr(c *core.Context, a native.Attr) (Attribute, bool) {
	found := attrAt(c, a)
	return found, found != nil
}

// eachIndex yields the elements of an immutable collection.
func eachIndex[T any](count int, at func(int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < count && yield(at(i)); i++ {
		}
	}
}
