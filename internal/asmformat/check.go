package asmformat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

type checker struct{ members []Member }

// Check refuses a format that mlir-tblgen refuses, or for which it writes C++ that
// does not compile. Whether the types that it leaves out are implied is not its matter.
func (f *OpFormat) Check(members []Member) error {
	if !f.HasAttrDict {
		return errors.New("attr-dict is missing")
	}
	for i, m := range members {
		if (m.Role == Operand || m.Role == Region || m.Role == Successor) && !f.Bound[i] && !f.All[m.Role] {
			if m.Name == "" {
				return fmt.Errorf("a %s without a name needs the directive %[1]ss", m.Role)
			}
			return fmt.Errorf("%s $%s is missing", m.Role, m.Name)
		}
	}
	c := checker{members}
	for e := range All(f.Elements...) {
		var err error
		switch e.Kind {
		case Group:
			err = c.group(e)
		case Clause:
			err = c.clause(e)
		}
		if err != nil {
			return err
		}
	}
	_, colon := c.adjacent(f.Elements, c.takesColon, c.colonAfter)
	_, brace := c.adjacent(f.Elements, func(e *Element) bool { return e.Kind == AttrDict && e.Text == "" }, c.regionAfter)
	return cmp.Or(colon, brace, repeatedKeyword(f.Elements))
}

func (c checker) group(group *Element) error {
	if err := checkGuard(group); err != nil {
		return err
	}
	for _, e := range slices.Concat(group.Children, group.Else) {
		if err := c.inGroup(e, e == group.Anchor); err != nil {
			return err
		}
	}
	if guard := Parsed(group.Children)[0]; guard.Kind == Variable {
		if m := c.members[guard.Param]; m.Role == Property && !m.Peekable {
			return fmt.Errorf("property $%s has no optional parser, so it cannot start an optional group", m.Name)
		}
	}
	return nil
}

func (c checker) inGroup(e *Element, isAnchor bool) error {
	switch e.Kind {
	case Literal, Group, Ref:
		return nil
	case Variable:
		switch m := c.members[e.Param]; {
		case m.Role == Successor:
			return fmt.Errorf("successor $%s cannot be in an optional group", m.Name)
		case (m.Role == Operand || m.Role == Result) && !m.MayLack:
			return fmt.Errorf("%s $%s is in an optional group, so it must be optional or variadic", m.Role, m.Name)
		case isAnchor && m.Role != Region && !m.MayLack:
			return fmt.Errorf("%s $%s is an anchor, so it must be optional or have a default", m.Role, m.Name)
		case isAnchor && m.Role == Property && !m.Peekable:
			return fmt.Errorf("property $%s has no optional parser, so it cannot be an anchor", m.Name)
		}
		return nil
	case Type, FunctionalType, Custom:
		if e.Kind == Custom && !isAnchor {
			return nil
		}
		for _, arg := range e.Args {
			if err := c.inGroup(arg, e.Kind == Custom); err != nil {
				return err
			}
		}
		return nil
	}
	return errors.New("an optional group takes only literals, variables, their types and custom directives")
}

// Deciders returns the variables of which one must be present for a clause of an oilist to be printed.
func Deciders(clause *Element) (variables []*Element) {
	for e := range All(clause) {
		if e.Kind == Variable {
			variables = append(variables, e)
		} else if e.Kind == FunctionalType {
			variables = append(variables, slices.DeleteFunc(slices.Clone(e.Args), func(arg *Element) bool { return arg.Kind != Variable })...)
		}
	}
	return variables
}

func (c checker) clause(clause *Element) error {
	for _, e := range Deciders(clause) {
		if m := c.members[e.Param]; m.Role == Successor || m.Role != Region && !m.MayLack {
			return fmt.Errorf("%s $%s cannot be left out, so it cannot be in an oilist", m.Role, m.Name)
		}
	}
	return nil
}

func (c checker) takesColon(e *Element) bool {
	if e.Kind != Variable {
		return false
	}
	m := c.members[e.Param]
	return m.Role == Attribute && !m.Typed && (m.TakesColon || e.Qualified)
}

func (c checker) colonAfter(attr, e *Element) error {
	if e.Kind == Literal && e.Text == ":" {
		return fmt.Errorf("it is ambiguous: `:` after $%s would be read as the start of its type", c.members[attr.Param].Name)
	}
	return nil
}

func (c checker) regionAfter(_, e *Element) error {
	if e.Kind == Variable && c.members[e.Param].Role == Region {
		return fmt.Errorf("it is ambiguous: region $%s would be read as attr-dict; use attr-dict-with-keyword", c.members[e.Param].Name)
	}
	return nil
}

// adjacent has clash judge each element that isFirst, with all that may come right
// after it. It returns one that may be the last of the elements.
func (c checker) adjacent(elements []*Element, isFirst func(*Element) bool, clash func(first, next *Element) error) (*Element, error) {
	for i, first := range elements {
		if first.Kind == Group {
			inThen, thenErr := c.adjacent(first.Children, isFirst, clash)
			inElse, elseErr := c.adjacent(first.Else, isFirst, clash)
			if err := cmp.Or(thenErr, elseErr); err != nil {
				return nil, err
			}
			first = cmp.Or(inThen, inElse)
		}
		if first == nil || !isFirst(first) {
			continue
		}
		if closed, err := c.followers(first, elements[i+1:], false, clash); err != nil || !closed {
			return first, err
		}
	}
	return nil, nil
}

// followers goes through the elements up to one that cannot be left out, and reports whether there is one.
func (c checker) followers(first *Element, elements []*Element, guarded bool, clash func(first, next *Element) error) (bool, error) {
	for i, e := range elements {
		if err := clash(first, e); err != nil {
			return false, err
		}
		if e.Kind == Group {
			_, thenErr := c.followers(first, e.Children, true, clash)
			_, elseErr := c.followers(first, e.Else, false, clash)
			if err := cmp.Or(thenErr, elseErr); err != nil {
				return false, err
			}
		} else if guarded && i == 0 || !c.mayBeEmpty(e) {
			return true, nil
		}
	}
	return false, nil
}

func (c checker) mayBeEmpty(e *Element) bool {
	if e.Kind != Variable {
		return e.IsSpace() || e.Kind == AttrDict
	}
	m := c.members[e.Param]
	return m.MayLack && (m.Role != Property || m.Peekable)
}

// repeatedKeyword refuses a keyword that an oilist would take from what follows it.
func repeatedKeyword(elements []*Element) error {
	var taken []string
	for _, e := range elements {
		starts := []*Element{e}
		if e.Kind == OIList {
			starts = e.Children
		}
		for _, start := range starts {
			if (start.Kind == Literal || start.Kind == Clause) && slices.Contains(taken, start.Text) {
				return fmt.Errorf("it is ambiguous: an oilist would take the `%s` that comes later", start.Text)
			}
			taken = append(taken, start.Text)
		}
		if e.Kind != OIList {
			taken = nil
		}
	}
	return nil
}
