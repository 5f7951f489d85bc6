package gen

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
)

// Upstream renders the named dialects of the installed MLIR, or all of them,
// each as a package under cfg.Out, which must lie in a Go module. It adds the
// dialects whose enums, types and attributes those use. With none named, the
// packages of upstream dialects that this MLIR lacks are stale.
//
// The name "passes" stands for a package with the upstream passes, which is among all.
//
// Of cfg, only Out, LLVM, Docs, Progress and Note may be set.
func Upstream(ctx context.Context, cfg Config, dialects ...string) (*Output, error) {
	if cfg.Dialect != "" || cfg.Package != "" || cfg.Link != "" || cfg.Partial || len(cfg.IncludeDirs)+len(cfg.Imports)+len(cfg.Renames)+len(cfg.Formats)+len(cfg.Handles) > 0 {
		return nil, errors.New("upstream dialects take only the Out, LLVM, Docs, Progress and Note of a Config")
	}
	importBase, err := importPath(cfg.out())
	if err != nil {
		return nil, err
	}
	r, output := newReader(cfg), &Output{}
	named := slices.DeleteFunc(slices.Clone(dialects), func(name string) bool { return name == passesPackage })
	if len(dialects) == 0 || len(named) > 0 {
		if output.folders, err = r.upstreamDialects(ctx, importBase, named); err != nil {
			return nil, err
		}
	}
	if len(dialects) == 0 || len(named) < len(dialects) {
		passes, err := r.upstreamPasses(ctx)
		if err != nil {
			return nil, err
		}
		output.folders = append(output.folders, passes)
	}
	return output, nil
}

// upstreamDialects returns the folders for the named dialects, or for all.
func (r *reader) upstreamDialects(ctx context.Context, importBase string, dialects []string) ([]*folder.Folder, error) {
	cfg := r.cfg
	loaded, err := r.loadUpstream(ctx, dialects)
	if err != nil {
		return nil, err
	}
	cfg.Link = LinkUpstream
	upstream := catalog.New(importBase, loaded)
	folders, err := parallel(ctx, loaded, func(d *ods.Dialect) (*folder.Folder, error) {
		r.report("generating " + d.Name)
		cfg := cfg
		cfg.Package = names.PackageName(d.Name)
		return cfg.renderInto(filepath.Join(cfg.out(), cfg.Package), d, upstream)
	})
	if err != nil {
		return nil, err
	}
	if len(dialects) == 0 {
		dropped, err := droppedPackages(cfg.out(), loaded)
		if err != nil {
			return nil, err
		}
		folders = append(folders, dropped...)
	}
	return folders, nil
}

// droppedPackages returns the folders under out that hold an upstream dialect
// of another MLIR version, which is not among current. They should hold no
// generated file. A user's own dialects, which link otherwise, are left alone.
func droppedPackages(out string, current []*ods.Dialect) ([]*folder.Folder, error) {
	var dropped []*folder.Folder
	entries, _ := os.ReadDir(out) // a folder that does not exist yet has none
	for _, entry := range entries {
		isCurrent := func(d *ods.Dialect) bool { return names.PackageName(d.Name) == entry.Name() }
		if !entry.IsDir() || slices.ContainsFunc(current, isCurrent) {
			continue
		}
		f, err := folder.Read(filepath.Join(out, entry.Name()), printer.Header)
		if err != nil {
			return nil, err
		}
		for _, content := range f.Generated() {
			if dialect, link := printer.ReadTable(content); link == LinkUpstream && names.PackageName(dialect) == entry.Name() {
				dropped = append(dropped, f)
				break
			}
		}
	}
	return dropped, nil
}

// loadUpstream returns the named dialects and those they need, sorted.
func (r *reader) loadUpstream(ctx context.Context, wanted []string) ([]*ods.Dialect, error) {
	install, err := r.install()
	if err != nil {
		return nil, err
	}
	roots, err := install.Roots()
	if err != nil {
		return nil, err
	}
	all := slices.Sorted(maps.Keys(roots))
	for _, name := range wanted {
		if roots[name] == nil {
			return nil, fmt.Errorf("MLIR %d in %s has no dialect %q; it has %s", install.Version, install.Dir, name, strings.Join(all, ", "))
		}
	}
	if len(wanted) == 0 {
		wanted = all
	}
	var loaded []*ods.Dialect
	for len(wanted) > 0 {
		// A dialect leaves roots when it is loaded, so that none is loaded twice.
		wanted = slices.Compact(slices.Sorted(slices.Values(wanted)))
		wave, err := parallel(ctx, wanted, func(name string) (*ods.Dialect, error) { return r.load(ctx, name, roots[name]) })
		if err != nil {
			return nil, err
		}
		loaded, wanted = append(loaded, wave...), nil
		for _, d := range wave {
			delete(roots, d.Name)
			wanted = append(wanted, d.Needs()...)
		}
		wanted = slices.DeleteFunc(wanted, func(name string) bool { return roots[name] == nil })
	}
	slices.SortFunc(loaded, func(a, b *ods.Dialect) int { return strings.Compare(a.Name, b.Name) })
	return loaded, nil
}

// importPath returns the import path of dir, which need not exist yet.
func importPath(dir string) (string, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for below := ""; ; root = filepath.Dir(root) {
		goMod := filepath.Join(root, "go.mod")
		if content, err := os.ReadFile(goMod); err == nil {
			module := modfile.ModulePath(content)
			if module == "" {
				return "", fmt.Errorf("%s: has no module line; add one, so that the packages can import one another", goMod)
			}
			return path.Join(module, below), nil
		}
		if root == filepath.Dir(root) {
			return "", fmt.Errorf(`%s: is in no Go module, so its packages could not import one another; run "go mod init" there or above`, dir)
		}
		below = path.Join(filepath.Base(root), below)
	}
}
