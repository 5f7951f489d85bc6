package gen

import (
	"cmp"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/definition"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	"github.com/mlirgo/mlirgo/gen/internal/syntax"
)

// A plan is all that is settled about a package before it is printed.
type plan struct {
	pkg *names.Package
	printer.Config

	patterns   patternPlan
	hookFaults error // hand-written functions that are not the hooks that they seem
}

// plan checks the Config, fills in its defaults, and plans the package for a folder.
func (c Config) plan(d *ods.Dialect, upstream *catalog.Catalog, in *folder.Folder) (*plan, error) {
	likeness := upstream.Compare(d)
	if likeness >= catalog.SameNamespace {
		c.Link = cmp.Or(c.Link, LinkUpstream)
	}
	c.Link = cmp.Or(c.Link, LinkNone)
	if err := c.check(d); err != nil {
		return nil, err
	}
	pkg, err := names.Resolve(d, names.Config{
		Package:     cmp.Or(c.Package, in.PackageName()),
		Link:        c.Link,
		Imports:     c.Imports,
		Renames:     c.Renames,
		HandWritten: in.Declared(),
		Upstream:    upstream.For(d.Name),
	})
	if err != nil {
		return nil, err
	}
	functions := in.Functions()
	var helpers []string
	for _, function := range functions {
		helpers = append(helpers, function.Name)
	}
	pkg.NoteHelpers(helpers)
	p := &plan{pkg: pkg, Config: printer.Config{Prose: c.Docs != DocsFacts, Handle: c.handle(d.Name), Checks: predicate.Compile(d, c.Link.ChecksInGo())}}
	p.Namesake = likeness == catalog.SameName || likeness == catalog.SameNamespace && c.Link != LinkUpstream
	if c.Link == LinkGo {
		err = p.define(hook.NewFinder(functions, c.Partial), c.Partial)
	}
	if err != nil {
		return nil, err
	}
	return p, p.planPatterns(in, c.Partial)
}

// define plans what makes the dialect known to MLIR.
func (p *plan) define(finder *hook.Finder, partial bool) (err error) {
	if p.Syntax, err = syntax.Compile(p.pkg); err != nil {
		return err
	}
	p.Syntax.Find(finder, partial)
	p.Definition = definition.Plan(p.pkg, p.Checks, finder)
	p.Syntax.NoteInference(finder.Hooks())
	for op, d := range p.Definition.Ops {
		// MLIR would leave the dialect out of the names inside a generic op, and could not read them.
		if p.Syntax.Ops[op] == nil || len(p.Syntax.Lacks(op)) > 0 {
			d.DefaultDialect = ""
		}
	}

	receivers := map[string]bool{}
	for _, op := range p.pkg.Ops {
		receivers[op.View] = true
	}
	for _, d := range slices.Concat(p.pkg.Types, p.pkg.Attrs) {
		receivers[d.GoName] = true
	}
	p.Hooks, p.hookFaults = finder.Hooks(), finder.Err(receivers, definition.AskedBy())
	return nil
}

func (p *plan) print() ([]printer.File, error) {
	if p.hookFaults != nil {
		return nil, p.hookFaults
	}
	return printer.Print(p.pkg, p.Config)
}

// unwritten returns the hooks that ODS asks for and the package lacks.
func (p *plan) unwritten() []*hook.Hook {
	return slices.DeleteFunc(slices.Concat(p.Hooks, p.patterns.unwritten), func(h *hook.Hook) bool { return h.Found || h.Optional })
}
