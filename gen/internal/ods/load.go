package ods

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// builtin is the dialect whose types and attributes the runtime provides.
const builtin = "builtin"

// Dialects returns the sorted names of the dialects that have ops in dumps,
// and of those that have only types or attributes there.
func Dialects(dumps []*tblgenjson.Dump) (withOps, others []string) {
	ops, defs := map[string]bool{}, map[string]bool{}
	for _, dump := range dumps {
		for _, rec := range dump.DerivedFrom("Op") {
			ops[dialectName(rec, "opDialect")] = true
		}
		for _, rec := range dump.DerivedFrom("AttrOrTypeDef") {
			defs[dialectName(rec, "dialect")] = true
		}
	}
	delete(ops, "")
	maps.DeleteFunc(defs, func(name string, _ bool) bool { return name == "" || name == builtin || ops[name] })
	return sortedKeys(ops), sortedKeys(defs)
}

// dialectName returns the name of the dialect in a field, or "" if the record
// is malformed.
func dialectName(rec *record, field string) string {
	dialect, _ := rec.Field(field).AsRecord()
	name, _ := dialect.Field("name").AsString()
	return strings.Clone(name)
}

// Options are what decides a dialect's model besides its dumps.
type Options struct {
	// Whole says that the dialect will have no C++ at all. Every parameter then
	// gets a Value, since none has to be read from text that C++ printed.
	Whole bool
	// Formats are the user's, for types and attributes whose syntax is C++, by name.
	Formats map[string]string
}

// Load merges dumps and resolves the named dialect, or the only one if name
// is empty. Its error lists every malformed record.
func Load(dumps []*tblgenjson.Dump, name string) (*Dialect, error) {
	return Options{}.Load(dumps, name)
}

// Load is the function [Load] with options.
func (o Options) Load(dumps []*tblgenjson.Dump, name string) (*Dialect, error) {
	r := newReader()
	r.Options = o
	return r.load(dumps, name)
}

func (r *reader) load(dumps []*tblgenjson.Dump, name string) (*Dialect, error) {
	r.readDialects(dumps)
	name, err := chooseDialect(dumps, name)
	if err != nil {
		return nil, cmp.Or(r.err(), err)
	}
	d := &Dialect{Name: name, Namespace: r.namespaces[name]}
	d.Others = slices.DeleteFunc(sortedKeys(r.namespaces), func(other string) bool { return other == name })
	ownFiles := r.describe(d, dumps)
	r.readEnums(dumps)
	r.readDefs(dumps)
	r.readOps(d, dumps)
	d.CppTypes, d.CppAttrs = definedInCpp(dumps, "DialectType", name), definedInCpp(dumps, "DialectAttr", name)
	if err := r.err(); err != nil {
		return nil, err
	}
	d.GivenFormats = sortedKeys(r.given)
	r.settleHomes(name)
	r.collect(d, ownFiles)
	d.Scope = newScope(r.defs, d.Ops, d.ForeignOps)
	d.Patterns = r.readPatterns(d, dumps)
	return d, nil
}

func chooseDialect(dumps []*tblgenjson.Dump, name string) (string, error) {
	var files []string
	for _, dump := range dumps {
		files = append(files, dump.Name())
	}
	where := strings.Join(files, ", ")
	withOps, others := Dialects(dumps)
	all := slices.Sorted(slices.Values(slices.Concat(withOps, others)))
	switch {
	case len(all) == 0:
		return "", fmt.Errorf("%s: no ops, types or attributes are defined; give the .td file that defines the dialect's ops", where)
	case name != "" && !slices.Contains(all, name):
		return "", fmt.Errorf("%s: no dialect %q; set --dialect to one of: %s", where, name, strings.Join(all, ", "))
	case name != "":
		return name, nil
	case len(withOps) == 1:
		return withOps[0], nil
	case len(all) == 1:
		return all[0], nil
	}
	return "", fmt.Errorf("%s: several dialects are defined; set --dialect to one of: %s", where, strings.Join(all, ", "))
}

// readDialects notes each dialect's namespace, and checks that each op and
// def names a dialect, since one that does not would otherwise be passed over.
func (r *reader) readDialects(dumps []*tblgenjson.Dump) {
	for _, dump := range dumps {
		checked := map[*record]bool{}
		check := func(dialect *record) {
			if dialect != nil && !checked[dialect] {
				checked[dialect] = true
				r.namespaces[r.name(dialect, "name")] = r.cpp(dialect, "cppNamespace")
			}
		}
		for _, rec := range dump.DerivedFrom("Op") {
			check(r.requiredRef(rec, "opDialect"))
		}
		for _, rec := range dump.DerivedFrom("AttrOrTypeDef") {
			check(r.requiredRef(rec, "dialect"))
		}
		for _, rec := range dump.DerivedFrom("Dialect") {
			if !absent(rec.Field("name")) {
				check(rec)
			}
		}
	}
}

// describe fills in the dialect's prose and returns the .td file that defines it.
func (r *reader) describe(d *Dialect, dumps []*tblgenjson.Dump) map[string]bool {
	files := map[string]bool{}
	for _, dump := range dumps {
		for _, rec := range dump.DerivedFrom("Dialect") {
			if r.text(rec, "name") == d.Name {
				d.Doc, d.Declared, d.Dependencies = r.doc(rec), r.declared(rec, new(traitSet)), r.dependencies(rec, dumps)
				d.ParsesTypes, d.ParsesAttrs = r.flag(rec, "useDefaultTypePrinterParser"), r.flag(rec, "useDefaultAttributePrinterParser")
				d.Source = sourceOf(rec)
				files[d.Source.tdFile()] = true
				d.AvoidsProperties = !absent(rec.Field("usePropertiesForAttributes")) && !r.flag(rec, "usePropertiesForAttributes")
			}
		}
	}
	return files
}

func (s Source) tdFile() string {
	file, _, _ := strings.Cut(s.Loc, ".td:")
	return file
}

func (r *reader) readOps(d *Dialect, dumps []*tblgenjson.Dump) {
	own, foreign := map[string]*Op{}, map[string]*Op{}
	for _, dump := range dumps {
		for _, rec := range dump.DerivedFrom("Op") {
			dialect := dialectName(rec, "opDialect")
			if dialect != d.Name {
				op := r.opHeader(rec, dialect)
				foreign[op.Name()] = op
				continue
			}
			op := r.op(rec, dialect)
			first := own[op.Name()]
			switch {
			case first == nil:
				own[op.Name()] = op
			case first.Class != op.Class || first.Source.Loc != op.Source.Loc:
				r.failf(rec, "op %s is also defined at %s", op.Name(), first.Source)
			case !op.Infers:
				// Its C++ comes from its own root, which includes the least.
				own[op.Name()] = op
			}
		}
	}
	d.Ops, d.ForeignOps = sortedValues(own), sortedValues(foreign)
}

// collect lists the dialect's own defs and enums, and all that they and its
// ops refer to.
func (r *reader) collect(d *Dialect, ownFiles map[string]bool) {
	enums, foreign := map[string]*Enum{}, map[string]*Def{}
	use := func(e *Enum, def *Def) {
		if e != nil {
			enums[e.CppName()] = e
		}
		if def != nil && def.Dialect != d.Name {
			foreign[def.CppName()] = def
		}
	}
	useAttr := func(t *AttrType) {
		for ; t != nil; t = t.Elem {
			use(t.Enum, t.Def)
		}
	}
	for _, op := range d.Ops {
		ownFiles[op.Source.tdFile()] = true
		for _, m := range op.Attrs {
			useAttr(m.Attr)
		}
	}
	for _, def := range r.defs {
		if def.Dialect != d.Name {
			continue
		}
		ownFiles[def.Source.tdFile()] = true
		if def.IsType {
			d.Types = append(d.Types, def)
		} else {
			d.Attrs = append(d.Attrs, def)
		}
		for _, p := range def.Params {
			use(p.Enum, p.Def)
			useAttr(p.Attr)
			for v := p.Value; v != nil; v = v.Elem {
				use(v.Enum, v.Def)
			}
		}
	}
	for _, e := range r.enums {
		if e.Home == d.Name || e.Home == "" && e.Source.Loc != "" && ownFiles[e.Source.tdFile()] {
			use(e, nil)
		}
	}
	byName := func(a, b *Def) int {
		return cmp.Or(cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.CppName(), b.CppName()))
	}
	slices.SortFunc(d.Types, byName)
	slices.SortFunc(d.Attrs, byName)
	d.Enums, d.ForeignDefs = sortedValues(enums), sortedValues(foreign)
}

func sortedValues[V any](m map[string]V) []V {
	var values []V
	for _, key := range sortedKeys(m) {
		values = append(values, m[key])
	}
	return values
}

// Needs returns the other dialects whose enums, types or attributes d uses.
func (d *Dialect) Needs() []string {
	needs := map[string]bool{}
	for _, e := range d.Enums {
		needs[e.Home] = true
	}
	for _, def := range d.ForeignDefs {
		needs[def.Dialect] = true
	}
	delete(needs, "")
	delete(needs, d.Name)
	return sortedKeys(needs)
}
