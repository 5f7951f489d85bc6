package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// splitMarker divides a file as mlir-opt's --split-input-file does.
var splitMarker = regexp.MustCompile(`(?m)^// -----\r?$`)

type corpus struct {
	worker                      worker
	seen                        opNames
	files, unparsed, mismatches int
}

// rebuildCorpus rebuilds the .mlir files under dir. Those that MLIR does not
// accept are listed, and are no mismatch.
func rebuildCorpus(dir string) (ok bool, err error) {
	c := corpus{seen: newOpNames()}
	defer c.worker.stop()
	// The separator makes the walk follow dir if that is a link.
	err = filepath.WalkDir(dir+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".mlir" {
			return err
		}
		return c.rebuildFile(name)
	})
	if err != nil {
		return false, err
	}
	if c.files == 0 {
		return false, fmt.Errorf("%s has no .mlir file that MLIR accepts", dir)
	}
	listOps("given ResultTypes, since their builders supply others", c.seen.Overridden)
	listOps("copied by name, since they have no builder", c.seen.Untyped)
	if c.unparsed > 0 {
		fmt.Printf("%d files or parts of files were not parsed\n", c.unparsed)
	}
	fmt.Printf("%d files, %d distinct ops, %d mismatches\n", c.files, len(c.seen.Typed), c.mismatches)
	return c.mismatches == 0, nil
}

func listOps(what string, ops map[string]bool) {
	const most = 60
	names := slices.Sorted(maps.Keys(ops))
	if len(names) > most {
		names = append(names[:most], "...")
	}
	if len(names) > 0 {
		fmt.Printf("%d ops were %s: %s\n", len(ops), what, strings.Join(names, " "))
	}
}

// rebuildFile takes a file as one module, or else part by part.
func (c *corpus) rebuildFile(name string) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	whole, err := c.worker.rebuild(string(content))
	if err != nil {
		return err
	}
	parsed := false
	if parts := splitMarker.Split(string(content), -1); whole.ParseError == "" || len(parts) == 1 {
		parsed = c.record(name, whole)
	} else {
		lines := 0
		for _, part := range parts {
			// Blank lines keep the line numbers those of the file.
			result, err := c.worker.rebuild(strings.Repeat("\n", lines) + part)
			if err != nil {
				return err
			}
			parsed = c.record(name, result) || parsed
			lines += strings.Count(part, "\n")
		}
	}
	if parsed {
		c.files++
	}
	return nil
}

func (c *corpus) record(name string, result outcome) (parsed bool) {
	if result.ParseError != "" {
		c.unparsed++
		fmt.Printf("%s: not parsed: %s\n", name, result.ParseError)
		return false
	}
	if result.Mismatch != "" {
		c.mismatches++
		fmt.Printf("%s: mismatch: %s\n", name, result.Mismatch)
	}
	maps.Copy(c.seen.Typed, result.Seen.Typed)
	maps.Copy(c.seen.Untyped, result.Seen.Untyped)
	maps.Copy(c.seen.Overridden, result.Seen.Overridden)
	return true
}

// firstDifference returns an error that shows the first line in which two texts differ, if they do.
func firstDifference(want, got string) error {
	if want == got {
		return nil
	}
	wantLines, gotLines := strings.Split(want, "\n"), strings.Split(got, "\n")
	i := 0
	for i < min(len(wantLines), len(gotLines))-1 && wantLines[i] == gotLines[i] {
		i++
	}
	return fmt.Errorf("the generic forms differ at line %d:\n\twant %.2000s\n\tgot  %.2000s",
		i+1, strings.TrimSpace(wantLines[i]), strings.TrimSpace(gotLines[i]))
}
