package gen

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
)

// renderInto returns dir with the package that it should hold.
func (c Config) renderInto(dir string, d *ods.Dialect, upstream *catalog.Catalog) (*folder.Folder, error) {
	f, err := folder.Read(dir, printer.Header)
	if err != nil {
		return nil, err
	}
	c.Package = cmp.Or(c.Package, f.PackageName())
	pkg, err := c.resolve(d, upstream)
	if err != nil {
		return nil, err
	}
	pkg.NoteHelpers(f.Functions())
	files, err := c.print(pkg)
	if err != nil {
		return nil, err
	}
	return f, want(f, pkg.GoName, files...)
}

// resolve checks the Config, fills in its defaults and settles the names.
func (c Config) resolve(d *ods.Dialect, upstream *catalog.Catalog) (*names.Package, error) {
	if upstream.Has(d.Name) {
		c.Link = cmp.Or(c.Link, LinkUpstream)
	}
	c.Link = cmp.Or(c.Link, LinkNone)
	if err := c.check(d); err != nil {
		return nil, err
	}
	return names.Resolve(d, names.Config{
		Package:  c.Package,
		Link:     c.Link,
		Imports:  c.Imports,
		Renames:  c.Renames,
		Upstream: upstream.For(d.Name),
	})
}

func (c Config) print(pkg *names.Package) ([]printer.File, error) {
	return printer.Print(pkg, printer.Config{
		Prose:  c.Docs != DocsFacts,
		Checks: predicate.Compile(pkg.Dialect, pkg.Link.ChecksInGo()),
	})
}

// want records that f should hold the files of the named package.
func want(f *folder.Folder, packageName string, files ...printer.File) error {
	contents := map[string][]byte{}
	var declared []string
	for _, file := range files {
		contents[file.Name] = file.Content
		declared = append(declared, file.Declared...)
	}
	return f.Want(packageName, contents, declared)
}

func (c Config) check(d *ods.Dialect) error {
	switch {
	case !slices.Contains([]Link{LinkUpstream, LinkHandle, LinkNone}, c.Link):
		return fmt.Errorf("--link must be upstream, handle or none, not %q", c.Link)
	case c.Link == LinkHandle && !token.IsIdentifier("_"+d.Name):
		return fmt.Errorf("dialect %q can have no C API handle, since its name is no C identifier; use --link=none", d.Name)
	}
	for _, dialect := range slices.Sorted(maps.Keys(c.Imports)) {
		if err := module.CheckImportPath(c.Imports[dialect]); err != nil {
			return fmt.Errorf("--import %s: %v", dialect, err)
		}
	}
	return c.Docs.check()
}

func (d Docs) check() error {
	if d != "" && d != DocsFull && d != DocsFacts {
		return fmt.Errorf("--docs must be full or facts, not %q", d)
	}
	return nil
}

// checkImports refuses an import for a dialect that the dumps do not define.
// A misspelt one would otherwise have its enums copied in silence.
func (c Config) checkImports(d *ods.Dialect) error {
	for _, name := range slices.Sorted(maps.Keys(c.Imports)) {
		if name != d.Name && !slices.Contains(d.Others, name) {
			return fmt.Errorf("--import %s: the files define no such dialect; besides %s, they define: %s",
				name, d.Name, cmp.Or(strings.Join(d.Others, ", "), "none"))
		}
	}
	return nil
}
