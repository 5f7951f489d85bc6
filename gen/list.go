package gen

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// An Entry is one thing that a dialect defines.
type Entry struct {
	// Kind is "dialect", "op", "enum", "type" or "attribute", or "fallback"
	// for what Go sees as a plain mlir.Type or mlir.Attribute.
	// It is "pattern" for a DRR pattern, whose GoName is "-" if it is left out.
	// Under [LinkGo] it may also be "hook" for one that is missing, "generic"
	// for an op that [Config.Partial] leaves without its syntax, "unseen" for
	// what ODS declares and MLIR will not see, or "unchecked" for a condition
	// that only C++ or a hook could check.
	Kind string
	// Name is the MLIR name, as [Config.Renames] takes it.
	Name string
	// GoName is the name in the generated package; for a dialect, the package's.
	GoName string
	// Note says more, for a person to read. It may be empty.
	Note string
}

// List returns what [Generate] would make of the files. If they leave a choice
// of dialects and the Config makes none, it lists each.
func List(ctx context.Context, cfg Config, files ...string) ([]Entry, error) {
	inputs, err := newReader(cfg).read(ctx, files)
	if err != nil {
		return nil, err
	}
	dialects, err := cfg.listed(ctx, inputs)
	if err != nil {
		return nil, err
	}
	in, err := folder.Read(cfg.out(), printer.Header)
	if err != nil {
		return nil, err
	}
	var all []Entry
	for _, dialect := range dialects {
		// The folder may well be another package's, since listing writes nothing.
		cfg := cfg
		cfg.Package = cmp.Or(cfg.Package, names.PackageName(dialect.Name))
		p, err := cfg.plan(dialect, catalog.Committed(), in)
		if err != nil {
			return nil, err
		}
		all = slices.Concat(all, entries(p.pkg), p.patterns.entries, p.lacks())
	}
	return all, nil
}

// listed loads the dialect that c picks, or else each one.
func (c Config) listed(ctx context.Context, inputs []*tblgenjson.Dump) ([]*ods.Dialect, error) {
	dialect, err := c.load(inputs, c.Dialect)
	if err != nil && c.Dialect == "" && len(c.Renames) == 0 {
		if all := slices.Concat(ods.Dialects(inputs)); len(all) > 1 {
			slices.Sort(all)
			return parallel(ctx, all, func(name string) (*ods.Dialect, error) { return c.load(inputs, name) })
		}
	}
	return []*ods.Dialect{dialect}, err
}

// entries lists what a package declares.
func entries(pkg *names.Package) []Entry {
	entries := []Entry{{Kind: "dialect", Name: pkg.Name, GoName: pkg.GoName}}
	for _, op := range pkg.Ops {
		note := "built by " + op.New
		if op.Short != "" {
			note += " and " + op.Short
		}
		for _, name := range op.Yielded {
			note += "; " + name + " is left out: the name is taken"
		}
		entries = append(entries, Entry{"op", op.Name(), op.View, note})
	}
	for _, e := range pkg.Enums {
		entry := Entry{Kind: "enum", Name: e.Class, GoName: e.Go.Name}
		if e.Go.Path != "" {
			entry.GoName, entry.Note = e.Go.Package+"."+e.Go.Name, "imported from "+e.Go.Path
		} else if e.Home != "" && e.Home != pkg.Name {
			entry.Note = fmt.Sprintf("copied from dialect %s; share it with --import %[1]s=PATH", e.Home)
		}
		entries = append(entries, entry)
	}
	for _, def := range pkg.Types {
		entries = append(entries, Entry{Kind: "type", Name: "!" + def.Name(), GoName: def.GoName, Note: madeBy(def)})
	}
	for _, def := range pkg.Attrs {
		entries = append(entries, Entry{Kind: "attribute", Name: "#" + def.Name(), GoName: def.GoName, Note: madeBy(def)})
	}
	return append(entries, fallbacks(pkg)...)
}

func madeBy(def *names.Def) string {
	if def.KeepsText {
		return "made by " + def.Parse + " alone: it keeps its text, for lack of the hooks for its syntax"
	}
	if def.NoConstructor != "" {
		return "made by " + def.Parse + " alone: " + def.NoConstructor
	}
	return "made by " + def.New
}
