package core

import (
	"iter"
	"maps"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// Attrs yields an op's inherent and discardable attributes, sorted by name, as they are when it is called.
func Attrs(op Op) iter.Seq2[string, *Node] {
	c, ptr := op.Get()
	attrs := c.byName(c.native.AttributesOf(ptr, false))
	// MLIR leaves out those in the <{...}> of an unregistered op, though it finds them by name.
	if !NameOf(op).Registered {
		maps.Copy(attrs, c.byName(unregisteredProperties(op)))
	}
	return sorted(attrs)
}

// DiscardableAttrs is Attrs without those that belong to the op's definition.
func DiscardableAttrs(op Op) iter.Seq2[string, *Node] {
	c, ptr := op.Get()
	attrs := c.byName(c.native.AttributesOf(ptr, true))
	if name := NameOf(op); name.Unlinked {
		maps.DeleteFunc(attrs, func(attr string, _ *Node) bool {
			return table.FindMember(name.Info().Attrs, attr) != nil || table.IsRequired(name.Info(), attr)
		})
	}
	return sorted(attrs)
}

func (c *Context) byName(entries []native.NamedAttr) map[string]*Node {
	attrs := make(map[string]*Node, len(entries))
	for _, entry := range entries {
		attrs[c.native.IdentifierStr(entry.Name)] = c.Attr(entry.Value)
	}
	return attrs
}

func sorted(attrs map[string]*Node) iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		for _, name := range slices.Sorted(maps.Keys(attrs)) {
			if !yield(name, attrs[name]) {
				return
			}
		}
	}
}

// Attr returns an op's inherent or discardable attribute, or nil.
func Attr(op Op, name string) *Node {
	c, ptr := op.Get()
	return c.Attr(c.native.OperationGetAttributeByName(ptr, name))
}

// SetAttr sets an op's attribute. MLIR drops an inherent one of the wrong kind
// without a word, so SetAttr reads it back.
func SetAttr(op Op, name string, value *Node) {
	c, ptr := op.Get()
	attr := value.AttrIn(c)
	opName := NameOf(op)
	checkAttrName(name)
	name = opName.attrKey(name)
	if info := opName.Info(); info != nil && table.FindMember(info.Props, name) != nil {
		setProperty(op, name, value)
		return
	}
	old := Attr(op, name)
	c.keepingFlow(func() { c.native.OperationSetAttributeByName(ptr, name, attr) })
	if Attr(op, name) != value {
		if old != nil {
			c.native.OperationSetAttributeByName(ptr, name, old.Attr())
		}
		failWrongAttr("change", opName, name, value)
	}
	c.Changed(ptr)
}

// SetDiscardableAttr sets an attribute that is no part of the op's definition,
// though it may have the name of a property.
func SetDiscardableAttr(op Op, name string, value *Node) {
	c, ptr := op.Get()
	attr, opName := value.AttrIn(c), NameOf(op)
	checkAttrName(name)
	inherent := func(name string) bool { return c.native.OperationHasInherentAttributeByName(ptr, name) }
	// An op that stores no properties calls every name inherent, even one that ODS cannot give.
	defined := opName.Registered && inherent(name) && !inherent("?")
	if info := opName.Info(); defined || opName.Unlinked && (table.FindMember(info.Attrs, name) != nil || table.IsRequired(info, name)) {
		diag.Fail("cannot set '%s' of '%s' as a discardable attribute: it belongs to the op's definition", name, opName.Text)
	}
	c.keepingFlow(func() { c.native.OperationSetDiscardableAttributeByName(ptr, name, attr) })
	c.Changed(ptr)
}

// CheckAttr panics if ODS says that an op's attribute cannot hold value. verb is "build" or "change".
func CheckAttr(verb string, op *OpName, name string, value *Node) {
	if info := op.Info(); info != nil {
		if m := table.FindMember(info.Attrs, name); m != nil && op.checker.RefusesAttr(m, value) {
			failWrongAttr(verb, op, name, value)
		}
		if verb == "change" && op.Unlinked && table.FindMember(info.Props, name) != nil {
			diag.Fail("cannot set '%s' of '%s' by name: it is a property, which only the op's C++ could check; use its setter", name, op.Text)
		}
	}
}

func checkAttrName(name string) {
	if name == "" {
		diag.Fail("an attribute's name cannot be empty")
	}
}

func failWrongAttr(verb string, op *OpName, name string, got *Node) {
	expected := "of another kind"
	if name == table.OperandSizesName || name == table.ResultSizesName {
		expected = "a dense i32 array with one element for each group"
	} else if info := op.Info(); info != nil {
		if m := table.FindMember(info.Attrs, name); m != nil && m.Constraint != "" {
			expected = m.Constraint
		}
	}
	diag.Fail("cannot %s '%s': attribute '%s' must be %s, but got %s", verb, op.Text, name, expected, got.Excerpt())
}

// RemoveAttr removes an op's attribute if it has it. One with a default returns
// to that default, since MLIR's printers rely on finding it.
func RemoveAttr(op Op, name string) {
	c, ptr := op.Get()
	opName := NameOf(op)
	name = opName.attrKey(name)
	old := Attr(op, name)
	if old == nil {
		resetProperty(op, name)
		return
	}
	refuse := func(why string) { diag.Fail("cannot remove attribute '%s' of '%s': %s", name, opName.Text, why) }
	inherent := c.native.OperationHasInherentAttributeByName(ptr, name)
	switch {
	case table.IsRequired(opName.Info(), name), inherent && (name == table.OperandSizesName || name == table.ResultSizesName):
		refuse("it is required")
	case inherent && !opName.Registered && !removeProperty(op, name):
		refuse("it is in the <{...}> of an unregistered op, which this MLIR does not let Go change")
	}
	if initial := c.Attr(c.native.DefaultAttribute(ptr, name)); initial != nil {
		SetAttr(op, name, initial)
		return
	}
	c.native.OperationRemoveAttributeByName(ptr, name)
	if inherent && opName.Registered && opName.Info() == nil && c.verifierMisses(ptr, name) {
		SetAttr(op, name, old)
		refuse("it is required")
	}
	c.Changed(ptr)
}

// verifierMisses asks MLIR whether op lacks a required attribute, for an op that has no row.
func (c *Context) verifierMisses(op native.Op, name string) bool {
	report, _ := c.runVerifier(op)
	return len(report.Diagnostics) > 0 && native.IsAboutMissingAttr(report.Diagnostics[0].Message, name)
}
