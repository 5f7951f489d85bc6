package printer

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/syntax"
)

// This file prints how a dialect that is written in Go is parsed and printed.

// syntaxOf returns nil for an op that has only its generic form.
func (f *file) syntaxOf(op *names.Op) *syntax.Op {
	if f.Syntax == nil || len(f.Syntax.Lacks(op)) > 0 {
		return nil
	}
	return f.Syntax.Ops[op]
}

func (f *file) opSyntax(op *names.Op) literal {
	s := f.syntaxOf(op)
	if s == nil {
		return nil
	}
	l := textField(&s.Text)
	var rows []jen.Code
	for i, m := range s.Members {
		var row literal
		if value := valueSyntax(&m.Value); len(value) > 0 {
			row = append(row, keyed("Value", impl("ValueSyntax").Values(value...)))
		}
		row.text("Implied", m.Implied)
		row.text("From", m.From)
		if len(row) > 0 || m.TypeOf != nil || m.Hooks.Parse != nil {
			rows = append(rows, jen.Lit(i).Op(":").Values(row...))
		}
	}
	l.rows("Members", impl("MemberSyntax"), rows)
	l.flag("Infers", s.Infers)
	l.flag("SingleBlock", s.SingleBlock)
	l.text("Terminator", s.Terminator)
	return literal{keyed("Syntax", jen.Op("&").Add(impl("OpSyntax"), lines(l...)))}
}

func (f *file) defSyntax(d *names.Def) literal {
	if f.Syntax == nil {
		return nil
	}
	var l literal
	if l.flag("KeepsText", d.KeepsText); !d.KeepsText {
		s := f.Syntax.Defs[d.Def]
		l = textField(&s.Text)
		l.rows("Params", impl("ValueSyntax"), each(s.Params, func(row *literal, v syntax.Value) { *row = valueSyntax(&v) }))
	}
	return literal{keyed("Syntax", jen.Op("&").Add(impl("DefSyntax")).Values(l...))}
}

func textField(text *syntax.Text) literal {
	if text.Assembly == "" {
		return nil
	}
	return literal{keyed("Text", impl("SyntaxText").Values(keyed("Assembly", jen.Lit(text.Assembly))))}
}

func valueSyntax(v *syntax.Value) (l literal) {
	l.constant("Spelling", v.Spelling)
	l.text("Class", v.Class)
	l.text("ClassName", v.ClassName)
	l.text("Name", v.Name)
	l.text("Type", v.Type)
	l.flag("Lenient", v.Lenient)
	if v.Elem != nil {
		l = append(l, keyed("Elem", jen.Op("&").Add(impl("ValueSyntax")).Values(valueSyntax(v.Elem)...)))
	}
	return l
}

// syntaxHooks returns statements that put the hooks into the rows. Hooks refer to
// the rows, so naming them in the rows' own literals would be an initialization cycle.
func (f *file) syntaxHooks() (statements []jen.Code) {
	for _, op := range f.pkg.Ops {
		s := f.syntaxOf(op)
		if s == nil {
			continue
		}
		row := jen.Id(f.opTableName()).Index(jen.Id(op.Table)).Dot("Syntax")
		statements = append(statements, f.textHooks(row, &s.Text)...)
		if h := s.NameTerminator; h != nil {
			var receiver jen.Code = jen.Null()
			if h.Impl == "" {
				receiver = jen.Id(op.View).Values()
			}
			statements = append(statements, row.Clone().Dot("Terminator").Op("=").Add(f.hookValue(h)).Call(receiver))
		}
		for i, m := range s.Members {
			member := row.Clone().Dot("Members").Index(jen.Lit(i))
			if m.TypeOf != nil {
				statements = append(statements, member.Clone().Dot("TypeOf").Op("=").Add(f.hookValue(m.TypeOf)))
			}
			if m.Hooks.Parse != nil {
				statements = append(statements, member.Clone().Dot("Hooks").Op("=").Add(impl("SyntaxHooks"), f.pair(m.Hooks)))
			}
		}
	}
	for i, d := range slices.Concat(f.pkg.Types, f.pkg.Attrs) {
		list := "Types"
		if !d.IsType {
			list, i = "Attrs", i-len(f.pkg.Types)
		}
		if !d.KeepsText {
			statements = append(statements, f.textHooks(jen.Id(f.pkg.Table).Dot(list).Index(jen.Lit(i)).Dot("Syntax"), &f.Syntax.Defs[d.Def].Text)...)
		}
	}
	return statements
}

func (f *file) textHooks(row *jen.Statement, text *syntax.Text) []jen.Code {
	if text.Hooks.Parse != nil {
		return []jen.Code{row.Clone().Dot("Text").Dot("Hooks").Op("=").Add(impl("SyntaxHooks"), f.pair(text.Hooks))}
	}
	if len(text.Directives) == 0 {
		return nil
	}
	var pairs []jen.Code
	for _, pair := range text.Directives {
		pairs = append(pairs, f.pair(*pair))
	}
	return []jen.Code{row.Clone().Dot("Text").Dot("Directives").Op("=").Index().Add(impl("SyntaxHooks"), lines(pairs...))}
}

func (f *file) pair(hooks syntax.Pair) jen.Code {
	if hooks.Parse == nil {
		return jen.Values()
	}
	return lines(keyed("Parse", f.hookValue(hooks.Parse)), keyed("Print", f.hookValue(hooks.Print)))
}
