package mlir

import (
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// inspectsLocations is the first MLIR whose C API takes locations apart. For
// earlier ones, this file splits the printed text and parses the parts.
const inspectsLocations = 21

// scanner returns a scanner that stands just inside loc( ).
func (loc Location) scanner() mlirtext.Scanner {
	s := mlirtext.NewScanner(loc.text())
	s.Expect("loc(")
	return s
}

func (loc Location) parsePart(text string) Attribute {
	if strings.Contains(text, "distinct[") { // parsing would make another one
		native.Need(inspectsLocations, "taking apart a location that holds a distinct attribute")
	}
	return mustParseAttr(loc.core().Context(), text).Wrapper().(Attribute)
}

func (loc Location) parseChild(text string) Location {
	return loc.parsePart("loc(" + text + ")").(LocationAttr).Value()
}

func (loc Location) nameFromText() (name string, child Location, ok bool) {
	s := loc.scanner()
	if _, isFile := s.FileRange(); isFile || !mlirtext.IsString(s.Peek()) {
		return "", Location{}, false
	}
	if name, _ = mlirtext.Unquote(s.Next()); !s.Take("(") {
		return name, NewUnknownLocation(loc.Context()), true
	}
	return name, loc.parseChild(s.Until(")")), true
}

func (loc Location) callSiteFromText() (callee, caller Location, ok bool) {
	s := loc.scanner()
	if !s.Take("callsite") {
		return Location{}, Location{}, false
	}
	s.Expect("(")
	callee = loc.parseChild(s.Until("at"))
	s.Expect("at")
	return callee, loc.parseChild(s.Until(")")), true
}

func (loc Location) fusedFromText() (parts []Location, metadata Attribute, ok bool) {
	s := loc.scanner()
	if !s.Take("fused") {
		return nil, nil, false
	}
	if s.Take("<") {
		metadata = loc.parsePart(s.Span(s.Attribute))
		s.Expect(">")
	}
	for more := s.Take("[") && s.Peek() != "]"; more; more = s.Take(",") {
		parts = append(parts, loc.parseChild(s.Until(",")))
	}
	return parts, metadata, true
}
