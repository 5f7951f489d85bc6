// Package definition works out what the runtime needs in order to register a
// dialect with MLIR: what ODS says of traits and interfaces, and the hooks that
// stand in for the C++ that it leaves out.
package definition

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// A Dialect is the definition of a package's dialect.
type Dialect struct {
	Hooks []*hook.Hook // of the dialect itself
	Ops   map[*names.Op]*Op
	Defs  map[*names.Def]*Def
	// Gaps are what ODS declares and MLIR will not see or check.
	Gaps []Gap
}

// A Gap is something in ODS that has no effect.
type Gap struct {
	Owner string // the MLIR name of an op, type, attribute or dialect
	What  string // a trait, an interface or a member
	// Check is the hook that would check it, or nil if MLIR does not see it at all.
	Check *hook.Hook
	Why   string
}

// An Op is the definition of an op.
type Op struct {
	Traits     []string // in C++
	Interfaces []string // without those that the runtime knows but cannot serve for this op
	Effects    []ods.Effect
	Inferred   []TypeSource
	Call       *Call
	Forwarded  []*ods.Member // for each successor, the operand that it receives, or nil

	ResultNames    []string
	DefaultDialect string

	OptionalSymbol, DeclaredIfEmpty bool

	Checks []Check
	Hooks  []*hook.Hook // each for the field that it is named after
}

// A Check is a hook for a condition that ODS states only in C++.
type Check struct {
	Of   *ods.Member // nil for the whole op
	Hook *hook.Hook
}

type planner struct {
	*Dialect
	pkg    *names.Package
	checks *predicate.Checks
	finder *hook.Finder
	// records has the traits and constraints that would give a check the same name.
	records map[string]map[string]bool
}

// Plan defines pkg's dialect. It gives result types back to the builders of ops that cannot infer them.
func Plan(pkg *names.Package, checks *predicate.Checks, finder *hook.Finder) *Dialect {
	p := &planner{
		Dialect: &Dialect{Ops: map[*names.Op]*Op{}, Defs: map[*names.Def]*Def{}},
		pkg:     pkg, checks: checks, finder: finder, records: recordsBySuffix(pkg),
	}
	p.dialectHooks()
	for _, op := range pkg.Ops {
		p.Ops[op] = p.op(op)
	}
	for _, d := range slices.Concat(pkg.Types, pkg.Attrs) {
		p.Defs[d] = p.def(d)
	}
	return p.Dialect
}

// find looks for one of the hooks in [signatures], and adds it to list unless it is missing.
func (p *planner) find(list *[]*hook.Hook, h hook.Hook) bool {
	signature := signatures[h.Name]
	h.Params, h.Static, h.Doc = signature.params, signature.static, signature.doc
	if h.Results == nil {
		h.Results = signature.results
	}
	if p.finder.Find(&h); !h.Missing {
		*list = append(*list, &h)
	}
	return !h.Missing
}

func (p *planner) dialectHooks() {
	for _, h := range [][2]string{
		{"hasConstantMaterializer", "materializeConstant"},
		{"hasCanonicalizer", "canonicalizationPatterns"},
		{"hasOperationAttrVerify", "verifyOperationAttribute"},
		{"hasRegionArgAttrVerify", "verifyArgumentAttribute"},
		{"hasRegionResultAttrVerify", "verifyResultAttribute"},
	} {
		if p.pkg.Has(h[0]) {
			p.find(&p.Hooks, hook.Hook{Name: h[1], Why: fmt.Sprintf("%s in dialect %s", h[0], p.pkg.Name)})
		}
	}
	p.find(&p.Hooks, hook.Hook{Name: "castForCall", Optional: true})
	for _, flag := range those([]string{"hasOperationInterfaceFallback", "isExtensible"}, p.pkg.Has) {
		p.Gaps = append(p.Gaps, Gap{Owner: p.pkg.Name, What: flag, Why: noModel})
	}
	if p.pkg.AvoidsProperties {
		p.Gaps = append(p.Gaps, Gap{Owner: p.pkg.Name, What: "usePropertiesForAttributes", Why: "attributes are properties even if it is 0"})
	}
}

const noModel = "the runtime has no model of it"

func recordsBySuffix(pkg *names.Package) map[string]map[string]bool {
	records := map[string]map[string]bool{}
	add := func(record string) {
		suffix := hook.Suffix(record)
		if records[suffix] == nil {
			records[suffix] = map[string]bool{}
		}
		records[suffix][record] = true
	}
	for _, op := range pkg.Ops {
		for _, m := range op.Members() {
			add(m.Constraint.Name)
		}
		for _, native := range op.Natives {
			add(native.Name)
		}
		for _, t := range op.Predicates {
			add(t.Name)
		}
	}
	return records
}

// check returns the optional hook for a named trait or constraint, or nil after
// noting the gap. subject is what it takes.
func (p *planner) check(gap Gap, record string, subject hook.Param) *hook.Hook {
	name := "check" + hook.Suffix(record)
	if len(p.records[hook.Suffix(record)]) > 1 {
		name = "check" + names.Camel(record)
	}
	h := &hook.Hook{Name: name, Params: []hook.Param{subject}, Results: results("bool"), Optional: true}
	if subject == anOp {
		h.Results = results("error")
	}
	if p.finder.Find(h).Found {
		return h
	}
	gap.Check = h
	p.Gaps = append(p.Gaps, gap)
	return nil
}
