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
	dialects   map[string]origin
	exports    map[string]export // by key
}

// An origin tells a dialect from others of its name.
type origin struct{ namespace, record, file string }

func originOf(d *ods.Dialect) origin { return origin{d.Namespace, d.Source.Record, d.Source.Base()} }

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
	c := &Catalog{importBase: importBase, dialects: map[string]origin{}, exports: map[string]export{}}
	for _, d := range dialects {
		// Any clash is reported when the dialect itself is generated.
		named, _ := names.Resolve(d, names.Config{})
		c.Add(named)
		c.dialects[d.Name] = originOf(d)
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
// dialect and its origin, followed by an indented one for each export.
func (c *Catalog) Text() string {
	var b strings.Builder
	keys := slices.Sorted(maps.Keys(c.exports))
	for _, dialect := range slices.Sorted(maps.Keys(c.dialects)) {
		o := c.dialects[dialect]
		fmt.Fprintln(&b, dialect, o.namespace, o.record, o.file)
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
		switch words := strings.Fields(line); len(words) {
		case 2:
			c.add(words[0], export{dialect, words[1], CommittedPath})
		case 4:
			dialect = words[0]
			c.dialects[dialect] = origin{words[1], words[2], words[3]}
		}
	}
	return c
})

// A Likeness says how far a dialect is one of the catalog's.
type Likeness int

// Each has all that the one before has.
const (
	Unlike        Likeness = iota
	SameName               // so it is another dialect
	SameNamespace          // so it is another dialect, or that one in another version of MLIR
	SameRecord
)

// Compare holds a dialect against the catalog's of its name.
func (c *Catalog) Compare(d *ods.Dialect) Likeness {
	switch o, ok := c.dialects[d.Name]; {
	case !ok:
		return Unlike
	case o.namespace != d.Namespace:
		return SameName
	case o != originOf(d):
		return SameNamespace
	}
	return SameRecord
}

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
