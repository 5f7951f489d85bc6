package diag

import (
	"fmt"
	"strings"
)

// WithSource returns the diagnostic and its notes as mlir-opt prints them: each with
// its line of source, and a caret under its column. read returns the contents of a file,
// as os.ReadFile does. Where it fails, the line is left out.
func (d Diagnostic) WithSource(read func(file string) ([]byte, error)) string {
	if read == nil {
		Fail("WithSource needs a function, but got nil")
	}
	var text strings.Builder
	var previous Position
	for _, one := range append([]Diagnostic{d}, d.Notes...) {
		if place := one.place(); place != "" {
			text.WriteString(place + ": ")
		}
		fmt.Fprintf(&text, "%v: %s\n", one.Severity, one.Message)
		if at := one.Position; at != previous && at.Line > 0 {
			if source, err := read(at.File); err == nil {
				text.WriteString(excerpt(string(source), at))
			}
		}
		previous = one.Position
	}
	return text.String()
}

// excerpt returns the line at a position and one with a caret, or "" if there is no such line.
func excerpt(source string, at Position) string {
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(source, "\ufeff")) {
		if number++; number < at.Line {
			continue
		}
		line = strings.TrimRight(line, "\r\n")
		if at.Column < 1 || at.Column > len(line)+1 {
			return expandTabs(line) + "\n"
		}
		indent := len([]rune(expandTabs(line[:at.Column-1])))
		return expandTabs(line) + "\n" + strings.Repeat(" ", indent) + "^\n"
	}
	return ""
}

func expandTabs(line string) string {
	const tabStop = 8
	var expanded []rune
	for _, r := range line {
		if r != '\t' {
			expanded = append(expanded, r)
			continue
		}
		for expanded = append(expanded, ' '); len(expanded)%tabStop != 0; {
			expanded = append(expanded, ' ')
		}
	}
	return string(expanded)
}
