package table

import (
	"sync/atomic"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// Format describes the parameters of a TypeDef or an AttrDef, and their text.
// Like the other tables, it may gain fields but never change them.
type Format struct {
	Dialect, Mnemonic string
	Assembly          string // its declarative format, in the syntax of ODS
	Params            []Param

	elements atomic.Pointer[[]*asmformat.Element]
	parts    any
}

// SetParts gives a format the means to exchange the attributes inside its own. See package format.
func SetParts(f *Format, parts any) { f.parts = parts }

// PartsOf returns what [SetParts] gave f, or nil.
func PartsOf(f *Format) any { return f.parts }

// Param describes a parameter, or the elements of one that is a list.
type Param struct {
	Name string
	Kind ValueKind
	Elem *Param // of a KindList, or of a KindText that has commas

	// Open and Close stand around a list, or around an enum inside its attribute.
	Open, Close string
	// Dialect and Mnemonic name the def that the value is, if it is printed without them.
	// Dialect alone says that the value may be any def of that dialect, printed without it.
	Dialect, Mnemonic string

	Enum   *Enum
	Quoted bool // several bits of the enum are printed as one string

	SelfType bool // it is the type of the attribute, and follows a colon
	Distinct bool // it is a required distinct attribute, and the constructor makes a new one for nil
	Optional bool // it may be left out
	// Default is the value that is left out, if Go knows it. It has the getter's
	// type, but for a type or an attribute it is MLIR's text.
	Default any
}

// Elements returns a format's parsed Assembly.
func Elements(f *Format) []*asmformat.Element {
	if elements := f.elements.Load(); elements != nil {
		return *elements
	}
	names := make([]string, len(f.Params))
	for i, p := range f.Params {
		if !p.SelfType {
			names[i] = p.Name
		}
	}
	elements, err := asmformat.Parse(f.Assembly, names)
	if err != nil {
		diag.Fail("the generated format of %s.%s is malformed: %v", f.Dialect, f.Mnemonic, err)
	}
	f.elements.Store(&elements)
	return elements
}
