// Package names settles every Go name and signature of a dialect's package
// before anything is printed. No name depends on the order of records.
package names

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// Config is what decides names and signatures besides the dialect itself.
type Config struct {
	Package string // "" for the default
	Link    Link
	Imports map[string]string // import paths by dialect
	Renames map[string]string // Go names by MLIR name
	// HandWritten has what the package's other files declare, methods as "Type.Method".
	HandWritten map[string]bool
	Upstream    Exports // may be nil
}

// Exports knows what the packages of other dialects declare.
type Exports interface {
	Enum(*ods.Enum) (Ref, bool)
	Def(*ods.Def) (Ref, bool)
}

// A Ref is a Go type, here or in another package.
type Ref struct {
	Path    string // "" for this package
	Package string // the name to import it under
	Name    string
}

// A Package is a dialect with its Go names.
type Package struct {
	*ods.Dialect
	Link   Link
	GoName string
	Stem   string // of its file names
	Table  string // the variable that describes the dialect

	// HandWritten is that of the Config.
	HandWritten map[string]bool

	Ops   []*Op
	Enums []*Enum // with those that it imports
	Types []*Def  // only those that have a wrapper
	Attrs []*Def
	// Imports has the name of each other dialect's package, by path.
	Imports map[string]string

	enums  map[*ods.Enum]*Enum
	defs   map[*ods.Def]Ref
	owners map[string]owner // of top-level names
}

// Declares reports whether a top-level name belongs to an op, type, attribute or enum.
func (p *Package) Declares(name string) bool {
	_, taken := p.owners[name]
	return taken
}

// An Enum is an enum that the package declares or imports.
type Enum struct {
	*ods.Enum
	Go        Ref
	Table     string
	Parse     string   // "" if it is imported
	Constants []string // one for each case
}

// A Def is a type or attribute with a wrapper in this package.
type Def struct {
	*ods.Def
	GoName string
	Base   string // the alias under which it embeds its base
	Table  string
	// FormatTable is the row of its parameters under LinkGo, where an enum's attribute has both kinds.
	FormatTable string
	Parse       string
	New         string
	// Getters has the method for each parameter.
	Getters []string
	Opts    string // "" if its constructor has no options
	// Inputs has, for each parameter, the constructor's parameter or the field of Opts.
	Inputs []string
	// NoConstructor says why it has no constructor and no getters, or is "".
	NoConstructor string
	// HasHelper says that New is written by hand.
	HasHelper bool
	// KeepsText says that it has no syntax to read its parameters with, and so holds their text.
	KeepsText bool
}

// Enum returns the names of an enum that the dialect uses.
func (p *Package) Enum(e *ods.Enum) *Enum { return p.enums[e] }

// Def returns the wrapper of a type or attribute, if it has one.
func (p *Package) Def(d *ods.Def) (Ref, bool) {
	ref, ok := p.defs[d]
	return ref, ok
}

type resolver struct {
	Config
	*Package
	unusedRenames map[string]bool
	errs          []error
}

// An owner is the thing that a top-level name was made for.
type owner struct {
	kind, name string // name is what --rename takes
	source     ods.Source
}

// Resolve names everything in d. Its error lists every clash.
func Resolve(d *ods.Dialect, config Config) (*Package, error) {
	p := &Package{
		Dialect:     d,
		HandWritten: config.HandWritten,
		Link:        config.Link,
		GoName:      config.Package,
		Stem:        FileStem(d.Name),
		Imports:     map[string]string{},
		enums:       map[*ods.Enum]*Enum{},
		defs:        map[*ods.Def]Ref{},
		owners:      map[string]owner{},
	}
	p.Table = "_" + PackageName(d.Name) + "Dialect"
	r := &resolver{Config: config, Package: p, unusedRenames: map[string]bool{}}
	if p.GoName == "" {
		p.GoName = PackageName(d.Name)
	} else if !token.IsIdentifier(p.GoName) || p.GoName == "_" {
		r.failf("--package %q is not a Go package name", p.GoName)
	}
	for _, name := range slices.Sorted(maps.Keys(config.Renames)) {
		r.unusedRenames[name] = true
		if goName := config.Renames[name]; !token.IsIdentifier(goName) || goName != exported(goName) {
			r.failf("--rename %s=%s: %q is not an exported Go name in ASCII", name, goName, goName)
		}
	}
	if len(r.errs) > 0 {
		return nil, errors.Join(r.errs...)
	}

	p.Ops = r.nameOps(d.Ops)
	p.Types, p.Attrs = r.nameDefs(d.Types), r.nameDefs(d.Attrs)
	r.importDefs()
	r.nameEnums()
	for _, op := range p.Ops {
		op.nameMembers(config)
		op.planBuilder(config.Link == LinkNone, p.Imports)
	}
	for _, def := range slices.Concat(p.Types, p.Attrs) {
		def.planConstructor(p)
	}
	r.declareAll()
	r.yieldConstructors()
	for _, name := range slices.Sorted(maps.Keys(r.unusedRenames)) {
		r.failf("--rename %s: dialect %s has no op, type, attribute or enum of that name; \"mlir-go-gen list\" shows them", name, d.Name)
	}
	return p, errors.Join(r.errs...)
}

func (r *resolver) failf(format string, args ...any) {
	r.errs = append(r.errs, fmt.Errorf(format, args...))
}

// renamed returns the Go name that the user gave under one of the keys.
func (r *resolver) renamed(keys ...string) (string, bool) {
	for _, key := range keys {
		if name, ok := r.Renames[key]; ok {
			delete(r.unusedRenames, key)
			return name, true
		}
	}
	return "", false
}

func (r *resolver) defName(d *ods.Def) string {
	keys := []string{d.Sigil() + d.Name()}
	// Without its sigil, a name means an op before a type before an attribute.
	_, isOp := slices.BinarySearchFunc(r.Dialect.Ops, d.Name(), func(op *ods.Op, name string) int {
		return strings.Compare(op.Name(), name)
	})
	_, isType := slices.BinarySearchFunc(r.Dialect.Types, d.Name(), func(t *ods.Def, name string) int {
		return strings.Compare(t.Name(), name)
	})
	if !isOp && (d.IsType || !isType) {
		keys = append(keys, d.Name())
	}
	if name, ok := r.renamed(keys...); ok {
		return name
	}
	return exported(d.Class)
}

func (r *resolver) nameDefs(defs []*ods.Def) []*Def {
	var named []*Def
	for _, d := range defs {
		// The C API can tell a dialect's types apart only by how they print.
		if d.Mnemonic == "" && r.Config.Link != LinkGo {
			continue
		}
		name := r.defName(d)
		def := &Def{Def: d, NoConstructor: d.NoConstructor, GoName: name, Base: "_" + name, Table: "_storageOf" + name, Parse: "Parse" + name, New: "New" + name}
		if def.HasFormat() {
			def.Table = "_formatOf" + name
		}
		if r.Config.Link == LinkGo {
			def.FormatTable = "_formatOf" + name
		}
		methods := NewScope("Context", "String")
		for _, param := range d.Params {
			def.Getters = append(def.Getters, methods.Claim(Camel(param.Name)))
		}
		r.defs[d] = Ref{Name: name}
		named = append(named, def)
	}
	return named
}

// importDefs finds the wrappers of other dialects' types and attributes.
func (r *resolver) importDefs() {
	for _, d := range r.ForeignDefs {
		if path, ok := r.Config.Imports[d.Dialect]; ok && d.Mnemonic != "" {
			r.defs[d] = r.imported(Ref{Path: path, Package: PackageName(d.Dialect), Name: r.defName(d)})
		} else if r.Upstream != nil {
			if ref, ok := r.Upstream.Def(d); ok {
				r.defs[d] = r.imported(ref)
			}
		}
	}
}

// imported notes ref's package, under a name that nothing hides.
func (r *resolver) imported(ref Ref) Ref {
	if _, ok := r.Package.Imports[ref.Path]; !ok {
		scope := localScope(r.Package.Imports)
		if r.Config.Link == LinkGo {
			scope["dialect"], scope["dialectimpl"], scope["rewrite"] = true, true, true
		}
		scope["a"], scope["ctx"], scope["value"] = true, true, true // those of getters and constructors
		r.Package.Imports[ref.Path] = scope.Claim(ref.Package)
	}
	ref.Package = r.Package.Imports[ref.Path]
	return ref
}

// declareAll reports each top-level name that two things want.
func (r *resolver) declareAll() {
	reported := map[[2]string]bool{}
	declare := func(o owner, goNames ...string) {
		for _, goName := range goNames {
			first, taken := r.owners[goName]
			if pair := [2]string{first.name, o.name}; taken && !reported[pair] {
				reported[pair] = true
				r.failf("%s: %s %s and %s %s both need the Go name %s; settle it with --rename '%s=NAME'",
					o.source, first.kind, first.name, o.kind, o.name, goName, o.name)
			} else if goName != "" {
				r.owners[goName] = o
			}
		}
	}
	for _, op := range r.Package.Ops {
		declare(owner{"op", op.Name(), op.Source}, op.View, op.New, op.Short, op.Opts)
	}
	for _, d := range slices.Concat(r.Package.Types, r.Package.Attrs) {
		kind := "attribute"
		if d.IsType {
			kind = "type"
		}
		declare(owner{kind, d.Sigil() + d.Name(), d.Source}, d.GoName, d.Parse, d.New)
		if !r.yields(d) {
			declare(owner{kind, d.Sigil() + d.Name(), d.Source}, d.Opts)
		}
	}
	for _, e := range r.Package.Enums {
		if e.Go.Path == "" {
			declare(owner{"enum", e.CppName(), e.Source}, append([]string{e.Go.Name, e.Parse}, e.Constants...)...)
		}
	}
}
