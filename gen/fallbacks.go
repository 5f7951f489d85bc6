package gen

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// fallbacks lists what Go sees as a plain mlir.Type or mlir.Attribute, or not at all.
func fallbacks(pkg *names.Package) []Entry {
	var entries []Entry
	for _, def := range slices.Concat(pkg.Dialect.Types, pkg.Dialect.Attrs) {
		if _, wrapped := pkg.Def(def); !wrapped {
			entries = append(entries, Entry{"fallback", def.Sigil() + def.Name(), plain(def.IsType), "it has no mnemonic of its own"})
		}
	}
	for _, name := range pkg.Dialect.CppTypes {
		entries = append(entries, Entry{"fallback", name, plain(true), "a DialectType, of which ODS knows no syntax or parameters"})
	}
	for _, name := range pkg.Dialect.CppAttrs {
		entries = append(entries, Entry{"fallback", name, plain(false), "a DialectAttr, of which ODS knows no syntax or parameters"})
	}
	for _, def := range slices.Concat(pkg.Types, pkg.Attrs) {
		for _, p := range def.Params {
			if goType, why := untypedParam(pkg, p); why != "" && def.HasFormat() {
				entries = append(entries, Entry{"fallback", def.Sigil() + def.Name() + ":" + p.Name, goType, why})
			}
		}
	}
	for _, op := range pkg.Ops {
		for _, m := range op.Attrs {
			if why := untyped(pkg, m.Attr); why != "" {
				entries = append(entries, Entry{"fallback", op.Name() + ":" + m.Name, plain(m.Attr.Kind == ods.AttrHoldsType), why})
			}
		}
		for _, name := range op.Derived {
			entries = append(entries, Entry{"fallback", op.Name() + ":" + name, "-", "a derived attribute, which only C++ can compute"})
		}
	}
	return entries
}

func plain(isType bool) string {
	if isType {
		return "mlir.Type"
	}
	return "mlir.Attribute"
}

// untyped says why an attribute has no Go type of its own, or returns "".
func untyped(pkg *names.Package, t *ods.AttrType) string {
	_, wrapped := pkg.Def(t.Def)
	switch {
	case t.Kind == ods.AttrAny:
		return "stored as " + cmp.Or(t.Storage, "mlir::Attribute")
	case t.Def == nil || wrapped || t.Kind == ods.AttrEnum:
		return ""
	case t.Def.Mnemonic == "":
		return t.Def.Class + " has no mnemonic of its own"
	}
	return fmt.Sprintf("%s%s needs --import %s=PATH", t.Def.Sigil(), t.Def.Name(), t.Def.Dialect)
}

// untypedParam says what stands in for a parameter that has no Go type of its own, and why.
func untypedParam(pkg *names.Package, p *ods.Param) (goType, why string) {
	v, slice := p.Value, ""
	for ; v != nil && v.Elem != nil; v = v.Elem {
		slice += "[]"
	}
	switch {
	case v == nil:
		return "", ""
	case v.Kind == ods.ValueText:
		return "string", "MLIR's text of it, since only C++ knows the syntax of this " + p.CppType
	case v.Kind != ods.ValueType && v.Kind != ods.ValueAttr || v.Builtin != "":
		return "", ""
	case v.Def != nil:
		why = untyped(pkg, &ods.AttrType{Kind: ods.AttrDef, Def: v.Def})
	case !anyNode.MatchString(p.CppType):
		why = "stored as " + p.CppType
	}
	return slice + plain(v.Kind == ods.ValueType), why
}

// anyNode matches the C++ types for which mlir.Type and mlir.Attribute are exact.
var anyNode = regexp.MustCompile(`\b(Type|TypeAttr|Attribute)>*$`)
