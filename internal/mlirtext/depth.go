package mlirtext

import (
	"fmt"
	"strings"
)

// MLIR recurses over whatever nests, and would overflow its stack some thousands of levels down.
const (
	// MaxNesting limits how deep regions, types, attributes and affine expressions nest.
	MaxNesting = 512
	// MaxLocationNesting is the limit for locations and debug info, which inlining makes deep.
	MaxLocationNesting = 4096
)

// Depth measures nesting, so that levels of both kinds count toward one limit.
type Depth int

// The depth of one level, and the most that is allowed.
const (
	LocationLevel Depth = 1
	Level         Depth = MaxLocationNesting / MaxNesting
	MaxDepth      Depth = MaxLocationNesting
)

// TooDeep completes a complaint such as "line 3 nests".
func TooDeep() string {
	return fmt.Sprintf("deeper than the limit of %d, or of %d for locations and debug info", MaxNesting, MaxLocationNesting)
}

// Measure returns how deep text nests. Past the limit it stops, and the error says where.
func Measure(text string) (Depth, error) {
	m := measurer{Scanner: NewScanner(text), bracket: bracket{level: Level}}
	for token := m.Next(); token != ""; token = m.Next() {
		if m.take(token); m.deepest > MaxDepth {
			return 0, fmt.Errorf("line %d nests %s", 1+strings.Count(text[:m.pos], "\n"), TooDeep())
		}
		if m.previous = token; len(m.outer) > 0 {
			m.skipPlain()
		}
	}
	return m.deepest, nil
}

// skipPlain quickly passes over the commonest tokens inside brackets, which add no depth.
func (m *measurer) skipPlain() {
	text, i := m.text, m.pos
	for i < len(text) {
		switch c := text[i]; {
		case space.has(c):
			i++
			continue
		case c == ',' || c == ':' || c == '=':
			m.operators = 0
			i++
		case c == '%':
			i += 1 + suffixLength(text[i+1:])
		case letter.has(c) && c != 'm' && c != 'f' && c != 'c' && c != 'l': // no operator, and not "loc"
			i += (letter | digit | dollarOrDot).run(text[i:])
		default:
			return
		}
		m.pos, m.previous = i, ""
	}
}

// A bracket is an open one, or at first the whole text.
type bracket struct {
	closer byte
	depth  Depth
	level  Depth // what each level inside it adds
}

type measurer struct {
	Scanner
	bracket             // the innermost
	outer     []bracket // those around it
	previous  string
	operators Depth            // in the current affine expression, each of which nests it
	aliases   map[string]Depth // how deep each is
	defining  string           // the alias whose value is being read
	deepest   Depth
}

func (m *measurer) take(token string) {
	if m.defining != "" && len(m.outer) == 0 && m.previous != "=" && m.startsOp(token) {
		m.defining = ""
	}
	switch token[0] {
	case ',', ':', '=', '@':
		m.operators = 0
	case '(', '[', '{', '<':
		m.open(token[0])
	case ')', ']', '}':
		// Any "<" that is still open was a comparison.
		for m.closer == '>' {
			m.close()
		}
		m.close()
	case '>':
		if m.closer == '>' {
			m.close()
		}
	case '#', '!':
		m.alias(token)
	case '+', '-', '*', 'm', 'f', 'c':
		switch token {
		case "+", "-", "*", "mod", "floordiv", "ceildiv":
			m.operators++
			m.reach(m.depth + m.operators*Level)
		}
	}
}

// startsOp reports whether a token outside all brackets cannot go on with an alias's value.
func (m *measurer) startsOp(token string) bool {
	return token == "{" || token[0] == '@' || token[0] == '%' || IsString(token) && m.Peek() == "("
}

func (m *measurer) open(opener byte) {
	inner := bracket{closers[strings.IndexByte(openers, opener)], m.depth, m.level}
	switch rest := m.text[m.pos:]; {
	case opener == '<' && strings.HasPrefix(rest, "="):
		return
	case opener == '(' && strings.HasPrefix(rest, "{"): // the regions of a generic op are one level
	case opener == '(' && m.previous == "loc", opener == '<' && strings.HasPrefix(m.previous, "#llvm.di_"):
		if inner.level = LocationLevel; opener == '<' || m.level == LocationLevel {
			inner.depth += LocationLevel
		}
	default:
		inner.depth += m.level
	}
	m.outer, m.bracket = append(m.outer, m.bracket), inner
	m.reach(m.depth)
}

func (m *measurer) close() {
	if last := len(m.outer) - 1; last >= 0 {
		m.bracket, m.outer = m.outer[last], m.outer[:last]
	}
}

// alias takes a definition or a use of #name or !name.
func (m *measurer) alias(name string) {
	if len(m.outer) == 0 && m.Peek() == "=" {
		m.defining = name
	} else if depth, known := m.aliases[name]; known && name != m.defining {
		// The result of a function type, for one, is nested without any bracket.
		m.reach(max(m.depth, m.level) + depth)
	}
}

func (m *measurer) reach(depth Depth) {
	m.deepest = max(m.deepest, depth)
	if m.defining != "" && depth > m.aliases[m.defining] {
		if m.aliases == nil {
			m.aliases = map[string]Depth{}
		}
		m.aliases[m.defining] = depth
	}
}
