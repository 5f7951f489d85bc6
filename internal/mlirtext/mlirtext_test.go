package mlirtext

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	want := []string{"%a-b", "#0", "-", "1", "=", `"x\"y\\"`, `@"f g"`, "@f.g", "!a.b-c", "<", "0x1F", "1.5e-3", "2.", "e", "->", "...", "^bb0", "a.b$"}
	var got []string
	for s := NewScanner(`%a-b#0-1 = "x\"y\\" @"f g" @f.g // note` + "\r\n!a.b-c<0x1F 1.5e-3 2.e -> ... ^bb0 a.b$"); s.Peek() != ""; {
		got = append(got, s.Next())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAttributeEnds(t *testing.T) {
	for _, attr := range []string{
		`"a>" : i8`, `-1.0 : f32`, `@a::@"b c"`, `#d.m<(i8) -> i8>`, `#d<m "]">`, `{a = [1, 2]}`, `(i8) -> (i8, i8)`,
		`affine_set<(d) : (d >= 0, d <= 9)>`, `dense<[1]> : tensor<1xi8>`, `distinct[0]<unit>`, `loc("a":1:2)`,
	} {
		s := NewScanner(attr + ", rest")
		if got := s.Span(s.Attribute); got != attr || s.Err() != nil {
			t.Errorf("read %q of %q: %v", got, attr, s.Err())
		}
	}
	for _, broken := range []string{"[1, 2", "{a = 1]"} {
		s := NewScanner(broken)
		if s.Attribute(); s.Err() == nil {
			t.Errorf("%q has no error", broken)
		}
	}
}

func TestQuoting(t *testing.T) {
	if got, want := Quote("a\\\"\n\xff"), `"a\\\22\0A\FF"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for b := range 256 {
		value := string([]byte{byte(b), '\\'})
		quoted := KeywordOrString(value)
		if got, ok := Unquote(quoted); !ok || got != value || tokenLength(quoted+` "`) != len(quoted) {
			t.Errorf("%q came back from %s as %q", value, quoted, got)
		}
	}
}

func TestEnumWords(t *testing.T) {
	cases := []EnumCase{{Text: "none"}, {Text: "a", Value: 1}, {Text: "b", Value: 2}, {Text: "c", Value: 4}, {Text: "ab", Value: 3}}
	for _, c := range []struct {
		isBitEnum, primaryGroups bool
		value                    uint64
		want                     string
	}{
		{false, false, 3, "[ab] true"}, {false, false, 5, "[] false"}, {true, false, 0, "[none] true"},
		{true, false, 7, "[a b c ab] true"}, {true, true, 7, "[ab c] true"}, {true, true, 9, "[a] false"},
	} {
		if got := fmt.Sprint(EnumWords(cases, c.isBitEnum, c.primaryGroups, c.value)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestLocations(t *testing.T) {
	for location, want := range map[string]FileRange{
		`loc("a":1:2)`:                            {"a", 1, 2, 1, 2},
		`loc("a":1:2 to :9)`:                      {"a", 1, 2, 1, 9},
		`loc(callsite("n" at "a\22":1:2 to 3:4))`: {`a"`, 1, 2, 3, 4},
		`loc("n"(unknown))`:                       {},
	} {
		if got, _ := FirstFile(location); got != want {
			t.Errorf("%s: got %v, want %v", location, got, want)
		}
	}
	if got, _ := FirstName(`loc(fused<"pass">["layer/1", "b"])`); got != "layer/1" {
		t.Errorf("the name is %q", got)
	}
}

func TestMeasure(t *testing.T) {
	for text, want := range map[string]Depth{
		`i32 "([{" // ([{`:                                      0,
		`tuple<tuple<i8>, tuple<i8>>`:                           2 * Level,
		`"a.b"() ({ "a.b"() ({}) })`:                            2 * Level,
		`affine_set<(d) : (d <= 1, d >= 0)>`:                    2 * Level,
		`affine_map<(d) -> (d + 1 mod 2)>`:                      4 * Level,
		"#a = [1]\n#b = [#a]\n#c = [#b]":                        3 * Level,
		"!a = i1\n!b = () -> !a\n!c = () -> !b":                 2 * Level,
		`loc("a"("b"(unknown)))`:                                2 * LocationLevel,
		"#a = #llvm.di_file<>\n#b = #llvm.di_module<file = #a>": 2 * LocationLevel,
	} {
		if got, err := Measure(text); got != want || err != nil {
			t.Errorf("%s: got %d and %v, want %d", text, got, err, want)
		}
	}
	if _, err := Measure("\n" + strings.Repeat("[", MaxNesting+1)); err == nil || !strings.HasPrefix(err.Error(), "line 2 ") {
		t.Errorf("got %v", err)
	}
}
