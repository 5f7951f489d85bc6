package syntax

import (
	"slices"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// A defPlan is the row of a type or attribute, made ready for one context.
type defPlan struct {
	dialect *table.Dialect
	row     *table.NodeDef
	*table.DefSyntax
	isType   bool
	params   []table.Param
	defaults []any // nil until one is needed
	items    []*item
}

type mnemonicKey struct {
	dialect  *table.Dialect
	mnemonic string
	isType   bool
}

func (plan *defPlan) name() string {
	if plan.isType {
		return "!" + plan.dialect.Name + "." + plan.row.Mnemonic
	}
	return "#" + plan.dialect.Name + "." + plan.row.Mnemonic
}

// defNamed returns nil if the dialect has no such type or attribute.
func (s *Syntax) defNamed(d *table.Dialect, mnemonic string, isType bool) *defPlan {
	if plan := s.mnemonics[mnemonicKey{d, mnemonic, isType}]; plan != nil {
		return plan
	}
	rows := d.Attrs
	if isType {
		rows = d.Types
	}
	i := slices.IndexFunc(rows, func(row table.NodeDef) bool { return row.Mnemonic == mnemonic })
	if i < 0 {
		return nil
	}
	plan := s.defPlan(d, &rows[i], isType)
	s.mnemonics[mnemonicKey{d, rows[i].Mnemonic, isType}] = plan
	return plan
}

func (s *Syntax) defPlan(d *table.Dialect, row *table.NodeDef, isType bool) *defPlan {
	if plan := s.defs[row]; plan != nil {
		return plan
	}
	plan := &defPlan{dialect: d, row: row, DefSyntax: row.Syntax, isType: isType, params: row.Format.Params}
	if !plan.KeepsText && plan.Text.Hooks.Parse == nil {
		params := make([]asmformat.Param, len(plan.params))
		for i, p := range plan.params {
			params[i] = asmformat.Param{Name: p.Name, Optional: p.Optional, SelfType: p.SelfType}
		}
		elements, err := asmformat.ParseDef(plan.Text.Assembly, params)
		if err != nil {
			diag.Fail("the generated format of %s is malformed: %v", plan.name(), err)
		}
		plan.items = (&defCompiler{directives: plan.Text.Directives}).items(elements)
	}
	s.defs[row] = plan
	return plan
}

// A defCompiler makes the items of a def's format.
type defCompiler struct {
	spacer     asmformat.Spacer
	directives []table.SyntaxHooks
}

func (c *defCompiler) items(elements []*asmformat.Element) []*item {
	items := make([]*item, len(elements))
	for i, e := range elements {
		it := &item{Element: e}
		switch items[i] = it; e.Kind {
		case asmformat.Literal:
			it.before = c.spacer.Literal(e.Text)
		case asmformat.Group:
			// As in mlir-tblgen, what follows a group is spaced as if its else branch were printed.
			before := c.spacer
			it.then = c.items(e.Children)
			c.spacer = before
			it.orElse = c.items(e.Else)
		case asmformat.Params, asmformat.Struct:
			it.before, it.then = c.spacer.Value(), c.items(e.Children)
		case asmformat.Custom:
			it.hooks, c.directives = c.directives[0], c.directives[1:]
			fallthrough
		default:
			it.before = c.spacer.Value()
		}
	}
	return items
}

// paramOf returns the index of the parameter that an element of a struct or of params has.
func paramOf(it *item) int {
	if it.Kind == asmformat.Custom {
		return it.Children[0].Param
	}
	return it.Param
}

// isDefault reports whether a parameter's value is what its text may leave out.
func (s *Syntax) isDefault(plan *defPlan, index int, value any) bool {
	if value == nil || !plan.params[index].Optional {
		return value == nil
	}
	return equal(value, s.defaultOf(plan, index))
}

// defaultOf parses a default only when it is needed, since it may be of the def's own class.
func (s *Syntax) defaultOf(plan *defPlan, index int) any {
	if plan.defaults == nil {
		plan.defaults = make([]any, len(plan.params))
	}
	if p := &plan.params[index]; plan.defaults[index] == nil && p.Default != nil {
		var err error
		switch ctx := s.context(); p.Kind {
		case table.KindType:
			plan.defaults[index], err = ctx.ParseType(p.Default.(string))
		case table.KindAttribute:
			plan.defaults[index], err = ctx.ParseAttribute(p.Default.(string))
		default:
			plan.defaults[index] = plain(p.Default)
		}
		if err != nil {
			diag.Panic(err)
		}
	}
	return plan.defaults[index]
}
