package asmformat

import "strings"

// A Spacer gives the elements of a format the spaces that the printer of MLIR 19
// to 22 puts between them. They matter when the dialect is not linked, since the
// text is then kept as it is. The zero Spacer stands just after the mnemonic.
type Spacer struct {
	tight       bool // the last element wants no space after it
	punctuation bool // the last element was no word
}

// Literal returns what is printed for the text that a format has in backquotes.
func (s *Spacer) Literal(text string) string {
	if isSpace(text) {
		s.tight, s.punctuation = true, s.punctuation || text == ""
		return strings.ReplaceAll(text, `\n`, "\n")
	}
	hugging := "<>(){}[],"
	if s.punctuation {
		hugging = ">)}],"
	}
	spaced := !s.tight && (len(text) > 1 || !strings.Contains(hugging, text))
	s.tight = len(text) == 1 && strings.Contains("<({[", text)
	s.punctuation = !isWordStart(text[0])
	if spaced {
		return " " + text
	}
	return text
}

// Value returns the space, if any, that goes before a parameter or a list of them.
func (s *Spacer) Value() string {
	spaced := !s.tight || !s.punctuation
	*s = Spacer{}
	if spaced {
		return " "
	}
	return ""
}

// OpLiteral is Literal for an op's format, where white space has other effects.
func (s *Spacer) OpLiteral(text string) string {
	switch text {
	case `\n`:
		return "\n"
	case " ":
		*s = Spacer{tight: true}
		return " "
	}
	return s.Literal(text)
}

// Dictionary notes an attr-dict or a prop-dict, which brings its own space.
func (s *Spacer) Dictionary() { s.punctuation = false }
