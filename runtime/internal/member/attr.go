// Package member converts between the Go values of generated getters, setters
// and builders, and an op's attributes and properties.
package member

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// An Attr is an attribute or property that was read from an op. It converts to
// the Go value that suits the member's Storage, or panics if it is of another
// kind. An absent one converts to its default, or else to zero.
type Attr struct {
	node    *core.Node
	info    *table.OpInfo
	member  int
	present bool
}

// Get reads an attribute or property, and panics if a required one is absent.
func Get(op mlir.Operation, info *table.OpInfo, member int) Attr {
	m, isProperty := attrMember(info, member)
	a := Attr{info: info, member: member}
	if isProperty {
		a.node = core.Property(core.Op(op), m.Name)
	} else {
		a.node = core.Attr(core.Op(op), m.Name)
	}
	if a.node != nil && m.Storage != nil && m.Storage.Boxed {
		a.node = a.unbox()
	}
	a.present = a.node != nil
	switch {
	case a.present:
	case m.Storage != nil && m.Storage.Default != "":
		c, _ := core.Op(op).Get()
		var err error
		if a.node, err = format.TableAttr(c, m.Storage, m.Storage.Default); err != nil {
			a.fail("its default cannot be made: " + err.Error())
		}
	case m.Arity == table.Single && !m.Defaulted:
		a.fail("it is absent")
	}
	return a
}

func (a Attr) unbox() *core.Node {
	box := expect[mlir.ArrayAttr](a)
	switch box.NumElements() {
	case 0:
		return nil
	case 1:
		return core.AttrNode(box.Element(0))
	}
	a.failKind()
	return nil
}

func (a Attr) storage() *table.Storage {
	m, _ := attrMember(a.info, a.member)
	return m.Storage
}

func (a Attr) fail(why string) {
	m, isProperty := attrMember(a.info, a.member)
	diag.Fail("cannot read %s '%s' of a malformed '%s': %s", attrNoun(isProperty), m.Name, a.info.Name, why)
}

func (a Attr) failKind() {
	m, _ := attrMember(a.info, a.member)
	a.fail("it must be " + m.Constraint + ", but has " + a.node.Excerpt())
}

// expect returns a, which is not absent, as a builtin attribute.
func expect[W any](a Attr) W {
	wrapper, ok := a.node.Wrapper().(W)
	if !ok {
		a.failKind()
	}
	return wrapper
}

func (a Attr) expectType(t mlir.Type, text string) {
	if core.TypeNode(t) != format.TableType(a.node.Context(), text) {
		a.failKind()
	}
}

// Present reports whether the op has the attribute.
func (a Attr) Present() bool { return a.present }

// Int returns an integer or an enum. An unsigned one keeps its bits.
func (a Attr) Int() int64 {
	if a.node == nil {
		return 0
	}
	storage := a.storage()
	if value, ok := format.RecallInt(a.node, storage); ok {
		return int64(value)
	}
	if storage.Dialect != "" {
		value, ok := format.EnumIn(a.node, storage)
		if !ok {
			a.failKind()
		}
		return int64(value)
	}
	number := expect[mlir.IntegerAttr](a)
	if got, ok := a.otherSignedness(number, storage); ok {
		if got.IsSigned() {
			return number.Int64()
		}
		return int64(number.Uint64())
	}
	a.expectType(number.Type(), storage.Type)
	if storage.Kind == table.KindEnum || storage.Type[0] == 'u' {
		return int64(format.RememberInt(a.node, storage, number.Uint64()))
	}
	return int64(format.RememberInt(a.node, storage, uint64(number.Int64())))
}

// otherSignedness returns number's type if it differs from the member's in signedness
// alone. ODS names one type for builders, yet its predicate may fix only the width.
func (a Attr) otherSignedness(number mlir.IntegerAttr, storage *table.Storage) (mlir.IntegerType, bool) {
	got, isInteger := number.Type().(mlir.IntegerType)
	want, wantsInteger := format.TableType(a.node.Context(), storage.Type).Wrapper().(mlir.IntegerType)
	return got, storage.Kind == table.KindInt && isInteger && wantsInteger && got != want && got.Width() == want.Width()
}

// Float returns a float.
func (a Attr) Float() float64 {
	if a.node == nil {
		return 0
	}
	number := expect[mlir.FloatAttr](a)
	a.expectType(number.Type(), a.storage().Type)
	return number.Float64()
}

// Bool returns a bool, or whether a unit attribute is present.
func (a Attr) Bool() bool {
	if a.node == nil {
		return false
	}
	// A unit property that is not set shows as false.
	if _, isUnit := a.node.Wrapper().(mlir.UnitAttr); isUnit && a.storage().Kind == table.KindUnit {
		return true
	}
	bit := expect[mlir.IntegerAttr](a)
	a.expectType(bit.Type(), "i1")
	return bit.Bool()
}

// Text returns a string or a symbol.
func (a Attr) Text() string {
	if a.node == nil {
		return ""
	}
	if a.storage().Kind != table.KindSymbol {
		return expect[mlir.StringAttr](a).Value()
	}
	symbol := expect[mlir.SymbolRefAttr](a)
	if len(symbol.Nested()) > 0 {
		a.failKind()
	}
	return symbol.Root()
}

// dense returns a as a dense array if that is how it is stored.
func (a Attr) dense(elementType string) (array mlir.DenseArrayAttr, ok bool) {
	if a.node == nil || a.storage().Form != table.FormDense {
		return array, false
	}
	array = expect[mlir.DenseArrayAttr](a)
	a.expectType(array.ElementType(), elementType)
	return array, true
}

// elements converts each element of a plain array. Only an absent one gives nil.
func elements[T any](a Attr, convert func(Attr) T) []T {
	if a.node == nil {
		return nil
	}
	array := expect[mlir.ArrayAttr](a)
	values := make([]T, array.NumElements())
	for i := range values {
		a.node = core.AttrNode(array.Element(i))
		values[i] = convert(a)
	}
	return values
}

// notNil keeps an empty array apart from an absent one, as a builder's options do.
func notNil[T any](values []T) []T {
	if values == nil {
		return []T{}
	}
	return values
}

// Bools returns an array of bools.
func (a Attr) Bools() []bool {
	if array, ok := a.dense("i1"); ok {
		return notNil(mlir.ToSlice[bool](array))
	}
	return elements(a, Attr.Bool)
}

// Texts returns an array of strings or symbols.
func (a Attr) Texts() []string { return elements(a, Attr.Text) }

//go:noinline
func (a Attr) ints() []int64 {
	if array, ok := a.dense(a.storage().Type); ok {
		return notNil(mlir.ToSlice[int64](array))
	}
	return elements(a, Attr.Int)
}

//go:noinline
func (a Attr) floats() []float64 {
	if array, ok := a.dense(a.storage().Type); ok {
		return notNil(mlir.ToSlice[float64](array))
	}
	return elements(a, Attr.Float)
}

// Ints returns an array of integers or enums.
//
//go:noinline
func Ints[T Integer](a Attr) []T { return narrow[T](a.ints()) }

// Floats returns an array of floats.
//
//go:noinline
func Floats[T float32 | float64](a Attr) []T { return narrow[T](a.floats()) }

func narrow[T Integer | float32 | float64, Wide int64 | float64](wide []Wide) []T {
	if same, ok := any(wide).([]T); ok || wide == nil {
		return same
	}
	values := make([]T, len(wide))
	for i, value := range wide {
		values[i] = T(value)
	}
	return values
}

// AttributeAs returns the attribute as a wrapper or an interface.
//
//go:noinline
func AttributeAs[W mlir.Attribute](a Attr) W { return nodeAs[W](a, a.node) }

// TypeAs returns the type in a type attribute as a wrapper or an interface.
//
//go:noinline
func TypeAs[W mlir.Type](a Attr) W { return nodeAs[W](a, a.heldType()) }

//go:noinline
func (a Attr) heldType() *core.Node {
	if a.node == nil {
		return nil
	}
	return core.TypeNode(expect[mlir.TypeAttr](a).Value())
}

func nodeAs[W any](a Attr, n *core.Node) (wrapper W) {
	if n == nil {
		return wrapper
	}
	wrapper, ok := format.WrapAs[W](n)
	if !ok {
		a.failKind()
	}
	return wrapper
}
