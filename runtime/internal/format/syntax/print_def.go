package syntax

import (
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// maxDepth stops a hook that prints ever new types within each other, before MLIR's
// stack ends. It leaves room for the deepest type in the deepest region.
const maxDepth = 3 * mlirtext.MaxNesting

// PrintDef writes a type or attribute, from its mnemonic on, to a DialectAsmPrinter.
func (s *Syntax) PrintDef(target uintptr, n *core.Node) {
	if known := s.printed[n]; known != nil {
		asm.RunPrinter(target, known.address())
		return
	}
	s.print(target, func(p *printer) {
		row, dialect := n.Def()
		_, isType := row.Zero.(mlir.Type)
		plan := s.defPlan(dialect, row, isType)
		outer := s.printers.frames[:s.printers.depth-1]
		if p.def = n; len(outer) >= maxDepth || slices.ContainsFunc(outer, func(p *printer) bool { return p.def == n }) {
			failEndless(plan)
		}
		p.write(row.Mnemonic)
		if plan.Text.Hooks.Print != nil {
			p.call(plan.Text.Hooks.Print, reflect.ValueOf(n.Wrapper()))
			return
		}
		d := defPrinter{p, plan, plain(s.host.Params(n)).([]any)}
		if plan.KeepsText {
			p.write(d.values[0].(string))
		}
		if d.items(plan.items); len(plan.Text.Directives) == 0 {
			p.end()
			s.printed[n] = &batch{steps: slices.Clone(p.steps), bytes: slices.Clone(p.bytes), words: slices.Clone(p.words)}
		}
	})
}

func failEndless(plan *defPlan) {
	for _, hooks := range append([]table.SyntaxHooks{plan.Text.Hooks}, plan.Text.Directives...) {
		if hooks.Print != nil {
			failIn(hooks.Print, "nests %s without end", plan.name())
		}
	}
	diag.Fail("%s nests too deep to be printed", plan.name())
}

// A defPrinter writes the parameters of one type or attribute.
type defPrinter struct {
	*printer
	plan   *defPlan
	values []any
}

func (p defPrinter) isPresent(e *asmformat.Element) bool {
	if e.Kind == asmformat.Variable {
		return !p.isDefault(p.plan, e.Param, p.values[e.Param])
	}
	return slices.ContainsFunc(e.Children, p.isPresent)
}

func (p defPrinter) items(items []*item) {
	for _, it := range items {
		switch it.Kind {
		case asmformat.Literal:
			p.literal(it.before)
		case asmformat.Group:
			if p.isPresent(it.Anchor) != it.Inverted {
				p.items(it.then)
			} else {
				p.items(it.orElse)
			}
		default:
			if it.Kind == asmformat.Custom || p.isPresent(it.Element) {
				p.write(it.before)
				p.item(it)
			}
		}
	}
}

func (p defPrinter) item(it *item) {
	switch it.Kind {
	case asmformat.Variable:
		p.value(&p.plan.Params[it.Param], &p.plan.params[it.Param], p.values[it.Param], it.Qualified)
	case asmformat.Custom:
		t := reflect.TypeOf(it.hooks.Print)
		args := make([]reflect.Value, len(it.Args))
		for i, arg := range it.Args {
			if arg = referent(arg); arg.Kind == asmformat.String {
				args[i] = stringValue(arg)
			} else {
				args[i] = goValue(p.values[arg.Param], t.In(1+i))
			}
		}
		p.call(it.hooks.Print, reflect.Value{}, args...)
	default:
		shown := 0
		for _, child := range it.then {
			if !p.isPresent(child.Element) {
				continue
			}
			if p.comma(shown); it.Kind == asmformat.Struct {
				p.write(p.plan.params[paramOf(child)].Name + " = ")
			}
			p.item(child)
			shown++
		}
	}
}
