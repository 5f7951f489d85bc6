package gen

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/definition"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
)

// Hooks returns a Go file that declares each hook which the dialect needs under
// [LinkGo] and the package in cfg.Out lacks. Their bodies panic. In another link
// mode, only DRR patterns have hooks.
func Hooks(ctx context.Context, cfg Config, files ...string) ([]byte, error) {
	cfg.Link = cmp.Or(cfg.Link, LinkGo)
	dialect, err := newReader(cfg).load(ctx, cfg.Dialect, files)
	if err != nil {
		return nil, err
	}
	if cfg.Link != LinkGo && len(dialect.Patterns) == 0 {
		return nil, fmt.Errorf("only --link=go and DRR patterns have hooks, not --link=%s", cfg.Link)
	}
	f, err := folder.Read(cfg.out(), printer.Header)
	if err != nil {
		return nil, err
	}
	p, err := cfg.plan(dialect, catalog.Committed(), f)
	if err != nil {
		return nil, err
	}
	return printer.PrintHooks(p.pkg, p.unwritten())
}

// lacks lists the hooks that a package lacks, and what ODS declares to no effect.
func (p *plan) lacks() (entries []Entry) {
	for _, h := range p.unwritten() {
		owner := p.pkg.Name
		if h.Op != nil {
			owner = h.Op.Name()
		} else if h.Def != nil {
			owner = h.Def.Sigil() + h.Def.Name()
		}
		entries = append(entries, Entry{"hook", owner, h.GoName(), "missing; it is needed for " + h.Why})
	}
	if p.Definition == nil {
		return entries
	}
	for _, op := range p.pkg.Ops {
		if lacks := p.Syntax.Lacks(op); len(lacks) > 0 {
			entries = append(entries, Entry{"generic", op.Name(), op.View, "has only its generic form, for lack of " + lacks[0].GoName()})
		}
	}
	for _, gap := range p.Definition.Gaps {
		entry := Entry{"unseen", gap.Owner + ":" + gap.What, "-", gap.Why}
		if gap.Check != nil {
			entry.Kind, entry.GoName = "unchecked", gap.Check.Name
			entry.Note += "; write " + gap.Check.Declaration()
		}
		entries = append(entries, entry)
	}
	return entries
}

// unusedHook returns a hand-written function that has a hook's name, and that the package never calls.
func unusedHook(in *folder.Folder) *folder.Function {
	hooks := definition.AskedBy()
	for _, function := range in.Functions() {
		name := function.Name[strings.LastIndex(function.Name, ".")+1:]
		if _, isHook := hooks[name]; isHook && !function.Used {
			return &function
		}
	}
	return nil
}
