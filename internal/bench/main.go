// Bench measures this project beside its baselines, and prints the table that
// docs/performance.md holds. Run it with "make bench".
//
// Usage:
//
//	bench [-python EXE] [-page FILE] [ROW...]
//
// It exits with 1 if a target is missed.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

func main() {
	python := flag.String("python", "", "a Python `executable` that has MLIR's bindings")
	page := flag.String("page", "", "put the table into this Markdown `file`")
	flag.Parse()
	if err := run(*python, *page, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(python, page string, names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if page != "" && len(chosen) != len(rows) {
		return errors.New("the page needs all rows")
	}
	l, err := newLab(python)
	if err != nil {
		return err
	}
	defer l.close()

	var t table
	for _, row := range chosen {
		fmt.Fprintln(os.Stderr, "Measuring", row.name)
		figures, err := row.measure(l)
		if err != nil {
			return fmt.Errorf("%s: %w", row.name, err)
		}
		t.add(row.name, figures)
	}
	text := t.String() + "\n" + l.describe() + "\n"
	fmt.Print(text)
	if page != "" {
		if err := updatePage(page, text); err != nil {
			return err
		}
	}
	if t.missed > 0 {
		return fmt.Errorf("%d of the targets are missed", t.missed)
	}
	return nil
}

// choose returns the named rows, or all if there are no names.
func choose(names []string) ([]row, error) {
	var known []string
	for _, row := range rows {
		known = append(known, row.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no row %q; the rows are %s", name, strings.Join(known, ", "))
		}
	}
	unwanted := func(r row) bool { return len(names) > 0 && !slices.Contains(names, r.name) }
	return slices.DeleteFunc(slices.Clone(rows), unwanted), nil
}
