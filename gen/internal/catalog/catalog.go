// Package catalog knows which dialects are upstream, and what their packages
// export for other dialects to use.
package catalog

import (
	_ "embed"
	"fmt"
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// CommittedPath is where the committed packages of the upstream dialects lie.
const CommittedPath = "github.com/mlirgo/mlirgo/dialects"

// A Catalog describes a set of packages that lie side by side.
type Catalog struct {
	importBase string
	dialects   map[string]bool
	exports    map[string]export // by key
}

type export struct{ dialect, goName, importBase string }

// enumKey includes a digest of the cases. An enum of another MLIR version may
// give a constant another value, and must then be copied, not imported.
func enumKey(e *ods.Enum) string {
	digest := crc32.NewIEEE()
	for _, c := range e.Cases {
		fmt.Fprintf(digest, "%s=%d,", c.Symbol, c.Value)
	}
	return fmt.Sprintf("%s/%08x", e.CppName(), digest.Sum32())
}

// New returns the catalog of dialects that are generated side by side,
// in the folder that has the import path importBase.
func New(importBase string, dialects []*ods.Dialect) *Catalog {
	c := &Catalog{importBase: importBase, dialects: map[string]bool{}, exports: map[string]export{}}
	for _, d := range dialects {
		// Any clash is reported when the dialect itself is generated.
		named, _ := names.Resolve(d, names.Config{})
		c.Add(named)
	}
	return c
}

// Beside returns a copy of c to which packages under another import path can be added.
// It lacks the named dialects, which those will replace.
func (c *Catalog) Beside(importBase string, replaced []string) *Catalog {
	more := &Catalog{importBase, maps.Clone(c.dialects), maps.Clone(c.exports)}
	maps.DeleteFunc(more.exports, func(_ string, e export) bool { return slices.Contains(replaced, e.dialect) })
	return more
}

// Add notes what a package exports.
func (c *Catalog) Add(pkg *names.Package) {
	c.dialects[pkg.Name] = true
	for _, e := range pkg.Enums {
		if e.Home == pkg.Name {
			c.add(enumKey(e.Enum), export{pkg.Name, e.Go.Name, c.importBase})
		}
	}
	for _, def := range slices.Concat(pkg.Types, pkg.Attrs) {
		c.add(defKey(def.Def), export{pkg.Name, def.GoName, c.importBase})
	}
}

func defKey(d *ods.Def) string {
	if d.Mnemonic == "" {
		return d.CppName()
	}
	return d.Sigil() + d.Name()
}

func (c *Catalog) add(key string, e export) {
	if first, ok := c.exports[key]; !ok || e.dialect < first.dialect {
		c.exports[key] = e
	}
}

// Text returns the catalog in the form of upstream.txt: a line for each
// dialect, followed by an indented one for each export.
func (c *Catalog) Text() string {
	var b strings.Builder
	keys := slices.Sorted(maps.Keys(c.exports))
	for _, dialect := range slices.Sorted(maps.Keys(c.dialects)) {
		fmt.Fprintln(&b, dialect)
		for _, key := range keys {
			if e := c.exports[key]; e.dialect == dialect {
				fmt.Fprintf(&b, "\t%s %s\n", key, e.goName)
			}
		}
	}
	return b.String()
}

//go:embed upstream.txt
var committedText string

// Committed returns the catalog of the packages under [CommittedPath].
var Committed = sync.OnceValue(func() *Catalog {
	c := New(CommittedPath, nil)
	var dialect string
	for line := range strings.Lines(committedText) {
		if key, goName, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			c.add(key, export{dialect, goName, CommittedPath})
		} else {
			dialect = key
			c.dialects[dialect] = true
		}
	}
	return c
})

// Has reports whether a dialect is in the catalog.
func (c *Catalog) Has(dialect string) bool { return c.dialects[dialect] }

// For returns what the other dialects export to the named one.
func (c *Catalog) For(dialect string) names.Exports { return exports{c, dialect} }

type exports struct {
	*Catalog
	self string
}

func (x exports) Enum(e *ods.Enum) (names.Ref, bool) { return x.find(enumKey(e)) }
func (x exports) Def(d *ods.Def) (names.Ref, bool)   { return x.find(defKey(d)) }

func (x exports) find(key string) (names.Ref, bool) {
	e, ok := x.exports[key]
	if !ok || e.dialect == x.self {
		return names.Ref{}, false
	}
	name := names.PackageName(e.dialect)
	return names.Ref{Path: path.Join(e.importBase, name), Package: name, Name: e.goName}, true
}
