package core

import (
	"reflect"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// A Checker judges IR against the rows of a generated package, where MLIR cannot.
// Each package is registered with one, so a program without any does not link it.
type Checker interface {
	// Verify checks one op that has no C++. isRoot says that the ops around it are not being verified.
	Verify(op Op, info *table.OpInfo, isRoot bool) []diag.Diagnostic
	// WithStandIns copies an op so that MLIR sees the traits of the ops in it that have no C++.
	WithStandIns(Op) (clone Op, differs bool)
	// RefusesAttr reports whether a member certainly cannot hold an attribute.
	RefusesAttr(*table.Member, *Node) bool
}

// Register makes a generated package known to all contexts.
func Register(d *table.Dialect, checker Checker) { table.Register(d, checker) }

// dialects is what a context knows of the generated packages.
type dialects struct {
	synced             *table.Dialect
	preferred          []*table.Dialect
	allowsUnregistered bool    // as the user set it
	unlinked           Checker // of some LinkNone package. With one, MLIR itself must allow unregistered ops
	builtin            *table.Dialect
	names              map[native.Identifier]*OpName
}

// syncDialects tells MLIR of the packages that were initialized since the last call.
func (c *Context) syncDialects() {
	newest := table.Newest()
	if newest == c.synced {
		return
	}
	for d := range table.Dialects() {
		if d == c.synced {
			break
		}
		switch {
		case d.Name == table.Builtin:
			c.builtin = d
		case d.Link == table.LinkHandle:
			c.native.DialectHandleRegisterDialect(native.DialectHandle(uintptr(d.Handle())))
		case d.Link == table.LinkGo:
			c.insertHosted(d)
		case d.Link == table.LinkNone:
			c.unlinked = table.CheckerOf(d).(Checker)
		}
	}
	c.synced, c.names = newest, nil
	c.AllowUnregistered(c.allowsUnregistered)
}

// AllowUnregistered sets whether ops, types and attributes of unknown dialects are accepted.
func (c *Context) AllowUnregistered(allow bool) {
	c.Native().ContextSetAllowUnregisteredDialects(allow || c.unlinked != nil)
	c.allowsUnregistered = allow
}

// AllowsUnregistered returns what AllowUnregistered set.
func (c *Context) AllowsUnregistered() bool { return c.allowsUnregistered }

// LoadDialect loads a dialect and reports whether MLIR has it.
func (c *Context) LoadDialect(name string) bool {
	c.Native()
	c.syncDialects()
	defer c.checkHooks()
	return c.native.ContextGetOrLoadDialect(name) != 0
}

// IsRegistered reports whether MLIR has the named op, after loading its dialect.
func (c *Context) IsRegistered(op string) bool {
	return c.LoadDialect(dialectOf(op)) && c.native.ContextIsRegisteredOperation(op)
}

// Infers reports whether MLIR has the named op and can infer its result types.
func (c *Context) Infers(op string) bool { return c.IsRegistered(op) && c.native.InfersTypes(op) }

func dialectOf(op string) string {
	dialect, _, _ := strings.Cut(op, ".")
	return dialect
}

// Prefer makes the package that declares the Go type t win over others for its
// dialect. It reports whether a generated package declares t.
//
// It is no method: with reflect.Type in a method set that they
// import, generated packages each compile dozens of wrappers for it.
func Prefer(c *Context, t reflect.Type) bool {
	c.Native()
	d, _ := table.Declaring(t)
	if d != nil {
		c.preferred, c.names = slices.Insert(c.preferred, 0, d), nil
	}
	return d != nil
}

// packagesFor lists the generated packages for a dialect, the winner first.
func (c *Context) packagesFor(dialect string) []*table.Dialect {
	var found []*table.Dialect
	for _, d := range slices.AppendSeq(slices.Clone(c.preferred), table.Dialects()) {
		if d.Name == dialect && !slices.Contains(found, d) {
			found = append(found, d)
		}
	}
	return found
}

// isUnlinked reports whether a package for the dialect was generated with --link=none.
func (c *Context) isUnlinked(dialect string) bool {
	return slices.ContainsFunc(c.packagesFor(dialect), func(d *table.Dialect) bool { return d.Link == table.LinkNone })
}

// Defines reports whether a generated package has a type or attribute.
func (c *Context) Defines(class Class, isType bool) bool {
	def, _ := c.findDef(class, isType)
	return def != nil
}

func (c *Context) findDef(class Class, isType bool) (*table.NodeDef, *table.Dialect) {
	if class.Mnemonic == "" {
		return nil, nil
	}
	for _, d := range c.packagesFor(class.Dialect) {
		if def := table.FindDef(d, isType, class.Mnemonic); def != nil {
			return def, d
		}
	}
	return nil, nil
}

// OpName is what a context knows of one op name.
type OpName struct {
	Text       string
	ID         native.Identifier
	Infos      []*table.OpInfo // its rows in the generated packages, the winner first
	Registered bool            // MLIR has its C++
	Unlinked   bool            // it has no C++, and a --link=none package describes it

	data    uintptr // MLIR's copy of Text
	checker Checker // of the winning package
	host    Host    // if that is written in Go

	prototypes    uintptr // 0 until such an op is built
	isSymbolTable *bool   // nil until it is asked for
}

// Name returns the record for an op name.
func (c *Context) Name(id native.Identifier) *OpName {
	if name := c.names[id]; name != nil {
		return name
	}
	name := &OpName{Text: c.native.IdentifierStr(id), ID: id, data: c.native.IdentifierData(id)}
	name.Registered = c.native.ContextIsRegisteredOperation(name.Text)
	for _, d := range c.packagesFor(dialectOf(name.Text)) {
		for i := range d.Ops {
			if d.Ops[i].Name == name.Text {
				if name.Infos == nil {
					name.checker = table.CheckerOf(d).(Checker)
					name.host, _ = name.checker.(Host)
				}
				name.Infos = append(name.Infos, &d.Ops[i])
				name.Unlinked = name.Unlinked || d.Link == table.LinkNone && !name.Registered
			}
		}
	}
	return put(&c.names, id, name)
}

// Info returns the winning row for the op, or nil if no imported package has one.
func (n *OpName) Info() *table.OpInfo {
	if len(n.Infos) == 0 {
		return nil
	}
	return n.Infos[0]
}

// MayHoldText reports whether a type or attribute may be text that no dialect has read.
func (c *Context) MayHoldText() bool { return c.unlinked != nil || c.allowsUnregistered }
