// Package pdl interprets patterns of the dialect pdl.
//
// MLIR has an interpreter of its own, but that ends the process or corrupts the IR if a
// rewrite is faulty, and its C API cannot pass ranges. This one edits IR as any Go pattern does.
package pdl

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/pattern"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const cannotLoad = "cannot load PDL"

// A slot is a value of a pattern, and its place in the [bindings].
type slot int

// A node is an op of a pattern.
type node struct {
	kind              string // the op's name
	operands, results []slot
	constant          any  // of an attribute, a type or types
	index             int  // of a result, or -1 for all
	holdsValues       bool // of a pdl.range

	// Of a pdl.operation.
	opName                    string
	values, attributes, types []slot
	attributeNames            []string

	function // of a call
	negated  bool
}

// A program is one pdl.pattern.
type program struct {
	ctx              *mlir.Context
	name             string
	definer          []*node // for each slot
	isRange          []bool  // for each slot
	matcher, rewrite []*node
	root             slot
	steps            []step
}

// Load returns the patterns of a module.
func Load(module *mlir.Module, functions map[string]any) (patterns []pattern.Pattern, err error) {
	if err := core.VerifyFor(cannotLoad, core.Op(module.Operation())); err != nil {
		return nil, err
	}
	module.Operation().Inspect(func(op mlir.Operation) bool {
		switch {
		case err != nil:
		case op.Name() == "builtin.module":
			return true
		case op.Name() == "pdl.pattern":
			l := loader{program: &program{ctx: op.Context()}, slots: map[mlir.Value]slot{}, functions: functions}
			err = mlir.Try(func() { patterns = append(patterns, l.pattern(op)) })
		default:
			err = mlir.Errorf(op.Location(), "'%s' is no pdl.pattern", op.Name())
		}
		return false
	})
	if err == nil && patterns == nil {
		err = diag.Errorf("the module has no pdl.pattern")
	}
	if err != nil {
		return nil, diag.Wrapped(cannotLoad, err)
	}
	return patterns, nil
}

type loader struct {
	*program
	slots     map[mlir.Value]slot
	functions map[string]any
}

func (l *loader) pattern(op mlir.Operation) pattern.Pattern {
	l.name = fmt.Sprint("the pdl.pattern at ", op.Location())
	body := slices.Collect(op.Region(0).Block(0).Operations())
	rewrite := body[len(body)-1]
	for _, inner := range body[:len(body)-1] {
		n := l.node(inner)
		if l.matcher = append(l.matcher, n); n.kind == "pdl.operation" {
			l.root = n.results[0] // nothing matched uses the last, so it can be the root
		}
	}
	if segments(rewrite)[0] == 1 {
		l.root = l.slots[rewrite.Operand(0)]
	}
	if text(rewrite, "name") != "" {
		l.rewrite = []*node{l.node(rewrite)}
	} else {
		for inner := range rewrite.Region(0).Block(0).Operations() {
			l.rewrite = append(l.rewrite, l.node(inner))
		}
	}
	if !l.plan() {
		panic(mlir.Errorf(op.Location(), "the pattern has a value that nothing binds, starting from its root"))
	}
	p := pattern.NewOpen(func(mlir.Operation) bool { return true }, l.apply)
	if name := l.definer[l.root].opName; name != "" {
		p = pattern.New(name, l.apply)
	}
	benefit, _ := op.Attribute("benefit")
	return pattern.WithBenefit(p, int(benefit.(mlir.IntegerAttr).Int64()))
}

func (l *loader) node(op mlir.Operation) *node {
	n := &node{kind: op.Name(), index: -1}
	for v := range op.Operands() {
		s, ok := l.slots[v]
		if !ok {
			panic(mlir.Errorf(op.Location(), "'%s' uses a value from outside its pattern", n.kind))
		}
		n.operands = append(n.operands, s)
	}
	for v := range op.Results() {
		l.slots[v] = slot(len(l.definer))
		n.results = append(n.results, l.slots[v])
		l.definer, l.isRange = append(l.definer, n), append(l.isRange, isRange(v))
	}
	switch n.kind {
	case "pdl.operand", "pdl.operands", "pdl.replace", "pdl.erase":
	case "pdl.range":
		n.holdsValues = goType(op.Result(0)) == reflect.TypeFor[[]mlir.Value]()
	case "pdl.attribute":
		if attr, ok := op.Attribute("value"); ok {
			n.constant = attr
		}
	case "pdl.type":
		if attr, ok := op.Attribute("constantType"); ok {
			n.constant = attr.(mlir.TypeAttr).Value()
		}
	case "pdl.types":
		if attr, ok := op.Attribute("constantTypes"); ok {
			var types []mlir.Type
			for element := range attr.(mlir.ArrayAttr).Elements() {
				types = append(types, element.(mlir.TypeAttr).Value())
			}
			n.constant = types
		}
	case "pdl.result", "pdl.results":
		if attr, ok := op.Attribute("index"); ok {
			if n.index = int(attr.(mlir.IntegerAttr).Int64()); n.index < 0 {
				panic(mlir.Errorf(op.Location(), "the index of a result cannot be negative"))
			}
		}
	case "pdl.operation":
		sizes := segments(op)
		n.opName = text(op, "opName")
		n.values, n.attributes, n.types = n.operands[:sizes[0]], n.operands[sizes[0]:][:sizes[1]], n.operands[sizes[0]+sizes[1]:]
		names, _ := op.Attribute("attributeValueNames")
		for name := range names.(mlir.ArrayAttr).Elements() {
			n.attributeNames = append(n.attributeNames, name.(mlir.StringAttr).Value())
		}
	case "pdl.apply_native_constraint", "pdl.apply_native_rewrite", "pdl.rewrite":
		n.function = newFunction(op, l.functions)
		if attr, ok := op.Attribute("isNegated"); ok {
			n.negated = attr.(mlir.IntegerAttr).Bool()
		}
	default:
		panic(mlir.Errorf(op.Location(), "'%s' cannot be part of a pattern", n.kind))
	}
	return n
}

func segments(op mlir.Operation) []int32 {
	sizes, _ := op.Attribute("operandSegmentSizes")
	return mlir.ToSlice[int32](sizes)
}

func text(op mlir.Operation, attribute string) string {
	if attr, ok := op.Attribute(attribute); ok {
		return attr.(mlir.StringAttr).Value()
	}
	return ""
}

func (p *program) apply(b *mlir.Builder, root mlir.Operation) error {
	if root.Context() != p.ctx {
		return diag.Errorf("%s belongs to another Context", p.name)
	}
	m := bindings{p, make([]any, len(p.definer))}
	var err error
	if misuse := mlir.Try(func() {
		if m.bind(p.root, root) && m.finish(p.steps) {
			err = m.rewriteWith(b)
		}
	}); misuse != nil {
		err = misuse
	}
	if err != nil {
		return diag.Wrapped("in "+p.name, err)
	}
	return nil
}
