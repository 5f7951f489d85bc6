package convert

import (
	"maps"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/conversion"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A rule is what a conversion says of all ops of one name.
type rule struct {
	opName   string
	verdict  uintptr
	legalIf  func(mlir.Operation) bool
	patterns []*Pattern
}

var structuralFlags = map[string]int{"func": conversion.StructuralFunc, "scf": conversion.StructuralSCF, "cf": conversion.StructuralCF}

// readNames checks every name in the conversion, since a misspelled one would silently cover nothing.
func (r *run) readNames() error {
	legalIf := slices.Sorted(maps.Keys(r.LegalIf))
	for verdict, names := range [...][]string{conversion.Legal: r.Legal, conversion.Illegal: r.Illegal, conversion.Depends: legalIf} {
		for _, name := range names {
			if err := r.addVerdict(name, uintptr(verdict)); err != nil {
				return err
			}
		}
	}
	ops := slices.Clone(r.Recursive)
	for _, p := range r.Patterns {
		if p.run == nil {
			diag.Fail("use of a zero Pattern: make one with convert.Func or convert.Named")
		}
		if p.accepts == nil {
			ops = append(ops, p.opName)
		}
	}
	for _, name := range ops {
		if err := r.ctx.CheckKnown(name); err != nil {
			return err
		}
	}
	for _, name := range r.Structural {
		switch {
		case structuralFlags[name] == 0:
			return diag.Errorf(`Structural has %q, but MLIR has such patterns only for "func", "scf" and "cf"`, name)
		case r.Types == nil:
			return diag.Errorf("Structural needs Types")
		}
		if err := r.ctx.CheckKnownDialect(name); err != nil {
			return err
		}
		r.flags |= structuralFlags[name]
	}
	return nil
}

func (r *run) addVerdict(name string, verdict uintptr) error {
	if earlier, has := r.verdicts[name]; has && earlier != verdict {
		return diag.Errorf("%q is in more than one of Legal, Illegal and LegalIf", name)
	}
	r.verdicts[name] = verdict
	switch {
	case verdict == conversion.Depends && r.LegalIf[name] == nil:
		return diag.Errorf("LegalIf has a nil function for %q", name)
	case verdict == conversion.Depends && name == "":
		return nil
	case strings.Contains(name, "."):
		return r.ctx.CheckKnown(name)
	}
	return r.ctx.CheckKnownDialect(name)
}

// addRule answers for the first op of each name.
func (r *run) addRule(address native.Op) {
	op := r.ctx.Op(address)
	name := core.NameOf(op).Text
	added, flags := rule{opName: name, verdict: r.uncovered}, uintptr(0)
	dialect, _, _ := strings.Cut(name, ".")
	for _, key := range []string{"", dialect, name} {
		if verdict, has := r.verdicts[key]; has {
			added.verdict, added.legalIf = verdict, r.LegalIf[key]
		}
	}
	if _, has := r.verdicts[name]; has {
		flags |= conversion.Named
	}
	if slices.Contains(r.Recursive, name) {
		flags |= conversion.Recursive
	}
	for i := range r.Patterns {
		if p := &r.Patterns[i]; p.isFor(mlir.Operation(op), name) {
			added.patterns, flags = append(added.patterns, p), flags|conversion.HasPatterns
		}
	}
	conversion.Answer(r.ctx.Native(), r.native, []uintptr{added.verdict, flags, uintptr(len(r.rules))})
	r.rules = append(r.rules, added)
}

func (r *run) isLegal(rule *rule, op native.Op) (legal bool, err error) {
	if err := r.watch(nil, func() { legal = rule.legalIf(mlir.Operation(r.ctx.Op(op))) }); err != nil {
		return false, diag.Wrapped("LegalIf failed on '"+rule.opName+"'", err)
	}
	return legal, nil
}
