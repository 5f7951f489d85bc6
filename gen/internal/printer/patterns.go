package printer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/drr"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

const (
	rewriteImplPath = "github.com/mlirgo/mlirgo/runtime/rewriteimpl"
	analysisPath    = "github.com/mlirgo/mlirgo/runtime/analysis"
)

// Patterns is what the function Patterns is made from.
type Patterns struct {
	Rules   []*drr.Rule
	LeftOut int
	// Taken has the top-level names of the hand-written files, which no import may have.
	Taken []string
}

func (f *file) patterns() {
	scope := names.NewScope(f.Patterns.Taken...)
	for path, name := range map[string]string{mlirPath: "mlir", implPath: "mlirimpl", rewritePath: "rewrite", rewriteImplPath: "rewriteimpl", analysisPath: "analysis"} {
		if free := scope.Claim(name); free == name {
			f.ImportName(path, name)
		} else {
			f.ImportAlias(path, free)
		}
	}
	var ops []*ods.Op
	var list []jen.Code
	for _, r := range f.Patterns.Rules {
		p := &rulePrinter{file: f, ops: &ops, names: map[*drr.Var]string{}, read: map[*drr.Var]bool{}}
		list = append(list, jen.Qual(rewriteImplPath, "Pattern").Call(jen.Lit(r.Name()), jen.Lit(r.Root.Name()), jen.Lit(r.Benefit), p.function(r)))
	}
	d := docf("Patterns returns the rewrite patterns that the .td files declare, those with the highest benefit first.")
	if f.Patterns.LeftOut > 0 {
		d.paragraphf(`It leaves out %d of them; "mlir-go-gen list" says why.`, f.Patterns.LeftOut)
	}
	pattern := jen.Index().Qual(rewritePath, "Pattern")
	f.function("Patterns", d).Params().Add(pattern).Block(jen.Return(pattern.Clone().Add(lines(list...))))
	if len(ops) > 0 {
		var rows []jen.Code
		for _, op := range ops {
			rows = append(rows, shapeRow(op))
		}
		d := docf("%s says how the members of each op in a pattern lie. The op may be of any dialect.", f.patternTable())
		f.declare(f.patternTable(), d).Var().Id(f.patternTable()).Op("=").Index(jen.Op("...")).Add(impl("Op"), lines(rows...))
	}
}

func (f *file) patternTable() string { return f.pkg.Table + "PatternOps" }

func shapeRow(op *ods.Op) jen.Code {
	l := literal{keyed("Name", jen.Lit(op.Name()))}
	members := func(key string, list []*ods.Member) {
		if len(list) > 0 {
			l = append(l, keyed(key, jen.Index().Add(impl("Member")).Values(each(list, func(row *literal, m *ods.Member) {
				row.text("Name", m.Name)
				row.constant("Arity", arities[m.Arity])
				row.flag("Defaulted", m.HasDefault)
			})...)))
		}
	}
	members("Operands", op.Operands)
	members("Results", op.Results)
	members("Attrs", storedAs(&names.Op{Op: op}, ods.Attribute))
	members("Props", storedAs(&names.Op{Op: op}, ods.Property))
	members("Regions", op.Regions)
	if op.OperandSegments == ods.SegmentsAttr {
		l.constant("OperandSegments", "SegmentsSized")
	}
	if op.ResultSegments == ods.SegmentsAttr {
		l.constant("ResultSegments", "SegmentsSized")
	}
	return lines(l...)
}

// A rulePrinter prints the function for one pattern.
type rulePrinter struct {
	*file
	ops      *[]*ods.Op // that have a row so far
	names    map[*drr.Var]string
	read     map[*drr.Var]bool
	declared []jen.Code
}

func (p *rulePrinter) function(r *drr.Rule) jen.Code {
	p.noteReads(r.Steps)
	body := p.steps(r.Steps)
	if r.Constants {
		body = slices.Insert(body, 0, jen.Code(jen.Id("m").Dot("FindConstantsWith").Call(jen.Qual(analysisPath, "Constant"))))
	}
	if len(p.declared) > 0 {
		body = slices.Insert(body, 0, jen.Code(jen.Var().Defs(p.declared...)))
	}
	return jen.Func().Params(jen.Id("m").Op("*").Qual(rewriteImplPath, "Match")).Bool().Block(body...)
}

func (p *rulePrinter) noteReads(steps []*drr.Step) {
	for _, s := range steps {
		for _, v := range s.Reads() {
			p.read[v] = true
		}
		p.noteReads(s.Body)
	}
}

// name returns a variable's name. It ends in a number after an underscore, as no hook or import does.
func (p *rulePrinter) name(v *drr.Var) *jen.Statement {
	if !p.read[v] {
		return jen.Id("_")
	}
	if p.names[v] == "" {
		p.names[v] = names.Unexported(names.Camel(cmp.Or(v.Symbol, "v"))) + "_" + strconv.Itoa(len(p.names))
	}
	return jen.Id(p.names[v])
}

func (p *rulePrinter) steps(steps []*drr.Step) (body []jen.Code) {
	for _, s := range steps {
		body = append(body, p.step(s))
	}
	return append(body, jen.Return(jen.True()))
}

func (p *rulePrinter) step(s *drr.Step) jen.Code {
	var targets []jen.Code
	for _, v := range s.To {
		if targets = append(targets, p.name(v)); p.read[v] {
			p.declared = append(p.declared, p.name(v).Add(p.typeCode(v.Type())))
		}
	}
	code, giveUp := p.code(s), jen.Return(jen.False())
	switch {
	case s.Test && len(targets) > 0:
		return jen.If(jen.List(append(targets, jen.Id("m").Dot("OK"))...).Op("=").Add(code), jen.Op("!").Id("m").Dot("OK")).Block(giveUp)
	case s.Test && len(s.Code) > 1 && s.Code[len(s.Code)-1] != ")" && s.Params == nil:
		return jen.If(jen.Op("!").Parens(code)).Block(giveUp)
	case s.Test:
		return jen.If(jen.Op("!").Add(code)).Block(giveUp)
	case s.Asserted:
		return jen.List(targets[0], jen.Id("_")).Op("=").Add(code).Assert(p.typeCode(s.To[0].Type()))
	case len(targets) > 0:
		return jen.List(targets...).Op("=").Add(code)
	}
	return code
}

func (p *rulePrinter) code(s *drr.Step) *jen.Statement {
	code := jen.Null()
	for _, piece := range s.Code {
		switch piece := piece.(type) {
		case string:
			code.Op(piece)
		case *drr.Var:
			code.Add(p.name(piece))
		case *drr.Call:
			code.Add(p.call(piece))
		case *ods.Op:
			i := slices.IndexFunc(*p.ops, func(op *ods.Op) bool { return op.Name() == piece.Name() })
			if i < 0 {
				i, *p.ops = len(*p.ops), append(*p.ops, piece)
			}
			code.Op("&").Id(p.patternTable()).Index(jen.Lit(i))
		}
	}
	if s.Params != nil {
		code.Func().Params(p.name(s.Params[0]), p.name(s.Params[1]).Add(mlir("Value"))).Bool().Block(p.steps(s.Body)...).Op(")")
	}
	return code
}

func (p *rulePrinter) call(call *drr.Call) jen.Code {
	var args []jen.Code
	if call.Location != nil {
		args = append(args, jen.Id("m").Dot("At").Call(p.name(call.Location)))
	}
	for _, v := range call.Args {
		args = append(args, p.name(v))
	}
	for _, text := range call.Literals {
		args = append(args, jen.Op(text))
	}
	return jen.Id(call.Hook.Name).Call(args...)
}
