package gen

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/tdfile"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// A projectDialect is a dialect that a project defines or adds to.
type projectDialect struct {
	name    string
	record  ods.Finding
	file    *tdfile.File    // which has the record
	extends bool            // that file is not the project's
	members int             // how many ops, types and attributes the project gives it
	locs    map[string]bool // where it defines them
	roots   []*root

	*ods.Dialect // once it is loaded
}

// A sighting is something of the project's, in the dump that has the least else.
// That is the one that its C++ is made from, which matters for type inference.
type sighting struct {
	ods.Finding
	root *root
}

// sortIntoDialects returns the dialects, by name, each with the roots that hold all of it.
func sortIntoDialects(files []*tdfile.File, roots []*root) ([]*projectDialect, error) {
	isOwn := map[*tdfile.File]bool{}
	for _, f := range files {
		isOwn[f] = true
	}
	slices.SortStableFunc(roots, func(a, b *root) int { return cmp.Compare(len(a.closure), len(b.closure)) })
	dialects, seen := map[string]*projectDialect{}, map[[4]string]bool{}
	var sightings []sighting
	var errs []error
	for _, root := range roots {
		for _, f := range root.found {
			file := root.fileOf(f.Source)
			if f.Kind != "dialect" {
				if isOwn[file] && !seen[f.Key()] {
					seen[f.Key()], sightings = true, append(sightings, sighting{f, root})
				}
				continue
			}
			switch first := dialects[f.Name]; {
			case first == nil || first.extends && isOwn[file]:
				dialects[f.Name] = &projectDialect{name: f.Name, record: f, file: file, extends: !isOwn[file], locs: map[string]bool{}}
			case isOwn[file] && file != first.file && !seen[[4]string{file.Path}]:
				seen[[4]string{file.Path}] = true
				errs = append(errs, fmt.Errorf("%s: dialect %s is also defined in %s; name folders that have only one of them", file.Path, f.Name, first.file.Path))
			}
		}
	}
	sorted := slices.SortedFunc(maps.Values(dialects), func(a, b *projectDialect) int { return cmp.Compare(a.name, b.name) })
	for _, s := range sightings {
		d := dialects[s.Dialect]
		if s.Kind == "enum" {
			d = homeOfEnum(s, sorted)
		} else if d != nil {
			d.members++
			d.locs[s.Source.Loc] = true
		}
		if d != nil && !slices.Contains(d.roots, s.root) {
			d.roots = append(d.roots, s.root)
		}
	}
	return slices.DeleteFunc(sorted, func(d *projectDialect) bool { return d.extends && d.members == 0 }), errors.Join(errs...)
}

// homeOfEnum returns the dialect with the longest namespace that has an enum, or nil. Of several, it prefers one in the enum's folder.
func homeOfEnum(enum sighting, dialects []*projectDialect) (home *projectDialect) {
	for _, d := range dialects {
		if d.extends || !d.record.Owns(enum.Finding) {
			continue
		}
		if home == nil || len(d.record.Namespace) > len(home.record.Namespace) ||
			d.record.Namespace == home.record.Namespace && filepath.Dir(d.file.Path) == filepath.Dir(enum.root.file.Path) {
			home = d
		}
	}
	return home
}

// load reads the dialect from its dumps, and drops what those have only by including other files.
func (d *projectDialect) load(c Config) (err error) {
	var dumps []*tblgenjson.Dump
	for _, root := range d.roots {
		dumps = append(dumps, root.dump)
	}
	if d.Dialect, err = d.configure(c).load(dumps, d.name); err != nil {
		return err
	}
	d.roots = nil
	if d.extends {
		isForeign := func(def *ods.Def) bool { return !d.locs[def.Source.Loc] }
		d.Ops = slices.DeleteFunc(d.Ops, func(op *ods.Op) bool { return !d.locs[op.Source.Loc] })
		d.Types, d.Attrs = slices.DeleteFunc(d.Types, isForeign), slices.DeleteFunc(d.Attrs, isForeign)
	}
	d.Patterns = slices.DeleteFunc(d.Patterns, func(p *ods.Pattern) bool {
		return p.Match != nil && p.Match.Op != nil && p.Match.Op.Dialect != d.name
	})
	return nil
}

// configure returns the Config for the dialect alone.
func (d *projectDialect) configure(c Config) Config {
	if c.Link = cmp.Or(c.Link, LinkNone); d.extends {
		c.Link, c.Partial = LinkUpstream, false // only C++ can add an op to a dialect that is written in C++
	}
	return c
}

// uses counts the enums, types and attributes that the dialect takes from another.
func (d *projectDialect) uses(other string) (n int) {
	for _, e := range d.Enums {
		if e.Home == other {
			n++
		}
	}
	for _, def := range d.ForeignDefs {
		if def.Dialect == other {
			n++
		}
	}
	return n
}

// inImportOrder puts each dialect after those that it uses. Go's packages cannot import
// one another, so in a circle the dialect that uses least comes first, and does without.
func inImportOrder(left []*projectDialect) (ordered []*projectDialect) {
	left = slices.Clone(left)
	for len(left) > 0 {
		best, least := 0, -1
		for i, d := range left {
			unmet := 0
			for _, other := range left {
				if other != d && !other.extends {
					unmet += d.uses(other.name)
				}
			}
			if (unmet == 0 || d.leadsTo(d, left, map[*projectDialect]bool{})) && (least < 0 || unmet < least) {
				best, least = i, unmet
			}
		}
		ordered = append(ordered, left[best])
		left = slices.Delete(left, best, best+1)
	}
	return ordered
}

// leadsTo reports whether d uses target, directly or through others.
func (d *projectDialect) leadsTo(target *projectDialect, others []*projectDialect, seen map[*projectDialect]bool) bool {
	return slices.ContainsFunc(others, func(next *projectDialect) bool {
		if next == d || next.extends || seen[next] || d.uses(next.name) == 0 {
			return false
		}
		seen[next] = true
		return next == target || next.leadsTo(target, others, seen)
	})
}
