package gen

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
)

// Project renders a package for each dialect that the .td files under dirs define or
// add to, each in a folder under cfg.Out, which must lie in a Go module. The packages
// import one another's enums, types and attributes. The zero Link is [LinkNone].
//
// A file that llvm-tblgen cannot read is an error only if a dialect might lose something.
//
// Of cfg, Dialect, Package and Imports may not be set.
func Project(ctx context.Context, cfg Config, dirs ...string) (*Output, error) {
	if cfg.Dialect != "" || cfg.Package != "" || len(cfg.Imports) > 0 {
		return nil, errors.New("a project has many dialects, and so takes no Dialect, Package or Imports")
	} else if len(dirs) == 0 {
		return nil, errors.New("no input; name a folder with .td files")
	}
	importBase, err := importPath(cfg.out())
	if err != nil {
		return nil, err
	}
	r := newReader(cfg)
	dialects, err := r.loadProject(ctx, dirs)
	if err != nil {
		return nil, err
	}
	planned, err := r.planProject(importBase, inImportOrder(dialects))
	if err != nil {
		return nil, err
	}
	folders, err := parallel(ctx, planned, func(p plannedFolder) (*folder.Folder, error) {
		r.report("generating " + p.pkg.Name)
		files, err := p.print()
		if err != nil {
			return nil, err
		}
		return p.folder, want(p.folder, p.pkg.GoName, files...)
	})
	if err != nil {
		return nil, err
	}
	return &Output{folders}, nil
}

func (r *reader) loadProject(ctx context.Context, dirs []string) ([]*projectDialect, error) {
	files, roots, err := r.readProject(ctx, dirs)
	if err != nil {
		return nil, err
	}
	found, err := sortIntoDialects(files, roots)
	if err != nil {
		return nil, err
	}
	var dialects []*projectDialect
	byPackage := map[string]*projectDialect{}
	for _, d := range found {
		switch name := names.PackageName(d.name); {
		case d.members == 0:
			r.note(fmt.Sprintf("%s: dialect %s has no op, type or attribute in ODS, and so no package", d.file.Path, d.name))
		case byPackage[name] != nil:
			return nil, fmt.Errorf("dialects %s and %s both need the package %s; generate one of them alone, into another folder", byPackage[name].name, d.name, name)
		default:
			byPackage[name], dialects = d, append(dialects, d)
		}
	}
	if len(dialects) == 0 {
		return nil, fmt.Errorf("%s: the %d .td files there define no op, type or attribute", strings.Join(dirs, ", "), len(files))
	}
	return parallel(ctx, dialects, func(d *projectDialect) (*projectDialect, error) {
		r.report("resolving " + d.name)
		return d, d.load(r.cfg)
	})
}

type plannedFolder struct {
	*plan
	folder *folder.Folder
}

// planProject plans the packages in order, so that each imports names that are settled.
func (r *reader) planProject(importBase string, dialects []*projectDialect) ([]plannedFolder, error) {
	var pending []string
	for _, d := range dialects {
		if !d.extends {
			pending = append(pending, d.name)
		}
	}
	known, unusedRenames := catalog.Committed().Beside(importBase, pending), maps.Clone(r.cfg.Renames)
	unusedFormats, unusedHandles := maps.Clone(r.cfg.Formats), maps.Clone(r.cfg.Handles)
	var planned []plannedFolder
	var errs []error
	for _, d := range dialects {
		r.report("planning " + d.name)
		pending = slices.DeleteFunc(pending, func(name string) bool { return name == d.name })
		r.noteLimits(d, pending)
		cfg := d.configure(r.cfg)
		cfg.Renames = renamesFor(d.Dialect, r.cfg.Renames)
		maps.DeleteFunc(unusedRenames, func(name, _ string) bool { return cfg.Renames[name] != "" })
		cfg.Formats, cfg.Handles = only(r.cfg.Formats, d.GivenFormats...), only(r.cfg.Handles, d.name)
		maps.DeleteFunc(unusedFormats, func(name, _ string) bool { return slices.Contains(d.GivenFormats, name) })
		delete(unusedHandles, d.name)
		f, err := folder.Read(filepath.Join(cfg.out(), names.PackageName(d.name)), printer.Header)
		if err != nil {
			return nil, err
		}
		p, err := cfg.plan(d.Dialect, known, f)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		if planned = append(planned, plannedFolder{p, f}); !d.extends {
			known.Add(p.pkg)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unusedRenames)) {
		errs = append(errs, fmt.Errorf("--rename %s: no dialect has an op, type, attribute or enum of that name", name))
	}
	for _, name := range slices.Sorted(maps.Keys(unusedFormats)) {
		errs = append(errs, fmt.Errorf("--format %s: no dialect has a type or attribute of that name", name))
	}
	for _, name := range slices.Sorted(maps.Keys(unusedHandles)) {
		errs = append(errs, fmt.Errorf("--handle: the project has no dialect %q; give DIALECT=SYMBOL", name))
	}
	return planned, errors.Join(errs...)
}

// only returns the settings that have one of the given names.
func only(settings map[string]string, names ...string) map[string]string {
	settings = maps.Clone(settings)
	maps.DeleteFunc(settings, func(name, _ string) bool { return !slices.Contains(names, name) })
	return settings
}

// noteLimits says where a package is less than one would expect.
func (r *reader) noteLimits(d *projectDialect, later []string) {
	if d.extends {
		r.note(fmt.Sprintf("package %s has what the project adds to dialect %s, which works only with the project's C++: "+
			`link that with "mlir-go-gen env --lib PATH --register FUNCTION"`, names.PackageName(d.name), d.name))
	}
	for _, other := range later {
		if d.uses(other) > 0 {
			r.note(fmt.Sprintf("Go allows no import cycle, so package %s copies the enums of %s, and sees its types and attributes as plain ones",
				names.PackageName(d.name), other))
		}
	}
}

// renamesFor returns the renames that are for a dialect's own ops, types, attributes and enums.
func renamesFor(d *ods.Dialect, all map[string]string) map[string]string {
	own := maps.Clone(all)
	maps.DeleteFunc(own, func(name, _ string) bool {
		return !strings.HasPrefix(strings.TrimLeft(name, "!#"), d.Name+".") && !slices.ContainsFunc(d.Enums, func(e *ods.Enum) bool {
			return (e.Home == d.Name || e.Home == "") && (name == e.Class || name == e.CppName())
		})
	})
	return own
}
