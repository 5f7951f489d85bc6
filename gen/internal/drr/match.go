package drr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// matchOp matches the arguments of an op that is known to be of the right kind.
func (c *compiler) matchOp(t *ods.Term, op *Var) {
	if _, index := split(t.Symbol); index >= 0 {
		failf("$%s: a source pattern binds a whole op, not one result", t.Symbol)
	}
	c.bind(t.Symbol, &symbol{Var: op, op: t.Op})
	members, given := t.Op.Arguments, len(t.Args)
	for _, arg := range t.Args {
		if arg.Is("either") {
			given++
		}
	}
	if given != len(members) {
		failf("%s takes %d arguments, but the source pattern has %d", t.Op.Name(), len(members), given)
	}
	for _, arg := range t.Args {
		switch m := members[0]; {
		case arg.Is("either"):
			c.matchEither(arg, t.Op, op, members[:2])
			members = members[1:]
		case m.Attr != nil:
			c.matchAttribute(arg, t, m, c.member(op, t.Op, m))
		default:
			c.matched(c.matchOperand(arg, t.Op, m, c.member(op, t.Op, m)))
		}
		members = members[1:]
	}
}

// matched notes ops for the location of what replaces them. The order is mlir-tblgen's.
func (c *compiler) matched(ops []*Var) {
	for _, op := range ops {
		c.add(&Step{Code: []any{"m.Matched(", op, ")"}})
	}
}

// matchOperand matches an operand, or one value of a variadic one, and returns the op that it went into, if any.
func (c *compiler) matchOperand(t *ods.Term, op *ods.Op, m *ods.Member, value *Var) []*Var {
	switch {
	case t.Is("variadic") && value.Kind == predicate.Values:
		c.bind(t.Symbol, &symbol{Var: value})
		c.test("len(", value, fmt.Sprintf(") == %d", len(t.Args)))
		for i, arg := range t.Args {
			c.matched(c.matchOperand(arg, op, m, c.let(predicate.Value, value, fmt.Sprintf("[%d]", i))))
		}
	case t.IsNode && value.Kind == predicate.Values:
		failf("%s is variadic, so match its values with (variadic ...)", describe(op, m))
	case t.IsNode && t.Kind == ods.TermOp:
		definer := c.definer(value, t.Op.Name())
		c.matchOp(t, definer)
		return []*Var{definer}
	case t.IsNode && t.Kind == ods.TermNative:
		definer := c.definer(value, "")
		c.matchNative(t, value, definer)
		return []*Var{definer}
	case t.Kind == ods.TermSymbol || t.Kind == ods.TermConstraint && t.Code.AboutType:
		c.bind(t.Symbol, &symbol{Var: value})
		if t.Kind == ods.TermSymbol || t.Code.Pred == m.Constraint.Pred {
			break // the op's own constraint holds already
		}
		if value.Kind == predicate.Values {
			failf("%s is variadic, and cannot be constrained further", describe(op, m))
		} else if m.Arity == ods.Optional {
			c.test(value, ".IsValid()")
		}
		c.check(t.Code, value, nil)
	default:
		failf("%s must be matched by a name, a type constraint, an op or a NativeCodeCall", describe(op, m))
	}
	return nil
}

func (c *compiler) definer(value *Var, name string) *Var {
	op := newVar(predicate.Operation)
	c.test("m.Definer(", value, ", "+strconv.Quote(name)+")").To = []*Var{op}
	return op
}

func (c *compiler) matchEither(t *ods.Term, op *ods.Op, of *Var, members []*ods.Member) {
	if len(t.Args) != 2 || kindOf(members[0]) != predicate.Value || kindOf(members[1]) != predicate.Value {
		failf("either takes two operands that are not variadic")
	}
	step := c.test("m.Either(", c.member(of, op, members[0]), ", ", c.member(of, op, members[1]), ", ")
	step.Params = []*Var{newVar(predicate.Value), newVar(predicate.Value)}
	outer := c.Steps
	c.Steps = nil
	var definers []*Var
	for i, arg := range t.Args {
		// The parameter is copied, since its name is needed after the function returns.
		definers = append(definers, c.matchOperand(arg, op, members[i], c.let(predicate.Value, step.Params[i]))...)
	}
	c.matched(definers)
	step.Body, c.Steps = c.Steps, outer
}

func (c *compiler) matchAttribute(t, op *ods.Term, m *ods.Member, attr *Var) {
	if t.IsNode || t.Kind != ods.TermSymbol && t.Kind != ods.TermConstant && (t.Kind != ods.TermConstraint || t.Code.AboutType) {
		failf("%s must be matched by a name, a constant or an attribute constraint", describe(op.Op, m))
	}
	if fallback := op.Defaults[m]; fallback != nil && (t.Symbol != "" || t.Kind != ods.TermSymbol) {
		class := attr.Class
		attr = c.let(predicate.Attribute, "m.Or(", attr, ", ", c.constant(fallback), ")")
		attr.Class = class
	}
	c.bind(t.Symbol, &symbol{Var: attr})
	if t.Kind == ods.TermSymbol {
		return
	}
	// This is how mlir-tblgen guesses whether a constraint expects the attribute to be there.
	if text := t.Code.Text; m.Arity == ods.Optional && (t.Kind == ods.TermConstant || strings.Contains(text, "$_self") && !strings.Contains(text, "!$_self")) {
		c.test(attr, " != nil")
	}
	if t.Kind == ods.TermConstant || t.Code.Pred != m.Constraint.Pred {
		c.matchLeaf(t, attr)
	}
}

func (c *compiler) matchLeaf(t *ods.Term, v *Var) {
	switch t.Kind {
	case ods.TermConstant:
		c.test("m.Equal(", v, ", ", c.constant(t.Code), ")")
	case ods.TermConstraint:
		c.check(t.Code, v, nil)
	}
}

const constantMatcher = "::mlir::success(::mlir::matchPattern($_self->getResult(0),::mlir::m_Constant(&$0)))"

// matchNative matches a NativeCodeCall, which looks at an op and gives values for its arguments.
func (c *compiler) matchNative(t *ods.Term, value, op *Var) {
	var found []*Var
	for _, arg := range t.Args {
		switch {
		case arg.IsNode || arg.Kind != ods.TermSymbol && arg.Kind != ods.TermConstant && arg.Kind != ods.TermConstraint:
			failf("a NativeCodeCall in a source pattern takes only names, constants and constraints")
		case arg.Kind == ods.TermConstant || arg.Kind == ods.TermConstraint && arg.Code.AboutAttr:
			found = append(found, newVar(predicate.Attribute))
		default:
			found = append(found, newVar(predicate.Value))
		}
	}
	if strings.Join(strings.Fields(t.Code.Text), "") == constantMatcher && len(found) == 1 {
		found[0] = c.evaluate("(constant (arg 0))", predicate.Attribute, []*Var{value})
		c.test(found[0], " != nil")
	} else {
		c.test(c.call(&Call{verb: "match", code: t.Code, Args: []*Var{op}, results: found, tests: true})).To = found
	}
	for i, arg := range t.Args {
		c.bind(arg.Symbol, &symbol{Var: found[i]})
		c.matchLeaf(arg, found[i])
	}
}

// condition compiles one of the constraints that follow the result patterns.
func (c *compiler) condition(t *ods.Term) {
	if t.Kind != ods.TermConstraint {
		failf("each element of the list of constraints must start with a Constraint")
	}
	var self *Var
	var args []*Var
	if t.Symbol != "" {
		self = c.use(c.lookUp(t.Symbol))
	}
	for _, arg := range t.Args {
		if arg.IsNode {
			failf("a constraint takes only names")
		}
		args = append(args, c.use(c.lookUp(arg.Symbol)))
	}
	if (t.Code.AboutType || t.Code.AboutAttr) && self == nil {
		if len(args) != 1 {
			failf("a type or attribute constraint takes one name, not %d", len(args))
		}
		self, args = args[0], nil
	}
	c.check(t.Code, self, args)
}

// check tests a constraint. self may be nil.
func (c *compiler) check(code *ods.Code, self *Var, args []*Var) {
	in, vars := c.placeholders(self, args)
	in.SelfIsType = code.AboutType
	if text := c.translator.Condition(code.Pred, in); text != "" {
		c.test(c.expression("Holds", text, vars)...)
		return
	}
	if code.AboutType {
		vars = slices.Concat([]*Var{c.evaluate("(type (arg 0))", predicate.Type, vars)}, args)
	}
	c.test(c.call(&Call{verb: "check", code: code, Args: vars, tests: true}))
}
