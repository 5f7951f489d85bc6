package ods

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

type record = tblgenjson.Record

// maxDepth bounds how far records may nest through one another. Real dialects
// stay below 30.
const maxDepth = 500

// A reader turns records into the model. It notes each fault and goes on with
// a zero value, so that one run reports them all.
type reader struct {
	Options
	faults map[string]bool
	given  map[string]*Def // by their names in Formats

	namespaces map[string]string // of dialects, by name
	enums      map[string]*Enum  // by C++ name
	enumsNamed map[string][]*Enum
	defs       map[string]*Def // by C++ name

	preds      map[*record]*Pred
	attrTypes  map[*record]*AttrType
	builtTypes map[string]string // by builder call
}

func newReader() *reader {
	return &reader{
		faults:     map[string]bool{},
		given:      map[string]*Def{},
		namespaces: map[string]string{},
		enums:      map[string]*Enum{},
		enumsNamed: map[string][]*Enum{},
		defs:       map[string]*Def{},
		preds:      map[*record]*Pred{},
		attrTypes:  map[*record]*AttrType{},
		builtTypes: map[string]string{},
	}
}

func sourceOf(rec *record) Source {
	s := Source{File: rec.Dump().Name()}
	if locs := rec.Locs(); len(locs) > 0 {
		s.Loc = strings.Clone(locs[0])
	}
	if !rec.Anonymous() {
		s.Record = strings.Clone(rec.Name())
	}
	return s
}

// String returns the parts that are known, as a message's prefix.
func (s Source) String() string {
	parts := []string{s.File, s.Loc, s.Record}
	if line, ok := strings.CutPrefix(s.Loc, filepath.Base(s.File)+":"); ok {
		parts = []string{s.File + ":" + line, s.Record}
	}
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), ": ")
}

func (r *reader) failf(rec *record, format string, args ...any) {
	r.faults[sourceOf(rec).String()+": "+fmt.Sprintf(format, args...)] = true
}

func (r *reader) err() error {
	var errs []error
	for _, fault := range sortedKeys(r.faults) {
		errs = append(errs, errors.New(fault))
	}
	return errors.Join(errs...)
}

func (r *reader) wrongKind(rec *record, field string, want tblgenjson.Kind) {
	if got := rec.Field(field).Kind(); got == tblgenjson.Missing {
		r.failf(rec, "field %q is missing", field)
	} else {
		r.failf(rec, "field %q must be of kind %s, not %s", field, want, got)
	}
}

func absent(v tblgenjson.Value) bool {
	return v.Kind() == tblgenjson.Missing || v.Kind() == tblgenjson.Unset
}

// text returns a string field that may be unset.
func (r *reader) text(rec *record, field string) string {
	v := rec.Field(field)
	s, ok := v.AsString()
	if !ok && !absent(v) {
		r.wrongKind(rec, field, tblgenjson.String)
	}
	return strings.Clone(s) // so that the model does not keep the dump alive
}

// name returns a string field that must not be empty.
func (r *reader) name(rec *record, field string) string {
	s, ok := rec.Field(field).AsString()
	if !ok {
		r.wrongKind(rec, field, tblgenjson.String)
	} else if s == "" {
		r.failf(rec, "field %q is empty", field)
	}
	return strings.Clone(s)
}

// cpp returns a field that holds a C++ name.
func (r *reader) cpp(rec *record, field string) string { return cleanCpp(r.text(rec, field)) }

func (r *reader) integer(rec *record, field string) int64 {
	n, ok := rec.Field(field).AsInt()
	if !ok {
		r.wrongKind(rec, field, tblgenjson.Int)
	}
	return n
}

// flag returns a bit field that may be unset.
func (r *reader) flag(rec *record, field string) bool {
	return !absent(rec.Field(field)) && r.integer(rec, field) != 0
}

// ref returns the record in a field that may be unset.
func (r *reader) ref(rec *record, field string) *record {
	v := rec.Field(field)
	target, ok := v.AsRecord()
	if !ok && !absent(v) {
		r.wrongKind(rec, field, tblgenjson.Def)
	}
	return target
}

func (r *reader) requiredRef(rec *record, field string) *record {
	target, ok := rec.Field(field).AsRecord()
	if !ok {
		r.wrongKind(rec, field, tblgenjson.Def)
	}
	return target
}

func (r *reader) list(rec *record, field string) []tblgenjson.Value {
	v := rec.Field(field)
	list, ok := v.AsList()
	if !ok && !absent(v) {
		r.wrongKind(rec, field, tblgenjson.List)
	}
	return list
}

func (r *reader) refs(rec *record, field string) []*record {
	var records []*record
	for i, v := range r.list(rec, field) {
		if target, ok := v.AsRecord(); ok {
			records = append(records, target)
		} else {
			r.failf(rec, "element %d of %q must be a def, not %s", i, field, v.Kind())
		}
	}
	return records
}

func (r *reader) texts(rec *record, field string) []string {
	var texts []string
	for i, v := range r.list(rec, field) {
		if s, ok := v.AsString(); ok {
			texts = append(texts, strings.Clone(s))
		} else {
			r.failf(rec, "element %d of %q must be a string, not %s", i, field, v.Kind())
		}
	}
	return texts
}

func (r *reader) dag(rec *record, field string) []tblgenjson.DagArg {
	dag, ok := rec.Field(field).AsDag()
	if !ok {
		r.wrongKind(rec, field, tblgenjson.Dag)
	}
	return dag.Args
}

func (r *reader) doc(rec *record) Doc {
	return Doc{Summary: oneLine(r.text(rec, "summary")), Description: r.text(rec, "description")}
}

// chain returns rec and the records that it leads to through field.
func (r *reader) chain(rec *record, field string) []*record {
	chain := []*record{rec}
	for next := r.ref(rec, field); next != nil; next = r.ref(next, field) {
		if len(chain) == maxDepth || slices.Contains(chain, next) {
			r.failf(rec, "field %q is cyclic, or nests more than %d deep", field, maxDepth)
			break
		}
		chain = append(chain, next)
	}
	return chain
}

func classesOf(rec *record) []string {
	classes := slices.Clone(rec.Superclasses())
	for i, class := range classes {
		classes[i] = strings.Clone(class)
	}
	return classes
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
