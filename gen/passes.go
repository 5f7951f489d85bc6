package gen

import (
	"context"
	"path/filepath"

	"github.com/mlirgo/mlirgo/gen/internal/compile"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
)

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
	r.report("generating " + compile.PassesPackage)
	pkg, err := compile.GeneratePasses(dumps, compile.Docs(r.cfg.Docs))
	if err != nil {
		return nil, err
	}
	f, err := folder.Read(filepath.Join(r.cfg.out(), pkg.Name), compile.Header)
	if err != nil {
		return nil, err
	}
	return f, want(f, pkg)
}
