package asmformat

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var testNames = []string{"a", "", "b"}

// unparse writes elements back as a format, with each directive spelled out.
func unparse(elements []*Element, anchor *Element, separator string) string {
	var parts []string
	for _, e := range elements {
		var text string
		switch e.Kind {
		case Literal:
			text = "`" + e.Text + "`"
		case Variable:
			if text = "$" + testNames[e.Param]; e.Qualified {
				text = "qualified(" + text + ")"
			}
		case Params:
			text = "params"
		case Struct:
			text = "struct(" + unparse(e.Children, nil, ", ") + ")"
		case Custom:
			text = fmt.Sprintf("custom<%s>(%s)", e.Text, strings.TrimPrefix(unparse(e.Children, nil, ", ")+`, ""`, ", "))
		case Group:
			text = "(" + unparse(e.Children, e.Anchor, " ") + ")"
			if e.Else != nil {
				text += " : (" + unparse(e.Else, e.Anchor, " ") + ")"
			}
			text += "?"
		}
		if e == anchor {
			text += "^"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, separator)
}

var goodFormats = map[string]string{
	"`<`$b`,`\n$a `>`":                        "`<` $b `,` $a `>`",
	"`<` params `>`":                          "`<` params `>`",
	"struct ( params )":                       "struct($a, $b)",
	"struct($b, qualified($a))":               "struct($b, qualified($a))",
	"$a `` ` ` `\\n` `->` (`to` $b^)?":        "$a `` ` ` `\\n` `->` (`to` $b^)?",
	"$a `[` (`]`):($b^ `]`)?":                 "$a `[` (`]`) : ($b^ `]`)?",
	"(`<` $a^ (`,` $b^)? `>`)?":               "(`<` $a^ (`,` $b^)? `>`)?",
	"(`<` struct(params)^ `>`)?":              "(`<` struct($a, $b)^ `>`)?",
	`$a custom<Rest>(ref($a), "f(\")\")",$b)`: `$a custom<Rest>($b, "")`,
}

var badFormats = map[string]string{
	"$a":                       "$b is missing",
	"$a $b $a":                 "$a appears twice",
	"$a params":                "$a appears twice",
	"$a $c":                    "no parameter $c",
	"$ $a $b":                  "expected a literal",
	"params `<":                "not closed",
	"params `a b`":             "neither a keyword nor punctuation",
	"params attr-dict":         `unknown directive "attr-dict"`,
	"$a ($b)?":                 "no anchor",
	"($a^ $b^)?":               "one anchor",
	"(`x`^ params)?":           "one anchor",
	"$a ($b^)":                 `expected "?"`,
	"$a ($b^":                  "expected a literal",
	"struct(`x`)":              "only parameters",
	"qualified(params)":        "one parameter",
	"custom<F>(ref($a), $a)":   "comes before",
	`params custom<F>("\`:      "not closed",
	strings.Repeat("(", 10000): "limit of 64",
}

func TestParse(t *testing.T) {
	for format, want := range goodFormats {
		elements, err := Parse(format, testNames)
		if got := unparse(elements, nil, " "); err != nil || got != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", format, got, err, want)
		}
	}
	for format, want := range badFormats {
		if _, err := Parse(format, testNames); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) failed with %v; want %q", format, err, want)
		}
	}
}

// FuzzParse checks that a format that parses binds each parameter once, has its
// anchors where it says, and means the same when written back.
func FuzzParse(f *testing.F) {
	for _, formats := range []map[string]string{goodFormats, badFormats} {
		for format := range formats {
			f.Add(format)
		}
	}
	f.Fuzz(func(t *testing.T, format string) {
		elements, err := Parse(format, testNames)
		if err != nil {
			return
		}
		var bound []int
		var spacer Spacer
		for e := range All(elements...) {
			switch e.Kind {
			case Literal:
				if got := spacer.Literal(e.Text); !e.IsSpace() && strings.TrimSpace(got) != e.Text {
					t.Errorf("literal %q prints as %q", e.Text, got)
				}
			case Variable:
				bound = append(bound, e.Param)
			case Group:
				if slices.Contains(e.Else, e.Anchor) != e.Inverted || slices.Contains(e.Children, e.Anchor) == e.Inverted {
					t.Errorf("the anchor is in the wrong branch")
				}
			}
		}
		if slices.Sort(bound); !slices.Equal(bound, []int{0, 2}) {
			t.Errorf("it binds parameters %v", bound)
		}
		text := unparse(elements, nil, " ")
		if again, err := Parse(text, testNames); err != nil || unparse(again, nil, " ") != text {
			t.Errorf("written back as %q, it gives %q, %v", text, unparse(again, nil, " "), err)
		}
	})
}
