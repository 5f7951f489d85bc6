package printer

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

func (f *file) builders(op *names.Op) {
	if op.Opts != "" {
		f.options(op)
	}
	f.function(op.New, builderDoc(op)).Params(f.params(op)...).Id(op.View).BlockFunc(func(g *jen.Group) { f.build(g, op) })
	if op.Short != "" {
		f.shortBuilder(op)
	}
}

// inputType returns the type of a parameter, or of what an option points to.
func (f *file) inputType(in names.Input) *jen.Statement {
	switch m := in.Member; {
	case m == nil:
		return jen.Index().Add(mlir("Type"))
	case in.Spread:
		return jen.Op("...").Add(mlir("Value"))
	case m.Role == ods.Result:
		return repeated(m, mlir("Type"))
	case m.Role == ods.Region:
		return jen.Int()
	}
	return f.memberType(in.Member)
}

// isPointer reports whether a member's option is a pointer, because its zero
// value could not mean that it is absent.
func isPointer(m *ods.Member) bool { return m != nil && m.Attr != nil && m.Attr.IsScalar() }

func (f *file) options(op *names.Op) {
	d := docf("%s holds the optional arguments of [%s]. A field left zero is left out of the op.", op.Opts, op.New)
	f.declare(op.Opts, d).Type().Id(op.Opts).StructFunc(func(g *jen.Group) {
		for _, in := range op.Options {
			g.Comment(f.memberOptionDoc(in).comment())
			field := g.Id(in.Name)
			if isPointer(in.Member) {
				field.Op("*")
			}
			field.Add(f.inputType(in))
		}
	})
}

// params returns a builder's parameters, with neighbours of one type joined.
func (f *file) params(op *names.Op) []jen.Code {
	params := []jen.Code{jen.Id("b").Op("*").Add(mlir("Builder"))}
	for i, in := range op.Params {
		param := jen.Id(in.Name)
		if i+1 == len(op.Params) || !sameType(in, op.Params[i+1]) {
			param.Add(f.inputType(in))
		}
		params = append(params, param)
	}
	if op.Opts != "" {
		params = append(params, jen.Id("opts").Op("...").Id(op.Opts))
	}
	return params
}

func sameType(a, b names.Input) bool {
	return !b.Spread && a.Member.Role == b.Member.Role && a.Member.Arity == b.Member.Arity && a.Member.Attr == nil
}

func request(method string, args ...jen.Code) *jen.Statement {
	return jen.Id("s").Dot(method).Call(args...)
}

// build prints the body of an op's long builder. Operands and results go in
// ODS order, and results after what their types may come from.
func (f *file) build(g *jen.Group, op *names.Op) {
	g.Id("s").Op(":=").Add(impl("Begin")).Call(jen.Id("b"), f.row(op))
	if op.Opts != "" {
		g.Var().Id("o").Id(op.Opts)
		g.If(request("HasOptions", jen.Len(jen.Id("opts")))).Block(jen.Id("o").Op("=").Id("opts").Index(jen.Lit(0)))
	}
	for _, m := range op.Arguments {
		if m.SizesOf != nil {
			continue
		}
		value, optional := input(op, m)
		if m.Attr == nil {
			g.Add(request(shape(m), value))
			continue
		}
		slot := request("Attr", jen.Lit(tableIndex(op, m)))
		switch kind := m.Attr.Kind; {
		case optional && isPointer(m):
			g.If(value.Clone().Op("!=").Nil()).Block(store(m.Attr, slot, jen.Op("*").Add(value)))
		case optional && (kind == ods.AttrArray || kind == ods.AttrDenseArray):
			g.If(value.Clone().Op("!=").Nil()).Block(store(m.Attr, slot, value))
		default:
			g.Add(store(m.Attr, slot, value))
		}
	}
	if slices.ContainsFunc(op.Options, func(in names.Input) bool { return in.Member == nil }) {
		g.If(jen.Op("!").Add(request("Override", jen.Id("o").Dot("ResultTypes")))).Block(resultTypes(op)...)
	} else {
		for _, statement := range resultTypes(op) {
			g.Add(statement)
		}
	}
	for _, m := range op.Successors {
		value, _ := input(op, m)
		g.Add(request(shape(m), value))
	}
	for _, m := range op.Regions {
		if m.Arity == ods.Variadic {
			value, _ := input(op, m)
			g.Add(request("Regions", value))
		}
	}
	g.Return(jen.Id(op.View).Values(request("Finish")))
}

// input returns the expression for a member's value, and whether it is an option.
func input(op *names.Op, m *ods.Member) (*jen.Statement, bool) {
	isFor := func(in names.Input) bool { return in.Member == m }
	if i := slices.IndexFunc(op.Params, isFor); i >= 0 {
		return jen.Id(op.Params[i].Name), false
	}
	return jen.Id("o").Dot(op.Options[slices.IndexFunc(op.Options, isFor)].Name), true
}

func resultTypes(op *names.Op) []jen.Code {
	if op.Inference {
		return []jen.Code{request("Infer")}
	}
	var statements []jen.Code
	for _, m := range op.Results {
		var s *jen.Statement
		switch fixed := op.Fixed[m]; {
		case fixed == nil:
			value, _ := input(op, m)
			s = request(shape(m), value)
		case fixed.Constant != "":
			s = request("ResultOfType", jen.Lit(fixed.Constant))
		case fixed.SameAs.Role == ods.Operand:
			s = request("ResultLikeOperand", jen.Lit(fixed.SameAs.Index))
		default:
			s = request("ResultLikeAttr", jen.Lit(tableIndex(op, fixed.SameAs)))
		}
		statements = append(statements, s)
	}
	return statements
}

func (f *file) shortBuilder(op *names.Op) {
	args := []jen.Code{jen.Id("b")}
	for _, in := range op.Params {
		arg := jen.Id(in.Name)
		if in.Spread {
			arg.Op("...")
		}
		args = append(args, arg)
	}
	if op.Opts != "" {
		args = append(args, jen.Id("opts").Op("..."))
	}
	call := jen.Id(op.New).Call(args...)

	text := fmt.Sprintf("%s builds the op %q as [%s] does", op.Short, op.Name(), op.New)
	switch {
	case len(op.Results) == 0:
		f.function(op.Short, docf("%s.", text)).Params(f.params(op)...).Id(op.View).Block(jen.Return(call))
	case len(op.Results) == 1 && op.Results[0].Arity == ods.Single:
		f.function(op.Short, docf("%s, and returns its result.", text)).Params(f.params(op)...).Add(mlir("Value")).
			Block(jen.Return(call.Dot(op.Methods[op.Results[0]].Get).Call()))
	default:
		var types, values []jen.Code
		for _, m := range op.Results {
			types = append(types, f.memberType(m))
			if m.Arity == ods.Optional {
				values = append(values, f.access("Result", op, m))
			} else {
				values = append(values, jen.Id("op").Dot(op.Methods[m].Get).Call())
			}
		}
		f.function(op.Short, docf("%s, and returns its results.", text)).Params(f.params(op)...).Params(types...).
			Block(jen.Id("op").Op(":=").Add(call), jen.Return(values...))
	}
}
