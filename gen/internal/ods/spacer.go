package ods

import "strings"

// A Spacer lays out the elements of a type's or attribute's assembly format
// with the spaces that MLIR's own printer puts between them. They matter when
// the dialect is not linked, since the text is then kept as it is.
type Spacer struct {
	text        string
	tight       bool // the last element wants no space after it
	punctuation bool // the last element was no word
}

// Raw adds text, such as the mnemonic, that takes no part in spacing.
func (s *Spacer) Raw(text string) { s.text += text }

// Literal adds what the format has between backquotes.
func (s *Spacer) Literal(text string) {
	if text == "" || text == " " || text == `\n` {
		if text != "" {
			s.text += " "
		}
		s.tight, s.punctuation = true, true
		return
	}
	hugging := "<>(){}[],"
	if s.punctuation {
		hugging = ">)}],"
	}
	if !s.tight && (len(text) > 1 || !strings.Contains(hugging, text)) {
		s.text += " "
	}
	s.text += text
	s.tight = len(text) == 1 && strings.Contains("<({[", text)
	s.punctuation = !isWordStart(text[0])
}

// Variable adds the space, if any, that goes before a parameter's value.
func (s *Spacer) Variable() {
	if !s.tight || !s.punctuation {
		s.text += " "
	}
	s.tight, s.punctuation = false, false
}

// Take returns the text added since the last call.
func (s *Spacer) Take() string {
	text := s.text
	s.text = ""
	return text
}

func isWordStart(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
