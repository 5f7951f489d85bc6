package tdfile

import "strings"

// scan notes the includes, classes and defs in a file's text. It is no parser: it
// follows no #ifdef and evaluates nothing, and what it cannot read it passes over.
func (f *File) scan(text string) {
	next := func() string {
		var token string
		token, text = nextToken(text)
		return token
	}
	for token := next(); token != ""; token = next() {
		switch token {
		case "include":
			if name := next(); strings.HasPrefix(name, `"`) {
				f.includes = append(f.includes, strings.Trim(name, `"`))
			}
		case "class":
			name := next()
			f.classes[name] = parents(next)
		case "def", "defm":
			f.instances = append(f.instances, parents(next)...)
		}
	}
}

// parents reads up to the body of a class or def, and returns the classes that it derives from.
func parents(next func() string) (classes []string) {
	for depth, previous := 0, ""; ; {
		token := next()
		switch {
		case token == "" || depth == 0 && (token == "{" || token == ";"):
			return classes
		case token == "<" || token == "(" || token == "[":
			depth++
		case token == ">" || token == ")" || token == "]":
			depth--
		case depth == 0 && (previous == ":" || previous == ","):
			classes = append(classes, token)
		}
		previous = token
	}
}

// nextToken returns a word, a string, a block of code or one other character, or "" at the end.
func nextToken(text string) (token, rest string) {
	for {
		text = strings.TrimLeft(text, " \t\r\n")
		length := 1
		switch {
		case text == "":
			return "", ""
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
			continue
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
			continue
		case strings.HasPrefix(text, "[{"):
			_, rest, _ = strings.Cut(text, "}]")
			return "[{}]", rest
		case text[0] == '"':
			for ; length < len(text) && text[length] != '"'; length++ {
				if text[length] == '\\' {
					length++
				}
			}
			length = min(length+1, len(text))
		case inWord(text[0]):
			for length < len(text) && inWord(text[length]) {
				length++
			}
		}
		return text[:length], text[length:]
	}
}

func inWord(c byte) bool {
	return c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
