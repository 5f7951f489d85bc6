package core

// #include "request.h"
import "C"

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
)

// registered is the newest entry in the list of generated packages.
var registered atomic.Pointer[Dialect]

// Register adds a generated package. It runs in init, so it allocates nothing.
func Register(d *Dialect) {
	for {
		d.next = registered.Load()
		if registered.CompareAndSwap(d.next, d) {
			return
		}
	}
}

// Dialects yields the generated packages, the last to be initialized first.
func Dialects() iter.Seq[*Dialect] {
	return func(yield func(*Dialect) bool) {
		for d := registered.Load(); d != nil && yield(d); d = d.next {
		}
	}
}

// dialects is what a context knows of the generated packages.
type dialects struct {
	synced             *Dialect
	preferred          []*Dialect
	allowsUnregistered bool // as the user set it
	hasUnlinked        bool // some package is LinkNone, so MLIR itself must allow unregistered ops
	names              map[uintptr]*OpName
}

// syncDialects tells MLIR of the packages that were initialized since the last call.
func (c *Context) syncDialects() {
	newest := registered.Load()
	if newest == c.synced {
		return
	}
	for d := newest; d != c.synced; d = d.next {
		switch d.Link {
		case LinkHandle:
			C.mlirDialectHandleRegisterDialect(C.MlirDialectHandle{ptr: d.Handle()}, c.c())
		case LinkNone:
			c.hasUnlinked = true
		}
	}
	c.synced, c.names = newest, nil
	c.AllowUnregistered(c.allowsUnregistered)
}

// AllowUnregistered sets whether ops, types and attributes of unknown dialects are accepted.
func (c *Context) AllowUnregistered(allow bool) {
	C.mlirContextSetAllowUnregisteredDialects(c.c(), C.bool(allow || c.hasUnlinked))
	c.allowsUnregistered = allow
}

// AllowsUnregistered returns what AllowUnregistered set.
func (c *Context) AllowsUnregistered() bool { return c.allowsUnregistered }

// LoadDialect loads a dialect and reports whether MLIR has it.
func (c *Context) LoadDialect(name string) bool {
	c.Ptr()
	c.syncDialects()
	return Keep(c, C.mlirContextGetOrLoadDialect(c.c(), ref(name)).ptr != nil)
}

// IsRegistered reports whether MLIR has the named op, after loading its dialect.
func (c *Context) IsRegistered(op string) bool {
	return c.LoadDialect(dialectOf(op)) && Keep(c, bool(C.mlirContextIsRegisteredOperation(c.c(), ref(op))))
}

func dialectOf(op string) string {
	dialect, _, _ := strings.Cut(op, ".")
	return dialect
}

// Prefer makes the package that declares the Go type t win over others for its
// dialect. It reports whether a generated package declares t.
//
// It and the next two are not methods: with reflect.Type in a method set that they
// import, generated packages each compile dozens of wrappers for it.
func Prefer(c *Context, t reflect.Type) bool {
	c.Ptr()
	for d := range Dialects() {
		if declares(d, t) {
			c.preferred = slices.Insert(c.preferred, 0, d)
			c.names = nil
			return true
		}
	}
	return false
}

func declares(d *Dialect, t reflect.Type) bool {
	isT := func(def NodeDef) bool { return reflect.TypeOf(def.Zero) == t }
	return opWithView(d, t) != nil || slices.ContainsFunc(d.Types, isT) || slices.ContainsFunc(d.Attrs, isT)
}

func opWithView(d *Dialect, view reflect.Type) *OpInfo {
	for i := range d.Ops {
		if reflect.TypeOf(d.Ops[i].View) == view {
			return &d.Ops[i]
		}
	}
	return nil
}

// packagesFor lists the generated packages for a dialect, the winner first.
func (c *Context) packagesFor(dialect string) []*Dialect {
	var found []*Dialect
	for _, d := range slices.AppendSeq(slices.Clone(c.preferred), Dialects()) {
		if d.Name == dialect && !slices.Contains(found, d) {
			found = append(found, d)
		}
	}
	return found
}

// isUnlinked reports whether a package for the dialect was generated with --link=none.
func (c *Context) isUnlinked(dialect string) bool {
	return slices.ContainsFunc(c.packagesFor(dialect), func(d *Dialect) bool { return d.Link == LinkNone })
}

func (c *Context) findDef(class Class, isType bool) (*NodeDef, *Dialect) {
	if class.Mnemonic == "" {
		return nil, nil
	}
	for _, d := range c.packagesFor(class.Dialect) {
		defs := d.defs(isType)
		if i := slices.IndexFunc(defs, func(def NodeDef) bool { return def.Mnemonic == class.Mnemonic }); i >= 0 {
			return &defs[i], d
		}
	}
	return nil, nil
}

// OpName is what a context knows of one op name.
type OpName struct {
	Text       string
	ID         uintptr   // its MlirIdentifier
	Infos      []*OpInfo // its rows in the generated packages, the winner first
	Registered bool      // MLIR has its C++
	Unlinked   bool      // it has no C++, and a --link=none package describes it

	text C.MlirgoName // MLIR's copy of Text
}

// Name returns the record for an op name given as an MlirIdentifier.
func (c *Context) Name(id uintptr) *OpName {
	if name := c.names[id]; name != nil {
		return name
	}
	text := C.mlirIdentifierStr(As[C.MlirIdentifier](id))
	name := &OpName{Text: GoString(c, text), ID: id}
	name.text = C.MlirgoName{C.uintptr_t(Address(text.data)), text.length}
	name.Registered = Keep(c, bool(C.mlirContextIsRegisteredOperation(c.c(), ref(name.Text))))
	for _, d := range c.packagesFor(dialectOf(name.Text)) {
		for i := range d.Ops {
			if d.Ops[i].Name == name.Text {
				name.Infos = append(name.Infos, &d.Ops[i])
				name.Unlinked = name.Unlinked || d.Link == LinkNone && !name.Registered
			}
		}
	}
	return put(&c.names, id, name)
}

// Info returns the winning row for the op, or nil if no imported package has one.
func (n *OpName) Info() *OpInfo {
	if len(n.Infos) == 0 {
		return nil
	}
	return n.Infos[0]
}
