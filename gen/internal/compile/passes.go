package compile

import (
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// PassesPackage is the name of the package with the upstream passes.
const PassesPackage = "passes"

// GeneratePasses returns the package for the Pass records of dumps.
func GeneratePasses(dumps []*tblgenjson.Dump, docs Docs) (*Package, error) {
	if err := docs.check(); err != nil {
		return nil, err
	}
	passes, err := ods.LoadPasses(dumps)
	if err != nil {
		return nil, err
	}
	named, err := names.ResolvePasses(passes)
	if err != nil {
		return nil, err
	}
	f, err := printer.PrintPasses(PassesPackage, named, printer.Config{Prose: docs != DocsFacts})
	if err != nil {
		return nil, err
	}
	return &Package{Name: PassesPackage, Files: []File{{f.Name, f.Content}}, Declared: f.Declared}, nil
}
