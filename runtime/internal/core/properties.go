package core

/*
#include "request.h"
#include "tree.h"

static void setLocation(MlirOperation op, MlirLocation location) {
#if MLIRGO_MLIR_VERSION >= 22
  mlirOperationSetLocation(op, location);
#endif
}

// signatureOf lists the addresses of all that a template has in common with op.
static MlirgoText signatureOf(MlirOperation op) {
  MlirgoText words = {0};
#define ADD(word) mlirgoAppend(mlirStringRefCreate((const char *)&(uintptr_t){word}, sizeof(uintptr_t)), &words)
  ADD(ADDRESS(mlirOperationGetName(op)));
  ADD(mlirOperationGetNumRegions(op));
  ADD(mlirOperationGetNumSuccessors(op));
  ADD(mlirOperationGetNumResults(op));
  for (intptr_t i = mlirOperationGetNumResults(op); i--;)
    ADD(ADDRESS(mlirValueGetType(mlirOperationGetResult(op, i))));
  for (intptr_t i = mlirOperationGetNumOperands(op); i--;)
    ADD(ADDRESS(mlirValueGetType(mlirOperationGetOperand(op, i))));
  for (intptr_t i = mlirOperationGetNumAttributes(op); i--;) {
    MlirNamedAttribute attr = mlirOperationGetAttribute(op, i);
    ADD(ADDRESS(attr.name));
    ADD(ADDRESS(attr.attribute));
  }
#if MLIRGO_MLIR_VERSION < 22
  ADD(ADDRESS(mlirOperationGetLocation(op)));
#endif
  return words;
}
*/
import "C"

import (
	"fmt"
	"strings"
)

// The C API can neither set nor read a property that is not an attribute. Only
// the parser and the printer can, so an op with one is cloned from a parsed
// template, and read from its generic print.

type template struct{ module, op uintptr }

// templates does not refer to the context, so that it can be one of its dependents.
type templates struct{ byKey map[string]template }

const mostTemplates = 1024

func (t *templates) clear() {
	for _, old := range t.byKey {
		C.mlirgoDestroy(C.uintptr_t(old.module))
	}
	t.byKey = nil
}

// SetProperty gives a property its value, written as an attribute.
func (r *Request) SetProperty(name, text string) { r.properties = append(r.properties, name, text) }

func (r *Request) buildWithProperties() {
	c := r.ctx
	r.build(0)
	plain := uintptr(r.header.op)
	defer func() {
		c.ExpireOp(plain)
		C.mlirgoDestroy(C.uintptr_t(plain))
	}()
	op := C.mlirOperationClone(cOp(r.template(plain).op))
	setOperands(Address(op), r.operands)
	for i, block := range r.successors {
		C.mlirOperationSetSuccessor(op, C.intptr_t(i), cBlock(block))
	}
	C.setLocation(op, As[C.MlirLocation](uintptr(r.header.location)))
	C.mlirBlockInsertOwnedOperationBefore(cBlock(uintptr(r.header.block)), cOp(uintptr(r.header.before)), op)
	r.header.op = C.uintptr_t(Address(op))
	r.header.firstResult = C.uintptr_t(Results.find(c.Op(Address(op)), 0).ptr)
}

// template returns an op that is like plain, but for its operands, and has the properties.
func (r *Request) template(plain uintptr) template {
	c := r.ctx
	if c.templates == nil {
		c.templates = new(templates)
		c.AddDependent(c.templates.clear)
	}
	key := TakeText(c, C.signatureOf(cOp(plain))) + strings.Join(r.properties, "\x00")
	if t, ok := c.templates.byKey[key]; ok {
		return t
	}
	module, diagnostics := c.parseTemplate(r.templateText(c.Op(plain)))
	if module == 0 {
		message := "cannot build '" + r.state.name.Text + "': MLIR sets properties only on an op that is valid by itself"
		Failure{Message: message, Diagnostics: diagnostics}.Panic()
	}
	t := template{module: module}
	Walk(c.Op(t.module), Preorder, r.state.name.Text, func(op Op) bool {
		t.op = uintptr(op.ptr)
		return false
	})
	// Text does not carry identity, as that of a distinct attribute.
	for name, attr := range Attrs(c.Op(plain)) {
		C.mlirOperationSetAttributeByName(cOp(t.op), ref(name), As[C.MlirAttribute](attr.ptr))
	}
	for i := range Results.Len(c.Op(plain)) {
		C.mlirValueSetType(C.mlirOperationGetResult(cOp(t.op), C.intptr_t(i)), As[C.MlirType](TypeOf(Results.At(c.Op(plain), i)).ptr))
	}
	c.ExpireOp(t.module)
	if len(c.templates.byKey) >= mostTemplates {
		c.templates.clear()
	}
	return put(&c.templates.byKey, key, t)
}

func (r *Request) templateText(plain Op) string {
	var inherent, discardable []string
	for i := 0; i < len(r.properties); i += 2 {
		inherent = append(inherent, Quote(r.properties[i])+" = "+r.properties[i+1])
	}
	for name, attr := range Attrs(plain) {
		entry := Quote(name) + " = " + attr.String()
		if C.mlirOperationHasInherentAttributeByName(cOp(uintptr(plain.ptr)), ref(name)) {
			inherent = append(inherent, entry)
		} else {
			discardable = append(discardable, entry)
		}
	}
	operandTypes := join(len(r.operands), ", ", func(i int) string { return TypeOf(Operands.At(plain, i)).String() })
	resultTypes := join(Results.Len(plain), ", ", func(i int) string { return TypeOf(Results.At(plain, i)).String() })

	var text string
	if len(r.operands) > 0 {
		text = fmt.Sprintf("%%v:%d = \"builtin.unrealized_conversion_cast\"() : () -> (%s)\n", len(r.operands), operandTypes)
	}
	text += Quote(r.state.name.Text) + "(" + join(len(r.operands), ", ", func(i int) string { return fmt.Sprintf("%%v#%d", i) }) + ")"
	if len(r.successors) > 0 {
		text += "[" + join(len(r.successors), ", ", func(i int) string { return fmt.Sprint("^to", i) }) + "]"
	}
	text += " <{" + strings.Join(inherent, ", ") + "}>"
	if regions := Regions.Len(plain); regions > 0 {
		text += " (" + join(regions, ", ", func(int) string { return "{}" }) + ")"
	}
	text += fmt.Sprintf(" {%s} : (%s) -> (%s) %s\n", strings.Join(discardable, ", "), operandTypes, resultTypes,
		r.ctx.LocationText(uintptr(r.header.location)))
	if len(r.successors) > 0 {
		targets := join(len(r.successors), "", func(i int) string { return fmt.Sprintf("^to%d: return\n", i) })
		text = "func.func @template() {\n" + text + targets + "}"
	}
	return text
}

func join(count int, separator string, element func(int) string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = element(i)
	}
	return strings.Join(parts, separator)
}

// Quote returns s as an MLIR string literal.
func Quote(s string) string {
	text := []byte{'"'}
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			text = fmt.Appendf(text, `\%02X`, b)
		} else {
			text = append(text, b)
		}
	}
	return string(append(text, '"'))
}

// Property returns a property as an attribute, or nil if the op prints none of that name.
func Property(op Op, name string) *Node {
	all := properties(op)
	if all == nil {
		return nil
	}
	return all.ctx.Attr(Address(C.mlirDictionaryAttrGetElementByName(As[C.MlirAttribute](all.ptr), ref(name))))
}

// properties returns the dictionary that an op prints as <{...}>, or nil.
func properties(op Op) *Node {
	c, ptr := op.Get()
	if Regions.Len(op) == 0 && (Version >= clonesUnregisteredProperties || NameOf(op).Registered) {
		// Printing in place would first number every value of the enclosing function.
		clone := Address(C.mlirOperationClone(cOp(ptr)))
		op = c.Op(clone)
		defer func() {
			C.mlirgoExpireOp(C.uintptr_t(clone))
			C.mlirgoDestroy(Keep(c, C.uintptr_t(clone)))
		}()
	}
	text := Print(op, PrintOpts{Generic: true, LocalScope: true, SkipRegions: true})
	text = text[strings.IndexByte(text, '"'):]
	text = text[quotedLength(text):]
	// Operands and successors come first, and hold no braces.
	start := strings.IndexAny(text, "{")
	if start < 1 || text[start-1] != '<' {
		return nil
	}
	text = text[start:]
	dictionary, err := c.ParseAttr(text[:bracedLength(text)])
	if err != nil {
		Failure{Message: "cannot read the properties of " + c.describe(ptr) + ": " + err.Error(), Cause: err}.Panic()
	}
	return dictionary
}

// Before this version, the clone of an unregistered op has lost its <{...}>.
const clonesUnregisteredProperties = 21

// checkClonable panics if cloning root would lose properties.
func checkClonable(root Op) {
	if c, _ := root.Get(); Version >= clonesUnregisteredProperties || !Keep(c, bool(C.mlirContextGetAllowUnregisteredDialects(c.c()))) {
		return
	}
	Walk(root, Preorder, "", func(op Op) bool {
		if name := NameOf(op); !name.Registered && properties(op) != nil {
			Need(clonesUnregisteredProperties, "cloning the <{...}> of the unregistered op '"+name.Text+"'")
		}
		return true
	})
}

// bracedLength returns the length of the {...} that starts text.
func bracedLength(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += quotedLength(text[i:]) - 1
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// SetLocation changes an op's location.
func SetLocation(op Op, location Location) {
	c, ptr := op.Get()
	Need(22, "changing an op's location")
	C.setLocation(cOp(ptr), As[C.MlirLocation](location.PtrIn(c)))
	c.Changed(ptr)
}
