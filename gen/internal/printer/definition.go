package printer

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/definition"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// This file prints what registers a dialect that is written in Go.

func registered(name string) *jen.Statement { return jen.Qual(dialectImplPath, name) }

func (f *file) definition() {
	name := f.pkg.Table + "Definition"
	f.Func().Id("init").Params().Block(append(f.syntaxHooks(), registered("Register").Call(jen.Op("&").Id(f.pkg.Table), jen.Id(name)))...)

	var l literal
	l.texts("Dependencies", f.pkg.Dependencies)
	l = append(l, f.hookFields(f.Definition.Hooks)...)
	var ops []jen.Code
	for _, op := range f.pkg.Ops {
		ops = append(ops, keyed(op.Table, lines(f.opDefinition(op, f.Definition.Ops[op])...)))
	}
	l.rows("Ops", registered("Op"), ops)
	l.rows("Types", registered("Def"), f.defDefinitions(f.pkg.Types))
	l.rows("Attrs", registered("Def"), f.defDefinitions(f.pkg.Attrs))
	d := docf("%s names each hook. If one does not compile, it is missing or has another signature: "+
		`"mlir-go-gen hooks" prints what to write. Generate again after adding a shared one.`, name)
	f.function(name, d).Params().Op("*").Add(registered("Definition")).
		Block(jen.Return(jen.Op("&").Add(registered("Definition"), lines(l...))))
	f.staleGuards()
}

func (l *literal) rows(key string, element jen.Code, rows []jen.Code) {
	if len(rows) > 0 {
		*l = append(*l, keyed(key, jen.Index().Add(element, lines(rows...))))
	}
}

func (l *literal) number(key string, n int) {
	if n != 0 {
		*l = append(*l, keyed(key, jen.Lit(n)))
	}
}

var roles = map[ods.Role]string{ods.Operand: "RoleOperand", ods.Result: "RoleResult", ods.Attribute: "RoleAttr", ods.Property: "RoleAttr"}

// member adds the two fields that refer to a member, unless it is nil.
func (l *literal) member(roleKey, indexKey string, op *names.Op, m *ods.Member) {
	if m != nil {
		*l = append(*l, keyed(roleKey, registered(roles[m.Role])), keyed(indexKey, jen.Lit(tableIndex(op, m))))
	}
}

func indexOrNone(m *ods.Member) jen.Code {
	if m == nil {
		return jen.Lit(-1)
	}
	return jen.Lit(m.Index)
}

// each returns the row that fill makes of each item.
func each[T any](items []T, fill func(*literal, T)) (rows []jen.Code) {
	for _, item := range items {
		var row literal
		fill(&row, item)
		rows = append(rows, jen.Values(row...))
	}
	return rows
}

func (f *file) opDefinition(op *names.Op, d *definition.Op) (l literal) {
	l.texts("Traits", d.Traits)
	l.rows("Effects", registered("Effect"), each(d.Effects, func(row *literal, e ods.Effect) {
		row.text("Kind", e.Kind)
		row.text("Resource", e.Resource)
		row.number("Stage", e.Stage)
		row.flag("Full", e.Full)
		row.member("On", "Member", op, e.On)
	}))
	l.rows("Inferred", registered("TypeSource"), each(d.Inferred, func(row *literal, s definition.TypeSource) {
		row.member("From", "Member", op, s.From)
		row.text("Expr", s.Expr)
	}))
	if d.Call != nil {
		var call literal
		call.member("Callee", "CalleeMember", op, d.Call.Callee)
		l = append(l, keyed("Call", jen.Op("&").Add(registered("Call")).Values(append(call, keyed("Arguments", indexOrNone(d.Call.Arguments)))...)))
	}
	if len(d.Forwarded) > 0 {
		l = append(l, keyed("Forwarded", jen.Index().Int().ValuesFunc(func(g *jen.Group) {
			for _, m := range d.Forwarded {
				g.Add(indexOrNone(m))
			}
		})))
	}
	l.texts("ResultNames", d.ResultNames)
	l.text("DefaultDialect", d.DefaultDialect)
	l.flag("OptionalSymbol", d.OptionalSymbol)
	l.flag("DeclaredIfEmpty", d.DeclaredIfEmpty)
	l.flag("OwnBodyCheck", op.VerifiesBody)
	l.rows("Checks", registered("Check"), each(d.Checks, func(row *literal, c definition.Check) {
		row.member("Of", "Member", op, c.Of)
		*row = append(*row, keyed("Func", f.hookValue(c.Hook)))
	}))
	return slices.Concat(l, f.hookFields(d.Hooks))
}

func (f *file) defDefinitions(defs []*names.Def) (rows []jen.Code) {
	for _, def := range defs {
		d := f.Definition.Defs[def]
		var l literal
		l.texts("Traits", d.Traits)
		l.text("Shape", d.Shape)
		l.text("Element", d.Element)
		l.text("Type", d.Type)
		l.text("Alias", d.Alias)
		l.rows("Checks", registered("ParamCheck"), each(d.Checks, func(row *literal, c definition.ParamCheck) {
			row.number("Param", c.Param)
			row.text("Constraint", c.Constraint)
			row.text("Check", c.Check)
		}))
		rows = append(rows, lines(append(l, f.hookFields(d.Hooks)...)...))
	}
	return rows
}
