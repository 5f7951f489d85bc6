package core

import (
	"fmt"
	"strings"
)

// MaxNesting limits how deep regions, types, attributes, locations and affine
// expressions nest. MLIR recurses over them and would overflow the C stack.
const MaxNesting = 512

// Nest makes a composite type, attribute, location or affine expression out of
// parts, and panics instead if it would nest too deeply. All are addresses.
func (c *Context) Nest(build func() uintptr, parts ...uintptr) uintptr {
	depth := 0
	for _, part := range parts {
		depth = max(depth, c.depths[part])
	}
	if depth++; depth > MaxNesting {
		Fail("a type, attribute, location or affine expression would nest deeper than the limit of %d", MaxNesting)
	}
	ptr := build()
	c.noteDepth(ptr, depth)
	return ptr
}

// noteDepth keeps the first depth, since a constructor that simplifies may return one of its parts.
func (c *Context) noteDepth(ptr uintptr, depth int) {
	if _, known := c.depths[ptr]; !known && ptr != 0 {
		put(&c.depths, ptr, depth)
	}
}

// nestingScanner measures MLIR text without parsing it.
type nestingScanner struct {
	open      []byte         // the closers awaited
	depth     int            // len(open), less those that are freeCloser
	operators int            // in the current affine expression, each of which nests it
	aliases   map[string]int // how deep each alias is
	defining  string
	valueAt   int // how much text is left where the value of that alias starts
	deepest   int
}

// freeCloser awaits the ")" of a "({" or a "loc(", which are no level of their own.
const freeCloser = 0

// textDepth returns how deep text nests. Past the limit it stops, and the error says where.
func textDepth(text string) (int, error) {
	var s nestingScanner
	for i := 0; i < len(text); i++ {
		if !significant[text[i]] {
			continue
		}
		if char := text[i]; char == ',' || char == ':' || char == '=' {
			s.operators = 0
			continue
		}
		i = s.scan(text, i)
		if s.deepest > MaxNesting {
			return 0, fmt.Errorf("line %d nests deeper than the limit of %d", 1+strings.Count(text[:i], "\n"), MaxNesting)
		}
	}
	return s.deepest, nil
}

var significant = [256]bool{
	'"': true, '/': true, '(': true, ')': true, '[': true, ']': true, '{': true, '}': true, '<': true, '>': true,
	'@': true, '#': true, '!': true, '+': true, '-': true, '*': true, 'm': true, 'v': true, ',': true, ':': true, '=': true,
}

// scan takes the token at text[i] and returns the index of its last byte.
func (s *nestingScanner) scan(text string, i int) int {
	rest := text[i:]
	if s.defining != "" && len(s.open) == 0 && len(rest) < s.valueAt && startsOp(rest) {
		s.defining = ""
	}
	switch char := rest[0]; char {
	case '"':
		return i + quotedLength(rest) - 1
	case '/':
		if strings.HasPrefix(rest, "//") {
			if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
				return i + end
			}
			return len(text) - 1
		}
	case '(', '[', '{', '<':
		s.push(text[:i], rest)
	case ')', ']', '}':
		s.pop(char)
	case '>':
		if len(s.open) > 0 && s.open[len(s.open)-1] == '>' {
			s.pop(char)
		}
	case '#', '!':
		return i + s.alias(rest) - 1
	case '@':
		s.operators = 0
	default:
		if strings.HasPrefix(rest, "->") {
			return i + 1
		}
		if isOperator(text, i) {
			s.operators++
			s.reach(s.depth + s.operators)
		}
	}
	return i
}

// startsOp reports whether the first token of rest, outside all brackets, cannot go on with an alias's value.
func startsOp(rest string) bool {
	return rest[0] == '{' || rest[0] == '@' || rest[0] == '"' && strings.HasPrefix(rest[quotedLength(rest):], "(")
}

func isOperator(text string, i int) bool {
	switch text[i] {
	case 'm':
		return strings.HasPrefix(text[i:], "mod") && (i+3 == len(text) || !isNameByte(text[i+3]))
	case 'v':
		return strings.HasSuffix(text[:i], "floordi") || strings.HasSuffix(text[:i], "ceildi")
	}
	return true
}

func (s *nestingScanner) push(before, rest string) {
	switch {
	case strings.HasPrefix(rest, "<="):
	case strings.HasPrefix(rest, "({"), rest[0] == '(' && strings.HasSuffix(before, "loc") && !strings.HasPrefix(skipSpace(rest[1:]), "loc"):
		s.open = append(s.open, freeCloser)
	default:
		s.open = append(s.open, ")]}>"[strings.IndexByte("([{<", rest[0])])
		s.depth++
		s.reach(s.depth)
	}
}

// pop closes the innermost bracket, and before it any "<" that was a comparison.
func (s *nestingScanner) pop(closer byte) {
	for len(s.open) > 0 {
		top := s.open[len(s.open)-1]
		s.open = s.open[:len(s.open)-1]
		if top != freeCloser {
			s.depth--
		}
		if top != '>' || closer == '>' {
			return
		}
	}
}

// alias takes a definition or a use of #name or !name, and returns the name's length.
func (s *nestingScanner) alias(rest string) int {
	n := len(rest) - len(strings.TrimLeft(rest[1:], "0123456789"))
	for numbered := n > 1; !numbered && n < len(rest) && isNameByte(rest[n]); {
		n++
	}
	if value, defines := strings.CutPrefix(skipSpace(rest[n:]), "="); defines && len(s.open) == 0 {
		s.defining, s.valueAt = rest[:n], len(skipSpace(value))
	} else if rest[:n] != s.defining {
		// The result of a function type, for one, is nested without any bracket.
		s.reach(max(s.depth, 1) + s.aliases[rest[:n]])
	}
	return n
}

// skipSpace returns text without the white space and comments that it starts with.
func skipSpace(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\r\n\x00")
		end := 0
		if strings.HasPrefix(text, "//") {
			end = strings.IndexAny(text, "\r\n")
		}
		if end <= 0 {
			return text
		}
		text = text[end:]
	}
}

func (s *nestingScanner) reach(depth int) {
	s.deepest = max(s.deepest, depth)
	if s.defining != "" && depth > s.aliases[s.defining] {
		put(&s.aliases, s.defining, depth)
	}
}

func isNameByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b == '$' || b == '.' || b == '-'
}

// quotedLength returns the length of the string literal that starts text.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"', '\n':
			return i + 1
		}
	}
	return len(text)
}
