package tblgenjson

import (
	"iter"
	"slices"
)

// A Record is one TableGen def. A nil *Record has no name, classes or fields,
// so that lookups can be chained.
type Record struct {
	dump         *Dump
	name         string
	anonymous    bool
	superclasses []string // shared between records
	locs         string   // JSON text
	fields       []field
}

type field struct {
	name string
	text string // JSON
}

// Dump returns the dump that holds r.
func (r *Record) Dump() *Dump {
	if r == nil {
		return nil
	}
	return r.dump
}

// Name returns the record's name. That of an anonymous record, such as
// "anonymous_12", means nothing in another dump.
func (r *Record) Name() string {
	if r == nil {
		return ""
	}
	return r.name
}

// Anonymous reports whether TableGen made up the record's name.
func (r *Record) Anonymous() bool { return r != nil && r.anonymous }

// Superclasses returns every class that r derives from, directly or not, each
// after its own superclasses.
func (r *Record) Superclasses() []string {
	if r == nil {
		return nil
	}
	return slices.Clone(r.superclasses)
}

// IsA reports whether r derives from class, directly or not.
func (r *Record) IsA(class string) bool {
	return r != nil && slices.Contains(r.superclasses, class)
}

// Locs returns where r was defined, as "File.td:12", followed by the
// multiclass instantiations that led there. It may be empty.
func (r *Record) Locs() []string {
	if r == nil || r.locs == "" {
		return nil
	}
	return stringList(r.locs)
}

// Field returns the named field's value, whose kind is [Missing] if r has no
// such field.
func (r *Record) Field(name string) Value {
	if r != nil {
		for i := range r.fields {
			if r.fields[i].name == name {
				return Value{r.dump, r.fields[i].text}
			}
		}
	}
	return Value{}
}

// Fields yields the name and value of every field, sorted by name.
func (r *Record) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if r == nil {
			return
		}
		for _, f := range r.fields {
			if !yield(f.name, Value{r.dump, f.text}) {
				return
			}
		}
	}
}
