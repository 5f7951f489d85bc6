package printer

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
)

const (
	passPath   = "github.com/mlirgo/mlirgo/runtime/pass"
	passesPage = "https://mlir.llvm.org/docs/Passes/"
)

// optionTypes are the Go types of the C++ types that options have. An option of
// any other type, which has a parser of its own, takes that parser's text.
var optionTypes = map[string]string{
	"bool": "bool", "std::string": "string", "float": "float32", "double": "float64",
	"int": "int32", "int32_t": "int32", "int64_t": "int64",
	"unsigned": "uint32", "unsigned int": "uint32", "uint32_t": "uint32", "uint64_t": "uint64", "size_t": "uint64",
}

// PrintPasses returns the one file of a package with a function for each pass.
func PrintPasses(packageName string, passes []*names.Pass, config Config) (File, error) {
	f := newFile(&names.Package{GoName: packageName}, config)
	f.ImportName(passPath, "pass")
	f.PackageComment(docf("Package %s has a function for each of MLIR's upstream passes, named after it: "+
		"ConvertSCFToCF returns convert-scf-to-cf. Package runtime/pass runs them.", packageName).
		paragraphf("A function takes at most one struct of options. An option that is left nil keeps its default.").
		paragraphf("See %s.", passesPage).comment())
	for _, p := range passes {
		f.cut()
		f.passFunc(p)
		f.passOpts(p)
	}
	return f.render(packageName + "_gen.go")
}

func (f *file) passFunc(p *names.Pass) {
	d := f.prose(docf("%s returns the pass %q.", p.Func, p.Name), p.Doc)
	switch {
	case p.Interface != "" && p.Anchor != "":
		d.paragraphf("It runs on ops that implement %s, so nest it under one: pass.Nest(%q, %s()).", p.Interface, p.Anchor, p.Func)
	case p.Interface != "":
		d.paragraphf("It runs on ops that implement %s, so nest it under one with [pass.Nest].", p.Interface)
	case p.Anchor == "builtin.module":
		d.paragraphf("It runs on %q, so it needs no nesting.", p.Anchor)
	case p.Anchor != "":
		d.paragraphf("It runs on %q, so nest it: pass.Nest(%[1]q, %s()).", p.Anchor, p.Func)
	case p.Op != "":
		d.paragraphf("It runs on the op whose C++ class is %s, so nest it under that with [pass.Nest].", p.Op)
	}
	function := f.function(p.Func, d.paragraphf("See %s#-%s.", passesPage, p.Name))
	if len(p.Fields) == 0 {
		function.Params().Qual(passPath, "Pass").Add(body(jen.Return(jen.Qual(passPath, "Named").Call(jen.Lit(p.Name)))))
		return
	}
	arguments := []jen.Code{jen.Lit(p.Name)}
	for _, o := range p.Fields {
		arguments = append(arguments, jen.Line().Qual(passPath, "Option").Values(keyed("Name", jen.Lit(o.Name)), keyed("Value", jen.Id("o").Dot(o.Field))))
	}
	function.Params(jen.Id("opts").Op("...").Id(p.Opts)).Qual(passPath, "Pass").Block(
		jen.Id("o").Op(":=").Add(impl("SoleOpts")).Call(jen.Id("opts")),
		jen.Return(jen.Qual(passPath, "Named").Call(arguments...)),
	)
}

func (f *file) passOpts(p *names.Pass) {
	if len(p.Fields) == 0 {
		return
	}
	f.declare(p.Opts, docf("%s are the options of [%s].", p.Opts, p.Func)).Type().Id(p.Opts).StructFunc(func(g *jen.Group) {
		for _, o := range p.Fields {
			g.Comment(f.optionDoc(o).comment())
			g.Id(o.Field).Add(optionType(o))
		}
	})
	for _, o := range p.Fields {
		if o.Enum == "" {
			continue
		}
		f.declare(o.Enum, docf("%s is a value of the option %q of [%s].", o.Enum, o.Name, p.Func)).Type().Id(o.Enum).String()
		f.declared = append(f.declared, o.Consts...)
		f.Line().Comment(docf("The values of [%s].", o.Enum).comment())
		f.Const().DefsFunc(func(g *jen.Group) {
			for i, name := range o.Consts {
				g.Id(name).Id(o.Enum).Op("=").Lit(o.Cases[i])
			}
		})
	}
}

func (f *file) optionDoc(o *names.PassOption) *doc {
	d := docf("%s is the option %q.", o.Field, o.Name)
	if i := slices.Index(o.Cases, o.Default); i >= 0 {
		d = docf("%s is the option %q. The default is [%s].", o.Field, o.Name, o.Consts[i])
	} else if o.Default != "" {
		d = docf("%s is the option %q. The default is %s.", o.Field, o.Name, o.Default)
	}
	return f.prose(d, o.Doc)
}

func optionType(o *names.PassOption) jen.Code {
	element := jen.String()
	switch {
	case o.Enum != "":
		element = jen.Id(o.Enum)
	case o.CppType == "OpPassManager" || o.CppType == "mlir::OpPassManager":
		element = jen.Qual(passPath, "Pass")
	case optionTypes[o.CppType] != "":
		element = jen.Id(optionTypes[o.CppType])
	}
	if o.IsList {
		return jen.Index().Add(element)
	}
	return jen.Op("*").Add(element)
}
