package printer

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// valueType returns the Go type of a parameter's getter.
func (f *file) valueType(v *ods.Value) *jen.Statement {
	switch v.Kind {
	case ods.ValueInt, ods.ValueFloat:
		if v.Scalar == "" {
			return jen.Op("*").Qual("math/big", "Int")
		}
		return jen.Id(numberType(v.Scalar))
	case ods.ValueBool:
		return jen.Bool()
	case ods.ValueEnum:
		return ref(f.pkg.Enum(v.Enum).Go)
	case ods.ValueAffineMap:
		return mlir("AffineMap")
	case ods.ValueList:
		return jen.Index().Add(f.valueType(v.Elem))
	case ods.ValueType:
		return f.attrType(&ods.AttrType{Kind: ods.AttrHoldsType, Builtin: v.Builtin, Def: v.Def})
	case ods.ValueAttr:
		return f.attrType(&ods.AttrType{Builtin: v.Builtin, Def: v.Def})
	}
	return jen.String()
}

// needsPointer reports whether the zero of a value's Go type could not mean that it is absent.
func needsPointer(v *ods.Value) bool {
	switch v.Kind {
	case ods.ValueType, ods.ValueAttr, ods.ValueAffineMap, ods.ValueList:
		return false
	}
	return v.Kind != ods.ValueInt || v.Scalar != ""
}

func (f *file) constructor(d *names.Def) {
	params := []jen.Code{contextParam()}
	args := []jen.Code{jen.Id("ctx"), jen.Op("&").Id(d.Table)}
	var fields []jen.Code
	var notes []string
	for i, p := range d.Params {
		input, t := d.Inputs[i], f.valueType(p.Value)
		if !d.IsOption(p) {
			params, args = append(params, jen.Id(input).Add(t)), append(args, jen.Id(input))
			note := input + " is " + f.describeParam(p)
			if p.Distinct {
				note += " Pass nil: each call makes a new distinct attribute."
			}
			notes = append(notes, note)
			continue
		}
		if needsPointer(p.Value) {
			t = jen.Op("*").Add(t)
		}
		fields = append(fields, jen.Comment(docf("%s is %s", input, f.describeParam(p)).comment()), jen.Id(input).Add(t))
		args = append(args, jen.Id("o").Dot(input))
	}

	var statements []jen.Code
	if d.Opts != "" {
		doc := docf("%s holds the optional arguments of [%s]. A field left zero is absent or has its default.", d.Opts, d.New)
		f.declare(d.Opts, doc).Type().Id(d.Opts).Struct(fields...)
		params = append(params, jen.Id("opts").Op("...").Id(d.Opts))
		statements = append(statements, jen.Id("o").Op(":=").Add(impl("SoleOpts")).Call(jen.Id("opts")))
	}
	doc := docf("%s returns the %s%s.", d.New, d.Sigil(), d.Name())
	if len(d.Params) > 0 {
		doc = docf("%s returns the %s%s with the given parameters. It panics with an [*mlir.Error] if they are invalid.", d.New, d.Sigil(), d.Name())
	}
	doc.list("Parameters", notes)
	create := "NewAttribute"
	if d.IsType {
		create = "NewType"
	}
	statements = append(statements, jen.Return(jen.Id(d.GoName).Values(f.paramFunc(create).Call(args...))))
	f.function(d.New, doc).Params(params...).Id(d.GoName).Block(statements...)
}

// describeParam returns what completes a sentence about a parameter.
func (f *file) describeParam(p *ods.Param) string {
	text := "the parameter " + p.Name
	if p.SelfType {
		text = "the attribute's type"
	}
	if p.Value.Kind == ods.ValueText {
		text += ", as it is spelled in MLIR's text"
	}
	text += "."
	if f.Prose && p.Summary != "" {
		text += " " + sentence(p.Summary)
	}
	if p.KnownDefault == nil {
		return text
	}
	element := p.Value
	for element.Elem != nil {
		element = element.Elem
	}
	shown := f.goValue(p.KnownDefault, f.valueType(p.Value).GoString(), element.Enum)
	if p.Value.Kind == ods.ValueType || p.Value.Kind == ods.ValueAttr {
		shown = fmt.Sprint(p.KnownDefault)
	}
	return text + " The default is " + shown + "."
}

func (f *file) paramGetters(d *names.Def) {
	receiver := "a"
	if d.IsType {
		receiver = "t"
	}
	for i, p := range d.Params {
		doc := "%s returns %s"
		get, results := "GetParam", []jen.Code{f.valueType(p.Value)}
		// What Go can compute will grow, and must not change a signature.
		if p.Default != "" && !p.PlainDefault {
			if p.KnownDefault == nil {
				doc += " The bool says whether it is present."
			} else {
				doc += " The bool is always true."
			}
			get, results = "LookupParam", append(results, jen.Bool())
		}
		f.method(receiver, d.GoName, d.Getters[i], docf(doc, d.Getters[i], f.describeParam(p))).Params().Params(results...).
			Add(body(jen.Return(f.paramFunc(get).Types(f.valueType(p.Value)).Call(jen.Id(receiver).Dot(d.Base), jen.Op("&").Id(d.Table), jen.Lit(i)))))
	}
}

// formatTableName returns the row of a def's parameters, or "" if it has none.
func formatTableName(d *names.Def) string {
	if d.HasFormat() {
		return d.Table
	}
	return d.FormatTable
}

// paramFunc returns a function that makes a def or reads its parameters.
func (f *file) paramFunc(name string) *jen.Statement {
	if f.Definition != nil {
		return registered(name)
	}
	return impl(name)
}

func (f *file) formatTable(d *names.Def) {
	name := formatTableName(d)
	var l literal
	l.text("Dialect", d.Dialect)
	l.text("Mnemonic", d.Key())
	if len(d.Params) == 0 && d.Format == "" || d.KeepsText {
		f.declare(name, nil).Var().Id(name).Op("=").Add(impl("Format")).Values(l...)
		return
	}
	l.text("Assembly", strings.Join(strings.Fields(d.Format), " "))
	var rows []jen.Code
	for _, p := range d.Params {
		var row literal
		row.text("Name", p.Name)
		row = append(row, f.valueFields(d, p.Value)...)
		row.flag("SelfType", p.SelfType)
		row.flag("Distinct", p.Distinct)
		row.flag("Optional", p.Default != "")
		if p.KnownDefault != nil {
			row = append(row, keyed("Default", f.constant(p.Value, p.KnownDefault)))
		}
		rows = append(rows, jen.Values(row...))
	}
	if len(rows) > 0 {
		l = append(l, keyed("Params", jen.Index().Add(impl("Param"), lines(rows...))))
	}
	f.declare(name, nil).Var().Id(name).Op("=").Add(impl("Format"), lines(l...))
}

var valueKinds = [...]string{
	ods.ValueText: "KindText", ods.ValueInt: "KindInt", ods.ValueFloat: "KindFloat", ods.ValueBool: "KindBool",
	ods.ValueString: "KindString", ods.ValueSymbol: "KindSymbol", ods.ValueEnum: "KindEnum", ods.ValueType: "KindType",
	ods.ValueAttr: "KindAttribute", ods.ValueAffineMap: "KindAffineMap", ods.ValueList: "KindList",
}

func (f *file) valueFields(owner *names.Def, v *ods.Value) literal {
	var l literal
	l.constant("Kind", valueKinds[v.Kind])
	if v.Elem != nil {
		l = append(l, keyed("Elem", jen.Op("&").Add(impl("Param")).Values(f.valueFields(owner, v.Elem)...)))
	}
	if v.Enum != nil {
		l = append(l, keyed("Enum", jen.Op("&").Id(f.pkg.Enum(v.Enum).Table)))
		l.flag("Quoted", v.Quoted)
	}
	if v.Stripped && f.Definition == nil {
		l.text("Dialect", owner.Dialect)
	}
	opening, closing := v.Open, v.Close
	// A def is printed stripped only if it has a printer of its own.
	if d := v.Def; d != nil && d.Mnemonic != "" && (d.Format != "" || d.CustomFormat) {
		l.text("Dialect", d.Dialect)
		l.text("Mnemonic", d.Mnemonic)
		if d.Syntax != nil {
			opening, closing = strings.TrimPrefix(d.Syntax.Prefix, d.Mnemonic), d.Syntax.Suffix
		}
	}
	l.text("Open", opening)
	l.text("Close", closing)
	return l
}

// constant returns a parameter's known default, with the type of its getter.
func (f *file) constant(v *ods.Value, value any) jen.Code {
	switch value := value.(type) {
	case ods.Number:
		return f.valueType(v).Call(jen.Id(string(value)))
	case []any:
		if len(value) == 0 {
			return f.valueType(v).Call(jen.Nil())
		}
		return f.valueType(v).ValuesFunc(func(g *jen.Group) {
			for _, element := range value {
				g.Add(f.constant(v.Elem, element))
			}
		})
	}
	return jen.Lit(value)
}
