package predicate

import (
	"slices"
	"strconv"
	"strings"
)

// An expr is a check being put together: an atom, or a call of the runtime's
// function head. A nil expr is what only C++ can tell.
type expr struct {
	head   string
	args   []*expr
	isCall bool
}

var (
	self     = atom("_")
	yes      = &expr{head: "and", isCall: true}
	no       = &expr{head: "or", isCall: true}
	operands = call("operands")
	results  = call("results")
)

func atom(text string) *expr { return &expr{head: text} }

func number(n int64) *expr { return atom(strconv.FormatInt(n, 10)) }

// word returns a string, in quotes unless it could be nothing else.
func word(text string) *expr {
	const first = "!#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if text != "" && strings.IndexByte(first, text[0]) >= 0 && strings.Trim(text, first+"0123456789._") == "" {
		return atom(text)
	}
	return atom(strconv.Quote(text))
}

// call is unknown if any argument is.
func call(head string, args ...*expr) *expr {
	if slices.Contains(args, nil) {
		return nil
	}
	return &expr{head, args, true}
}

func (e *expr) is(head string) bool { return e != nil && e.isCall && e.head == head }

// isDecided reports whether no part of e is unknown.
func (e *expr) isDecided() bool {
	return e != nil && !slices.ContainsFunc(e.args, func(arg *expr) bool { return !arg.isDecided() })
}

func (e *expr) equal(other *expr) bool {
	return e == other || e != nil && other != nil && e.head == other.head && e.isCall == other.isCall &&
		slices.EqualFunc(e.args, other.args, (*expr).equal)
}

func (e *expr) String() string {
	if e == nil {
		return "?"
	}
	if !e.isCall {
		return e.head
	}
	parts := []string{e.head}
	for _, arg := range e.args {
		parts = append(parts, arg.String())
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func and(terms ...*expr) *expr { return join(yes, no, terms) }
func or(terms ...*expr) *expr  { return join(no, yes, terms) }

// join flattens terms and drops repeats. neutral is the join of no terms, and
// one decisive term settles it.
func join(neutral, decisive *expr, terms []*expr) *expr {
	var kept []*expr
	seen := map[string]bool{}
	for _, term := range terms {
		parts := []*expr{term}
		if term.is(neutral.head) {
			parts = term.args
		}
		for _, part := range parts {
			if part == decisive {
				return decisive
			}
			if text := part.String(); !seen[text] {
				seen[text] = true
				kept = append(kept, part)
			}
		}
	}
	if neutral == no {
		kept = mergeKinds(kept)
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return &expr{neutral.head, kept, true}
}

// mergeKinds joins the alternatives that ask what kind one subject is.
func mergeKinds(terms []*expr) (merged []*expr) {
	for _, term := range terms {
		i := -1
		if term.is("isa") {
			i = slices.IndexFunc(merged, func(e *expr) bool { return e.is("isa") && e.args[0].equal(term.args[0]) })
		}
		if i < 0 {
			merged = append(merged, term)
			continue
		}
		args := slices.Clone(merged[i].args)
		for _, kind := range term.args[1:] {
			if !slices.ContainsFunc(args, kind.equal) {
				args = append(args, kind)
			}
		}
		merged[i] = call("isa", args...)
	}
	return merged
}

func not(e *expr) *expr {
	switch {
	case e == yes:
		return no
	case e == no:
		return yes
	case e.is("not"):
		return e.args[0]
	}
	return call("not", e)
}

func isa(subject *expr, kinds ...string) *expr {
	args := []*expr{subject}
	for _, kind := range kinds {
		args = append(args, word(kind))
	}
	return call("isa", args...)
}

// with is body, where "_" stands for subject.
func with(subject, body *expr) *expr {
	switch {
	case body == yes, body == no:
		return body
	case body.is("isa") && body.args[0] == self:
		return call("isa", append([]*expr{subject}, body.args[1:]...)...)
	}
	return call("with", subject, body)
}

// refutable returns a condition that is false just when e is, or yes if e never
// can be. With kindsOnly it also takes whatever is no question of kind to hold.
func refutable(e *expr, kindsOnly bool) *expr {
	switch {
	case e.is("and"), e.is("or"):
		var terms []*expr
		for _, term := range e.args {
			terms = append(terms, refutable(term, kindsOnly))
		}
		if e.is("and") {
			return and(terms...)
		}
		return or(terms...)
	case e.is("with"), e.is("all"):
		if body := refutable(e.args[1], kindsOnly); body != yes {
			return call(e.head, e.args[0], body)
		}
		return yes
	case e == nil, kindsOnly && !e.is("isa"):
		return yes
	}
	return e
}
