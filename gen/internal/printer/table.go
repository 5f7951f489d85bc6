package printer

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

func (f *file) opTableName() string { return f.pkg.Table + "Ops" }

// row returns the address of an op's row in the table.
func (f *file) row(op *names.Op) *jen.Statement {
	return jen.Op("&").Id(f.opTableName()).Index(jen.Id(op.Table))
}

// storedAs returns the op's attributes or its properties, as role says.
func storedAs(op *names.Op, role ods.Role) []*ods.Member {
	return slices.DeleteFunc(slices.Clone(op.Attrs), func(m *ods.Member) bool { return m.Role != role })
}

// tableIndex returns the number by which mlirimpl knows a member. It counts
// the properties after the attributes.
func tableIndex(op *names.Op, m *ods.Member) int {
	if m.Attr == nil {
		return m.Index
	}
	return slices.Index(append(storedAs(op, ods.Attribute), storedAs(op, ods.Property)...), m)
}

func (f *file) dialectTable() {
	f.Comment("// If this does not compile, the runtime is older than the mlir-go-gen that wrote this file.\n" +
		"// Run: go get github.com/mlirgo/mlirgo@latest")
	f.Const().Id("_").Op("=").Add(impl(f.level()))

	fields := literal{keyed("Name", jen.Lit(f.pkg.Name)), keyed("Link", impl(linkName(f.pkg.Link)))}
	if f.pkg.Link == names.LinkHandle {
		fields = append(fields, keyed("Handle", jen.Id(f.handleName())))
	}
	if len(f.pkg.Ops) > 0 {
		fields = append(fields, keyed("Ops", jen.Id(f.opTableName()).Index(jen.Op(":"))))
	}
	fields = f.appendDefs(fields, "Types", f.pkg.Types)
	fields = f.appendDefs(fields, "Attrs", f.pkg.Attrs)
	fields.flag("UnknownTypes", f.Syntax != nil && f.Syntax.UnknownTypes)
	fields.flag("UnknownAttrs", f.Syntax != nil && f.Syntax.UnknownAttrs)
	f.declare(f.pkg.Table, nil).Var().Id(f.pkg.Table).Op("=").Add(impl("Dialect"), lines(fields...))
	if f.Definition == nil {
		f.Line()
		f.Func().Id("init").Params().Add(body(impl("Register").Call(jen.Op("&").Id(f.pkg.Table))))
	}
}

func (f *file) appendDefs(fields []jen.Code, key string, defs []*names.Def) []jen.Code {
	if len(defs) == 0 {
		return fields
	}
	var rows []jen.Code
	for _, d := range defs {
		row := literal{keyed("Mnemonic", jen.Lit(d.Key())), keyed("Zero", jen.Id(d.GoName).Values())}
		row.flag("Joined", d.Joined)
		if d.Syntax != nil {
			row = append(row, keyed("Storage", jen.Op("&").Id(d.Table)))
		}
		if table := formatTableName(d); table != "" {
			row = append(row, keyed("Format", jen.Op("&").Id(table)))
		}
		rows = append(rows, jen.Values(slices.Concat(row, f.defChecks(d), f.defSyntax(d))...))
	}
	return append(fields, keyed(key, jen.Index().Add(impl("Def"), lines(rows...))))
}

func (f *file) opTable() {
	if len(f.pkg.Ops) == 0 {
		return
	}
	var indexes, rows []jen.Code
	for i, op := range f.pkg.Ops {
		index := jen.Id(op.Table)
		if i == 0 {
			index.Op("=").Iota()
		}
		indexes = append(indexes, index)
		rows = append(rows, keyed(op.Table, f.opRow(op)))
		f.declared = append(f.declared, op.Table)
	}
	f.Line()
	f.Const().Defs(indexes...)
	f.declare(f.opTableName(), nil).Var().Id(f.opTableName()).Op("=").Index(jen.Op("...")).Add(impl("Op"), lines(rows...))
}

func (f *file) opRow(op *names.Op) jen.Code {
	fields := literal{keyed("Name", jen.Lit(op.Name())), keyed("View", jen.Id(op.View).Values())}
	members := func(key string, list []*ods.Member) {
		if len(list) == 0 {
			return
		}
		var rows []jen.Code
		for _, m := range list {
			rows = append(rows, f.memberRow(op, m))
		}
		fields = append(fields, keyed(key, jen.Index().Add(impl("Member"), lines(rows...))))
	}
	members("Operands", op.Operands)
	members("Results", op.Results)
	members("Attrs", storedAs(op, ods.Attribute))
	members("Props", storedAs(op, ods.Property))
	members("Regions", op.Regions)
	members("Successors", op.Successors)

	fields.texts("Traits", op.Traits)
	if f.Definition != nil {
		fields.texts("Interfaces", f.Definition.Ops[op].Interfaces)
	} else {
		fields.texts("Interfaces", op.Interfaces)
	}
	if op.OperandSegments == ods.SegmentsAttr {
		fields = append(fields, keyed("OperandSegments", impl("SegmentsSized")))
	}
	if op.ResultSegments == ods.SegmentsAttr {
		fields = append(fields, keyed("ResultSegments", impl("SegmentsSized")))
	}
	return lines(slices.Concat(fields, f.opChecks(op), f.opSyntax(op))...)
}

var arities = map[ods.Arity]string{
	ods.Optional: "Optional", ods.Variadic: "Variadic", ods.VariadicOfVariadic: "VariadicOfVariadic",
}

// A literal collects the fields of a keyed literal that are not zero.
type literal []jen.Code

func (l *literal) text(key, value string) {
	if value != "" {
		*l = append(*l, keyed(key, jen.Lit(value)))
	}
}

func (l *literal) texts(key string, list []string) {
	if len(list) > 0 {
		*l = append(*l, keyed(key, jen.Index().String().ValuesFunc(func(g *jen.Group) {
			for _, text := range list {
				g.Lit(text)
			}
		})))
	}
}

func (l *literal) flag(key string, value bool) {
	if value {
		*l = append(*l, keyed(key, jen.True()))
	}
}

func (l *literal) constant(key, name string) {
	if name != "" {
		*l = append(*l, keyed(key, impl(name)))
	}
}

func (f *file) memberRow(op *names.Op, m *ods.Member) jen.Code {
	var l literal
	l.text("Name", m.Name)
	l.constant("Arity", arities[m.Arity])
	l.flag("Defaulted", m.HasDefault)
	l.text("Constraint", expected(m))
	l.text("Check", f.Checks.Members[m])
	if m.Sizes != nil {
		l.text("Sizes", m.Sizes.Name)
	}
	if m.Attr != nil {
		if storage := f.storage(m.Attr, m.Default); len(storage) > 0 {
			l = append(l, keyed("Storage", jen.Op("&").Add(impl("Storage")).Values(storage...)))
		}
	}
	return jen.Values(l...)
}

var kinds = map[ods.AttrKind]string{
	ods.AttrInt: "KindInt", ods.AttrFloat: "KindFloat", ods.AttrBool: "KindBool", ods.AttrUnit: "KindUnit",
	ods.AttrString: "KindString", ods.AttrSymbol: "KindSymbol", ods.AttrEnum: "KindEnum", ods.AttrHoldsType: "KindType",
}

var forms = map[ods.AttrKind]string{ods.AttrArray: "FormArray", ods.AttrDenseArray: "FormDense"}

// storage returns the fields that tell mlirimpl how to make and read an attribute.
func (f *file) storage(t *ods.AttrType, defaultText string) literal {
	var l literal
	l.constant("Form", forms[t.Kind])
	l.flag("Boxed", t.Boxed)
	if t.Elem != nil {
		t = t.Elem
	}
	l.constant("Kind", kinds[t.Kind])
	l.text("Type", t.Scalar)
	if t.Kind == ods.AttrEnum {
		l = append(l, keyed("Enum", jen.Op("&").Id(f.pkg.Enum(t.Enum).Table)))
		if t.Def != nil {
			l.text("Dialect", t.Def.Dialect)
			l.text("Prefix", t.Def.Syntax.Prefix)
			l.text("Suffix", t.Def.Syntax.Suffix)
		}
	}
	l.text("Default", defaultText)
	return l
}
