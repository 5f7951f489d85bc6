package source

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
)

// Parse returns the structs and functions of a program.
func Parse(file, text string) (program []*Node, err error) {
	var p parser
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case syntaxError:
			program, err = nil, fault
		default:
			panic(fault)
		}
	}()
	p.Init(strings.NewReader(strings.TrimPrefix(text, "\ufeff")))
	p.Filename, p.Mode = file, scanner.ScanIdents|scanner.ScanFloats
	p.Error = func(*scanner.Scanner, string) {} // what it complains of fails to parse, or is a number such as 08
	for p.next(); p.token != scanner.EOF; {
		program = append(program, p.definition())
	}
	return program, nil
}

type syntaxError struct{ error }

type parser struct {
	scanner.Scanner
	token rune
	text  string
}

func (p *parser) failAt(at scanner.Position, format string, args ...any) {
	panic(syntaxError{fmt.Errorf("%v: %s", at, fmt.Sprintf(format, args...))})
}

func (p *parser) fail(expected string) {
	if p.token == scanner.EOF {
		p.failAt(p.Pos(), "expected %s, but the file ends", expected)
	}
	p.failAt(p.Position, "expected %s, but got %q", expected, p.text)
}

// next moves on, and returns the token that it leaves.
func (p *parser) next() string {
	left := p.text
	for p.token = p.Scan(); p.token == '#'; p.token = p.Scan() {
		for !slices.Contains([]rune{'\n', '\r', scanner.EOF}, p.Next()) {
		}
	}
	p.text = p.TokenText()
	return left
}

func (p *parser) accept(text string) bool { return p.text == text && p.next() == text }

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail(strconv.Quote(text))
	}
}

func (p *parser) name() string {
	if p.token != scanner.Ident || slices.Contains([]string{"def", "return", "struct", "var"}, p.text) {
		p.fail("a name")
	}
	return p.next()
}

func (p *parser) node(kind Kind) *Node { return &Node{Kind: kind, At: p.Position} }

// list parses items with commas between them, up to and including end.
func (p *parser) list(end string, item func() *Node) (items []*Node) {
	for !p.accept(end) {
		if items != nil && !p.accept(",") {
			p.fail(fmt.Sprintf(`"," or %q`, end))
		}
		items = append(items, item())
	}
	return items
}

// block parses items in braces, each of which ends with a semicolon.
func (p *parser) block(item func() *Node) (items []*Node) {
	for p.expect("{"); !p.accept("}"); p.expect(";") {
		if p.text != ";" {
			items = append(items, item())
		}
	}
	return items
}

func (p *parser) definition() *Node {
	n := p.node(Function)
	switch {
	case p.accept("struct"):
		n.Kind, n.Name = Struct, p.name()
		n.Params = p.block(p.declaration)
	case p.accept("def"):
		n.Name = p.name()
		p.expect("(")
		n.Params = p.list(")", p.parameter)
		n.Args = p.block(p.statement)
	default:
		p.fail(`"def" or "struct"`)
	}
	return n
}

// parameter parses "name" or "Type name".
func (p *parser) parameter() *Node {
	n := p.node(Variable)
	if n.Name = p.name(); p.token == scanner.Ident {
		n.Type, n.Name = n.Name, p.name()
	}
	return n
}

// declaration parses "var name", "var name<2, 3>" or "Type name".
func (p *parser) declaration() *Node {
	n := p.node(Variable)
	if !p.accept("var") {
		n.Type = p.name()
	}
	if n.Name = p.name(); n.Type == "" && p.accept("<") {
		for count := 1.0; !p.accept(">"); p.accept(",") {
			size := p.number()
			if count *= size.Numbers[0]; size.Numbers[0] < 1 || size.Numbers[0] != math.Trunc(size.Numbers[0]) || count > 1<<28 {
				p.failAt(size.At, "a size must be a whole number from 1 up, and a tensor can have 2^28 elements at most")
			}
			n.Shape = append(n.Shape, int64(size.Numbers[0]))
		}
	}
	return n
}

func (p *parser) statement() *Node {
	n := p.node(Return)
	switch {
	case p.accept("return"):
		if p.text != ";" {
			n.Args = []*Node{p.sum()}
		}
		return n
	case p.text == "var":
		n = p.declaration()
	default:
		if n = p.sum(); n.Kind != Use || p.token != scanner.Ident {
			return n
		}
		n.Kind, n.Type, n.Name = Variable, n.Name, p.name()
	}
	p.expect("=")
	n.Args = []*Node{p.sum()}
	return n
}

func (p *parser) sum() *Node     { return p.chain("+", p.product) }
func (p *parser) product() *Node { return p.chain("*", p.access) }
func (p *parser) access() *Node  { return p.chain(".", p.operand) }

func (p *parser) chain(operator string, operand func() *Node) *Node {
	n := operand()
	for p.accept(operator) {
		at := p.Position
		n = &Node{Kind: Binary, At: at, Name: operator, Args: []*Node{n, operand()}}
	}
	return n
}

func (p *parser) operand() *Node {
	if p.accept("(") {
		n := p.sum()
		p.expect(")")
		return n
	}
	if p.token != scanner.Ident {
		return p.literal()
	}
	n := p.node(Use)
	if n.Name = p.name(); p.accept("(") {
		if n.Kind, n.Args = Call, p.list(")", p.sum); n.Name == "print" {
			n.Kind = Print
		}
	}
	return n
}

func (p *parser) literal() *Node {
	n := p.node(Fields)
	if !p.accept("{") {
		return p.tensor()
	}
	if n.Args = p.list("}", p.literal); n.Args == nil {
		p.failAt(n.At, "a struct needs at least one field")
	}
	return n
}

func (p *parser) tensor() *Node {
	n := p.node(Tensor)
	if !p.accept("[") {
		return p.number()
	}
	rows := p.list("]", p.tensor)
	if rows == nil {
		p.failAt(n.At, "a tensor needs at least one element")
	}
	for _, row := range rows {
		if !slices.Equal(row.Shape, rows[0].Shape) {
			p.failAt(row.At, "this element has the shape %v, but the first has %v", row.Shape, rows[0].Shape)
		}
		n.Numbers = append(n.Numbers, row.Numbers...)
	}
	n.Shape, n.Args = append([]int64{int64(len(rows))}, rows[0].Shape...), rows
	return n
}

func (p *parser) number() *Node {
	value, err := strconv.ParseFloat(p.text, 64)
	if err != nil || p.token != scanner.Int && p.token != scanner.Float {
		p.fail("a number")
	}
	n := p.node(Tensor)
	n.Numbers = []float64{value}
	p.next()
	return n
}
