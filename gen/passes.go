package gen

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	"github.com/mlirgo/mlirgo/internal/llvm"
)

// passesPackage is the name of the package with the upstream passes.
const passesPackage = "passes"

// upstreamPasses returns the folder for the passes of the installed MLIR.
func (r *reader) upstreamPasses(ctx context.Context) (*folder.Folder, error) {
	install, err := r.install()
	if err != nil {
		return nil, err
	}
	roots, err := install.PassRoots()
	if err != nil {
		return nil, err
	}
	dumps, err := r.read(ctx, roots)
	if err != nil {
		return nil, err
	}
	passes, err := ods.LoadPasses(dumps)
	if err != nil {
		return nil, err
	}
	if err := r.nameAnchors(ctx, install, passes); err != nil {
		return nil, err
	}
	r.report("generating " + passesPackage)
	file, err := printPasses(passes, r.cfg.Docs)
	if err != nil {
		return nil, err
	}
	f, err := folder.Read(filepath.Join(r.cfg.out(), passesPackage), printer.Header)
	if err != nil {
		return nil, err
	}
	return f, want(f, passesPackage, file)
}

// nameAnchors loads the dialects whose ops the passes run on. A pass names its op
// by a C++ class, whose namespace is the dialect's name.
func (r *reader) nameAnchors(ctx context.Context, install *llvm.Install, passes []*ods.Pass) error {
	roots, err := install.Roots()
	if err != nil {
		return err
	}
	var wanted []string
	for _, p := range passes {
		namespace, _, _ := strings.Cut(strings.ToLower(p.Op), "::")
		if roots[namespace] != nil && !slices.Contains(wanted, namespace) {
			wanted = append(wanted, namespace)
		}
	}
	dialects, err := parallel(ctx, wanted, func(name string) (*ods.Dialect, error) { return r.load(ctx, name, roots[name]) })
	if err == nil {
		ods.NameAnchors(passes, dialects)
	}
	return err
}

func printPasses(passes []*ods.Pass, docs Docs) (printer.File, error) {
	if err := docs.check(); err != nil {
		return printer.File{}, err
	}
	named, err := names.ResolvePasses(passes)
	if err != nil {
		return printer.File{}, err
	}
	return printer.PrintPasses(passesPackage, named, printer.Config{Prose: docs != DocsFacts})
}
