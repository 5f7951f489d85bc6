package printer

import (
	"regexp"
	"strings"
)

var (
	markdownItem    = regexp.MustCompile(`^(?:[-*+]|(\d{1,3})[.)])\s+(.*)`)
	markdownHeading = regexp.MustCompile(`^#{1,6}\s+(.*)`)
)

// markdown adds an ODS description, with its code blocks, tables, lists and
// headings in Go's notation.
func (d *doc) markdown(text string) {
	var words []string
	first, rest := "", ""
	flush := func() {
		d.wrap(first, rest, strings.Join(words, " "))
		words, first, rest = nil, "", ""
	}
	d.blank()
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		end := i
		switch item, heading := markdownItem.FindStringSubmatch(line), markdownHeading.FindStringSubmatch(line); {
		case line == "":
			flush()
			d.blank()
		case strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1:
			flush()
			for end++; end < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[end]), "```"); end++ {
			}
			d.code(lines[i+1 : end])
			i = end
		case line[0] == '|':
			flush()
			for ; end < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[end]), "|"); end++ {
			}
			d.code(lines[i:end])
			i = end - 1
		case heading != nil:
			flush()
			d.paragraphf("# %s", heading[1]).blank()
		case item != nil:
			flush()
			if n := len(d.lines); n > 1 && strings.HasPrefix(d.lines[n-2], "\t") && d.lines[n-1] == "" {
				// Go would take a list that follows code for more of the code.
				d.paragraphf("Here:")
			}
			words, first, rest = []string{item[2]}, "  - ", "    "
			if item[1] != "" {
				first = " " + item[1] + ". "
			}
		default:
			words = append(words, line)
		}
	}
	flush()
}

// code adds a block of lines as they are, less their common indentation.
func (d *doc) code(lines []string) {
	indent := -1
	for i, line := range lines {
		line = strings.TrimRight(strings.ReplaceAll(printable(line), "\t", "    "), " ")
		if n := len(line) - len(strings.TrimLeft(line, " ")); line != "" && (indent < 0 || n < indent) {
			indent = n
		}
		lines[i] = line
	}
	d.blank()
	// Go would take indented lines after a list for more of the list.
	if n := len(d.lines); n > 1 && strings.HasPrefix(d.lines[n-2], " ") {
		d.paragraphf("That is:").blank()
	}
	for _, line := range lines {
		if line != "" {
			line = "\t" + line[indent:]
		}
		d.lines = append(d.lines, line)
	}
	d.blank()
}
