package drr

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// A place says where a result pattern stands.
type place struct {
	want predicate.Kind // what is needed of it, if that is known
	// replaces is the first result of the root that it replaces, or negative.
	replaces int
	unused   bool // nothing takes its value
}

func needing(kind predicate.Kind) place { return place{want: kind, replaces: -1} }

// rewrite compiles the result patterns. The last of their values replace the root's results.
func (c *compiler) rewrite() {
	offsets := make([]int, len(c.Results))
	offset := len(c.Root.Results)
	for i, t := range slices.Backward(c.Results) {
		next := offset
		if offset -= c.count(t); offset < 0 && next > 0 {
			failf("result pattern %d gives both values that replace the root and values that do not", i+1)
		}
		if offsets[i] = offset; next <= 0 {
			offsets[i] = -1
		}
	}
	if offset > 0 {
		failf("the result patterns give too few values to replace %s", c.Root.Name())
	}
	var values []*Var
	for i, t := range c.Results {
		if offsets[i] < 0 || c.count(t) == 0 {
			c.make(t, place{replaces: -1, unused: true})
		} else {
			values = append(values, c.need(c.make(t, place{want: kindOf(c.Root.Results[offsets[i]]), replaces: offsets[i]}), predicate.Values, "the root's replacement"))
		}
	}
	for _, t := range c.Supplements {
		c.make(t, place{replaces: -1, unused: true})
	}
	c.add(&Step{Code: joined("m.Replace(", values, ")")})
}

func joined(before string, vars []*Var, after string) []any {
	list := listed(vars)
	return slices.Concat([]any{before}, list[min(1, len(list)):], []any{after})
}

// count returns how many of an op's result members a result pattern can replace.
func (c *compiler) count(t *ods.Term) int {
	switch _, index := split(t.Symbol); {
	case t.Is("replaceWithValue") && len(t.Args) == 1 && c.symbols[t.Args[0].Symbol] != nil:
		if op := c.symbols[t.Args[0].Symbol].op; op != nil {
			return len(op.Results)
		}
	case index >= 0:
	case t.Kind == ods.TermOp:
		return len(t.Op.Results)
	case t.Kind == ods.TermNative:
		return t.Code.Returns
	}
	return 1
}

// need returns a symbol's variable, after checking that it can be used as a kind.
func (c *compiler) need(s *symbol, kind predicate.Kind, what string) *Var {
	v := c.use(s)
	if v.Kind == predicate.Unknown {
		v.Kind = kind // a hook gives what its first use needs
	}
	isValues := func(k predicate.Kind) bool { return k == predicate.Value || k == predicate.Values }
	if v.Kind != kind && !(isValues(v.Kind) && isValues(kind)) {
		failf("%s needs %s, but is given %s", what, goTypes[kind], v.Type())
	}
	return v
}

// make compiles a term of a result pattern.
func (c *compiler) make(t *ods.Term, at place) *symbol {
	var made *symbol
	switch {
	case t.Is("replaceWithValue") && len(t.Args) == 1:
		return c.lookUp(t.Args[0].Symbol)
	case t.Is("variadic"):
		var values []*Var
		for _, arg := range t.Args {
			values = append(values, c.need(c.make(arg, needing(predicate.Value)), predicate.Value, "variadic"))
		}
		made = &symbol{Var: c.let(predicate.Values, joined("m.Values(", values, ")")...)}
	case t.Kind == ods.TermDirective, t.Kind == ods.TermString:
		failf("%q has no place there in a result pattern", t.Text)
	case t.Kind == ods.TermConstant:
		return &symbol{Var: c.constant(t.Code)}
	case t.Kind == ods.TermOp:
		made = &symbol{Var: c.build(t, at), op: t.Op}
	case t.Kind == ods.TermNative && t.IsNode:
		made = c.makeNative(t, at)
	case t.Kind == ods.TermNative:
		var self *Var
		if t.Symbol != "" {
			self = c.use(c.lookUp(t.Symbol))
		}
		return &symbol{Var: c.native(t.Code, at.want, c.location, self, nil)}
	default:
		return c.lookUp(t.Symbol)
	}
	c.bind(t.Symbol, made)
	_, index := split(t.Symbol)
	return c.part(made, index)
}

// directives takes location and returnType off the end of a term's arguments.
func (c *compiler) directives(t *ods.Term) (args []*ods.Term, location *Var, types *ods.Term) {
	args, location = t.Args, c.location
	for ; len(args) > 0; args = args[:len(args)-1] {
		if last := args[len(args)-1]; last.Is("location") && location == c.location {
			location = c.makeLocation(last)
		} else if last.Is("returnType") && types == nil && t.Kind == ods.TermOp {
			types = last
		} else {
			break
		}
	}
	return args, location, types
}

func (c *compiler) makeLocation(t *ods.Term) *Var {
	var texts []string
	var parts []*Var
	for _, arg := range t.Args {
		if arg.Kind == ods.TermString {
			texts = append(texts, arg.Text)
		} else if s := c.lookUp(arg.Symbol); s.op != nil {
			parts = append(parts, s.Var)
		} else {
			parts = append(parts, c.need(s, predicate.Value, "location"))
		}
	}
	if len(t.Args) == 0 || len(texts) > 1 {
		failf("location takes names, a string, or both")
	}
	return c.let(predicate.Location, slices.Concat([]any{"m.Location(" + strconv.Quote(append(texts, "")[0])}, listed(parts), []any{")"})...)
}

func (c *compiler) makeNative(t *ods.Term, at place) *symbol {
	terms, location, _ := c.directives(t)
	var args []*Var
	for _, arg := range terms {
		args = append(args, c.use(c.make(arg, needing(predicate.Unknown))))
	}
	switch count := t.Code.Returns; {
	case count == 0 && !at.unused:
		failf("a NativeCodeCallVoid gives nothing to pass on")
	case count > 1:
		values := c.native(t.Code, predicate.Values, location, nil, args)
		c.add(&Step{Code: []any{"m.Expect(", values, fmt.Sprintf(", %d)", count)}})
		return &symbol{Var: values, count: count}
	case count == 1 && (!at.unused || t.Symbol != ""):
		return &symbol{Var: c.native(t.Code, at.want, location, nil, args)}
	}
	c.add(&Step{Code: []any{c.call(&Call{verb: "native", code: t.Code, Location: location, Args: args})}})
	return &symbol{Var: newVar(predicate.Unknown)}
}

func (c *compiler) build(t *ods.Term, at place) *Var {
	op := t.Op
	terms, location, returnType := c.directives(t)
	if len(terms) != len(op.Arguments) {
		failf("%s takes %d arguments, but the result pattern has %d", op.Name(), len(op.Arguments), len(terms))
	}
	// As in C++, what is in parentheses is made first.
	given := map[*ods.Member]*Var{}
	for _, nodes := range []bool{true, false} {
		for i, m := range op.Arguments {
			if terms[i].IsNode == nodes {
				given[m] = c.need(c.make(terms[i], needing(kindOf(m))), kindOf(m), describe(op, m))
			}
		}
	}
	inOrder := func(members []*ods.Member) (vars []*Var) {
		for _, m := range members {
			vars = append(vars, given[m])
		}
		return vars
	}
	made := newVar(predicate.Operation)
	types, known := c.resultTypes(t, at, returnType, given)
	code := joined("[]any{", types, "}")
	if !known && c.infers(op) {
		code = []any{"nil"}
	} else if !known {
		for _, m := range op.Operands {
			given[m] = c.as(given[m], kindOf(m))
		}
		call := c.call(&Call{verb: "build", op: op, Location: location, Args: inOrder(op.Arguments), results: []*Var{made}})
		c.add(&Step{To: []*Var{made}, Code: []any{call}})
		c.add(&Step{Code: []any{"m.ExpectOp(", made, ", ", op, ")"}})
		return made
	}
	args := listed(inOrder(slices.Concat(op.Operands, attributes(op))))
	c.add(&Step{To: []*Var{made}, Code: slices.Concat([]any{"m.Build(", location, ", ", op, ", "}, code, args, []any{")"})})
	return made
}

// as converts between one value and a list of them.
func (c *compiler) as(v *Var, kind predicate.Kind) *Var {
	switch {
	case v.Kind == kind:
		return v
	case kind == predicate.Values:
		return c.let(kind, "m.Values(", v, ")")
	}
	c.add(&Step{Code: []any{"m.Expect(", v, ", 1)"}})
	return c.let(kind, v, "[0]")
}

// resultTypes returns types, or the values and attributes that have them, unless that takes inference.
func (c *compiler) resultTypes(t *ods.Term, at place, returnType *ods.Term, given map[*ods.Member]*Var) (types []*Var, known bool) {
	op := t.Op
	_, index := split(t.Symbol)
	follows := slices.Contains(op.Traits, "SameOperandsAndResultType") || slices.Contains(op.Traits, "FirstAttrDerivedResultType")
	switch {
	case returnType != nil:
		for _, arg := range returnType.Args {
			types = append(types, c.makeType(arg))
		}
		return types, true
	case at.replaces >= 0 && index < 0 && !follows:
		for i := range op.Results {
			types = append(types, c.part(c.root, at.replaces+i).Var)
		}
		return types, true
	}
	for _, m := range op.Results {
		switch fixed := m.Fixed; {
		case m.Singleton != nil:
			types = append(types, c.parsedType("!"+m.Singleton.Name()))
		case fixed == nil:
			return nil, false
		case fixed.SameAs == nil:
			types = append(types, c.parsedType(fixed.Constant))
		case given[fixed.SameAs].Kind == predicate.Values:
			types = append(types, c.evaluate("(at (arg 0) 0)", predicate.Value, []*Var{given[fixed.SameAs]}))
		default:
			types = append(types, given[fixed.SameAs])
		}
	}
	return types, true
}

func (c *compiler) parsedType(text string) *Var {
	return c.evaluate("(parse "+strconv.Quote(text)+")", predicate.Type, nil)
}

// makeType compiles an argument of returnType.
func (c *compiler) makeType(t *ods.Term) *Var {
	if t.Kind == ods.TermString {
		return c.need(&symbol{Var: c.native(&ods.Code{Text: t.Text}, predicate.Type, c.location, nil, nil)}, predicate.Type, "returnType")
	}
	if t.IsNode {
		return c.need(c.make(t, needing(predicate.Type)), predicate.Type, "returnType")
	}
	s := c.make(t, needing(predicate.Value))
	if s.Kind == predicate.Attribute {
		return c.evaluate("(type (arg 0))", predicate.Type, []*Var{s.Var})
	}
	return c.need(s, predicate.Value, "returnType")
}
