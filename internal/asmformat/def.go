package asmformat

import (
	"errors"
	"fmt"
	"slices"
)

// A Param is a parameter of a type or attribute.
type Param struct {
	Name     string
	Optional bool
	SelfType bool // it follows a colon, and a format may only refer to it
}

type defParser struct {
	parser
	params  []Param
	indexes map[string]int
	bound   []bool
}

// Parse parses a def's format, which must bind each of the named parameters once.
// An empty name stands for a parameter that no format shows, such as a self type.
func Parse(text string, names []string) ([]*Element, error) {
	params := make([]Param, len(names))
	for i, name := range names {
		params[i] = Param{Name: name, SelfType: name == ""}
	}
	return parseDef(text, params)
}

// ParseDef parses a def's format, and refuses it if mlir-tblgen would.
func ParseDef(text string, params []Param) ([]*Element, error) {
	elements, err := parseDef(text, params)
	if err != nil {
		return nil, err
	}
	isOptional := func(e *Element) bool { return e.Kind == Variable && params[e.Param].Optional }
	for i, e := range elements {
		if next := elements[min(i+1, len(elements)-1)]; e.Kind == Struct && next.Kind == Literal && next.Text == "," &&
			slices.ContainsFunc(slices.Collect(All(e)), isOptional) {
			return nil, errors.New("a comma cannot follow a struct that has optional parameters")
		}
	}
	for e := range All(elements...) {
		if err := checkDefElement(e, params); err != nil {
			return nil, err
		}
	}
	return elements, nil
}

func checkDefElement(e *Element, params []Param) error {
	switch e.Kind {
	case Struct:
		for _, child := range e.Children {
			if child.Kind == Custom && (len(child.Args) != 1 || len(child.Children) != 1) {
				return fmt.Errorf("custom<%s> is in a struct, so it must take just one parameter", child.Text)
			}
		}
	case Group:
		if err := checkGuard(e); err != nil {
			return err
		}
		if e.Anchor.Kind == Custom && len(e.Anchor.Children) == 0 {
			return fmt.Errorf("custom<%s> binds no parameter, so it cannot be an anchor", e.Anchor.Text)
		}
		for inner := range All(e) {
			if inner.Kind == Variable && !params[inner.Param].Optional {
				return fmt.Errorf("parameter $%s is in an optional group, so it must be optional", params[inner.Param].Name)
			}
		}
	}
	return nil
}

// checkGuard makes sure that a parser can tell whether a group is there.
func checkGuard(group *Element) error {
	if parsed := Parsed(group.Children); len(parsed) == 0 || !slices.Contains([]Kind{Literal, Variable, Custom}, parsed[0].Kind) {
		return errors.New("an optional group must start with a literal, a variable or a custom directive")
	}
	return nil
}

func parseDef(text string, params []Param) ([]*Element, error) {
	p := &defParser{parser: parser{text: text}, params: params, indexes: map[string]int{}, bound: make([]bool, len(params))}
	p.element = p.defElement
	for i, param := range params {
		p.indexes[param.Name] = i
	}
	elements := p.all()
	if p.err != nil {
		return nil, p.err
	}
	for i, param := range params {
		if !p.bound[i] && !param.Optional && !param.SelfType {
			return nil, fmt.Errorf("parameter $%s is missing", param.Name)
		}
	}
	return elements, nil
}

func (p *defParser) defElement() *Element {
	switch {
	case p.take("`"):
		return p.literal()
	case p.take("$"):
		return p.bind(p.parameter())
	case p.take("("):
		return p.group()
	}
	switch directive := p.directive(); directive {
	case "params":
		return p.allParams()
	case "struct":
		return p.structure()
	case "qualified":
		return p.qualified()
	case "custom":
		return p.custom(p.argument)
	default:
		p.failf("unknown directive %q", directive)
		return &Element{}
	}
}

// parameter reads the name after a "$".
func (p *defParser) parameter() int {
	name := p.name()
	index, ok := p.indexes[name]
	if !ok {
		p.failf("there is no parameter $%s", name)
	}
	return index
}

func (p *defParser) bind(index int) *Element {
	switch {
	case p.err != nil:
	case p.bound[index]:
		p.failf("parameter $%s appears twice", p.params[index].Name)
	case p.params[index].SelfType:
		p.failf("parameter $%s is the attribute's type, which no format shows", p.params[index].Name)
	default:
		p.bound[index] = true
	}
	return &Element{Kind: Variable, Param: index}
}

func (p *defParser) argument(isRef bool) *Element {
	if !p.take("$") {
		p.failf("custom takes only parameters, refs and strings")
	}
	index := p.parameter()
	if !isRef {
		return p.bind(index)
	}
	if p.err == nil && !p.bound[index] && !p.params[index].SelfType {
		p.failf("ref($%s) comes before the parameter itself", p.params[index].Name)
	}
	return &Element{Kind: Variable, Param: index}
}

func (p *defParser) allParams() *Element {
	e := &Element{Kind: Params}
	for i, param := range p.params {
		if !param.SelfType {
			e.Children = append(e.Children, p.bind(i))
		}
	}
	return e
}

func (p *defParser) structure() *Element {
	e := &Element{Kind: Struct}
	p.arguments(func() {
		switch child := p.nested(); child.Kind {
		case Params:
			e.Children = append(e.Children, child.Children...)
		case Variable, Custom:
			e.Children = append(e.Children, child)
		default:
			p.failf("struct takes only parameters")
		}
	})
	return e
}

func (p *defParser) qualified() *Element {
	p.expect("(")
	e := p.nested()
	if e.Kind != Variable {
		p.failf("qualified takes one parameter")
	}
	p.expect(")")
	e.Qualified = true
	return e
}
