package gen

import (
	"bytes"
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

	"github.com/mlirgo/mlirgo/gen/internal/compile"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
)

// Upstream renders the named dialects of the installed MLIR, or all of them,
// each as a package under cfg.Out, which must lie in a Go module. It adds the
// dialects whose enums, types and attributes those use. With none named, the
// packages of upstream dialects that this MLIR lacks are stale.
//
// The name "passes" stands for a package with the upstream passes, which is among all.
//
// Of cfg, only Out, LLVM, Docs and Progress may be set.
func Upstream(ctx context.Context, cfg Config, dialects ...string) (*Output, error) {
	if cfg.Dialect != "" || cfg.Package != "" || cfg.Link != "" || len(cfg.IncludeDirs)+len(cfg.Imports)+len(cfg.Renames) > 0 {
		return nil, errors.New("upstream dialects take only the Out, LLVM, Docs and Progress of a Config")
	}
	importBase, err := importPath(cfg.out())
	if err != nil {
		return nil, err
	}
	r, output := newReader(cfg), &Output{}
	named := slices.DeleteFunc(slices.Clone(dialects), func(name string) bool { return name == compile.PassesPackage })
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
	opts := cfg.options()
	opts.Link = compile.LinkUpstream
	opts.Upstream = compile.NewCatalog(importBase, loaded)
	folders, err := parallel(ctx, loaded, func(d *compile.Dialect) (*folder.Folder, error) {
		r.report("generating " + d.Name())
		opts := opts
		opts.Package = compile.PackageName(d.Name())
		return render(filepath.Join(cfg.out(), opts.Package), d, opts)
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
func droppedPackages(out string, current []*compile.Dialect) ([]*folder.Folder, error) {
	var dropped []*folder.Folder
	entries, _ := os.ReadDir(out) // a folder that does not exist yet has none
	for _, entry := range entries {
		isCurrent := func(d *compile.Dialect) bool { return compile.PackageName(d.Name()) == entry.Name() }
		if !entry.IsDir() || slices.ContainsFunc(current, isCurrent) {
			continue
		}
		f, err := folder.Read(filepath.Join(out, entry.Name()), compile.Header)
		if err != nil {
			return nil, err
		}
		for name, content := range f.Generated() {
			dialect, isOps := strings.CutSuffix(name, "_ops_gen.go")
			if isOps && compile.PackageName(dialect) == entry.Name() && bytes.Contains(content, []byte("mlirimpl.LinkUpstream")) {
				dropped = append(dropped, f)
				break
			}
		}
	}
	return dropped, nil
}

// loadUpstream returns the named dialects and those they need, sorted.
func (r *reader) loadUpstream(ctx context.Context, names []string) ([]*compile.Dialect, error) {
	install, err := r.install()
	if err != nil {
		return nil, err
	}
	roots, err := install.Roots()
	if err != nil {
		return nil, err
	}
	all := slices.Sorted(maps.Keys(roots))
	for _, name := range names {
		if roots[name] == nil {
			return nil, fmt.Errorf("MLIR %d in %s has no dialect %q; it has %s", install.Version, install.Dir, name, strings.Join(all, ", "))
		}
	}
	if len(names) == 0 {
		names = all
	}
	var loaded []*compile.Dialect
	for len(names) > 0 {
		// A dialect leaves roots when it is loaded, so that none is loaded twice.
		names = slices.Compact(slices.Sorted(slices.Values(names)))
		wave, err := parallel(ctx, names, func(name string) (*compile.Dialect, error) {
			inputs, err := r.read(ctx, roots[name])
			if err != nil {
				return nil, err
			}
			return compile.Load(inputs, name)
		})
		if err != nil {
			return nil, err
		}
		loaded, names = append(loaded, wave...), nil
		for _, d := range wave {
			delete(roots, d.Name())
			names = append(names, d.Needs()...)
		}
		names = slices.DeleteFunc(names, func(name string) bool { return roots[name] == nil })
	}
	slices.SortFunc(loaded, func(a, b *compile.Dialect) int { return strings.Compare(a.Name(), b.Name()) })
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
