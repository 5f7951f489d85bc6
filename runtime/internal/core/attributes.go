package core

/*
#include "mlirgo.h"

static uintptr_t attributeOf(uintptr_t op, _GoString_ name) {
  return ADDRESS(mlirOperationGetAttributeByName(AS(MlirOperation, op), mlirStringRefCreate(name.p, name.n)));
}

// defaultOf returns the attribute that a new op of the same name starts with, or 0.
static uintptr_t defaultOf(MlirOperation op, MlirStringRef name) {
  MlirOperationState state = mlirOperationStateGet(mlirIdentifierStr(mlirOperationGetName(op)), mlirOperationGetLocation(op));
  MlirOperation blank = mlirOperationCreate(&state);
  uintptr_t attr = ADDRESS(mlirOperationGetAttributeByName(blank, name));
  mlirOperationDestroy(blank);
  return attr;
}

#cgo noescape attributeOf
#cgo nocallback attributeOf
*/
import "C"

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Attrs yields an op's inherent and discardable attributes, sorted by name, as they are when it is called.
func Attrs(op Op) iter.Seq2[string, *Node] {
	c, ptr := op.Get()
	attrs := map[string]*Node{}
	for i := range C.mlirOperationGetNumAttributes(cOp(ptr)) {
		c.addEntry(attrs, C.mlirOperationGetAttribute(cOp(ptr), i))
	}
	// MLIR leaves out those in the <{...}> of an unregistered op, though it finds them by name.
	if !NameOf(op).Registered {
		if all := properties(op); all != nil {
			dictionary := As[C.MlirAttribute](all.ptr)
			for i := range C.mlirDictionaryAttrGetNumElements(dictionary) {
				name := c.IdentifierText(Address(C.mlirDictionaryAttrGetElement(dictionary, i).name))
				attrs[name] = Attr(op, name)
			}
		}
	}
	return sorted(attrs)
}

// DiscardableAttrs is Attrs without those that belong to the op's definition.
func DiscardableAttrs(op Op) iter.Seq2[string, *Node] {
	c, ptr := op.Get()
	attrs := map[string]*Node{}
	for i := range C.mlirOperationGetNumDiscardableAttributes(cOp(ptr)) {
		c.addEntry(attrs, C.mlirOperationGetDiscardableAttribute(cOp(ptr), i))
	}
	if name := NameOf(op); name.Unlinked {
		maps.DeleteFunc(attrs, func(attr string, _ *Node) bool {
			return findMember(name.Info().Attrs, attr) != nil || isRequired(name.Info(), attr)
		})
	}
	return sorted(attrs)
}

func (c *Context) addEntry(attrs map[string]*Node, entry C.MlirNamedAttribute) {
	attrs[c.IdentifierText(Address(entry.name))] = c.Attr(Address(entry.attribute))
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
	return c.Attr(uintptr(C.attributeOf(C.uintptr_t(ptr), name)))
}

// SetAttr sets an op's attribute. MLIR drops an inherent one of the wrong kind
// without a word, so SetAttr reads it back.
func SetAttr(op Op, name string, value *Node) {
	c, ptr := op.Get()
	attr := value.PtrIn(c)
	opName := NameOf(op)
	checkAttrName(name)
	if info := opName.Info(); info != nil && findMember(info.Props, name) != nil {
		Fail("cannot set '%s' of '%s': it is a property, which the C API can set only when an op is built", name, opName.Text)
	}
	old := Attr(op, name)
	C.mlirOperationSetAttributeByName(cOp(ptr), ref(name), As[C.MlirAttribute](attr))
	if Attr(op, name) != value {
		if old != nil {
			C.mlirOperationSetAttributeByName(cOp(ptr), ref(name), As[C.MlirAttribute](old.ptr))
		}
		failWrongAttr("change", opName, name, value)
	}
	c.Changed(ptr)
}

// SetDiscardableAttr sets an attribute that is no part of the op's definition,
// though it may have the name of a property.
func SetDiscardableAttr(op Op, name string, value *Node) {
	c, ptr := op.Get()
	attr, opName := value.PtrIn(c), NameOf(op)
	checkAttrName(name)
	inherent := func(name string) bool { return bool(C.mlirOperationHasInherentAttributeByName(cOp(ptr), ref(name))) }
	// An op that stores no properties calls every name inherent, even one that ODS cannot give.
	defined := opName.Registered && inherent(name) && !inherent("?")
	if info := opName.Info(); defined || opName.Unlinked && (findMember(info.Attrs, name) != nil || isRequired(info, name)) {
		Fail("cannot set '%s' of '%s' as a discardable attribute: it belongs to the op's definition", name, opName.Text)
	}
	C.mlirOperationSetDiscardableAttributeByName(cOp(ptr), ref(name), As[C.MlirAttribute](attr))
	c.Changed(ptr)
}

func checkAttrName(name string) {
	if name == "" {
		Fail("an attribute's name cannot be empty")
	}
}

func failWrongAttr(verb string, op *OpName, name string, got *Node) {
	expected := "of another kind"
	if name == operandSizesName || name == resultSizesName {
		expected = "a dense i32 array with one element for each group"
	} else if info := op.Info(); info != nil {
		if m := findMember(info.Attrs, name); m != nil && m.Constraint != "" {
			expected = m.Constraint
		}
	}
	Fail("cannot %s '%s': attribute '%s' must be %s, but got %s", verb, op.Text, name, expected, got.Excerpt())
}

func findMember(members []Member, name string) *Member {
	if i := slices.IndexFunc(members, func(m Member) bool { return m.Name == name }); i >= 0 {
		return &members[i]
	}
	return nil
}

// RemoveAttr removes an op's attribute if it has it. One with a default returns
// to that default, since MLIR's printers rely on finding it.
func RemoveAttr(op Op, name string) {
	c, ptr := op.Get()
	old := Attr(op, name)
	if old == nil {
		return
	}
	opName := NameOf(op)
	refuse := func(why string) { Fail("cannot remove attribute '%s' of '%s': %s", name, opName.Text, why) }
	inherent := bool(C.mlirOperationHasInherentAttributeByName(cOp(ptr), ref(name)))
	switch {
	case isRequired(opName.Info(), name), inherent && (name == operandSizesName || name == resultSizesName):
		refuse("it is required")
	case inherent && !opName.Registered && !removeProperty(op, name):
		refuse("it is in the <{...}> of an unregistered op, which this MLIR does not let Go change")
	}
	if initial := c.Attr(uintptr(C.defaultOf(cOp(ptr), ref(name)))); initial != nil {
		SetAttr(op, name, initial)
		return
	}
	C.mlirOperationRemoveAttributeByName(cOp(ptr), ref(name))
	if inherent && opName.Registered && opName.Info() == nil && c.verifierMisses(ptr, name) {
		SetAttr(op, name, old)
		refuse("it is required")
	}
	c.Changed(ptr)
}

func isRequired(info *OpInfo, name string) bool {
	if info == nil {
		return false
	}
	if m := findMember(info.Attrs, name); m != nil {
		return m.Arity == Single && !m.Defaulted
	}
	return name == operandSizesName && info.OperandSegments == SegmentsSized ||
		name == resultSizesName && info.ResultSegments == SegmentsSized
}

// verifierMisses asks MLIR whether op lacks a required attribute, for an op that has no row.
func (c *Context) verifierMisses(op uintptr, name string) bool {
	diagnostics, _ := c.runVerifier(op)
	return len(diagnostics) > 0 && strings.Contains(diagnostics[0].Message, "requires attribute '"+name+"'")
}
