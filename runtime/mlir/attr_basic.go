package mlir

// #include "../internal/core/mlirgo.h"
import "C"

import (
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// StringAttr is a string of any bytes. Its type is [NoneType] unless it was given one.
type StringAttr struct {
	_ distinct[StringAttr]
	typedBase
}

// NewStringAttr returns a string attribute.
func NewStringAttr(ctx *Context, value string) StringAttr {
	return attrAs[StringAttr](ctx.core(), core.Address(C.mlirStringAttrGet(ctx.capi(), core.StringRef[C.MlirStringRef](value))))
}

// NewTypedStringAttr returns a string attribute with a type, such as "a" : i32.
func NewTypedStringAttr(t Type, value string) StringAttr {
	c, ptr := typeParts(t)
	return attrAs[StringAttr](c, c.Nest(func() uintptr {
		return core.Address(C.mlirStringAttrTypedGet(core.As[C.MlirType](ptr), core.StringRef[C.MlirStringRef](value)))
	}, ptr))
}

// Value returns the string, without quotes or escapes.
func (a StringAttr) Value() string {
	return core.GoString(a.owner(), C.mlirStringAttrGetValue(a.capi()))
}

// SymbolRefAttr refers to a symbol: a flat one such as @f, or a nested one such as @kernels::@f.
type SymbolRefAttr struct {
	_ distinct[SymbolRefAttr]
	attrBase
}

// NewSymbolRefAttr returns a reference to the symbol root, or to one nested in it. Names have no "@".
func NewSymbolRefAttr(ctx *Context, root string, nested ...string) SymbolRefAttr {
	context := ctx.capi()
	if root == "" || slices.Contains(nested, "") {
		core.Fail("the name of a symbol cannot be empty")
	}
	flat := make([]uintptr, len(nested))
	for i, name := range nested {
		flat[i] = NewSymbolRefAttr(ctx, name).node().Ptr()
	}
	ref := C.mlirSymbolRefAttrGet(context, core.StringRef[C.MlirStringRef](root), C.intptr_t(len(flat)), cArray[C.MlirAttribute](flat))
	return attrAs[SymbolRefAttr](ctx.core(), core.Address(ref))
}

// Root returns the first name, which is the only one of a flat reference.
func (a SymbolRefAttr) Root() string {
	return core.GoString(a.owner(), C.mlirSymbolRefAttrGetRootReference(a.capi()))
}

// Leaf returns the last name, that of the symbol itself.
func (a SymbolRefAttr) Leaf() string {
	return core.GoString(a.owner(), C.mlirSymbolRefAttrGetLeafReference(a.capi()))
}

// Nested returns the names after the root. A flat reference has none.
func (a SymbolRefAttr) Nested() []string {
	return slices.Collect(eachIndex(int(C.mlirSymbolRefAttrGetNumNestedReferences(a.capi())), func(i int) string {
		return core.GoString(a.owner(), C.mlirFlatSymbolRefAttrGetValue(C.mlirSymbolRefAttrGetNestedReference(a.capi(), C.intptr_t(i))))
	}))
}

// TypeAttr holds a type.
type TypeAttr struct {
	_ distinct[TypeAttr]
	attrBase
}

// NewTypeAttr returns the attribute that holds t.
func NewTypeAttr(t Type) TypeAttr {
	c, ptr := typeParts(t)
	return attrAs[TypeAttr](c, c.Nest(func() uintptr { return core.Address(C.mlirTypeAttrGet(core.As[C.MlirType](ptr))) }, ptr))
}

// Value returns the type that the attribute holds.
func (a TypeAttr) Value() Type {
	return typeAt(a.owner(), core.Address(C.mlirTypeAttrGetValue(a.capi())))
}

// UnitAttr is a flag: it means something only by being present.
type UnitAttr struct {
	_ distinct[UnitAttr]
	attrBase
}

// NewUnitAttr returns the attribute unit.
func NewUnitAttr(ctx *Context) UnitAttr {
	return attrAs[UnitAttr](ctx.core(), core.Address(C.mlirUnitAttrGet(ctx.capi())))
}

// ArrayAttr is a list of attributes, such as [1, "a"].
type ArrayAttr struct {
	_ distinct[ArrayAttr]
	attrBase
}

// NewArrayAttr returns the list of the given attributes.
func NewArrayAttr(ctx *Context, elems ...Attribute) ArrayAttr {
	c, context := ctx.core(), ctx.capi()
	parts := make([]uintptr, len(elems))
	for i, elem := range elems {
		parts[i] = core.AttrNode(elem).PtrIn(c)
	}
	return attrAs[ArrayAttr](c, c.Nest(func() uintptr {
		return core.Address(C.mlirArrayAttrGet(context, C.intptr_t(len(parts)), cArray[C.MlirAttribute](parts)))
	}, parts...))
}

// NumElements returns the length of the list.
func (a ArrayAttr) NumElements() int {
	return int(core.Keep(a.owner(), C.mlirArrayAttrGetNumElements(a.capi())))
}

// Element returns element i.
func (a ArrayAttr) Element(i int) Attribute {
	core.CheckIndex("array element", i, a.NumElements())
	return attrAt(a.owner(), core.Address(C.mlirArrayAttrGetElement(a.capi(), C.intptr_t(i))))
}

// Elements yields the elements in order.
func (a ArrayAttr) Elements() iter.Seq[Attribute] { return eachIndex(a.NumElements(), a.Element) }

// DictionaryAttr maps names to attributes, such as {a = 1}. Its entries are sorted by name.
type DictionaryAttr struct {
	_ distinct[DictionaryAttr]
	attrBase
}

// NewDictionaryAttr returns the dictionary of the given entries. It panics if a name is empty or repeated.
func NewDictionaryAttr(ctx *Context, entries ...NamedAttribute) DictionaryAttr {
	c, context := ctx.core(), ctx.capi()
	seen := make(map[string]bool, len(entries))
	pairs := make([]uintptr, 0, 2*len(entries)) // the layout of MlirNamedAttribute
	for _, entry := range entries {
		switch {
		case entry.Name == "":
			core.Fail("the name of a dictionary entry cannot be empty")
		case seen[entry.Name]:
			core.Fail("the dictionary has two entries named %q", entry.Name)
		case core.OptionalAttr(entry.Value) == nil:
			core.Fail("the dictionary entry %q has a nil or zero Attribute", entry.Name)
		}
		seen[entry.Name] = true
		pairs = append(pairs, c.Identifier(entry.Name), core.AttrNode(entry.Value).PtrIn(c))
	}
	return attrAs[DictionaryAttr](c, c.Nest(func() uintptr {
		return core.Address(C.mlirDictionaryAttrGet(context, C.intptr_t(len(entries)), cArray[C.MlirNamedAttribute](pairs)))
	}, pairs...))
}

// NumEntries returns the number of entries.
func (a DictionaryAttr) NumEntries() int {
	return int(core.Keep(a.owner(), C.mlirDictionaryAttrGetNumElements(a.capi())))
}

// Entry returns entry i in the order of names.
func (a DictionaryAttr) Entry(i int) NamedAttribute {
	core.CheckIndex("dictionary entry", i, a.NumEntries())
	c, entry := a.owner(), C.mlirDictionaryAttrGetElement(a.capi(), C.intptr_t(i))
	return NamedAttribute{c.IdentifierText(core.Address(entry.name)), attrAt(c, core.Address(entry.attribute))}
}

// Entries yields the entries in the order of their names.
func (a DictionaryAttr) Entries() iter.Seq[NamedAttribute] { return eachIndex(a.NumEntries(), a.Entry) }

// Lookup returns the value of the entry with a name, if there is one.
func (a DictionaryAttr) Lookup(name string) (Attribute, bool) {
	return presentAttr(a.owner(), C.mlirDictionaryAttrGetElementByName(a.capi(), core.StringRef[C.MlirStringRef](name)))
}

// StridedLayoutAttr is the layout of a memref as strides and an offset, such as strided<[4, 1], offset: ?>.
type StridedLayoutAttr struct {
	_ distinct[StridedLayoutAttr]
	attrBase
}

// NewStridedLayoutAttr returns a layout. Strides and offset count elements, and may be [Dynamic].
func NewStridedLayoutAttr(ctx *Context, strides []int64, offset int64) StridedLayoutAttr {
	if slices.Contains(strides, 0) {
		core.Need(20, "a stride of zero")
	}
	layout := C.mlirStridedLayoutAttrGet(ctx.capi(), C.int64_t(offset), C.intptr_t(len(strides)), cArray[C.int64_t](strides))
	return attrAs[StridedLayoutAttr](ctx.core(), core.Address(layout))
}

// Strides returns the stride of each dimension.
func (a StridedLayoutAttr) Strides() []int64 {
	return slices.Collect(eachIndex(int(C.mlirStridedLayoutAttrGetNumStrides(a.capi())), func(i int) int64 {
		return int64(core.Keep(a.owner(), C.mlirStridedLayoutAttrGetStride(a.capi(), C.intptr_t(i))))
	}))
}

// Offset returns where the first element lies.
func (a StridedLayoutAttr) Offset() int64 {
	return int64(core.Keep(a.owner(), C.mlirStridedLayoutAttrGetOffset(a.capi())))
}
