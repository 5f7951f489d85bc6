package docs_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pages(t *testing.T) []string {
	found, err := filepath.Glob("*.md")
	if err != nil || len(found) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	return append(found, "../README.md")
}

// unindented puts text in a form in which an excerpt is a substring of its source.
func unindented(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

// sources returns all of the repository's files with a suffix, as one text.
func sources(t *testing.T, suffix string) string {
	var all strings.Builder
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (path == "../build" || path == "../.git"):
			return filepath.SkipDir
		case strings.HasSuffix(path, suffix):
			all.WriteString(unindented(read(t, path)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

// A snippet is either an excerpt of a file that is compiled and tested in its
// own right, or a whole program, which must print the block that follows it.
func TestSnippets(t *testing.T) {
	known := map[string]string{"go": sources(t, ".go"), "python": sources(t, ".py")}
	scratch, checked := mlirtest.NewModule(t), 0
	for _, page := range pages(t) {
		blocks := fencedBlock.FindAllStringSubmatch(read(t, page), -1)
		for i, block := range blocks {
			language, code := block[1], block[2]
			if known[language] == "" {
				continue
			}
			checked++
			switch {
			case strings.Contains(known[language], unindented(code)):
			case strings.HasPrefix(code, "package main\n") && i+1 < len(blocks):
				dir := fmt.Sprint("./program", checked)
				scratch.Write(dir+"/main.go", code)
				if got, want := scratch.Go("run", dir), blocks[i+1][2]; got != want {
					t.Errorf("%s: the program prints\n%s\nbut the page shows\n%s", page, got, want)
				}
			default:
				t.Errorf("%s: no file of the repository has this snippet:\n%s", page, code)
			}
		}
	}
	if checked == 0 {
		t.Error("found no snippets")
	}
}

func TestLinks(t *testing.T) {
	for _, page := range pages(t) {
		prose := fencedBlock.ReplaceAllString(read(t, page), "")
		for _, match := range link.FindAllStringSubmatch(regexp.MustCompile("`[^`\n]*`").ReplaceAllString(prose, ""), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !hasAnchor(read(t, target), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}

func hasAnchor(text, anchor string) bool {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		if strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
