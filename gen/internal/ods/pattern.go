package ods

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// A Pattern is a declarative rewrite rule (DRR).
type Pattern struct {
	Source                           Source
	Match                            *Term
	Results, Conditions, Supplements []*Term
	AddedBenefit                     int
	// Fault says why the record cannot be read, or is "".
	Fault string
}

// Name returns the name of the pattern's def, or else where it is.
func (p *Pattern) Name() string { return cmp.Or(p.Source.Record, p.Source.Loc, "anonymous") }

// A TermKind says what a term is.
type TermKind int

// The kinds of term, with the fields of [Term] that each uses.
const (
	TermSymbol     TermKind = iota // nothing but its Symbol
	TermOp                         // Op, Defaults
	TermDirective                  // Text, such as "either"
	TermString                     // Text
	TermNative                     // Code
	TermConstant                   // Code
	TermConstraint                 // Code
)

// A Term is a node of a pattern's DAG, or a leaf.
type Term struct {
	Kind   TermKind
	Symbol string // without its "$"; "" for none, and for "$_"
	IsNode bool   // it is in parentheses
	Args   []*Term

	Op *Op
	// Defaults has the value of each of the op's attributes that has one when it is absent.
	Defaults map[*Member]*Code
	Text     string
	Code     *Code
}

// Is reports whether t is the named directive.
func (t *Term) Is(directive string) bool { return t.Kind == TermDirective && t.Text == directive }

// Ops returns the ops that the terms name, with repeats.
func Ops(terms ...*Term) (ops []*Op) {
	for _, t := range terms {
		if t.Kind == TermOp {
			ops = append(ops, t.Op)
		}
		ops = append(ops, Ops(t.Args...)...)
	}
	return ops
}

var directives = []string{"replaceWithValue", "location", "returnType", "either", "variadic"}

// A patternReader has its own faults, since a faulty pattern does not spoil the dialect.
type patternReader struct {
	*reader
	ops map[*record]*Term
}

// readPatterns returns the patterns in the order in which mlir-tblgen adds them to a set.
func (r *reader) readPatterns(d *Dialect, dumps []*tblgenjson.Dump) (patterns []*Pattern) {
	own := *r
	pr := patternReader{&own, map[*record]*Term{}}
	var records []*record
	seen := map[string]bool{}
	for _, dump := range slices.SortedFunc(slices.Values(dumps), func(a, b *tblgenjson.Dump) int { return cmp.Compare(a.Name(), b.Name()) }) {
		repeats := map[string]int{}
		for _, rec := range slices.SortedFunc(slices.Values(dump.DerivedFrom("Pattern")), compareNumerically) {
			// Files in different folders may share a name, so a place does not identify a pattern.
			key := madeUp.ReplaceAllString(fmt.Sprint(rec.Name(), rec.Locs(), rec.Field("sourcePattern"), rec.Field("resultPatterns")), "")
			repeats[key]++
			if key += fmt.Sprint(repeats[key]); !seen[key] && rec.Field("sourcePattern").Kind() != tblgenjson.Missing {
				seen[key], records = true, append(records, rec)
			}
		}
	}
	slices.SortStableFunc(records, func(a, b *record) int {
		if a.Anonymous() && b.Anonymous() {
			return 0 // their numbers compare only within one dump
		}
		return compareNumerically(a, b)
	})
	for _, rec := range records {
		if p := pr.pattern(rec); !belongsElsewhere(p, d) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// belongsElsewhere reports whether p is in the file of another dialect's ops, and so part of that dialect's package.
func belongsElsewhere(p *Pattern, d *Dialect) bool {
	inFile := func(op *Op) bool { return op.Source.tdFile() == p.Source.tdFile() }
	return p.Source.Loc != "" && slices.ContainsFunc(d.ForeignOps, inFile) && !slices.ContainsFunc(d.Ops, inFile)
}

var digits, madeUp = regexp.MustCompile(`\d+`), regexp.MustCompile(`anonymous_\d+`)

// compareNumerically orders names as TableGen does: "A9" comes before "A10".
func compareNumerically(a, b *record) int {
	key := func(rec *record) string {
		return digits.ReplaceAllStringFunc(rec.Name(), func(n string) string { return fmt.Sprintf("%03d%s", len(n), n) })
	}
	return cmp.Compare(key(a), key(b))
}

func (r patternReader) pattern(rec *record) *Pattern {
	r.faults = map[string]bool{}
	terms := func(field string) (list []*Term) {
		for _, v := range r.list(rec, field) {
			list = append(list, r.term(rec, tblgenjson.DagArg{Value: v}))
		}
		return list
	}
	p := &Pattern{
		Source:  sourceOf(rec),
		Match:   r.term(rec, tblgenjson.DagArg{Value: rec.Field("sourcePattern")}),
		Results: terms("resultPatterns"), Conditions: terms("constraints"), Supplements: terms("supplementalPatterns"),
	}
	delta, ok := int64(0), false
	if args := r.dag(rec, "benefitDelta"); len(args) == 1 {
		delta, ok = args[0].Value.AsInt()
	}
	if p.AddedBenefit = int(delta); !ok {
		r.failf(rec, "addBenefit takes one integer")
	}
	if faults := sortedKeys(r.faults); len(faults) > 0 {
		p.Fault = strings.TrimPrefix(faults[0], p.Source.String()+": ")
	}
	return p
}

func (r patternReader) term(pattern *record, arg tblgenjson.DagArg) *Term {
	t, head := new(Term), arg.Value
	dag, isNode := arg.Value.AsDag()
	if isNode {
		head = dag.Operator
	}
	rec, _ := head.AsRecord()
	text, isString := head.AsString()
	switch {
	case head.Kind() == tblgenjson.Unset:
	case isString:
		t.Kind, t.Text = TermString, strings.Clone(text)
	case rec.IsA("Op"):
		*t = *r.opTerm(rec)
	case slices.Contains(directives, rec.Name()):
		t.Kind, t.Text = TermDirective, strings.Clone(rec.Name())
	default:
		if t.Kind, t.Code = r.code(rec); t.Code == nil {
			r.failf(pattern, "%s has no place in a pattern", describeValue(head))
		}
	}
	if t.IsNode, t.Symbol = isNode, strings.Clone(cmp.Or(dag.Name, arg.Name)); t.Symbol == "_" {
		t.Symbol = ""
	}
	for _, child := range dag.Args {
		t.Args = append(t.Args, r.term(pattern, child))
	}
	return t
}

func (r patternReader) opTerm(rec *record) *Term {
	if t := r.ops[rec]; t != nil {
		return t
	}
	faults := len(r.faults)
	t := &Term{Kind: TermOp, Op: r.op(rec, dialectName(rec, "opDialect")), Defaults: map[*Member]*Code{}}
	for _, arg := range r.dag(rec, "arguments") {
		attr, _ := arg.Value.AsRecord()
		if attr.IsA("OpVariable") {
			attr = r.ref(attr, "constraint")
		}
		if m := t.Op.Member(arg.Name); m != nil && m.HasDefault && (m.Role == Attribute || m.Default != "") {
			t.Defaults[m] = &Code{Name: t.Op.Class + "_Default_" + m.Name, Constant: m.Default}
			if m.Role == Attribute {
				t.Defaults[m].Text = r.builderCall(attr, r.text(attr, "defaultValue"))
			}
		}
	}
	if len(r.faults) == faults { // a faulty op is read again, to spoil each of its patterns
		r.ops[rec] = t
	}
	return t
}
