package gen

import (
	"context"

	"github.com/mlirgo/mlirgo/gen/internal/compile"
)

// An Entry is one thing that a dialect defines.
type Entry struct {
	// Kind is "dialect", "op", "enum", "type" or "attribute", or "fallback"
	// for a member that Go sees as a plain mlir.Type or mlir.Attribute.
	Kind string
	// Name is the MLIR name, as [Config.Renames] takes it.
	Name string
	// GoName is the name in the generated package; for a dialect, the package's.
	GoName string
	// Note says more, for a person to read. It may be empty.
	Note string
}

// List returns what [Generate] would make of the files. If they leave a choice
// of dialects and the Config makes none, it lists each.
func List(ctx context.Context, cfg Config, files ...string) ([]Entry, error) {
	inputs, err := newReader(cfg).read(ctx, files)
	if err != nil {
		return nil, err
	}
	dialect, err := compile.Load(inputs, cfg.Dialect)
	dialects := []*compile.Dialect{dialect}
	if err != nil && cfg.Dialect == "" && len(cfg.Renames) == 0 {
		if names := compile.Dialects(inputs); len(names) > 1 {
			dialects, err = parallel(ctx, names, func(name string) (*compile.Dialect, error) {
				return compile.Load(inputs, name)
			})
		}
	}
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, dialect := range dialects {
		if err := dialect.CheckImports(cfg.Imports); err != nil {
			return nil, err
		}
		listed, err := compile.List(dialect, cfg.options())
		if err != nil {
			return nil, err
		}
		for _, e := range listed {
			entries = append(entries, Entry{Kind: e.Kind, Name: e.Name, GoName: e.GoName, Note: e.Note})
		}
	}
	return entries, nil
}
