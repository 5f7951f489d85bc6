// Package syntax works out what the runtime needs to parse and print the ops,
// types and attributes of a dialect that has no C++. It refuses a faulty format,
// settles the types that a format leaves out, and names the hooks that the rest takes.
package syntax

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// A Plan has the syntax of one package.
type Plan struct {
	Ops  map[*names.Op]*Op // without those that have only the generic form
	Defs map[*ods.Def]*Def
	// UnknownTypes and UnknownAttrs say that what ODS does not define keeps its text.
	UnknownTypes, UnknownAttrs bool

	pkg   *names.Package
	hooks []*hook.Hook
}

// A Pair is the hooks that parse and print one thing. The runtime has those of the zero Pair.
type Pair struct{ Parse, Print *hook.Hook }

// Text is how something is parsed and printed: by Assembly, or else by Hooks.
type Text struct {
	Assembly   string
	Directives []*Pair // for each custom directive, in the order of Assembly
	Hooks      Pair

	needs []*hook.Hook
}

// An Op is the syntax of an op.
type Op struct {
	Text
	// Members has the operands, results, attributes and properties, in that order.
	Members     []*Member
	Infers      bool   // Assembly leaves the result types to the op's inference
	SingleBlock bool   // an empty region gets a block
	Terminator  string // the op that may be left out at the end of a region
	// NameTerminator gives that name if ODS does not.
	NameTerminator *hook.Hook

	reads []*ods.Def // whose parameters tell types
}

// A Member says how a member, or its type, is spelled.
type Member struct {
	Value
	// Implied or TypeOf gives the type that the format leaves out, from that of the
	// member named From, if any. For an attribute it is the type of its value.
	Implied, From string
	TypeOf        *hook.Hook
	Hooks         Pair // of a property whose syntax is C++
}

// A Def is the syntax of a type or attribute.
type Def struct {
	Text
	Params []Value
}

// A Value says how something is spelled. Its fields are those of the runtime's ValueSyntax.
type Value struct {
	Spelling         string // the name of a constant in mlirimpl; "" for a type or attribute in full
	Class, ClassName string
	Name, Type       string
	Lenient          bool
	Elem             *Value
}

type compiler struct {
	*Plan
	predicates *predicate.Compiler
	uses       []*use
}

// Compile returns the plan for a package. Its error lists each faulty format.
func Compile(pkg *names.Package) (*Plan, error) {
	c := &compiler{
		Plan:       &Plan{Ops: map[*names.Op]*Op{}, Defs: map[*ods.Def]*Def{}, pkg: pkg},
		predicates: predicate.NewCompiler(pkg.Dialect),
	}
	var errs []error
	note := func(source ods.Source, err error) {
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: faulty assemblyFormat: %w", source, err))
		}
	}
	for _, d := range slices.Concat(pkg.Types, pkg.Attrs) {
		note(d.Source, c.def(d))
	}
	for _, op := range pkg.Ops {
		note(op.Source, c.op(op))
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	c.nameDirectives()
	return c.Plan, nil
}

// want notes a hook without which text cannot be parsed and printed.
func (c *compiler) want(text *Text, h *hook.Hook) *hook.Hook {
	c.hooks, text.needs = append(c.hooks, h), append(text.needs, h)
	return h
}

// Find looks up the hooks. A type or attribute that must do without one keeps its
// text, and with partial, so does whatever only the dialect's own C++ parser knows.
func (p *Plan) Find(finder *hook.Finder, partial bool) {
	for _, h := range p.hooks {
		finder.Find(h)
	}
	for _, d := range slices.Concat(p.pkg.Types, p.pkg.Attrs) {
		if len(p.LacksDef(d.Def)) > 0 {
			d.KeepText()
		}
	}
	// mlir-tblgen writes no parser for a dialect that has no defs, whatever the flag says.
	p.UnknownTypes = partial && (!p.pkg.ParsesTypes || len(p.pkg.Types) == 0)
	p.UnknownAttrs = partial && (!p.pkg.ParsesAttrs || len(p.pkg.Attrs) == 0)
}

// NoteInference takes the dialect's other hooks, among which are those that infer result types.
func (p *Plan) NoteInference(hooks []*hook.Hook) {
	for _, h := range hooks {
		if s := p.Ops[h.Op]; s != nil && s.Infers && h.Name == "inferResultTypes" {
			s.needs = append(s.needs, h)
		}
	}
}

// Lacks returns the missing hooks that leave an op with only its generic form.
func (p *Plan) Lacks(op *names.Op) []*hook.Hook {
	s := p.Ops[op]
	if s == nil {
		return nil
	}
	lacks := s.missing()
	for _, d := range s.reads {
		lacks = append(lacks, p.LacksDef(d)...)
	}
	return lacks
}

// LacksDef returns the missing hooks that make a type or attribute keep its text.
func (p *Plan) LacksDef(d *ods.Def) []*hook.Hook {
	if s := p.Defs[d]; s != nil {
		return s.missing()
	}
	return nil
}

func (t *Text) missing() []*hook.Hook {
	return slices.DeleteFunc(slices.Clone(t.needs), func(h *hook.Hook) bool { return !h.Missing })
}
