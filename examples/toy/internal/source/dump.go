package source

import (
	"fmt"
	"strings"
)

// Dump returns a program's tree as text.
func Dump(program []*Node) string {
	var d dumper
	d.nest("Module:", program, "")
	return d.String()
}

type dumper struct {
	strings.Builder
	depth int
}

// nest writes a line, the nodes under it, and perhaps a line to end them.
func (d *dumper) nest(first string, nodes []*Node, last string) {
	fmt.Fprintf(d, "%*s%s\n", 2*d.depth, "", first)
	d.depth++
	for _, n := range nodes {
		d.node(n)
	}
	if d.depth--; last != "" {
		d.nest(last, nil, "")
	}
}

func (d *dumper) node(n *Node) {
	at := " @" + n.At.String()
	switch n.Kind {
	case Struct:
		d.nest("Struct: "+n.Name+at, nil, "")
		d.depth++
		d.nest("Variables: [", n.Params, "]")
		d.depth--
	case Function:
		d.nest("Function", nil, "")
		d.depth++
		d.nest("Proto '"+n.Name+"'"+at, nil, "")
		d.nest("Params: ["+join(n.Params, func(p *Node) string { return p.Name })+"]", nil, "")
		d.nest("Block {", n.Args, "} // Block")
		d.depth--
	case Variable:
		d.nest("VarDecl "+n.Name+"<"+n.Type+sizes(n)+">"+at, n.Args, "")
	case Return:
		d.nest("Return", n.Args, "")
	case Print:
		d.nest("Print ["+at, n.Args, "]")
	case Call:
		d.nest("Call '"+n.Name+"' ["+at, n.Args, "]")
	case Binary:
		d.nest("BinOp: "+n.Name+at, n.Args, "")
	case Use:
		d.nest("var: "+n.Name+at, nil, "")
	case Tensor:
		d.nest("Literal: "+elements(n)+at, nil, "")
	case Fields:
		d.nest("Struct Literal:", n.Args, at[1:])
	}
}

func elements(n *Node) string {
	if n.Shape == nil {
		return fmt.Sprintf("%e", n.Numbers[0])
	}
	return "<" + sizes(n) + ">[ " + join(n.Args, elements) + "]"
}

func sizes(n *Node) string { return join(n.Shape, func(size int64) string { return fmt.Sprint(size) }) }

func join[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}
