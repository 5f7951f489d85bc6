package mlirtext

import (
	"fmt"
	"iter"
	"strings"
)

// A Scanner reads text from left to right. It keeps its first error, and from
// then on sees the end of the text. Copy it to look ahead.
type Scanner struct {
	text string
	pos  int // just after the last token
	err  error
}

// NewScanner returns a scanner at the start of text.
func NewScanner(text string) Scanner { return Scanner{text: text} }

// Err returns the first error.
func (s *Scanner) Err() error { return s.err }

// Failf notes an error, unless there is one already.
func (s *Scanner) Failf(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
	s.pos = len(s.text)
}

// Unexpected notes that the next token is not what was wanted.
func (s *Scanner) Unexpected(want string) {
	if token := s.Peek(); token != "" {
		s.Failf("expected %s, not %.40q", want, token)
	}
	s.Failf("expected %s at the end", want)
}

// start returns where the next token starts.
func (s *Scanner) start() int { return s.pos + spaceLength(s.text[s.pos:]) }

// Peek returns the next token, or "" at the end.
func (s *Scanner) Peek() string {
	rest := s.text[s.start():]
	return rest[:tokenLength(rest)]
}

// Next consumes and returns the next token.
func (s *Scanner) Next() string {
	start := s.start()
	s.pos = start + tokenLength(s.text[start:])
	return s.text[start:s.pos]
}

// Take consumes the next token if it is the given one.
func (s *Scanner) Take(token string) bool {
	if s.Peek() != token {
		return false
	}
	s.Next()
	return true
}

// Expect consumes the tokens of text, however they are spaced.
func (s *Scanner) Expect(text string) {
	for want := NewScanner(text); want.Peek() != ""; {
		if token := want.Next(); !s.Take(token) {
			s.Unexpected(fmt.Sprintf("%q", token))
		}
	}
}

// Span returns the text that read consumes.
func (s *Scanner) Span(read func()) string {
	start := s.start()
	read()
	return s.text[min(start, s.pos):s.pos]
}

// Until consumes items up to a token that is in no bracket, or to the end of
// the bracket that it is in. It returns their text.
func (s *Scanner) Until(token string) string {
	return s.Span(func() {
		for next := s.Peek(); next != token && (next == "," || !EndsValue(next)); next = s.Peek() {
			s.Item()
		}
	})
}

// Item consumes one token or, if that opens a bracket, all up to its match.
func (s *Scanner) Item() {
	var awaited []byte
	for {
		token := s.Next()
		switch {
		case token == "":
			s.Failf("the text ends too early")
			return
		case (token == "<" || token == ">") && len(awaited) > 0 && awaited[len(awaited)-1] == ')' && s.Peek() == "=":
			// A comparison in an integer set.
		case IsOpener(token):
			awaited = append(awaited, closers[strings.Index(openers, token)])
		case token != "," && EndsValue(token):
			if len(awaited) == 0 || awaited[len(awaited)-1] != token[0] {
				s.Failf("%q closes nothing", token)
				return
			}
			awaited = awaited[:len(awaited)-1]
		}
		if len(awaited) == 0 {
			return
		}
	}
}

// Symbol consumes a dialect's type or attribute, in either spelling, and returns
// the dialect and the text that the dialect parses.
func (s *Scanner) Symbol() (dialect, body string) {
	name := s.Next()
	if strings.IndexAny(name, "#!") != 0 {
		s.Failf("expected a dialect's type or attribute, not %.40q", name)
		return "", ""
	}
	dialect, body, pretty := strings.Cut(name[1:], ".")
	if !strings.HasPrefix(s.text[s.pos:], "<") {
		return dialect, body
	}
	brackets := s.Span(s.Item)
	if pretty || s.err != nil {
		return dialect, body + brackets
	}
	return dialect, brackets[1 : len(brackets)-1]
}

// Type consumes a type.
func (s *Scanner) Type() {
	switch token := s.Peek(); {
	case token == "(":
		s.Item()
		if s.Expect("->"); s.Peek() == "(" {
			s.Item()
		} else {
			s.Type()
		}
	case strings.HasPrefix(token, "!"):
		s.Symbol()
	case !IsKeyword(token):
		s.Unexpected("a type")
	default:
		switch s.Next() {
		case "complex", "memref", "tensor", "tuple", "vector":
			s.Item()
		}
	}
}

// AffineMap consumes a map that has no "affine_map<>" around it.
func (s *Scanner) AffineMap() {
	if s.Item(); s.Peek() == "[" {
		s.Item()
	}
	s.Expect("->")
	s.Item()
}

// Attribute consumes an attribute, with its type if it has one.
func (s *Scanner) Attribute() {
	switch token := s.Peek(); token {
	case "[", "{":
		s.Item()
	case "affine_map", "affine_set", "array", "loc", "strided":
		s.Next()
		s.Item()
	case "distinct":
		s.Next()
		s.Item()
		s.Item()
	case "dense", "dense_resource", "sparse":
		s.Next()
		s.Item()
		s.TrailingType()
	default:
		s.literal(token)
	}
}

func (s *Scanner) literal(token string) {
	switch {
	case strings.HasPrefix(token, "@"):
		s.Next()
		for ahead := *s; ahead.Take(":"); *s = ahead {
			if !ahead.Take(":") {
				return
			}
			ahead.Next()
		}
	case strings.HasPrefix(token, "#"):
		s.Symbol()
		s.TrailingType()
	case token == "-", IsNumber(token), IsString(token):
		s.Take("-")
		s.Next()
		s.TrailingType()
	default:
		s.Type() // which takes unit, true and false as well
	}
}

// TrailingType consumes a ": type", if there is one, and returns the type.
func (s *Scanner) TrailingType() string {
	if !s.Take(":") {
		return ""
	}
	return s.Span(s.Type)
}

// PropertiesOf returns the dictionary that an op in generic form prints as <{...}>.
func PropertiesOf(op string) (dictionary string, found bool) {
	s := NewScanner(op)
	for token := s.Next(); token != "" && !IsString(token); { // the results, and then the name
		token = s.Next()
	}
	if s.Item(); s.Peek() == "[" { // the operands, and the successors
		s.Item()
	}
	if !s.Take("<") || s.Peek() != "{" {
		return "", false
	}
	return s.Span(s.Item), true
}

// Dialects yields the dialect of each type and attribute that text names by one, after its offset.
func Dialects(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		s := NewScanner(text)
		for token := s.Next(); token != ""; token = s.Next() {
			if token[0] != '#' && token[0] != '!' || len(token) == 1 {
				continue
			}
			// Any other name is an alias.
			dialect, _, dotted := strings.Cut(token[1:], ".")
			if (dotted || strings.HasPrefix(text[s.pos:], "<")) && !yield(s.pos-len(token), dialect) {
				return
			}
		}
	}
}
