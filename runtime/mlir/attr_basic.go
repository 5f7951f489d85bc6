package mlir

import (
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// StringAttr is a string of any bytes. Its type is [NoneType] unless it was given one.
type StringAttr struct {
	_ distinct[StringAttr]
	typedBase
}

// NewStringAttr returns a string attribute.
func NewStringAttr(ctx *Context, value string) StringAttr {
	return attrAs[StringAttr](ctx.core(), ctx.native().StringAttrGet(value))
}

// NewTypedStringAttr returns a string attribute with a type, such as "a" : i32.
func NewTypedStringAttr(t Type, value string) StringAttr {
	c, ptr := typeParts(t)
	return attrAs[StringAttr](c, core.Nest(c, c.Native().StringAttrTypedGet(ptr, value), ptr))
}

// Value returns the string, without quotes or escapes.
func (a StringAttr) Value() string {
	return a.native().StringAttrGetValue(a.ptr())
}

// SymbolRefAttr refers to a symbol: a flat one such as @f, or a nested one such as @kernels::@f.
type SymbolRefAttr struct {
	_ distinct[SymbolRefAttr]
	attrBase
}

// NewSymbolRefAttr returns a reference to the symbol root, or to one nested in it. Names have no "@".
func NewSymbolRefAttr(ctx *Context, root string, nested ...string) SymbolRefAttr {
	if root == "" || slices.Contains(nested, "") {
		diag.Fail("the name of a symbol cannot be empty")
	}
	flat := make([]native.Attr, len(nested))
	for i, name := range nested {
		flat[i] = NewSymbolRefAttr(ctx, name).ptr()
	}
	ref := ctx.native().SymbolRefAttrGet(root, flat)
	return attrAs[SymbolRefAttr](ctx.core(), ref)
}

// Root returns the first name, which is the only one of a flat reference.
func (a SymbolRefAttr) Root() string {
	return a.native().SymbolRefAttrGetRootReference(a.ptr())
}

// Leaf returns the last name, that of the symbol itself.
func (a SymbolRefAttr) Leaf() string {
	return a.native().SymbolRefAttrGetLeafReference(a.ptr())
}

// Nested returns the names after the root. A flat reference has none.
func (a SymbolRefAttr) Nested() []string {
	return slices.Collect(eachIndex(a.native().SymbolRefAttrGetNumNestedReferences(a.ptr()), func(i int) string {
		return a.native().SymbolRefAttrGetRootReference(a.native().SymbolRefAttrGetNestedReference(a.ptr(), i))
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
	return attrAs[TypeAttr](c, core.Nest(c, c.Native().TypeAttrGet(ptr), ptr))
}

// Value returns the type that the attribute holds.
func (a TypeAttr) Value() Type {
	return typeAt(a.owner(), a.native().TypeAttrGetValue(a.ptr()))
}

// UnitAttr is a flag: it means something only by being present.
type UnitAttr struct {
	_ distinct[UnitAttr]
	attrBase
}

// NewUnitAttr returns the attribute unit.
func NewUnitAttr(ctx *Context) UnitAttr {
	return attrAs[UnitAttr](ctx.core(), ctx.native().UnitAttrGet())
}

// NewDistinctAttr returns an attribute that is equal to no other, such as the id
// of a function's debug information. It prints as distinct[0]<>.
func NewDistinctAttr(ctx *Context) Attribute {
	// The C API's function for this has a different name in different versions.
	attr, err := ctx.ParseAttribute("distinct[0]<>")
	if err != nil {
		panic(err)
	}
	return attr
}

// ArrayAttr is a list of attributes, such as [1, "a"].
type ArrayAttr struct {
	_ distinct[ArrayAttr]
	attrBase
}

// NewArrayAttr returns the list of the given attributes.
func NewArrayAttr(ctx *Context, elems ...Attribute) ArrayAttr {
	c, n := ctx.core(), ctx.native()
	parts := make([]native.Attr, len(elems))
	for i, elem := range elems {
		parts[i] = core.AttrNode(elem).AttrIn(c)
	}
	return attrAs[ArrayAttr](c, core.Nest(c, n.ArrayAttrGet(parts), parts...))
}

// NumElements returns the length of the list.
func (a ArrayAttr) NumElements() int {
	return a.native().ArrayAttrGetNumElements(a.ptr())
}

// Element returns element i.
func (a ArrayAttr) Element(i int) Attribute {
	diag.CheckIndex("array element", i, a.NumElements())
	return attrAt(a.owner(), a.native().ArrayAttrGetElement(a.ptr(), i))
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
	c, n := ctx.core(), ctx.native()
	seen := make(map[string]bool, len(entries))
	named := make([]native.NamedAttr, 0, len(entries))
	var depth mlirtext.Depth
	for _, entry := range entries {
		switch {
		case entry.Name == "":
			diag.Fail("the name of a dictionary entry cannot be empty")
		case seen[entry.Name]:
			diag.Fail("the dictionary has two entries named %q", entry.Name)
		case core.OptionalAttr(entry.Value) == nil:
			diag.Fail("the dictionary entry %q has a nil or zero Attribute", entry.Name)
		}
		seen[entry.Name] = true
		value := core.AttrNode(entry.Value).AttrIn(c)
		named, depth = append(named, native.NamedAttr{Name: c.Identifier(entry.Name), Value: value}), max(depth, core.DepthOf(c, value))
	}
	return attrAs[DictionaryAttr](c, core.WithDepth(c, n.DictionaryAttrGet(named), depth+mlirtext.Level))
}

// NumEntries returns the number of entries.
func (a DictionaryAttr) NumEntries() int {
	return a.native().DictionaryAttrGetNumElements(a.ptr())
}

// Entry returns entry i in the order of names.
func (a DictionaryAttr) Entry(i int) NamedAttribute {
	diag.CheckIndex("dictionary entry", i, a.NumEntries())
	var entry native.NamedAttr
	a.native().DictionaryEntry(a.ptr(), i, &entry)
	return NamedAttribute{a.native().IdentifierStr(entry.Name), attrAt(a.owner(), entry.Value)}
}

// Entries yields the entries in the order of their names.
func (a DictionaryAttr) Entries() iter.Seq[NamedAttribute] { return eachIndex(a.NumEntries(), a.Entry) }

// Lookup returns the value of the entry with a name, if there is one.
func (a DictionaryAttr) Lookup(name string) (Attribute, bool) {
	return presentAttr(a.owner(), a.native().DictionaryAttrGetElementByName(a.ptr(), name))
}

// StridedLayoutAttr is the layout of a memref as strides and an offset, such as strided<[4, 1], offset: ?>.
type StridedLayoutAttr struct {
	_ distinct[StridedLayoutAttr]
	attrBase
}

// NewStridedLayoutAttr returns a layout. Strides and offset count elements, and may be [Dynamic].
func NewStridedLayoutAttr(ctx *Context, strides []int64, offset int64) StridedLayoutAttr {
	if slices.Contains(strides, 0) {
		native.Need(20, "a stride of zero")
	}
	layout := ctx.native().StridedLayoutAttrGet(offset, strides)
	return attrAs[StridedLayoutAttr](ctx.core(), layout)
}

// Strides returns the stride of each dimension.
func (a StridedLayoutAttr) Strides() []int64 {
	return slices.Collect(eachIndex(a.native().StridedLayoutAttrGetNumStrides(a.ptr()), func(i int) int64 {
		return a.native().StridedLayoutAttrGetStride(a.ptr(), i)
	}))
}

// Offset returns where the first element lies.
func (a StridedLayoutAttr) Offset() int64 {
	return a.native().StridedLayoutAttrGetOffset(a.ptr())
}
