package mlirtext

import (
	"fmt"
	"strconv"
	"strings"
)

// Quote returns s as MLIR prints a string.
func Quote(s string) string {
	text := []byte{'"'}
	for _, b := range []byte(s) {
		switch {
		case b == '\\':
			text = append(text, `\\`...)
		case b < ' ' || b > '~' || b == '"':
			text = fmt.Appendf(text, `\%02X`, b)
		default:
			text = append(text, b)
		}
	}
	return string(append(text, '"'))
}

// KeywordOrString quotes s unless it is one bare word.
func KeywordOrString(s string) string {
	if IsKeyword(s) {
		return s
	}
	return Quote(s)
}

// Unquote returns the value of a token that is a string or a bare word.
func Unquote(token string) (string, bool) {
	if !IsString(token) {
		return token, IsKeyword(token)
	}
	var value []byte
	for rest := token[1:]; rest != `"`; {
		switch {
		case len(rest) < 2:
			return "", false
		case rest[0] != '\\':
			value, rest = append(value, rest[0]), rest[1:]
		case strings.IndexByte(`"\nt`, rest[1]) >= 0:
			value, rest = append(value, "\"\\\n\t"[strings.IndexByte(`"\nt`, rest[1])]), rest[2:]
		default:
			b, err := strconv.ParseUint(rest[1:min(3, len(rest))], 16, 8)
			if err != nil || len(rest) < 3 {
				return "", false
			}
			value, rest = append(value, byte(b)), rest[3:]
		}
	}
	return string(value), true
}

// Symbol returns a dialect's type or attribute as MLIR prints it, given its
// sigil and the text that the dialect prints.
func Symbol(sigil, dialect, body string) string {
	s := NewScanner(body)
	if name := s.Next(); IsKeyword(name) && name[0] != '_' && !strings.Contains(name, "$") {
		if strings.HasPrefix(body, name+"<") {
			s.Item()
		}
		if s.pos == len(body) && s.err == nil {
			return sigil + dialect + "." + body
		}
	}
	return sigil + dialect + "<" + body + ">"
}

// ClassOf returns the dialect and the mnemonic of a dialect's type or attribute, in either spelling.
func ClassOf(text string) (dialect, mnemonic string) {
	if strings.IndexAny(text, "#!") != 0 {
		return "", ""
	}
	end := strings.IndexAny(text, ".<")
	if end < 0 {
		return "", ""
	}
	body := text[end+1:]
	body = body[space.run(body):]
	return text[1:end], body[:(letter | digit | dollarOrDot).run(body)]
}
