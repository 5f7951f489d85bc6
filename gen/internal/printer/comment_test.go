package printer

import (
	"go/format"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	d := docf("T is a thing.")
	d.markdown(`
    One paragraph
    on two lines.

    #### Example

    ` + "```mlir" + `
    a {
      b
    }
    ` + "```" + `
    - first
      goes on
    - second
  `)
	const want = `// T is a thing.
//
// One paragraph on two lines.
//
// # Example
//
//	a {
//	  b
//	}
//
// Here:
//   - first goes on
//   - second`
	if got := d.comment(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnyTextMakesAStableComment(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n\n", " ", "    ", "\t", "\r", "- ", "1. ", "# ", "```", "``", "''", "|", "{", "}", `\`, "word", "Title",
		"*/", "//", "go:generate", "+build x", "+", "build", "[a]: http://b", "[a]", "\x00", "\ufeff", "\xff", "\u00a0", ":",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 20 {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		d := docf("T is a thing.")
		d.markdown(text.String())
		source := "package p\n\n" + d.comment() + "\ntype T int\n"
		if formatted, err := format.Source([]byte(source)); err != nil || string(formatted) != source {
			t.Fatalf("%q gives\n%s\nwhich gofmt turns into\n%s%v", &text, source, formatted, err)
		}
	}
}
