package ods

import (
	"cmp"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// A Finding is a dialect, op, type, attribute or enum in a dump, known only by its name.
type Finding struct {
	Kind      string // "dialect", "op", "type", "attribute" or "enum"
	Name      string // the same in every dump
	Dialect   string // "" for an enum
	Namespace string // of a dialect or an enum
	Source    Source
}

// Survey lists what a dump defines. It passes over faults, which [Load] reports.
func Survey(dump *tblgenjson.Dump) []Finding {
	r := newReader()
	var found []Finding
	for rec := range dump.Records() {
		var f Finding
		switch {
		case rec.IsA("Op"):
			f = Finding{Kind: "op", Dialect: dialectName(rec, "opDialect")}
			f.Name = f.Dialect + "." + r.text(rec, "opName")
		case rec.IsA("AttrOrTypeDef"):
			f = Finding{Kind: "attribute", Dialect: dialectName(rec, "dialect"), Name: r.text(rec, "cppClassName")}
			if rec.IsA("TypeDef") {
				f.Kind = "type"
			}
		case rec.IsA("Dialect"):
			f = Finding{Kind: "dialect", Dialect: r.text(rec, "name"), Name: r.text(rec, "name"), Namespace: r.cpp(rec, "cppNamespace")}
		case isEnum(rec):
			f = Finding{Kind: "enum", Name: r.enumKey(rec), Namespace: r.cpp(rec, "cppNamespace")}
		}
		if f.Source = sourceOf(rec); f.Name != "" && f.Dialect != builtin {
			found = append(found, f)
		}
	}
	return found
}

// Key is the same for a thing in every dump, and differs for two that only share a name.
func (f Finding) Key() [4]string { return [4]string{f.Kind, f.Dialect, f.Name, f.Source.Loc} }

// Owns reports whether an enum lies in a dialect's namespace.
func (f Finding) Owns(enum Finding) bool {
	return f.Namespace != "" && f.Namespace != "mlir" && within(enum.Namespace, f.Namespace)
}

// Base returns the name, without its folder, of the .td file that has the record.
func (s Source) Base() string {
	if i := strings.LastIndexByte(s.Loc, ':'); i >= 0 {
		return s.Loc[:i]
	}
	return cmp.Or(s.Loc, s.File)
}
