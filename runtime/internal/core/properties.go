package core

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// The C API can neither set nor read a property that is not an attribute. Only
// the parser and the printer can, so an op with one is cloned from a parsed
// template. Where the library offers only C, it is read from its generic print.

type template struct{ module, op native.Op }

// templates does not refer to the context, so that it can be one of its dependents.
type templates struct {
	native *native.Context
	byKey  map[string]template
}

const mostTemplates = 1024

func (t *templates) clear() {
	for _, old := range t.byKey {
		t.native.Destroy(old.module)
	}
	t.byKey = nil
}

// SetProperty gives a property its value.
func (r *Request) SetProperty(name string, value *Node) {
	if r.state.name.host == nil {
		r.properties = append(r.properties, name, value.String())
		return
	}
	r.PushAttr(value)
	r.setAttr(r.ctx.Identifier(PropertyKey(name)))
}

func (r *Request) buildWithProperties() {
	c, h := r.ctx, &r.header
	h.Block, h.Before = 0, 0
	r.build()
	plain := h.Op
	defer func() {
		c.ExpireOp(plain)
		c.native.Destroy(plain)
	}()
	op := c.native.OperationClone(r.template(plain).op)
	c.native.OperationSetOperands(op, r.operands)
	for i, block := range r.successors {
		c.native.OperationSetSuccessor(op, i, block)
	}
	c.native.OperationSetLocation(op, h.Location)
	c.native.BlockInsertOwnedOperationBefore(r.block, r.before, op)
	h.Op, h.FirstResult = op, Results.find(c.Op(op), 0).ptr
}

// template returns an op that is like plain, but for its operands, and has the properties.
func (r *Request) template(plain native.Op) template {
	c := r.ctx
	if c.templates == nil {
		c.templates = &templates{native: &c.own.native}
		c.AddDependent(c.templates.clear)
	}
	key := c.native.SignatureOf(plain) + strings.Join(r.properties, "\x00")
	if t, ok := c.templates.byKey[key]; ok {
		return t
	}
	module, report := c.native.ParseModule(r.templateText(c.Op(plain)))
	if module == 0 {
		message := "cannot build '" + r.state.name.Text + "': MLIR sets properties only on an op that is valid by itself"
		diag.Panic(withCrashNoted(report).Err(message))
	}
	t := template{module: module}
	Walk(c.Op(t.module), Preorder, r.state.name.Text, func(op Op) bool {
		t.op = op.ptr
		return false
	})
	// Text does not carry identity, as that of a distinct attribute.
	for name, attr := range Attrs(c.Op(plain)) {
		c.native.OperationSetAttributeByName(t.op, name, attr.Attr())
	}
	for i := range Results.Len(c.Op(plain)) {
		c.native.ValueSetType(Results.At(c.Op(t.op), i).ptr, TypeOf(Results.At(c.Op(plain), i)).Type())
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
		inherent = append(inherent, mlirtext.Quote(r.properties[i])+" = "+r.properties[i+1])
	}
	for name, attr := range Attrs(plain) {
		entry := mlirtext.Quote(name) + " = " + attr.String()
		if r.ctx.native.OperationHasInherentAttributeByName(plain.ptr, name) {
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
	text += mlirtext.Quote(r.state.name.Text) + "(" + join(len(r.operands), ", ", func(i int) string { return fmt.Sprintf("%%v#%d", i) }) + ")"
	if len(r.successors) > 0 {
		text += "[" + join(len(r.successors), ", ", func(i int) string { return fmt.Sprint("^to", i) }) + "]"
	}
	text += " <{" + strings.Join(inherent, ", ") + "}>"
	if regions := Regions.Len(plain); regions > 0 {
		text += " (" + join(regions, ", ", func(int) string { return "{}" }) + ")"
	}
	text += fmt.Sprintf(" {%s} : (%s) -> (%s) %s\n", strings.Join(discardable, ", "), operandTypes, resultTypes,
		r.ctx.native.LocationPrint(r.header.Location))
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

var reachesProperties = sync.OnceValue(native.ReachesProperties)

// Property returns a property as an attribute, or nil if the op prints none of that name.
func Property(op Op, name string) *Node {
	c, ptr := op.Get()
	if c.hosts != nil && NameOf(op).host != nil {
		return Attr(op, PropertyKey(name))
	}
	if c.cachesProperties() {
		return c.Attr(c.native.CachedProperty(c.propertyCache, ptr, name))
	}
	if reachesProperties() {
		return c.Attr(c.native.Property(ptr, name))
	}
	all := properties(op)
	if all == nil {
		return nil
	}
	return all.ctx.Attr(all.ctx.native.DictionaryAttrGetElementByName(all.Attr(), name))
}

// properties returns the dictionary that an op prints as <{...}>, or nil.
func properties(op Op) *Node {
	c, ptr := op.Get()
	if Regions.Len(op) == 0 && (native.Version >= clonesUnregisteredProperties || NameOf(op).Registered) {
		// Printing in place would first number every value of the enclosing function.
		clone := c.native.OperationClone(ptr)
		op = c.Op(clone)
		defer func() {
			c.native.ExpireOp(clone)
			c.native.Destroy(clone)
		}()
	}
	text, found := mlirtext.PropertiesOf(Print(op, PrintOpts{Generic: true, LocalScope: true, SkipRegions: true}))
	if !found {
		return nil
	}
	// What the op already holds may name dialects that have no package.
	if c.acceptsTooMuch() {
		c.allowsUnregistered = true
		defer func() { c.allowsUnregistered = false }()
	}
	dictionary, err := c.ParseAttr(text)
	if err != nil {
		diag.Panic(diag.Wrapped("cannot read the properties of "+c.describe(ptr), err))
	}
	return dictionary
}

// unregisteredProperties lists the <{...}> of an unregistered op. The values come
// from the op, since text loses the identity of a distinct attribute.
func unregisteredProperties(op Op) []native.NamedAttr {
	c, ptr := op.Get()
	printed := properties(op)
	if printed == nil {
		return nil
	}
	entries := make([]native.NamedAttr, c.native.DictionaryAttrGetNumElements(printed.Attr()))
	for i := range entries {
		c.native.DictionaryEntry(printed.Attr(), i, &entries[i])
		entries[i].Value = c.native.OperationGetAttributeByName(ptr, c.native.IdentifierStr(entries[i].Name))
	}
	return entries
}

// removeProperty removes an entry from the <{...}> of an unregistered op, and reports whether it could.
func removeProperty(op Op, name string) bool {
	c, ptr := op.Get()
	entries := unregisteredProperties(op)
	dictionary := func() native.Attr {
		if len(entries) == 0 {
			return 0
		}
		return c.native.DictionaryAttrGet(entries)
	}
	old, id := dictionary(), c.Identifier(name)
	entries = slices.DeleteFunc(entries, func(entry native.NamedAttr) bool { return entry.Name == id })
	return old != 0 && c.native.ReplaceUnregisteredProperties(ptr, old, dictionary())
}

// Before this version, the clone of an unregistered op has lost its <{...}>.
const clonesUnregisteredProperties = 21

// checkClonable panics if cloning root would lose properties.
func checkClonable(root Op) {
	if c, _ := root.Get(); native.Version >= clonesUnregisteredProperties || !c.native.ContextGetAllowUnregisteredDialects() {
		return
	}
	Walk(root, Preorder, "", func(op Op) bool {
		if name := NameOf(op); !name.Registered && properties(op) != nil {
			native.Need(clonesUnregisteredProperties, "cloning the <{...}> of the unregistered op '"+name.Text+"'")
		}
		return true
	})
}
