package asmformat

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var testMembers = []Member{
	{Name: "a", Role: Operand}, {Name: "b", Role: Operand, MayLack: true}, {Name: "r", Role: Result, MayLack: true},
	{Name: "n", Role: Attribute, MayLack: true, Typed: true}, {Name: "p", Role: Property, MayLack: true, Peekable: true},
	{Name: "g", Role: Region}, {Name: "s", Role: Successor},
}

var opFormats = []string{
	"$a `,` $b $s attr-dict-with-keyword $g `:` type($a) `->` qualified(type($r))",
	"operands regions successors prop-dict attr-dict `:` functional-type(operands, results)",
	"$a (`(` $b^ `:` type($b) `)`) : (`none`)? ($p^)? `` ` ` `\\n` $g $s qualified($n) attr-dict",
	"$a oilist(`b` `(` $b `)` | `n` $n | `bare`) $g $s attr-dict",
	`$a custom<F>($b, type($b), ref($a), "x \" \\  y", $g, $s, attr-dict) (custom<G>($n, ref(type($b)))^)?`,
}

var opWords = map[Kind]string{
	PropDict: "prop-dict", Operands: "operands", Results: "results", Regions: "regions", Successors: "successors",
	Type: "type", FunctionalType: "functional-type", Ref: "ref",
}

// unparseOp writes elements back as a format.
func unparseOp(elements []*Element, anchor *Element, separator string) string {
	var parts []string
	for _, e := range elements {
		text := opWords[e.Kind]
		switch e.Kind {
		case Literal, Clause:
			text = strings.TrimSpace("`" + e.Text + "` " + unparseOp(e.Children, nil, " "))
		case Variable:
			text = "$" + testMembers[e.Param].Name
		case String:
			text = `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(e.Text) + `"`
		case AttrDict:
			text = map[string]string{"": "attr-dict", "attributes": "attr-dict-with-keyword"}[e.Text]
		case Custom:
			text = "custom<" + e.Text + ">"
		case OIList:
			text = "oilist(" + unparseOp(e.Children, nil, " | ") + ")"
		case Group:
			if text = "(" + unparseOp(e.Children, e.Anchor, " ") + ")"; e.Else != nil {
				text += " : (" + unparseOp(e.Else, e.Anchor, " ") + ")"
			}
			text += "?"
		}
		if e.Args != nil {
			text += "(" + unparseOp(e.Args, nil, ", ") + ")"
		}
		if e.Qualified {
			text = "qualified(" + text + ")"
		}
		if e == anchor {
			text += "^"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, separator)
}

// The generator's tests compare what is refused with mlir-tblgen.
func TestParseOp(t *testing.T) {
	for _, format := range opFormats {
		spread := strings.Replace("\n\t"+format+"\r\n", " attr-dict", "\n   attr-dict", 1)
		f, err := ParseOp(spread, testMembers)
		if err == nil {
			err = f.Check(testMembers)
		}
		if err != nil {
			t.Errorf("%s: %v", format, err)
		} else if got := unparseOp(f.Elements, nil, " "); got != format || OneLine(spread) != format {
			t.Errorf("%s is read as %s, and on one line is %s", format, got, OneLine(spread))
		}
	}
}

// FuzzParseOp checks that a format that is accepted has each operand, region and successor
// just once, and means the same on one line and when it is written back.
func FuzzParseOp(f *testing.F) {
	for _, format := range opFormats {
		f.Add(format)
	}
	f.Fuzz(func(t *testing.T, format string) {
		parsed, err := ParseOp(format, testMembers)
		if err != nil || parsed.Check(testMembers) != nil {
			return
		}
		times := make([]int, len(testMembers))
		for e := range All(parsed.Elements...) {
			for i, m := range testMembers {
				if role, isWhole := wholeRoles[e.Kind]; isWhole && role == m.Role || e.Kind == Variable && e.Param == i {
					times[i]++
				}
			}
			if e.Kind == Group && (len(Parsed(e.Children)) == 0 || slices.Contains(e.Else, e.Anchor) != e.Inverted) {
				t.Errorf("a group has no guard, or its anchor is in the wrong branch")
			}
		}
		if got := fmt.Sprint(times[0], times[1], times[2], times[5], times[6]); got != "1 1 0 1 1" || times[3] > 1 || times[4] > 1 {
			t.Errorf("it has the members %v times", times)
		}
		text := unparseOp(parsed.Elements, nil, " ")
		for _, variant := range []string{text, OneLine(format)} {
			if again, err := ParseOp(variant, testMembers); err != nil || unparseOp(again.Elements, nil, " ") != text {
				t.Errorf("as %q, it means something else: %v", variant, err)
			}
		}
	})
}
