package core

import (
	"errors"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// This file changes the properties of an op that is not of a Go dialect. MLIR
// gets and sets them all at once, as the dictionary that prints as <{...}>.

// setProperty sets a property, or with a nil value leaves it out of the dictionary.
func setProperty(op Op, name string, value *Node) {
	c, ptr := op.Get()
	failed := "cannot change the property '" + name + "' of '" + NameOf(op).Text + "'"
	old := c.readProperties(failed, ptr, c.native.PropertiesOf)
	var entries []native.NamedAttr
	if old != 0 {
		entries = make([]native.NamedAttr, c.native.DictionaryAttrGetNumElements(old))
	}
	for i := range entries {
		c.native.DictionaryEntry(old, i, &entries[i])
	}
	id := c.Identifier(name)
	entries = slices.DeleteFunc(entries, func(entry native.NamedAttr) bool { return entry.Name == id })
	if value != nil {
		entries = append(entries, native.NamedAttr{Name: id, Value: value.AttrIn(c)})
	}
	var changed native.Attr // an unregistered op would print an empty one
	if len(entries) > 0 || NameOf(op).Registered {
		changed = c.native.DictionaryAttrGet(entries)
	}
	if ok, report := c.native.SetProperties(ptr, changed); !ok {
		if old != 0 {
			c.native.SetProperties(ptr, old)
		}
		diag.Panic(report.Err(failed))
	}
	c.Changed(ptr)
}

// resetProperty gives a property its default, if the op has one of that name.
func resetProperty(op Op, name string) {
	c, ptr := op.Get()
	opName := NameOf(op)
	if opName.Info() == nil {
		return
	}
	m := table.FindMember(opName.Info().Props, name)
	if m == nil {
		return
	}
	failed := "cannot remove the property '" + name + "' of '" + opName.Text + "'"
	if m.Arity == table.Single && !m.Defaulted {
		diag.Fail("%s: it is required", failed)
	}
	var initial native.Attr
	if defaults := c.readProperties(failed, ptr, c.native.DefaultProperties); defaults != 0 {
		initial = c.native.DictionaryAttrGetElementByName(defaults, name)
	}
	setProperty(op, name, c.Attr(initial))
}

func (c *Context) readProperties(failed string, op native.Op, read func(native.Op) (native.Attr, native.Report)) native.Attr {
	if !reachesProperties() {
		diag.Panic(diag.New(errors.ErrUnsupported, failed+": this program links a library that offers only MLIR's C API"))
	}
	dictionary, report := read(op)
	if report.Crashed {
		diag.Panic(report.Err(failed))
	}
	return dictionary
}
