package names

import (
	"slices"
	"strings"
	"unicode"
)

// NoteHelpers gives the package's hand-written functions to what they are named
// after, so that doc comments can point to them. For and LoadAt belong to the
// ops with the longest stems that start them.
func (p *Package) NoteHelpers(functions []string) {
	byStem := map[string]*Op{}
	for _, op := range p.Ops {
		byStem[op.Stem] = op
	}
	constructors := map[string]bool{}
	for _, d := range slices.Concat(p.Types, p.Attrs) {
		_, d.HasHelper = slices.BinarySearch(functions, d.New)
		constructors[d.New] = true
	}
	for _, name := range functions {
		if isMethod := strings.Contains(name, "."); isMethod || constructors[name] {
			continue
		}
		for end := len(name); end > 0; end-- {
			if op := byStem[name[:end]]; op != nil && (end == len(name) || unicode.IsUpper(rune(name[end]))) {
				op.Helpers = append(op.Helpers, name)
				break
			}
		}
	}
}
