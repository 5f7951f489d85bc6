package ods

import (
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// A Pass is a pass that a pipeline can name.
type Pass struct {
	Source    Source
	Doc       Doc
	Name      string // in a pipeline
	Op        string // the C++ class of the op that it runs on, or ""
	Interface string // the C++ interface of the ops that it runs on, or ""
	// Anchor is the name of Op, or of an op that has Interface, if it is known.
	Anchor  string
	Options []*PassOption
}

// A PassOption is an option of a pass.
type PassOption struct {
	Name    string // in a pipeline
	Doc     Doc
	CppType string // of an element, if it is a list
	IsList  bool
	Cases   []string // the values that it takes, if it is an enum
	Default string   // as a pipeline would have it, or "" if only C++ can tell
}

// LoadPasses returns the passes of the dumps, sorted by name. Its error has a
// line for each malformed record.
func LoadPasses(dumps []*tblgenjson.Dump) ([]*Pass, error) {
	r, byName := newReader(), map[string]*Pass{}
	for _, dump := range dumps {
		for _, rec := range dump.DerivedFrom("PassBase") {
			p := r.pass(rec)
			earlier := byName[p.Name]
			if earlier == nil {
				byName[p.Name] = p
			} else if p.Source = earlier.Source; !reflect.DeepEqual(p, earlier) { // a file may include another
				r.failf(rec, "the pass %q is also defined at %s", p.Name, earlier.Source)
			}
		}
	}
	var passes []*Pass
	for _, name := range sortedKeys(byName) {
		passes = append(passes, byName[name])
	}
	return passes, r.err()
}

// NameAnchors finds the ops that passes run on among those of dialects. For an
// interface it takes the first such op that has it, as an example.
func NameAnchors(passes []*Pass, dialects []*Dialect) {
	var ops [][]*Op
	for _, d := range dialects {
		ops = append(ops, d.Ops)
	}
	scope, anchors := newScope(nil, ops...), map[string]*Op{}
	for _, p := range passes {
		if op := scope.Op("mlir", p.Op); op != nil {
			p.Anchor, anchors[op.Name()] = op.Name(), op
		}
	}
	for _, p := range passes {
		for _, op := range sortedValues(anchors) {
			if p.Anchor == "" && slices.Contains(op.Interfaces, lastPart(p.Interface)) {
				p.Anchor = op.Name()
			}
		}
	}
}

func (r *reader) pass(rec *record) *Pass {
	p := &Pass{Source: sourceOf(rec), Doc: r.doc(rec), Name: r.name(rec, "argument")}
	if base := cpp.Parse(r.text(rec, "baseClass")); base.Is(cpp.Name) && len(base.Classes) == 1 {
		anchor := cpp.Library(base.Classes[0])
		if rec.IsA("InterfacePass") {
			p.Interface = anchor
		} else {
			p.Op = anchor
		}
	}
	for _, option := range r.refs(rec, "options") {
		p.Options = append(p.Options, r.passOption(option))
	}
	return p
}

func (r *reader) passOption(rec *record) *PassOption {
	cppDefault := cpp.Parse(r.text(rec, "defaultValue"))
	o := &PassOption{
		Name:    r.name(rec, "argument"),
		Doc:     Doc{Summary: oneLine(r.text(rec, "description"))},
		CppType: r.cpp(rec, "type"),
		IsList:  rec.IsA("ListOption"),
		Default: plainLiteral(cppDefault),
	}
	for _, flag := range cpp.ParseList(r.text(rec, "additionalOptFlags"), ",") {
		for e := range flag.All {
			callee, args := e.Callee()
			if callee != "clEnumValN" || len(args) < 2 {
				continue
			}
			name, _ := args[1].Unquoted()
			o.Cases = append(o.Cases, name)
			if cppDefault.Is(cpp.Name) && lastPart(args[0].Text) == lastPart(cppDefault.Text) {
				o.Default = name
			}
		}
	}
	return o
}

// plainLiteral returns a C++ bool, number or string literal without its suffix, and "" for anything else.
func plainLiteral(e *cpp.Expr) string {
	if e.Is(cpp.String) || e.IsName("true") || e.IsName("false") {
		return e.Text
	}
	return e.Digits()
}
