package printer

import "github.com/dave/jennifer/jen"

// namesake prints the file that makes room for a dialect which has the name of an upstream one.
func (f *file) namesake() {
	const path = implPath + "/namesake"
	f.ImportName(path, "namesake")
	f.Func().Id("init").Params().Add(body(jen.Qual(path, "Take").Call(jen.Op("&").Id(f.pkg.Table))))
}
