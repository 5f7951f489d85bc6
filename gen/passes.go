package gen

import (
	"context"
	"path/filepath"

	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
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
	r.report("generating " + passesPackage)
	file, err := printPasses(dumps, r.cfg.Docs)
	if err != nil {
		return nil, err
	}
	f, err := folder.Read(filepath.Join(r.cfg.out(), passesPackage), printer.Header)
	if err != nil {
		return nil, err
	}
	return f, want(f, passesPackage, file)
}

// printPasses returns the file for the Pass records of dumps.
func printPasses(dumps []*tblgenjson.Dump, docs Docs) (printer.File, error) {
	if err := docs.check(); err != nil {
		return printer.File{}, err
	}
	passes, err := ods.LoadPasses(dumps)
	if err != nil {
		return printer.File{}, err
	}
	named, err := names.ResolvePasses(passes)
	if err != nil {
		return printer.File{}, err
	}
	return printer.PrintPasses(passesPackage, named, printer.Config{Prose: docs != DocsFacts})
}
