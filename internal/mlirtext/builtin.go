package mlirtext

import "strings"

// This file takes apart the prints of builtin attributes for which the C API has no getter.

// SetAsMap rewrites an affine_set as an affine_map whose results are its constraints.
func SetAsMap(set string) (asMap string, equalities []bool) {
	s := NewScanner(set)
	s.Expect("affine_set<")
	inputs := s.Until(":")
	s.Expect(": (")
	var results []string
	for more := true; more; more = s.Take(",") {
		results = append(results, s.Span(func() {
			for token := s.Peek(); token != ">" && token != "=" && token != ""; token = s.Peek() {
				s.Item()
			}
		}))
		equalities = append(equalities, s.Next() == "=")
		s.Expect("= 0")
	}
	return "affine_map<" + inputs + " -> (" + strings.Join(results, ", ") + ")>", equalities
}

// DenseArray returns the element type and the elements of an array<...>.
func DenseArray(array string) (elementType string, elements []string) {
	s := NewScanner(array)
	s.Expect("array<")
	elementType = s.Next()
	for more := s.Take(":"); more; more = s.Take(",") {
		elements = append(elements, s.Until(","))
	}
	return elementType, elements
}

// Number returns an integer or float attribute without its type.
func Number(attr string) string {
	s := NewScanner(attr)
	return s.Until(":")
}

// ResourceName returns the name in a dense_resource<...>.
func ResourceName(attr string) string {
	s := NewScanner(attr)
	s.Expect("dense_resource<")
	name, _ := Unquote(s.Next())
	return name
}

// ReplaceSymbols calls change with the names of each symbol reference in text, such
// as @a::@b. If that changes them and returns true, they replace the reference.
func ReplaceSymbols(text string, change func(names []string) bool) (replaced string, changed bool) {
	var out strings.Builder
	copied := 0
	for s := NewScanner(text); s.Peek() != ""; {
		if !strings.HasPrefix(s.Peek(), "@") {
			s.Next()
			continue
		}
		reference := s.Span(s.Attribute)
		var names []string
		for parts := NewScanner(reference); parts.Peek() != ""; {
			if token, isName := strings.CutPrefix(parts.Next(), "@"); isName {
				name, _ := Unquote(token)
				names = append(names, name)
			}
		}
		if change(names) {
			for i, name := range names {
				names[i] = "@" + KeywordOrString(name)
			}
			out.WriteString(text[copied:s.pos-len(reference)] + strings.Join(names, "::"))
			copied, changed = s.pos, true
		}
	}
	return out.String() + text[copied:], changed
}
