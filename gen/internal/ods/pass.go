package ods

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// A Pass is a pass that a pipeline can name.
type Pass struct {
	Source    Source
	Doc       Doc
	Name      string // in a pipeline
	Op        string // the C++ class of the op that it runs on, or ""
	Interface string // the C++ interface of the ops that it runs on, or ""
	Options   []*PassOption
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

func (r *reader) pass(rec *record) *Pass {
	p := &Pass{Source: sourceOf(rec), Doc: r.doc(rec), Name: r.name(rec, "argument")}
	base := r.cpp(rec, "baseClass")
	if _, anchor, ok := strings.Cut(strings.TrimSuffix(base, ">"), "<"); ok {
		anchor = strings.TrimPrefix(cleanCpp(anchor), "mlir::")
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

// enumCase matches the C++ value and the name in one entry of llvm::cl::values.
var enumCase = regexp.MustCompile(`clEnumValN\(\s*([^,]+?)\s*,\s*"([^"]*)"`)

func (r *reader) passOption(rec *record) *PassOption {
	cppDefault := strings.TrimSpace(r.text(rec, "defaultValue"))
	o := &PassOption{
		Name:    r.name(rec, "argument"),
		Doc:     Doc{Summary: oneLine(r.text(rec, "description"))},
		CppType: r.cpp(rec, "type"),
		IsList:  rec.IsA("ListOption"),
		Default: plainLiteral(cppDefault),
	}
	_, defaultCase := splitCpp(cppDefault)
	for _, m := range enumCase.FindAllStringSubmatch(r.text(rec, "additionalOptFlags"), -1) {
		o.Cases = append(o.Cases, m[2])
		if _, symbol := splitCpp(m[1]); symbol == defaultCase {
			o.Default = m[2]
		}
	}
	return o
}

// plainLiteral returns a C++ bool, number or string literal without its suffix, and "" for anything else.
func plainLiteral(cpp string) string {
	if _, err := strconv.Unquote(cpp); err == nil || cpp == "true" || cpp == "false" {
		return cpp
	}
	number := strings.TrimRight(cpp, "fFuUlL")
	if _, err := strconv.ParseFloat(number, 64); err != nil {
		return ""
	}
	return number
}
