package gen

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
)

// renderInto returns dir with the package that it should hold.
func (c Config) renderInto(dir string, d *ods.Dialect, upstream *catalog.Catalog) (*folder.Folder, error) {
	f, err := folder.Read(dir, printer.Header)
	if err != nil {
		return nil, err
	}
	p, err := c.plan(d, upstream, f)
	if err != nil {
		return nil, err
	}
	files, err := p.print()
	if err != nil {
		return nil, err
	}
	return f, want(f, p.pkg.GoName, files...)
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
	case !slices.Contains([]Link{LinkUpstream, LinkHandle, LinkGo, LinkNone}, c.Link):
		return fmt.Errorf("--link must be upstream, handle, none or go, not %q", c.Link)
	case c.Partial && c.Link != LinkGo:
		return errors.New("--partial needs --link=go")
	case c.Link == LinkGo && !dialectName.MatchString(d.Name):
		return fmt.Errorf("%s: MLIR could not parse the ops of a dialect named %q; use only letters, digits and underscores", d.Source, d.Name)
	case c.Link != LinkHandle && len(c.Handles) > 0:
		return errors.New("--handle needs --link=handle")
	case c.Link == LinkHandle && c.handle(d.Name) == handleFunction(d.Name) && !cName.MatchString("_"+d.Name):
		return fmt.Errorf("dialect %q can have no C API handle, since its name is no C identifier; use --link=none, or name one with --handle", d.Name)
	}
	for _, dialect := range slices.Sorted(maps.Keys(c.Handles)) {
		if dialect != "" && dialect != d.Name {
			return fmt.Errorf("--handle %s: the dialect is %s", dialect, d.Name)
		} else if !cName.MatchString(c.Handles[dialect]) {
			return fmt.Errorf("--handle: %q is not the name of a C function", c.Handles[dialect])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Formats)) {
		if !slices.Contains(d.GivenFormats, name) {
			return fmt.Errorf(`--format %s: the files define no type or attribute of that name; "mlir-go-gen list" shows them`, name)
		}
	}
	for _, dialect := range slices.Sorted(maps.Keys(c.Imports)) {
		if err := module.CheckImportPath(c.Imports[dialect]); err != nil {
			return fmt.Errorf("--import %s: %v", dialect, err)
		}
	}
	return cmp.Or(c.Docs.check(), c.checkImports(d))
}

// dialectName is what MLIR allows a registered dialect.
var dialectName = regexp.MustCompile(`^[A-Za-z_][\w$]*$`)

var cName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// handle returns the C function that gives a dialect's handle.
func (c Config) handle(dialect string) string {
	return cmp.Or(c.Handles[dialect], c.Handles[""], handleFunction(dialect))
}

// handleFunction returns the one that MLIR_DEFINE_CAPI_DIALECT_REGISTRATION defines.
func handleFunction(dialect string) string { return "mlirGetDialectHandle__" + dialect + "__" }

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
