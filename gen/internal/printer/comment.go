package printer

import (
	"fmt"
	"go/doc/comment"
	"strings"
	"unicode"
)

const commentWidth = 96

// A doc is a doc comment being put together, without its comment markers.
type doc struct{ lines []string }

// docf returns a doc that starts with one paragraph.
func docf(format string, args ...any) *doc { return new(doc).paragraphf(format, args...) }

func (d *doc) paragraphf(format string, args ...any) *doc {
	d.blank()
	d.wrap("", "", fmt.Sprintf(format, args...))
	return d
}

// list adds a title and its items, if there are any.
func (d *doc) list(title string, items []string) {
	if len(items) == 0 {
		return
	}
	d.paragraphf("%s:", title)
	for _, item := range items {
		d.wrap("  - ", "    ", item)
	}
}

func (d *doc) blank() {
	if n := len(d.lines); n > 0 && d.lines[n-1] != "" {
		d.lines = append(d.lines, "")
	}
}

func (d *doc) wrap(first, rest, text string) {
	line, empty := append(make([]byte, 0, 2*commentWidth), first...), true
	for word := range strings.FieldsSeq(printable(text)) {
		if !empty && len(line)+len(word) >= commentWidth {
			d.lines = append(d.lines, string(line))
			line, empty = append(line[:0], rest...), true
		}
		if !empty {
			line = append(line, ' ')
		}
		line, empty = append(line, word...), false
	}
	if !empty {
		d.lines = append(d.lines, string(line))
	}
}

// printable replaces what the compiler refuses or an editor would act on, such
// as NUL, byte order marks and direction overrides.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if ' ' <= r && r <= '~' || r == '\t' || unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, s)
}

// comment returns the doc as line comments that gofmt leaves alone. Each line
// has white space after its marker, so none is a directive.
func (d *doc) comment() string {
	text := strings.Join(d.lines, "\n") + "\n"
	// Build constraints are the one thing that counts even after white space.
	text = strings.ReplaceAll(text, "+build", `\+build`)
	var b strings.Builder
	b.Grow(len(text) + len(d.lines)*len("// "))
	for line := range strings.Lines(settle(text)) {
		b.WriteString("//")
		if line[0] != '\n' && line[0] != '\t' {
			b.WriteByte(' ')
		}
		b.WriteString(line)
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// settle rewrites text as gofmt would until that changes nothing, which can
// take several rounds.
func settle(text string) string {
	if isPlainParagraph(text) {
		return text // as most comments are
	}
	const rounds = 10
	for range rounds {
		next := string(new(comment.Printer).Comment(new(comment.Parser).Parse(text)))
		for strings.Contains(next, " \n") {
			next = strings.ReplaceAll(next, " \n", "\n")
		}
		if next == text {
			break
		}
		text = next
	}
	return text
}

// isPlainParagraph reports whether text has nothing that gofmt would rewrite.
func isPlainParagraph(text string) bool {
	for line := range strings.Lines(text) {
		if line[0] <= ' ' || line[0] == '[' {
			return false
		}
	}
	return !strings.Contains(text, "``") && !strings.Contains(text, "''") && unicode.IsLetter(rune(text[0]))
}

// sentence starts s with a capital and ends it with a full stop.
func sentence(s string) string {
	if s == "" {
		return ""
	}
	if 'a' <= s[0] && s[0] <= 'z' {
		s = strings.ToUpper(s[:1]) + s[1:]
	}
	if !strings.ContainsAny(s[len(s)-1:], ".!?") {
		s += "."
	}
	return s
}
