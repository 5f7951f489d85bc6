package printer

import (
	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

func (f *file) defs(defs []*names.Def) {
	for _, d := range defs {
		f.wrapper(d)
		if d.Syntax != nil {
			f.enumAttr(d)
		} else if d.HasFormat() {
			f.constructor(d)
			f.paramGetters(d)
		}
		if formatTableName(d) != "" {
			f.formatTable(d)
		}
	}
}

func contextParam() jen.Code { return jen.Id("ctx").Op("*").Add(mlir("Context")) }

// wrapper prints the Go type of a type or attribute. It embeds its base under a
// name of its own, so that one wrapper cannot be converted to another.
func (f *file) wrapper(d *names.Def) {
	noun, kind := "attribute", "Attribute"
	if d.IsType {
		noun, kind = "type", "Type"
	}
	doc := f.prose(docf("%s is the %s %s%s. It implements [mlir.%s].", d.GoName, noun, d.Sigil(), d.Name(), kind), d.Doc)
	var params []string
	for _, p := range d.Params {
		params = append(params, p.Name+": "+p.CppType)
	}
	doc.list("Parameters", params)
	if d.KeepsText && !d.HasHelper {
		doc.paragraphf("Make one with [%s]: without the hooks for its syntax, it holds only its text.", d.Parse)
	} else if d.NoConstructor != "" && !d.HasHelper {
		doc.paragraphf("Make one with [%s]: %s.", d.Parse, d.NoConstructor)
	} else {
		doc.paragraphf("Make one with [%s] or [%s].", d.New, d.Parse)
	}
	f.declare(d.GoName, doc).Type().Id(d.GoName).Id("struct").Values(jen.Id(d.Base))
	f.declare(d.Base, nil).Type().Id(d.Base).Op("=").Add(impl(kind + "Base"))

	f.function(d.Parse, docf("%s parses text, which must be a %s%s.", d.Parse, d.Sigil(), d.Name())).
		Params(contextParam(), jen.Id("text").String()).Params(jen.Id(d.GoName), jen.Error()).
		Block(jen.Return(impl("Parse"+kind).Types(jen.Id(d.GoName)).Call(jen.Id("ctx"), jen.Id("text"))))
}

// enumAttr prints the constructor and getter of an attribute that holds an enum.
func (f *file) enumAttr(d *names.Def) {
	t := &ods.AttrType{Kind: ods.AttrEnum, Enum: d.Syntax.Enum, Def: d.Def}
	f.declare(d.Table, nil).Var().Id(d.Table).Op("=").Add(impl("Storage")).Values(f.storage(t, "")...)
	storage := jen.Op("&").Id(d.Table)
	f.function(d.New, docf("%s returns the attribute that holds value.", d.New)).
		Params(contextParam(), jen.Id("value").Add(f.attrType(t))).Id(d.GoName).
		Block(jen.Return(jen.Id(d.GoName).Values(impl("NewEnumAttr").Call(jen.Id("ctx"), storage, jen.Uint64().Call(jen.Id("value"))))))
	f.method("a", d.GoName, d.Getters[0], docf("%s returns the enum that a holds.", d.Getters[0])).Params().Add(f.attrType(t)).
		Block(jen.Return(f.attrType(t).Call(impl("EnumOf").Call(jen.Id("a").Dot(d.Base), storage))))
}
