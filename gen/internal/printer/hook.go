package printer

import (
	"bytes"
	"regexp"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
)

var qualifiedType = regexp.MustCompile(`^([\[\]*]*)(\w+)\.(\w+)$`)

var hookPackages = map[string]string{"mlir": mlirPath, "dialect": dialectPath, "rewrite": rewritePath, "big": "math/big"}

// typeCode returns a type that is given as Go source, so that its package is imported.
func (f *file) typeCode(source string) *jen.Statement {
	m := qualifiedType.FindStringSubmatch(source)
	if m == nil {
		return jen.Id(source)
	}
	path := hookPackages[m[2]]
	for imported, name := range f.pkg.Imports {
		if name == m[2] {
			path = imported
		}
	}
	return jen.Op(m[1]).Qual(path, m[3])
}

// hookParams returns parameters, with or without their names.
func (f *file) hookParams(params []hook.Param, named bool) (list []jen.Code) {
	for i, p := range params {
		switch {
		case !named:
			list = append(list, f.typeCode(p.Type))
		case p.Name != "" && i+1 < len(params) && params[i+1].Type == p.Type:
			list = append(list, jen.Id(p.Name))
		default:
			list = append(list, jen.Id(p.Name).Add(f.typeCode(p.Type)))
		}
	}
	return list
}

// hookValue returns a hook converted to the type that it must have, so that the
// compiler names one that is missing or has another.
func (f *file) hookValue(h *hook.Hook) *jen.Statement {
	signature := jen.Func().Params(f.hookParams(h.Inputs(), false)...).Params(f.hookParams(h.Results, false)...)
	return jen.Parens(signature).Call(jen.Id(h.GoName()))
}

// hookFields returns the field of a definition for each hook.
func (f *file) hookFields(hooks []*hook.Hook) (l literal) {
	for _, h := range hooks {
		value := f.hookValue(h)
		if h.Static && h.Impl != "" {
			// The runtime passes a receiver, for which a shared hook has no use.
			var args []jen.Code
			for _, p := range h.Params {
				args = append(args, jen.Id(p.Name))
			}
			params := append([]hook.Param{{Name: "_", Type: "mlir.Operation"}}, h.Params...)
			value = jen.Func().Params(f.hookParams(params, true)...).Params(f.hookParams(h.Results, false)...).
				Block(jen.Return(value.Call(args...)))
		}
		l = append(l, keyed(names.Camel(h.Name), value))
	}
	return l
}

// PrintHooks returns a Go file for a person to fill in, with each hook and a body that panics.
func PrintHooks(pkg *names.Package, hooks []*hook.Hook) ([]byte, error) {
	f := &file{File: jen.NewFile(pkg.GoName), pkg: pkg}
	f.nameImports()
	for _, h := range hooks {
		f.Line().Comment(docf("%s %s It is needed for %s.", h.Name, h.Doc, h.Why).comment())
		s := f.Func()
		if h.Receiver() != "" {
			s.Params(f.hookParams(h.Inputs()[:1], true)...)
		}
		s.Id(h.Name).Params(f.hookParams(h.Params, true)...).Params(f.hookParams(h.Results, true)...).
			Block(jen.Panic(jen.Lit(h.GoName() + " is not written yet")))
	}
	var source bytes.Buffer
	err := f.Render(&source)
	return source.Bytes(), err
}
