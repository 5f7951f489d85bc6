package table

import (
	"iter"
	"reflect"
	"sync"
	"sync/atomic"
)

// registered is the newest entry in the list of tables.
var registered atomic.Pointer[Dialect]

// Builtin is the Name of the table of package mlir's types and attributes. Their
// mnemonics are the C API's names for their classes, and "" stands for any other.
const Builtin = ""

// Register adds a table, with what checks IR against it. It runs in init, so it allocates nothing.
func Register(d *Dialect, checker any) {
	d.checker = checker
	for {
		d.next = registered.Load()
		if registered.CompareAndSwap(d.next, d) {
			return
		}
	}
}

// CheckerOf returns what was registered with d.
func CheckerOf(d *Dialect) any { return d.checker }

// SetNamesake marks a dialect that has the name of an upstream one, with what makes room for it.
func SetNamesake(d *Dialect, keeper any) { d.namesake = keeper }

// NamesakeOf returns what SetNamesake was given for d, or nil.
func NamesakeOf(d *Dialect) any { return d.namesake }

// Newest returns the table that was registered last.
func Newest() *Dialect { return registered.Load() }

// Dialects yields the tables, the newest first.
func Dialects() iter.Seq[*Dialect] {
	return func(yield func(*Dialect) bool) {
		for d := Newest(); d != nil && yield(d); d = d.next {
		}
	}
}

// Defs returns the types or the attributes of a table.
func Defs(d *Dialect, isType bool) []NodeDef {
	if isType {
		return d.Types
	}
	return d.Attrs
}

// FindDef returns the type or attribute that has a mnemonic, or nil.
func FindDef(d *Dialect, isType bool, mnemonic string) *NodeDef {
	defs := Defs(d, isType)
	for i := range defs {
		if defs[i].Mnemonic == mnemonic {
			return &defs[i]
		}
	}
	return nil
}

// Declaring returns the generated package that declares the Go type t, or nil.
// name is that of the op, or the mnemonic of the type or attribute.
func Declaring(t reflect.Type) (d *Dialect, name string) {
	for d := range Dialects() {
		if d.Name == Builtin {
			continue
		}
		for i := range d.Ops {
			if reflect.TypeOf(d.Ops[i].View) == t {
				return d, d.Ops[i].Name
			}
		}
		for _, defs := range [][]NodeDef{d.Types, d.Attrs} {
			for i := range defs {
				if reflect.TypeOf(defs[i].Zero) == t {
					return d, defs[i].Mnemonic
				}
			}
		}
	}
	return nil, ""
}

var namesByView sync.Map

// NameOfView returns the name of the op that a view type is for, or "" if no table has the view.
func NameOfView(view reflect.Type) string {
	if name, ok := namesByView.Load(view); ok {
		return name.(string)
	}
	d, name := Declaring(view)
	if d != nil {
		namesByView.Store(view, name)
	}
	return name
}

var lastOpID atomic.Int32

// ID returns a small number that no other row has, or 0 before [AssignID].
func ID(info *OpInfo) int { return int(info.id.Load()) }

// AssignID gives a row its ID, unless it has one, and returns that.
func AssignID(info *OpInfo) int {
	if ID(info) == 0 {
		info.id.CompareAndSwap(0, lastOpID.Add(1))
	}
	return ID(info)
}
