package printer

import (
	"fmt"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
)

func (f *file) enums() {
	for _, e := range f.pkg.Enums {
		if e.Go.Path == "" {
			f.enum(e)
		}
		// An imported enum gets a table too, so that no package exports one.
		f.enumTable(e)
	}
}

func enumLiteral(e *names.Enum, value uint64) jen.Code {
	if e.Bits {
		return jen.Id(fmt.Sprintf("%#x", value))
	}
	return jen.Id(strconv.FormatUint(value, 10))
}

func (f *file) enum(e *names.Enum) {
	name := e.Go.Name
	d := docf("%s is the enum %s.", name, e.CppName())
	if e.Bits {
		d = docf("%s is a set of bits, the enum %s.", name, e.CppName())
	}
	width := 8
	for width < e.Width {
		width *= 2
	}
	f.declare(name, f.prose(d, e.Doc)).Type().Id(name).Id("uint" + strconv.Itoa(width))

	if len(e.Cases) > 0 {
		f.Line()
		f.Comment(docf("The cases of [%s].", name).comment())
		f.Const().DefsFunc(func(g *jen.Group) {
			for i, c := range e.Cases {
				g.Id(e.Constants[i]).Id(name).Op("=").Add(enumLiteral(e, c.Value)).Comment("// " + strconv.QuoteToASCII(c.Text))
			}
		})
		f.declared = append(f.declared, e.Constants...)
	}

	table := jen.Op("&").Id(e.Table)
	f.function(e.Parse, docf("%s is the inverse of [%s.String].", e.Parse, name)).
		Params(jen.Id("text").String()).Params(jen.Id(name), jen.Error()).Block(
		jen.List(jen.Id("v"), jen.Err()).Op(":=").Add(impl("ParseEnum")).Call(table, jen.Id("text")),
		jen.Return(jen.Id(name).Call(jen.Id("v")), jen.Err()),
	)
	f.method("e", name, "String", docf("String returns e as MLIR spells it.")).Params().String().
		Add(body(jen.Return(impl("FormatEnum").Call(table, jen.Uint64().Call(jen.Id("e"))))))
	if e.Bits {
		f.method("e", name, "Has", docf("Has reports whether e has every bit of bits.")).Params(jen.Id("bits").Id(name)).Bool().
			Add(body(jen.Return(jen.Id("e").Op("&").Id("bits").Op("==").Id("bits"))))
	}
}

func (f *file) enumTable(e *names.Enum) {
	var l literal
	l.text("Name", e.Go.Name)
	l.text("Separator", e.Separator)
	l.flag("PrimaryGroups", e.PrimaryGroups)
	var cases []jen.Code
	for _, c := range e.Cases {
		row := literal{keyed("Text", jen.Lit(c.Text)), keyed("Value", enumLiteral(e, c.Value))}
		row.flag("Group", c.Group)
		row.flag("Plain", c.Plain)
		cases = append(cases, jen.Values(row...))
	}
	l = append(l, keyed("Cases", jen.Index().Add(impl("Case"), lines(cases...))))
	f.declare(e.Table, nil).Var().Id(e.Table).Op("=").Add(impl("Enum"), lines(l...))
}
