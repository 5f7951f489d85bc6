package names

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

func (r *resolver) nameEnums() {
	taken := topLevelNames(r.Package.Ops)
	for _, d := range slices.Concat(r.Package.Types, r.Package.Attrs) {
		taken[d.GoName] = true
	}
	var local []*Enum
	for _, e := range r.Dialect.Enums {
		named := &Enum{Enum: e}
		if ref, ok := r.importEnum(e); ok {
			named.Go = r.imported(ref)
			named.Table = "_" + r.GoName + "_" + named.Go.Package + ref.Name
			named.Constants = caseNames(enumStem(ref.Name, e), e.Cases)
		} else {
			local = append(local, named)
		}
		r.enums[e] = named
		r.Package.Enums = append(r.Package.Enums, named)
	}

	stems := make([]qualified, len(local))
	for i, e := range local {
		stems[i] = qualified{e.Namespace, exported(e.Class)}
		if name, ok := r.renamed(e.CppName(), e.Class); ok {
			stems[i] = qualified{name: name}
		}
	}
	for i, stem := range r.prefixNamespaces(stems) {
		e := local[i]
		e.Go.Name = enumTypeName(stem, taken)
		e.Table, e.Parse = "_"+e.Go.Name, "Parse"+e.Go.Name
		e.Constants = caseNames(stem, e.Cases)
	}
}

// topLevelNames returns the names that ops have or reserve.
func topLevelNames(ops []*Op) Scope {
	taken := Scope{}
	for _, op := range ops {
		taken[op.View], taken[op.Stem] = true, true
	}
	return taken
}

func enumTypeName(stem string, taken Scope) string {
	if taken[stem] {
		return stem + "Enum"
	}
	return stem
}

// enumStem undoes enumTypeName.
func enumStem(typeName string, e *ods.Enum) string {
	if strings.HasSuffix(typeName, exported(e.Class)) {
		return typeName
	}
	return strings.TrimSuffix(typeName, "Enum")
}

// importEnum finds an enum in the package that owns it, if that is another.
func (r *resolver) importEnum(e *ods.Enum) (ref Ref, ok bool) {
	if e.Home == r.Dialect.Name {
		return Ref{}, false
	}
	if r.Upstream != nil {
		ref, ok = r.Upstream.Enum(e)
	}
	path, imported := r.Config.Imports[e.Home]
	if !imported {
		return ref, ok
	}
	if name, renamed := r.renamed(e.CppName(), e.Class); renamed {
		ref.Name = name
	} else if !ok {
		others := slices.DeleteFunc(slices.Clone(r.ForeignOps), func(op *ods.Op) bool { return op.Dialect != e.Home })
		ref.Name = enumTypeName(exported(e.Class), topLevelNames(r.nameOps(others)))
	}
	return Ref{Path: path, Package: PackageName(e.Home), Name: ref.Name}, true
}

// caseNames returns the constants of an enum. Symbols that would get the same
// one keep their spelling instead.
func caseNames(stem string, cases []ods.EnumCase) []string {
	count := map[string]int{}
	for _, c := range cases {
		count[caseSuffix(c.Symbol)]++
	}
	names := make([]string, len(cases))
	scope := NewScope(stem)
	for i, c := range cases {
		suffix := caseSuffix(c.Symbol)
		if count[suffix] > 1 && suffix != c.Symbol {
			suffix = "_" + identChars(c.Symbol)
		}
		names[i] = scope.Claim(stem + suffix)
	}
	return names
}

// A qualified is a Go name with the C++ namespace that it came from.
type qualified struct{ namespace, name string }

// prefixNamespaces returns the names. Where several are the same, those in a
// namespace other than the dialect's take its last part as a prefix.
func (r *resolver) prefixNamespaces(all []qualified) []string {
	count := map[string]int{}
	for _, q := range all {
		count[q.name]++
	}
	names := make([]string, len(all))
	for i, q := range all {
		names[i] = q.name
		if count[q.name] > 1 && q.namespace != r.Namespace && q.namespace != "" {
			names[i] = Camel(q.namespace[strings.LastIndex(q.namespace, ":")+1:]) + q.name
		}
	}
	return names
}
