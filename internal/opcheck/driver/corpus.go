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

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// splitMarker divides a file as mlir-opt's --split-input-file does.
var splitMarker = regexp.MustCompile(`(?m)^// -----\r?$`)

type corpus struct {
	*rebuilder
	files, unparsed, mismatches int
}

// rebuildCorpus rebuilds the .mlir files under dir. Those that MLIR does not
// accept are listed, and are no mismatch.
func rebuildCorpus(all catalog, dir string, verbose bool) (ok bool, err error) {
	c := corpus{rebuilder: newRebuilder(all)}
	// The separator makes the walk follow dir if that is a link.
	err = filepath.WalkDir(dir+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".mlir" {
			return err
		}
		if verbose {
			fmt.Println(name)
		}
		return c.rebuildFile(name)
	})
	if err != nil {
		return false, err
	}
	if c.files == 0 {
		return false, fmt.Errorf("%s has no .mlir file that MLIR accepts", dir)
	}
	listOps("given ResultTypes, since inference gives others", c.overridden)
	listOps("copied by name, since they have no ODS here", c.untyped)
	if c.unparsed > 0 {
		fmt.Printf("%d files or parts of files were not parsed\n", c.unparsed)
	}
	fmt.Printf("%d files, %d distinct ops, %d mismatches\n", c.files, len(c.typed), c.mismatches)
	return c.mismatches == 0, nil
}

func listOps(what string, ops map[string]bool) {
	const most = 40
	names := slices.Sorted(maps.Keys(ops))
	if len(names) > most {
		names = append(names[:most], "...")
	}
	if len(names) > 0 {
		fmt.Printf("%d ops were %s: %s\n", len(ops), what, strings.Join(names, " "))
	}
}

func (c *corpus) rebuildFile(name string) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	ctx := mlir.NewContext()
	defer ctx.Close()
	ctx.AllowUnregisteredDialects(true)

	// Some files have the marker though their parts refer to each other.
	parts := []string{string(content)}
	if splitMarker.Match(content) {
		if _, err := ctx.ParseModule(parts[0]); err != nil {
			parts = splitMarker.Split(parts[0], -1)
		}
	}
	rebuilt, lines := false, 0
	for _, part := range parts {
		// Blank lines keep the line numbers those of the file.
		m, err := ctx.ParseModule(strings.Repeat("\n", lines) + part)
		lines += strings.Count(part, "\n")
		if err != nil {
			c.unparsed++
			reason, _, _ := strings.Cut(err.Error(), "\n")
			fmt.Printf("%s: not parsed: %s\n", name, reason)
			continue
		}
		rebuilt = true
		if err := c.check(m); err != nil {
			c.mismatches++
			fmt.Printf("%s: mismatch: %v\n", name, err)
		}
		m.Close()
	}
	if rebuilt {
		c.files++
	}
	return nil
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
