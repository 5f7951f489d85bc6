// Package predicate compiles the C++ conditions of ODS into checks that the
// runtime evaluates without C++. Package runtime/internal/constraint defines
// their language.
//
// Whatever is not understood is unknown, never false, so a check rejects only
// what the dialect's own verifier would.
package predicate

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// Checks are the conditions on a dialect's ops that the runtime evaluates.
type Checks struct {
	Members   map[*ods.Member]string
	Structure map[*ods.Op][]string
	Rules     map[*ods.Op][]Rule
	Params    map[*ods.Param]string

	// These have a part that only C++ can decide, which their checks take to hold.
	UndecidedMembers map[*ods.Member]bool
	UndecidedTraits  map[*ods.PredTrait]bool
}

// Compile returns the checks for d. Unless all are wanted, it leaves all but
// the kinds of attributes to the dialect's C++, which keeps the tables short.
func Compile(d *ods.Dialect, all bool) *Checks {
	c := NewCompiler(d)
	checks := &Checks{
		Members: map[*ods.Member]string{}, Structure: map[*ods.Op][]string{}, Rules: map[*ods.Op][]Rule{}, Params: map[*ods.Param]string{},
		UndecidedMembers: map[*ods.Member]bool{}, UndecidedTraits: map[*ods.PredTrait]bool{},
	}
	for _, op := range d.Ops {
		check := c.KindCheck
		if all {
			check = c.Check
			checks.Structure[op], checks.Rules[op] = c.Structure(op), c.rules(op, checks.UndecidedTraits)
		}
		for _, m := range slices.Concat(op.Arguments, op.Results, op.Regions, op.Successors) {
			checks.Members[m] = check(op, m)
			if all && m.Constraint.Pred != nil && !c.member(op, m).isDecided() {
				checks.UndecidedMembers[m] = true
			}
		}
	}
	for _, def := range slices.Concat(d.Types, d.Attrs) {
		for _, p := range def.Params {
			checks.Params[p] = text(refutable(c.compile(p.Constraint.Pred, env{namespace: def.Namespace, self: "$_self"}), false))
		}
	}
	return checks
}

// A Compiler compiles the conditions of one dialect's ops.
type Compiler struct {
	scope   ods.Scope
	parsed  map[string]*cpp.Expr
	members map[memberKey]*expr
}

type memberKey struct {
	pred      *ods.Pred
	namespace string
}

// NewCompiler returns a compiler for the ops of d.
func NewCompiler(d *ods.Dialect) *Compiler {
	return &Compiler{d.Scope, map[string]*cpp.Expr{}, map[memberKey]*expr{}}
}

// Check returns the condition on each value of a member, or "" if Go could never refute it.
func (c *Compiler) Check(op *ods.Op, m *ods.Member) string {
	return text(refutable(c.member(op, m), false))
}

// Isa returns the condition that a value is of a C++ class, or "" if Go could never refute it.
func (c *Compiler) Isa(namespace, class string) string {
	return text(refutable(env{Compiler: c, namespace: namespace}.isa(self, []string{class}), false))
}

// KindCheck is the part of an attribute's Check that says what kind it is,
// or "" if its Go type or MLIR's storage for it says as much.
func (c *Compiler) KindCheck(op *ods.Op, m *ods.Member) string {
	if m.Role != ods.Attribute || !slices.Contains([]ods.AttrKind{ods.AttrAny, ods.AttrBuiltin, ods.AttrHoldsType}, m.Attr.Kind) {
		return ""
	}
	e := refutable(c.member(op, m), true)
	if m.Attr.Kind != ods.AttrAny && e.is("isa") && e.args[0] == self {
		return ""
	}
	return text(e)
}

func text(e *expr) string {
	if e == yes {
		return ""
	}
	return e.String()
}

func (c *Compiler) member(op *ods.Op, m *ods.Member) *expr {
	// A property's predicate is about its C++ value, which Go never sees.
	if m.Role == ods.Property {
		return nil
	}
	key := memberKey{m.Constraint.Pred, op.Namespace}
	e, ok := c.members[key]
	if !ok {
		e = c.compile(key.pred, env{namespace: op.Namespace, self: "$_self"})
		c.members[key] = e
	}
	return e
}

// maxWork bounds the bytes of C++ that one predicate expands to, which shared
// subtrees and substitutions can make exponential. Real ones stay below 100,000.
const maxWork = 1 << 20

// An env is what the names in a piece of C++ mean.
type env struct {
	*Compiler
	namespace string
	op        *ods.Op // whose members may be named; nil in a member's own constraint
	self      string  // the name that stands for "_"

	pattern *Placeholders // nil unless the C++ is in a rewrite pattern

	substitutions []*ods.Pred // around the predicate, the outermost first
	inner         *ods.Pred   // what the name hole stands for
	work          *int
}

// hole stands for a predicate's child between its prefix and suffix.
const hole = "$_hole"

func (c *Compiler) compile(p *ods.Pred, v env) *expr {
	v.Compiler, v.work = c, new(int)
	if e := v.pred(p); *v.work <= maxWork {
		return e
	}
	return nil
}

func (v env) pred(p *ods.Pred) *expr {
	if *v.work += 1 + len(v.substitutions); p == nil || *v.work > maxWork {
		return nil
	}
	switch p.Kind {
	case ods.PredLeaf:
		v.inner = nil
		return v.source(p.Expr)
	case ods.PredConcat:
		v.inner = p.Children[0]
		return v.source(p.Prefix + " " + hole + " " + p.Suffix)
	case ods.PredSubst:
		v.substitutions = append(slices.Clip(v.substitutions), p)
		return v.pred(p.Children[0])
	case ods.PredNot:
		return not(v.pred(p.Children[0]))
	}
	var terms []*expr
	for _, child := range p.Children {
		terms = append(terms, v.pred(child))
	}
	if p.Kind == ods.PredAnd {
		return and(terms...)
	}
	return or(terms...)
}

// source compiles C++ after substituting in it as mlir-tblgen does.
func (v env) source(code string) *expr {
	for _, s := range slices.Backward(v.substitutions) {
		if *v.work += len(code) + strings.Count(code, s.Pattern)*len(s.Replacement); *v.work > maxWork {
			return nil
		}
		code = strings.ReplaceAll(code, s.Pattern, s.Replacement)
	}
	if *v.work += len(code); *v.work > maxWork {
		return nil
	}
	e, ok := v.parsed[code]
	if !ok {
		e = cpp.Parse(code)
		v.parsed[code] = e
	}
	if e == nil {
		return nil
	}
	return v.condition(e)
}
