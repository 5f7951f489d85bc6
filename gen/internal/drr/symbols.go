package drr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/predicate"
)

// split divides "op__1" into the name and the number of a result, which is otherwise -1.
func split(name string) (string, int) {
	if at := strings.LastIndex(name, "__"); at >= 0 {
		if i, err := strconv.ParseUint(name[at+2:], 10, 31); err == nil {
			return name[:at], int(i)
		}
	}
	return name, -1
}

// bind gives a name to something that was matched, or that was made if matching is over.
func (c *compiler) bind(name string, s *symbol) {
	if name, _ = split(name); name == "" {
		return
	}
	if s.Symbol == "" {
		s.Symbol = name
	}
	switch first := c.symbols[name]; {
	case first == nil:
		c.symbols[name] = s
	case c.location != nil:
		failf("$%s is bound twice", name)
	case (first.Kind == predicate.Attribute) != (s.Kind == predicate.Attribute):
		failf("$%s is bound to an attribute and to a value", name)
	default:
		c.repeats = append(c.repeats, [2]*symbol{first, s})
	}
}

// lookUp returns what a name stands for, which may be one result of several.
func (c *compiler) lookUp(name string) *symbol {
	base, index := split(name)
	s := c.symbols[base]
	if name == "" {
		failf("a name is missing, or is $_ where something must be passed on")
	} else if s == nil {
		failf("$%s is not bound", base)
	}
	return c.part(s, index)
}

// part returns one result of s, or s itself for -1.
func (c *compiler) part(s *symbol, index int) *symbol {
	switch {
	case index < 0:
		return s
	case s.op != nil && index < len(s.op.Results):
		return &symbol{Var: c.member(s.Var, s.op, s.op.Results[index])}
	case index < s.count:
		return &symbol{Var: c.let(predicate.Value, s.Var, fmt.Sprintf("[%d]", index))}
	}
	failf("$%s has no result %d", s.Symbol, index)
	return nil
}

// use returns what C++ would be given for a symbol. An op stands for its results, if it has any.
func (c *compiler) use(s *symbol) *Var {
	switch {
	case s.op == nil || len(s.op.Results) == 0:
		return s.Var
	case len(s.op.Results) > 1:
		all := c.let(predicate.Values, "m.Values(", s.Var, ")")
		all.Symbol = s.Symbol
		return all
	}
	only := c.part(s, 0).Var
	only.Symbol = s.Symbol
	return only
}

// member reads an operand, a result, an attribute or a property.
func (c *compiler) member(of *Var, op *ods.Op, m *ods.Member) *Var {
	kind, method := kindOf(m), map[ods.Role]string{ods.Operand: "Operand", ods.Result: "Result"}[m.Role]
	index := m.Index
	if kind == predicate.Values {
		method += "s"
	} else if kind == predicate.Attribute {
		method, index = "Attribute", slices.Index(attributes(op), m)
	}
	v := c.let(kind, "m."+method+"(", of, ", ", op, fmt.Sprintf(", %d)", index))
	if m.Role == ods.Attribute {
		v.Class = m.Attr.Storage
	}
	return v
}

// attributes returns an op's attributes and then its properties, which is the order of its row.
func attributes(op *ods.Op) []*ods.Member {
	return slices.SortedStableFunc(slices.Values(op.Attrs), func(a, b *ods.Member) int { return int(a.Role - b.Role) })
}

func kindOf(m *ods.Member) predicate.Kind {
	switch {
	case m.Attr != nil:
		return predicate.Attribute
	case m.Arity == ods.Single || m.Arity == ods.Optional:
		return predicate.Value
	}
	return predicate.Values
}

func describe(op *ods.Op, m *ods.Member) string {
	if m.Name == "" {
		return fmt.Sprintf("%s #%d of %s", m.Role, m.Index, op.Name())
	}
	return fmt.Sprintf("%s '%s' of %s", m.Role, m.Name, op.Name())
}
