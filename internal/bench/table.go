package main

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"
)

// A figure is one measurement and the target that it is held to.
type figure struct {
	work, ours, baseline string
	result, target       string
	met                  bool
}

// atMost holds a ratio to a limit.
func (f figure) atMost(ratio, limit float64) figure {
	f.result, f.target, f.met = fmt.Sprintf("%.2f×", ratio), fmt.Sprintf("at most %g×", limit), ratio <= limit
	return f
}

// faster holds a speed-up to a minimum.
func (f figure) faster(ratio, least float64) figure {
	f.result, f.target, f.met = fmt.Sprintf("%.0f× faster", ratio), fmt.Sprintf("at least %g×", least), ratio >= least
	return f
}

// under holds an amount to a limit.
func (f figure) under(amount, limit float64, unit string) figure {
	f.ours, f.target, f.met = fmt.Sprintf("%.3g %s", amount, unit), fmt.Sprintf("under %g %s", limit, unit), amount < limit
	return f
}

type table struct {
	lines  [][]string
	missed int
}

func (t *table) add(row string, figures []figure) {
	for _, f := range figures {
		verdict := "yes"
		if !f.met {
			verdict = "NO"
			t.missed++
		}
		t.lines = append(t.lines, []string{row, f.work, f.ours, f.baseline, f.result, f.target, verdict})
		row = ""
	}
}

// String returns the table as Markdown that also lines up in a terminal.
func (t *table) String() string {
	lines := append([][]string{{"Row", "Work", "Ours", "Baseline", "Ratio", "Target", "Met"}}, t.lines...)
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for n, line := range lines {
		rule := ""
		for i, cell := range line {
			fmt.Fprintf(&text, "| %-*s ", widths[i], cell)
			rule += "|" + strings.Repeat("-", widths[i]+2)
		}
		text.WriteString("|\n")
		if n == 0 {
			text.WriteString(rule + "|\n")
		}
	}
	return text.String()
}

const (
	beginMark = "<!-- make bench UPDATE=1 writes from here -->\n"
	endMark   = "<!-- to here -->\n"
)

// updatePage replaces what lies between the marks in a file.
func updatePage(path, text string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), beginMark)
	_, after, found := strings.Cut(rest, endMark)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", path, beginMark, endMark)
	}
	return os.WriteFile(path, []byte(before+beginMark+"\n"+text+"\n"+endMark+after), 0o666)
}
