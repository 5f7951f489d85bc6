package printer

import (
	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
)

// This file adds to the tables what Go must check because no C++ does.

// opChecks returns the fields of a row that hold conditions on the whole op.
func (f *file) opChecks(op *names.Op) (l literal) {
	l.texts("Structure", f.Checks.Structure[op.Op])
	var rules []jen.Code
	for _, rule := range f.Checks.Rules[op.Op] {
		rules = append(rules, jen.Values(keyed("Check", jen.Lit(rule.Check)), keyed("Summary", jen.Lit(rule.Summary))))
	}
	if len(rules) > 0 {
		l = append(l, keyed("Rules", jen.Index().Add(impl("Rule"), lines(rules...))))
	}
	return l
}

// defChecks returns the fields of a type's or attribute's row that checks consult.
func (f *file) defChecks(d *names.Def) (l literal) {
	if f.Definition != nil {
		l.texts("Interfaces", f.Definition.Defs[d].Interfaces)
	} else if f.pkg.Link.ChecksInGo() {
		l.texts("Interfaces", d.Interfaces)
	}
	return l
}
