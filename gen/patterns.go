package gen

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/drr"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
)

// patternPlan is what becomes of the DRR patterns in a package's files.
type patternPlan struct {
	entries   []Entry
	unwritten []*hook.Hook
}

// planPatterns plans the function Patterns. Only under LinkGo may that stop a package
// from generating or compiling, since the other modes have always taken such files.
func (p *plan) planPatterns(in *folder.Folder, partial bool) error {
	if len(p.pkg.Patterns) == 0 {
		return nil
	}
	isGo := p.pkg.Link == LinkGo
	functions, obstacle := in.Functions(), p.inTheWayOfPatterns(in)
	finder := hook.NewFinder(functions, partial)
	out := &printer.Patterns{Taken: slices.Collect(maps.Keys(p.pkg.HandWritten))}
	var errs []error
	for _, r := range drr.Compile(p.pkg.Dialect, p.infers) {
		var missing []string
		for _, h := range r.Hooks {
			if finder.Find(h); !h.Found || !isGo && !h.Fits(functions) {
				h.Found, missing = false, append(missing, h.Name)
			}
		}
		why := cmp.Or(r.Fault, obstacle)
		if why != "" && isGo && !partial {
			errs = append(errs, fmt.Errorf("%s: %s", r.Source, why))
		} else if why == "" && len(missing) > 0 && (!isGo || partial) {
			why = "it needs the hooks " + strings.Join(missing, ", ")
		}
		entry := Entry{Kind: "pattern", Name: r.Name(), GoName: "Patterns"}
		if why == "" {
			out.Rules = append(out.Rules, r)
		} else {
			out.LeftOut, entry.GoName, entry.Note = out.LeftOut+1, "-", "left out: "+why
		}
		p.patterns.entries = append(p.patterns.entries, entry)
	}
	p.patterns.unwritten = slices.DeleteFunc(slices.Clone(finder.Hooks()), func(h *hook.Hook) bool { return h.Found })
	if obstacle == "" {
		p.Patterns = out
	}
	if isGo {
		p.hookFaults = errors.Join(p.hookFaults, finder.Err(nil, nil))
	}
	return errors.Join(errs...)
}

// inTheWayOfPatterns says why the package cannot have the function, or returns "".
func (p *plan) inTheWayOfPatterns(in *folder.Folder) string {
	if file := p.pkg.Stem + "_patterns_gen.go"; in.Has(file) {
		return "the name " + file + " is taken by a file that is not generated"
	}
	if p.pkg.HandWritten["Patterns"] || p.pkg.Declares("Patterns") {
		return "the name Patterns is taken; rename what has it, or use --rename"
	}
	return ""
}

// infers reports whether MLIR will be able to infer an op's result types.
func (p *plan) infers(op *ods.Op) bool {
	if op.Dialect != p.pkg.Name || !op.Infers {
		return op.Infers
	}
	if p.Definition == nil {
		return p.pkg.Link != LinkNone
	}
	return slices.ContainsFunc(p.pkg.Ops, func(own *names.Op) bool {
		return own.Mnemonic == op.Mnemonic && slices.Contains(p.Definition.Ops[own].Interfaces, "InferTypeOpInterface")
	})
}
