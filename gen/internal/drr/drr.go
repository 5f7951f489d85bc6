// Package drr compiles declarative rewrite rules into the steps of Go functions,
// which do what the C++ from "mlir-tblgen --gen-rewriters" would.
package drr

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// A Rule is a compiled pattern.
type Rule struct {
	*ods.Pattern
	Root    *ods.Op
	Benefit int
	Steps   []*Step
	// Constants says that it asks for the constant of a value.
	Constants bool
	Hooks     []*hook.Hook
	// Fault says why mlir-tblgen or a C++ compiler would refuse it, or is "".
	Fault string

	calls []*Call
}

// A Step is a statement. Its code refers to the rewriteimpl.Match as m.
type Step struct {
	To []*Var
	// Code is Go source, in pieces: a string as it is, a *Var, a *Call, or an *ods.Op for its row.
	Code []any
	// Test says that the code's last result is a bool, without which the pattern does not match.
	Test bool
	// Asserted says that the code gives an interface, which holds To[0] or nil.
	Asserted bool
	// Pure says that the step can be left out if nothing reads To.
	Pure bool
	// Params and Body are those of a function literal, which is the last argument of the call that Code leaves open.
	Params []*Var
	Body   []*Step
}

// A Var is a local variable.
type Var struct {
	Symbol string // in the pattern; "" if it has none
	predicate.Entity
}

var goTypes = map[predicate.Kind]string{
	predicate.Bool: "bool", predicate.Int: "int64", predicate.String: "string",
	predicate.Type: "mlir.Type", predicate.Attribute: "mlir.Attribute", predicate.Value: "mlir.Value",
	predicate.Values: "[]mlir.Value", predicate.Operation: "mlir.Operation", predicate.Location: "mlir.Location",
}

// Type returns the variable's type as Go source.
func (v *Var) Type() string {
	if t := goTypes[v.Kind]; t != "" {
		return t
	}
	return "any"
}

// Compile compiles the patterns of d. infers says whether MLIR can infer an op's result types.
func Compile(d *ods.Dialect, infers func(*ods.Op) bool) (rules []*Rule) {
	translator := predicate.NewCompiler(d)
	for _, p := range d.Patterns {
		c := &compiler{Rule: &Rule{Pattern: p, Fault: p.Fault}, translator: translator, dialect: d, infers: infers, symbols: map[string]*symbol{}}
		if p.Fault == "" {
			c.compile()
		}
		rules = append(rules, c.Rule)
	}
	nameHooks(slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool { return r.Fault != "" }))
	slices.SortStableFunc(rules, func(a, b *Rule) int { return b.Benefit - a.Benefit })
	return rules
}

type compiler struct {
	*Rule
	translator *predicate.Compiler
	dialect    *ods.Dialect
	infers     func(*ods.Op) bool

	symbols  map[string]*symbol
	repeats  [][2]*symbol // bound to one name, and so equal
	root     *symbol
	location *Var // for the ops that the pattern gives none
}

// A symbol is what a name in a pattern stands for.
type symbol struct {
	*Var
	op    *ods.Op // if Var is an op
	count int     // of the values that a NativeCodeCall gave, if there are several
}

// A fault ends the compiling of one pattern.
type fault string

func failf(format string, args ...any) { panic(fault(fmt.Sprintf(format, args...))) }

func (c *compiler) compile() {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case fault:
			c.Fault = string(p)
		default:
			panic(p)
		}
	}()
	if c.Match.Kind != ods.TermOp {
		failf("the source pattern must start with an op")
	}
	c.Root = c.Match.Op
	matched := len(ods.Ops(c.Match))
	if c.Benefit = matched + c.AddedBenefit; c.Benefit < 0 || c.Benefit >= 1<<16-1 {
		failf("its benefit is %d, but MLIR takes 0 to 65534", c.Benefit)
	}
	c.root = &symbol{Var: c.let(predicate.Operation, "m.Root()"), op: c.Root}
	c.matchOp(c.Match, c.root.Var)
	for _, pair := range c.repeats {
		c.test("m.Equal(", c.use(pair[0]), ", ", c.use(pair[1]), ")")
	}
	for _, condition := range c.Conditions {
		c.condition(condition)
	}
	c.location = c.let(predicate.Location, fmt.Sprintf("m.FusedLocation(%d)", matched))
	c.rewrite()
	c.Steps = needed(c.Steps, map[*Var]bool{})
}

func newVar(kind predicate.Kind) *Var { return &Var{Entity: predicate.Entity{Kind: kind}} }

func (c *compiler) add(s *Step) *Step {
	c.Steps = append(c.Steps, s)
	return s
}

// let adds a step that only computes something.
func (c *compiler) let(kind predicate.Kind, code ...any) *Var {
	return c.add(&Step{To: []*Var{newVar(kind)}, Code: code, Pure: true}).To[0]
}

func (c *compiler) test(code ...any) *Step { return c.add(&Step{Code: code, Test: true}) }

// listed returns the code for a list of arguments, each after a comma.
func listed(vars []*Var) (code []any) {
	for _, v := range vars {
		code = append(code, ", ", v)
	}
	return code
}

// Reads returns the variables that the step's own code reads.
func (s *Step) Reads() (vars []*Var) {
	for _, piece := range s.Code {
		switch piece := piece.(type) {
		case *Var:
			vars = append(vars, piece)
		case *Call:
			vars = append(append(vars, piece.Args...), piece.Location)
		}
	}
	return vars
}

// needed drops the steps whose results nothing reads.
func needed(steps []*Step, read map[*Var]bool) (kept []*Step) {
	for _, s := range slices.Backward(steps) {
		if s.Pure && !read[s.To[0]] {
			continue
		}
		s.Body = needed(s.Body, read)
		for _, v := range s.Reads() {
			read[v] = true
		}
		kept = append(kept, s)
	}
	slices.Reverse(kept)
	return kept
}
