package drr

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// This file turns a piece of C++ into an expression for the runtime, or else into a call of a hook.

// placeholders describes self, which may be nil, and args, and returns them as one list.
func (c *compiler) placeholders(self *Var, args []*Var) (predicate.Placeholders, []*Var) {
	in := predicate.Placeholders{Namespace: c.Root.Namespace, HasSelf: self != nil}
	if self != nil {
		args = slices.Concat([]*Var{self}, args)
	}
	for _, v := range args {
		in.Entities = append(in.Entities, v.Entity)
	}
	return in, args
}

func (c *compiler) expression(method, text string, args []*Var) []any {
	c.Constants = c.Constants || strings.Contains(text, "(constant ")
	quoted := strconv.Quote(text)
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) {
		quoted = "`" + text + "`"
	}
	return slices.Concat([]any{"m." + method + "(" + quoted}, listed(args), []any{")"})
}

func (c *compiler) evaluate(text string, kind predicate.Kind, args []*Var) *Var {
	v := c.let(kind, c.expression("Evaluate", text, args)...)
	c.Steps[len(c.Steps)-1].Asserted = true
	return v
}

// native returns the value of a NativeCodeCall. want may be unknown, and self nil.
func (c *compiler) native(code *ods.Code, want predicate.Kind, location, self *Var, args []*Var) *Var {
	in, vars := c.placeholders(self, args)
	text, kind := c.translator.Expression(code.Text, in)
	converts := want != predicate.Unknown && want != kind && min(want, kind) < predicate.Value
	if text != "" && goTypes[kind] != "" && !converts {
		return c.evaluate(text, kind, vars)
	}
	result := []*Var{newVar(want)}
	c.add(&Step{To: result, Code: []any{c.call(&Call{verb: "native", code: code, Location: location, Args: vars, results: result})}})
	return result[0]
}

func (c *compiler) constant(code *ods.Code) *Var {
	if code.Constant != "" {
		return c.evaluate("(attribute "+strconv.Quote(code.Constant)+")", predicate.Attribute, nil)
	}
	location := c.location
	if location == nil { // it is needed for matching
		location = c.let(predicate.Location, c.root.Var, ".Location()")
	}
	return c.native(code, predicate.Attribute, location, nil, nil)
}
