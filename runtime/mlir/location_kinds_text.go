package mlir

import (
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// inspectsLocations is the first MLIR whose C API takes locations apart. For
// earlier ones, this file splits the printed text and parses the parts.
const inspectsLocations = 21

// innerText returns what loc( ) encloses.
func (loc Location) innerText() string {
	text := loc.String()
	return text[len("loc(") : len(text)-1]
}

func (loc Location) parsePart(text string) Attribute {
	if strings.Contains(text, "distinct[") { // parsing would make another one
		core.Need(inspectsLocations, "taking apart a location that holds a distinct attribute")
	}
	return mustParseAttr(loc.core().Context(), text).Wrapper().(Attribute)
}

func (loc Location) parseChild(text string) Location {
	return loc.parsePart("loc(" + text + ")").(LocationAttr).Value()
}

func (loc Location) nameFromText() (name string, child Location, ok bool) {
	text := loc.innerText()
	if _, _, isFile := loc.FileRange(); isFile || text[0] != '"' {
		return "", Location{}, false
	}
	quoted, rest := cutOutsideBrackets(text, "(")
	name = unescape(quoted[1 : len(quoted)-1])
	if rest == "" {
		return name, NewUnknownLocation(loc.Context()), true
	}
	return name, loc.parseChild(strings.TrimSuffix(rest, ")")), true
}

func (loc Location) callSiteFromText() (callee, caller Location, ok bool) {
	text, ok := strings.CutPrefix(loc.innerText(), "callsite(")
	if !ok {
		return Location{}, Location{}, false
	}
	first, second := cutOutsideBrackets(strings.TrimSuffix(text, ")"), " at ")
	return loc.parseChild(first), loc.parseChild(second), true
}

func (loc Location) fusedFromText() (parts []Location, metadata Attribute, ok bool) {
	text, ok := strings.CutPrefix(loc.innerText(), "fused")
	if !ok {
		return nil, nil, false
	}
	angled, list := cutOutsideBrackets(strings.TrimSuffix(text, "]"), "[")
	if angled != "" {
		metadata = loc.parsePart(angled[1 : len(angled)-1])
	}
	for list != "" {
		var part string
		part, list = cutOutsideBrackets(list, ", ")
		parts = append(parts, loc.parseChild(part))
	}
	return parts, metadata, true
}

// cutOutsideBrackets cuts printed text at the first separator that is in no string and no bracket.
func cutOutsideBrackets(text, separator string) (before, after string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case depth == 0 && strings.HasPrefix(rest, separator):
			return text[:i], rest[len(separator):]
		case rest[0] == '"':
			i += quotedPosition().FindStringSubmatchIndex(rest)[3]
		case strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, ">="):
			i++
		case strings.IndexByte("([{<", rest[0]) >= 0:
			depth++
		case strings.IndexByte(")]}>", rest[0]) >= 0:
			depth--
		}
	}
	return text, ""
}
