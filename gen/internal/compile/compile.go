// Package compile takes dumps through the generator's stages to Go files in
// memory. It needs no MLIR install and touches no file.
package compile

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// Header is the first line of every generated file.
const Header = printer.Header

// A Dialect is a dialect read from its dumps, which it does not keep alive.
type Dialect struct{ model *ods.Dialect }

// Load merges dumps and reads the named dialect, or the only one if the name is
// empty. Its error has a line for each malformed record.
func Load(dumps []*tblgenjson.Dump, dialect string) (*Dialect, error) {
	model, err := ods.Load(dumps, dialect)
	if err != nil {
		return nil, err
	}
	return &Dialect{model}, nil
}

// Dialects returns the sorted names of the dialects that have ops, types or
// attributes in the dumps.
func Dialects(dumps []*tblgenjson.Dump) []string {
	withOps, others := ods.Dialects(dumps)
	return slices.Sorted(slices.Values(append(withOps, others...)))
}

// Name returns the dialect's name in MLIR.
func (d *Dialect) Name() string { return d.model.Name }

// Needs returns the other dialects whose enums, types or attributes d uses.
func (d *Dialect) Needs() []string {
	needs := map[string]bool{}
	for _, e := range d.model.Enums {
		needs[e.Home] = true
	}
	for _, def := range d.model.ForeignDefs {
		needs[def.Dialect] = true
	}
	delete(needs, "")
	delete(needs, d.Name())
	return slices.Sorted(maps.Keys(needs))
}

// CheckImports refuses an import for a dialect that the dumps do not define.
// A misspelt one would otherwise have its enums copied in silence.
func (d *Dialect) CheckImports(imports map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		if name != d.Name() && !slices.Contains(d.model.Others, name) {
			return fmt.Errorf("--import %s: the files define no such dialect; besides %s, they define: %s",
				name, d.Name(), cmp.Or(strings.Join(d.model.Others, ", "), "none"))
		}
	}
	return nil
}

// PackageName returns the default Go package name for a dialect.
func PackageName(dialect string) string { return names.PackageName(dialect) }

// A Link says where a dialect's C++ is.
type Link string

// The ways to link.
const (
	LinkUpstream Link = "upstream"
	LinkHandle   Link = "handle"
	LinkNone     Link = "none"
)

// A Docs says what doc comments are made from.
type Docs string

// The kinds of doc comment.
const (
	DocsFull  Docs = "full"
	DocsFacts Docs = "facts"
)

func (d Docs) check() error {
	if d != "" && d != DocsFull && d != DocsFacts {
		return fmt.Errorf("--docs must be full or facts, not %q", d)
	}
	return nil
}

// Options say how to generate a package. Each may be left zero.
type Options struct {
	Package  string
	Link     Link // by default LinkUpstream for a dialect in Upstream, else LinkNone
	Docs     Docs
	Imports  map[string]string // import paths by dialect
	Renames  map[string]string // Go names by MLIR name
	Upstream *Catalog          // by default that of the committed dialects
}

// A Package is a generated package.
type Package struct {
	Name  string
	Files []File // sorted by name
	// Declared lists the top-level names, and the methods as "Type.Method".
	Declared []string
}

// A File is one generated file. Its name has no folder, and ends in "_gen.go".
type File struct {
	Name    string
	Content []byte
}

// Generate returns the package for d.
func Generate(d *Dialect, o Options) (*Package, error) {
	named, config, err := resolve(d, o)
	if err != nil {
		return nil, err
	}
	files, err := printer.Print(named, config)
	if err != nil {
		return nil, err
	}
	pkg := &Package{Name: named.GoName}
	for _, f := range files {
		pkg.Files = append(pkg.Files, File{f.Name, f.Content})
		pkg.Declared = append(pkg.Declared, f.Declared...)
	}
	return pkg, nil
}

var links = map[Link]printer.Link{
	LinkUpstream: printer.LinkUpstream, LinkHandle: printer.LinkHandle, LinkNone: printer.LinkNone,
}

// resolve checks the options, fills in their defaults and settles the names.
func resolve(d *Dialect, o Options) (*names.Package, printer.Config, error) {
	if o.Upstream == nil {
		o.Upstream = committed()
	}
	if o.Upstream.dialects[d.Name()] {
		o.Link = cmp.Or(o.Link, LinkUpstream)
	}
	config := printer.Config{Link: links[cmp.Or(o.Link, LinkNone)], Prose: o.Docs != DocsFacts}
	if err := o.check(d, config); err != nil {
		return nil, config, err
	}
	named, err := names.Resolve(d.model, names.Config{
		Package:  o.Package,
		Unlinked: config.Link == printer.LinkNone,
		Imports:  o.Imports,
		Renames:  o.Renames,
		Upstream: exports{o.Upstream, d.Name()},
	})
	return named, config, err
}

func (o Options) check(d *Dialect, config printer.Config) error {
	switch {
	case config.Link == "":
		return fmt.Errorf("--link must be upstream, handle or none, not %q", o.Link)
	case o.Docs.check() != nil:
		return o.Docs.check()
	case o.Link == LinkHandle && !token.IsIdentifier("_"+d.Name()):
		return fmt.Errorf("dialect %q can have no C API handle, since its name is no C identifier; use --link=none", d.Name())
	}
	for _, dialect := range slices.Sorted(maps.Keys(o.Imports)) {
		if err := module.CheckImportPath(o.Imports[dialect]); err != nil {
			return fmt.Errorf("--import %s: %v", dialect, err)
		}
	}
	return nil
}
