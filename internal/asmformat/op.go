package asmformat

import "slices"

// A Role says what part of an op a member is.
type Role uint8

// The roles.
const (
	Operand Role = iota
	Result
	Attribute
	Property
	Region
	Successor
)

func (r Role) String() string {
	return [...]string{"operand", "result", "attribute", "property", "region", "successor"}[r]
}

// A Member is a part of an op that its format may name. [ParseOp] needs only
// its name and role.
type Member struct {
	Name string
	Role Role

	// MayLack says that it has a variable length, is optional, or has a default.
	MayLack bool
	// Peekable says that a property's parser can tell that it is not there.
	Peekable bool
	// TakesColon says that an attribute's parser reads a ": type" after it.
	TakesColon bool
	// Typed says that an attribute's type is known, so that it takes no colon even if it is qualified.
	Typed bool
}

// An OpFormat is the parsed format of an op.
type OpFormat struct {
	Elements []*Element
	// Bound and Typed say for each member whether the format names it, and its type.
	Bound, Typed []bool
	// These say which directives stand for all members of a role, or for all their types.
	All, AllTypes [Successor + 1]bool

	HasAttrDict, HasPropDict bool
}

type opParser struct {
	parser
	*OpFormat
	members []Member
}

// ParseOp parses an op's format. [OpFormat.Check] says whether it is complete and unambiguous.
func ParseOp(text string, members []Member) (*OpFormat, error) {
	f := &OpFormat{Bound: make([]bool, len(members)), Typed: make([]bool, len(members))}
	p := &opParser{parser{text: text}, f, members}
	p.element = p.opElement
	if f.Elements = p.all(); p.err != nil {
		return nil, p.err
	}
	return f, nil
}

var wholeRoles = map[Kind]Role{Operands: Operand, Results: Result, Regions: Region, Successors: Successor}

func (p *opParser) opElement() *Element {
	switch {
	case p.take("`"):
		return p.literal()
	case p.take("$"):
		return p.variable(false)
	case p.take("("):
		return p.group()
	}
	switch directive := p.directive(); directive {
	case "operands":
		return p.whole(Operands)
	case "regions":
		return p.whole(Regions)
	case "successors":
		return p.whole(Successors)
	case "custom":
		return p.custom(p.argument)
	case "oilist":
		return p.oilist()
	case "functional-type":
		e := &Element{Kind: FunctionalType}
		p.arguments(func() { e.Args = append(e.Args, p.typed(false)) })
		if len(e.Args) != 2 {
			p.failf("functional-type takes the inputs and the results")
		}
		return e
	case "qualified":
		return p.qualified(p.nested)
	default:
		return p.sharedDirective(directive, false)
	}
}

// sharedDirective reads the rest of a directive that a custom directive may take too.
func (p *opParser) sharedDirective(directive string, isRef bool) *Element {
	switch directive {
	case "attr-dict":
		p.see(&p.HasAttrDict, "attr-dict", isRef)
		return &Element{Kind: AttrDict}
	case "attr-dict-with-keyword":
		p.see(&p.HasAttrDict, "attr-dict", isRef)
		return &Element{Kind: AttrDict, Text: "attributes"}
	case "prop-dict":
		p.see(&p.HasPropDict, "prop-dict", isRef)
		return &Element{Kind: PropDict}
	case "type":
		p.expect("(")
		e := &Element{Kind: Type, Args: []*Element{p.typed(isRef)}}
		p.expect(")")
		return e
	case "results":
		p.failf("results can only stand in type() or functional-type()")
	case "ref":
		p.failf("ref can only stand in a custom directive")
	case "operands", "regions", "successors", "custom", "oilist", "functional-type":
		p.failf("custom takes only variables, types, dictionaries, refs and strings, not %s", directive)
	default:
		p.failf("unknown directive %q", directive)
	}
	return &Element{}
}

// see binds something, or checks that what is referred to is bound.
func (p *opParser) see(seen *bool, what string, isRef bool) {
	if isRef && !*seen {
		p.failf("ref(%s) comes before %[1]s itself", what)
	} else if !isRef && *seen {
		p.failf("%s appears twice", what)
	}
	*seen = true
}

// member reads the name after a "$". It returns -1 on an error.
func (p *opParser) member() int {
	name := p.name()
	index := slices.IndexFunc(p.members, func(m Member) bool { return m.Name == name })
	if index < 0 || p.err != nil {
		p.failf("the op has no member $%s", name)
		return -1
	}
	return index
}

func (p *opParser) variable(isRef bool) *Element {
	index := p.member()
	if index < 0 {
		return &Element{}
	}
	switch m := p.members[index]; {
	case m.Role == Result:
		p.failf("result $%s can only stand in type() or functional-type()", m.Name)
	case p.All[m.Role]:
		p.failf("$%s is among the %ss, which the format has already", m.Name, m.Role)
	default:
		p.see(&p.Bound[index], "$"+m.Name, isRef)
	}
	return &Element{Kind: Variable, Param: index}
}

func (p *opParser) any(role Role, seen []bool) bool {
	for i, m := range p.members {
		if m.Role == role && seen[i] {
			return true
		}
	}
	return false
}

func (p *opParser) whole(kind Kind) *Element {
	role := wholeRoles[kind]
	if p.any(role, p.Bound) {
		p.failf("%ss repeats one that the format has already", role)
	}
	p.see(&p.All[role], role.String()+"s", false)
	return &Element{Kind: kind}
}

// typed reads what a type directive gives the types of.
func (p *opParser) typed(isRef bool) *Element {
	if !p.take("$") {
		kind, ok := map[string]Kind{"operands": Operands, "results": Results}[p.directive()]
		role := wholeRoles[kind]
		if !ok {
			p.failf("only operands and results have types")
		} else if p.any(role, p.Typed) {
			p.failf("type(%ss) repeats a type that the format has already", role)
		}
		p.see(&p.AllTypes[role], "type("+role.String()+"s)", isRef)
		return &Element{Kind: kind}
	}
	index := p.member()
	if index < 0 {
		return &Element{}
	}
	switch m := p.members[index]; {
	case m.Role != Operand && m.Role != Result:
		p.failf("only operands and results have types, and $%s is neither", m.Name)
	case p.AllTypes[m.Role] && !isRef:
		p.failf("type($%s) is among type(%ss), which the format has already", m.Name, m.Role)
	case !p.AllTypes[m.Role]:
		p.see(&p.Typed[index], "type($"+m.Name+")", isRef)
	}
	return &Element{Kind: Variable, Param: index}
}

func (p *opParser) argument(isRef bool) *Element {
	if p.take("$") {
		return p.variable(isRef)
	}
	directive := p.directive()
	if directive == "qualified" {
		return p.qualified(func() *Element {
			if p.take("$") {
				return p.variable(isRef)
			}
			return p.customDirective(p.directive(), isRef)
		})
	}
	return p.customDirective(directive, isRef)
}

func (p *opParser) customDirective(directive string, isRef bool) *Element {
	e := p.sharedDirective(directive, isRef)
	if e.Kind == Type && e.Args[0].Kind != Variable {
		p.failf("custom takes the type of one variable at a time")
	}
	return e
}

func (p *opParser) qualified(read func() *Element) *Element {
	p.expect("(")
	e := read()
	if e.Kind != Type && (e.Kind != Variable || p.members[e.Param].Role != Attribute) {
		p.failf("qualified takes an attribute or a type directive")
	}
	p.expect(")")
	e.Qualified = true
	return e
}

func (p *opParser) oilist() *Element {
	e := &Element{Kind: OIList}
	p.expect("(")
	for more := true; more && p.err == nil; {
		p.expect("`")
		clause := p.literal()
		if clause.IsSpace() {
			p.failf("a clause of oilist must start with a keyword")
		}
		clause.Kind = Clause
		for more = p.take("|"); !more && p.err == nil && !p.take(")"); more = p.take("|") {
			clause.Children = append(clause.Children, p.nested())
		}
		e.Children = append(e.Children, clause)
	}
	return e
}
