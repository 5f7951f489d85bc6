package tblgenjson

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A scanner checks JSON syntax without building anything. It is several times
// faster than encoding/json, which would otherwise be most of a generator's
// run time. After an error it stays at the end of the text, so loops stop.
type scanner struct {
	text  string
	pos   int
	depth int
	err   error
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.pos < len(s.text); s.pos++ {
		if c := s.text[s.pos]; !isSpace(c) {
			return c
		}
	}
	return 0
}

// fail records the first error, with its line and column.
func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		before := s.text[:s.pos]
		line := strings.Count(before, "\n") + 1
		column := len(before) - strings.LastIndexByte(before, '\n')
		s.err = fmt.Errorf("%d:%d: %s", line, column, fmt.Sprintf(format, args...))
	}
	s.pos = len(s.text)
}

func (s *scanner) unexpected(want string) {
	if s.pos >= len(s.text) {
		s.pos = len(s.text)
		s.fail("the dump is cut off; %s", remedy)
		return
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.pos:])
	s.fail("invalid JSON: found %q, expected %s; %s", r, want, remedy)
}

// open enters the array or object that is next and reports whether it has an
// element. With more, it makes a loop over the elements.
func (s *scanner) open(closer byte) bool {
	if s.depth++; s.depth > maxDepth {
		s.fail("nested deeper than the limit of %d; flatten this value", maxDepth)
		return false
	}
	s.pos++
	return !s.close(closer)
}

// more reports whether another element follows the one just scanned.
func (s *scanner) more(closer byte) bool {
	if s.peek() == ',' {
		s.pos++
		return true
	}
	if !s.close(closer) {
		s.unexpected("',' or '" + string(closer) + "'")
	}
	return false
}

func (s *scanner) close(closer byte) bool {
	if s.peek() != closer {
		return false
	}
	s.pos++
	s.depth--
	return true
}

// key scans an object's key and its colon, and stops at the value.
func (s *scanner) key() string {
	if s.peek() != '"' {
		s.unexpected("a key")
		return ""
	}
	start := s.pos
	escaped := s.string()
	quoted := s.text[start:s.pos]
	if s.peek() != ':' {
		s.unexpected("':'")
		return ""
	}
	s.pos++
	s.peek()
	if escaped {
		return unquote(quoted)
	}
	return quoted[1 : len(quoted)-1]
}

// plain holds the bytes that stand for themselves in a string.
var plain = func() (table [256]bool) {
	for c := ' '; c < 256; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

// string scans the string that is next and reports whether it has escapes.
func (s *scanner) string() (escaped bool) {
	text := s.text
	for i := s.pos + 1; s.err == nil; i = s.pos {
		for i < len(text) && plain[text[i]] {
			i++
		}
		s.pos = i
		if s.accept(`"`) {
			break
		}
		if !s.accept(`\`) {
			s.unexpected("the end of the string")
			break
		}
		escaped = true
		s.escape()
	}
	return escaped
}

func (s *scanner) escape() {
	if s.accept(`"\/bfnrt`) {
		return
	}
	ok := s.accept("u")
	for range 4 {
		ok = ok && s.accept("0123456789abcdefABCDEF")
	}
	if !ok {
		s.unexpected("an escape sequence")
	}
}

// accept consumes the next byte if it is in set.
func (s *scanner) accept(set string) bool {
	if s.pos < len(s.text) {
		for i := range len(set) {
			if set[i] == s.text[s.pos] {
				s.pos++
				return true
			}
		}
	}
	return false
}

func (s *scanner) digits() {
	start := s.pos
	for s.pos < len(s.text) && isDigit(s.text[s.pos]) {
		s.pos++
	}
	if s.pos == start {
		s.unexpected("a digit")
	}
}

func (s *scanner) number() {
	s.accept("-")
	if !s.accept("0") {
		s.digits()
	}
	if s.accept(".") {
		s.digits()
	}
	if s.accept("eE") {
		s.accept("+-")
		s.digits()
	}
}

func (s *scanner) word(word string) {
	for i := range len(word) {
		if !s.accept(word[i : i+1]) {
			s.unexpected(word)
			return
		}
	}
}

// skip scans any value and returns its text, or "" after an error.
func (s *scanner) skip() string {
	c := s.peek()
	start := s.pos
	switch {
	case c == '"':
		s.string()
	case c == '[':
		for ok := s.open(']'); ok; ok = s.more(']') {
			s.skip()
		}
	case c == '{':
		for ok := s.open('}'); ok; ok = s.more('}') {
			s.key()
			s.skip()
		}
	case c == 'n':
		s.word("null")
	case c == 't':
		s.word("true")
	case c == 'f':
		s.word("false")
	case c == '-' || isDigit(c):
		s.number()
	default:
		s.unexpected("a value")
	}
	return s.since(start)
}

// since returns the text scanned since start, or "" after an error.
func (s *scanner) since(start int) string {
	if s.err != nil {
		return ""
	}
	return s.text[start:s.pos]
}
