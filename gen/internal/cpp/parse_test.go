package cpp

import (
	"fmt"
	"strings"
	"testing"
)

// tree spells an expression with every bracket.
func tree(e *Expr) string {
	if e == nil {
		return "nil"
	}
	text := e.Text
	if e.Classes != nil {
		text += fmt.Sprintf("%q%s", e.Classes, e.Nested)
	}
	if e.Kind <= String {
		return text
	}
	for _, arg := range e.Args {
		text += " " + tree(arg)
	}
	return "(" + strings.TrimSpace(text) + ")"
}

func TestParse(t *testing.T) {
	for code, want := range map[string]string{
		"a || b && !c /* why */":                    "(|| a (&& b (! c)))",
		"$_self < 3 ? -1.5e-3f : .5":                "(? (< $_self 3) (- 1.5e-3f) .5)",
		"std::optional<A<unsigned long, 2>, B *>":   `std::optional["A<unsigned long, 2>" "B *"]`,
		"::mlir :: HasParent<x::Op>::Impl":          `::mlir::HasParent["x::Op"]::Impl`,
		`$_printer << '"' << "a" "b"`:               `(<< (<< $_printer '"') "ab")`,
		"all_of(x->y(), [&](T t) { return t[0]; })": "(all_of (y x) (t ([ t 0)))",
		"T{1, 2}":                               "(T (1 2))",
		"":                                      "nil",
		"a b":                                   "nil",
		"a, b":                                  "nil",
		"f(":                                    "nil",
		"a < b && c > d":                        "nil",
		"\xff'":                                 "nil",
		strings.Repeat("-", 2*maxNesting) + "1": "nil",
	} {
		if got := tree(Parse(code)); got != want {
			t.Errorf("%.60s parses to %s, want %s", code, got, want)
		}
	}
}

func TestDigits(t *testing.T) {
	for code, want := range map[string]string{"0xFFul": "0xFF", "-1.0f": "-1.0", "4u": "4", "x": ""} {
		if got := Parse(code).Digits(); got != want {
			t.Errorf("%s has the digits %q, want %q", code, got, want)
		}
	}
}
