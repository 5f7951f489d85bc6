package printer

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"
)

// staleGuards prints code that stops compiling when the package gains a hook
// that the tables do without, since nothing would ever call that hook.
func (f *file) staleGuards() {
	var functions []jen.Code
	lacking := map[string][]jen.Code{} // the receivers that lack each method
	for _, h := range f.Hooks {
		switch {
		case !h.Missing && h.Impl == "":
		case h.Receiver() != "":
			lacking[h.Name] = append(lacking[h.Name], jen.Id(h.Receiver()))
		case !f.pkg.HandWritten[h.Name]:
			functions = append(functions, jen.Id(h.Name).Op("=").Lit("run go generate"))
		}
	}
	if len(functions) > 0 {
		f.Line().Comment(docf("If one of these is redeclared, you have added that hook. Generate again, so that it is called.").comment())
		f.Const().Defs(functions...)
	}
	if len(lacking) == 0 {
		return
	}
	f.Line().Comment(docf("If a selector here is ambiguous, you have added that hook. Generate again, so that it is called.").comment())
	f.Func().Id("_").Params().BlockFunc(func(g *jen.Group) {
		for _, name := range slices.Sorted(maps.Keys(lacking)) {
			g.Block(
				jen.Type().Id("absent").Id("struct").Values(jen.Id(name).Bool()),
				jen.Var().Id("runGoGenerateToUse").Struct(append(lacking[name], jen.Id("absent"))...),
				jen.Id("_").Op("=").Id("runGoGenerateToUse").Dot(name),
			)
		}
	})
}
