// Package mlirtext scans, quotes and spells MLIR's text, for the generator, the
// runtime and the dialects' helpers. It finds where tokens, types and attributes
// end, and leaves their meaning to MLIR.
package mlirtext

import "strings"

// A class is a set of bytes.
type class uint8

const (
	digit class = 1 << iota
	hexLetter
	letter // includes the underscore
	dollarOrDot
	hyphen
	space
)

func (c class) has(b byte) bool { return classes[b]&c != 0 }

var classes = [256]class{
	'0': digit, digit, digit, digit, digit, digit, digit, digit, digit, digit,
	'A': letter | hexLetter, letter | hexLetter, letter | hexLetter, letter | hexLetter, letter | hexLetter, letter | hexLetter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	'a': letter | hexLetter, letter | hexLetter, letter | hexLetter, letter | hexLetter, letter | hexLetter, letter | hexLetter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	'_': letter, '$': dollarOrDot, '.': dollarOrDot, '-': hyphen,
	' ': space, '\t': space, '\r': space, '\n': space, 0: space,
}

// run returns how many bytes of the class start text.
func (c class) run(text string) int {
	n := 0
	for n < len(text) && c.has(text[n]) {
		n++
	}
	return n
}

// spaceLength returns the length of the white space and comments that start text.
func spaceLength(text string) int {
	n := space.run(text)
	for strings.HasPrefix(text[n:], "//") {
		end := strings.IndexAny(text[n:], "\r\n")
		if end < 0 {
			return len(text)
		}
		n += end + space.run(text[n+end:])
	}
	return n
}

func tokenLength(text string) int {
	if text == "" {
		return 0
	}
	switch c := text[0]; {
	case letter.has(c):
		return KeywordLength(text)
	case digit.has(c):
		return numberLength(text)
	case c == '"':
		return stringLength(text)
	case c == '#' || c == '!' || c == '%' || c == '^':
		return 1 + suffixLength(text[1:])
	case c == '@' && IsString(text[1:]):
		return 1 + stringLength(text[1:])
	case c == '@':
		return 1 + KeywordLength(text[1:])
	case strings.HasPrefix(text, "->"):
		return 2
	case strings.HasPrefix(text, "..."):
		return 3
	}
	return 1
}

// suffixLength is for the name after a sign such as "%".
func suffixLength(text string) int {
	if n := digit.run(text); n > 0 {
		return n
	}
	return (letter | digit | dollarOrDot | hyphen).run(text)
}

func stringLength(text string) int {
	// A string may hold gigabytes of weights, so this leaps from quote to quote.
	for end := 1; ; {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return len(text)
		}
		inside := text[:end+next]
		end += next + 1
		if backslashes := len(inside) - len(strings.TrimRight(inside, `\`)); backslashes%2 == 0 {
			return end
		}
	}
}

func numberLength(text string) int {
	if hex, ok := strings.CutPrefix(text, "0x"); ok {
		if n := (digit | hexLetter).run(hex); n > 0 {
			return 2 + n
		}
	}
	n := digit.run(text)
	if !strings.HasPrefix(text[n:], ".") {
		return n
	}
	n += 1 + digit.run(text[n+1:])
	if n+1 < len(text) && text[n]|0x20 == 'e' {
		exponent := n + 1
		if text[exponent] == '+' || text[exponent] == '-' {
			exponent++
		}
		if digits := digit.run(text[exponent:]); digits > 0 {
			return exponent + digits
		}
	}
	return n
}

// KeywordLength returns the length of the bare word that starts s, or 0.
func KeywordLength(s string) int {
	if s == "" || !letter.has(s[0]) {
		return 0
	}
	return (letter | digit | dollarOrDot).run(s)
}

// IsKeyword reports whether MLIR reads s as one bare word.
func IsKeyword(s string) bool { return s != "" && KeywordLength(s) == len(s) }

// IsNumber reports whether a token is a number, which has no sign.
func IsNumber(token string) bool { return token != "" && digit.has(token[0]) }

// IsString reports whether a token is a string.
func IsString(token string) bool { return strings.HasPrefix(token, `"`) }

const openers, closers = "([{<", ")]}>"

// IsOpener reports whether a token is an opening bracket.
func IsOpener(token string) bool { return len(token) == 1 && strings.Contains(openers, token) }

// EndsValue reports whether a token is a comma, a closing bracket or the end.
func EndsValue(token string) bool { return len(token) <= 1 && strings.Contains(closers+",", token) }
