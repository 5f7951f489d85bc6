package native

// #include "attributes.h"
// #include "operations.h"
// #include "tree.h"
import "C"

import "unsafe"

// This file has the Go forms of the structs and enums that calls.txt passes.

// Kind is the name that the public API gives to what lies at the address.
func (Op) Kind() string { return "Operation" }

// Kind is as [Op.Kind].
func (Value) Kind() string { return "Value" }

// Kind is as [Op.Kind].
func (Block) Kind() string { return "Block" }

// Kind is as [Op.Kind].
func (Region) Kind() string { return "Region" }

// Kind is as [Op.Kind].
func (Location) Kind() string { return "Location" }

// Kind is as [Op.Kind].
func (AffineExpr) Kind() string { return "AffineExpr" }

// Kind is as [Op.Kind].
func (AffineMap) Kind() string { return "AffineMap" }

// Kind is as [Op.Kind].
func (IntegerSet) Kind() string { return "IntegerSet" }

// NamedAttr is an MlirNamedAttribute.
type NamedAttr struct {
	Name  Identifier
	Value Attr
}

// A Use is an op that uses a value or a block. Index is the operand's, for a value.
type Use struct {
	Op    Op
	Index int
}

// PrintFlags says how to print IR.
type PrintFlags struct {
	ElideOver                                                   int
	Generic, DebugInfo, LocalScope, SkipRegions, AssumeVerified bool
}

// A List is one of the indexed lists of an op or a block.
type List int

// The lists.
const (
	Operands   List = C.MLIRGO_OPERANDS
	Results    List = C.MLIRGO_RESULTS
	Regions    List = C.MLIRGO_REGIONS
	Successors List = C.MLIRGO_SUCCESSORS
	Arguments  List = C.MLIRGO_ARGUMENTS
)

// ArrayKind is the element type of a dense array.
type ArrayKind int

// The element types that the C API knows, and then any other.
const (
	ArrayOfBool  ArrayKind = C.MLIRGO_ARRAY_BOOL
	ArrayOfI8    ArrayKind = C.MLIRGO_ARRAY_I8
	ArrayOfI16   ArrayKind = C.MLIRGO_ARRAY_I16
	ArrayOfI32   ArrayKind = C.MLIRGO_ARRAY_I32
	ArrayOfI64   ArrayKind = C.MLIRGO_ARRAY_I64
	ArrayOfF32   ArrayKind = C.MLIRGO_ARRAY_F32
	ArrayOfF64   ArrayKind = C.MLIRGO_ARRAY_F64
	ArrayOfOther ArrayKind = C.MLIRGO_ARRAY_OTHER
)

// An ArrayElement is a Go type that has an [ArrayKind].
type ArrayElement interface {
	bool | int8 | int16 | int32 | int64 | float32 | float64
}

// ArrayKindOf returns the kind of a dense array of T.
func ArrayKindOf[T ArrayElement]() ArrayKind {
	switch any(*new(T)).(type) {
	case bool:
		return ArrayOfBool
	case int8:
		return ArrayOfI8
	case int16:
		return ArrayOfI16
	case int32:
		return ArrayOfI32
	case int64:
		return ArrayOfI64
	case float32:
		return ArrayOfF32
	}
	return ArrayOfF64
}

// Order is the order of a walk.
type Order int

// The orders. Siblings visits the ops directly in a block.
const (
	Siblings  Order = C.MLIRGO_SIBLINGS
	Preorder  Order = C.MLIRGO_PREORDER
	Postorder Order = C.MLIRGO_POSTORDER
)

// A Cursor is the state of a walk.
type Cursor struct {
	Root  Op
	Block Block      // for Siblings, in place of Root
	Next  Op         // 0 at the start and at the end
	Name  Identifier // of the ops to visit, or 0 for all
	Order Order
}

// A Visit is an op that a walk has reached.
type Visit struct {
	Op         Op
	Name       Identifier
	Operands   [2]Value // the first ones, or 0
	Generation uint32   // left for the caller to fill in
}

// These compile only while each struct has the size of its C form.
var (
	_ [C.sizeof_MlirNamedAttribute]byte = [unsafe.Sizeof(NamedAttr{})]byte{}
	_ [C.sizeof_MlirgoUse]byte          = [unsafe.Sizeof(Use{})]byte{}
	_ [C.sizeof_MlirgoPrintFlags]byte   = [unsafe.Sizeof(PrintFlags{})]byte{}
	_ [C.sizeof_MlirgoCursor]byte       = [unsafe.Sizeof(Cursor{})]byte{}
	_ [C.sizeof_MlirgoVisit]byte        = [unsafe.Sizeof(Visit{})]byte{}
)

// Pointer returns the address of C memory as a pointer.
func Pointer[A ~uintptr](address A) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
