package printer

import (
	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// This file adds to the tables what Go must check because no C++ does.

func (f *file) predicates() *predicate.Compiler {
	if f.compiler == nil {
		f.compiler = predicate.NewCompiler(f.pkg.Dialect)
	}
	return f.compiler
}

// check returns a member's condition. A linked op leaves all but the kinds of
// its attributes to MLIR's verifier, which keeps its row short.
func (f *file) check(op *names.Op, m *ods.Member) string {
	if f.Link == LinkNone {
		return f.predicates().Check(op.Op, m)
	}
	return f.predicates().KindCheck(op.Op, m)
}

// opChecks returns the fields of a row that hold conditions on the whole op.
func (f *file) opChecks(op *names.Op) (l literal) {
	if f.Link != LinkNone {
		return nil
	}
	l.texts("Structure", f.predicates().Structure(op.Op))
	var rules []jen.Code
	for _, rule := range f.predicates().Rules(op.Op) {
		rules = append(rules, jen.Values(keyed("Check", jen.Lit(rule.Check)), keyed("Summary", jen.Lit(rule.Summary))))
	}
	if len(rules) > 0 {
		l = append(l, keyed("Rules", jen.Index().Add(impl("Rule"), lines(rules...))))
	}
	return l
}

// defChecks returns the fields of a type's or attribute's row that checks consult.
func (f *file) defChecks(d *names.Def) (l literal) {
	if f.Link == LinkNone {
		l.texts("Interfaces", d.Interfaces)
	}
	return l
}
