package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// TestDialects has subtests that share one driver, since that takes seconds to link.
func TestDialects(t *testing.T) {
	dependOnSources(t)
	driver := filepath.Join(t.TempDir(), "driver")
	if err := buildDriver(t.Context(), mlirtest.Path(t, "."), driver); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]func(*testing.T, string){
		"EveryOp": testEveryOp, "Corpus": testCorpus, "CorpusReports": testCorpusReports,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, driver)
		})
	}
}

// dependOnSources tells the test cache of the code under test, which this package does not import.
func dependOnSources(t *testing.T) {
	for _, dir := range []string{"dialects", "runtime", "internal/opcheck", "tblgen-json"} {
		err := filepath.WalkDir(mlirtest.Path(t, dir), func(name string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// runDriver returns what the driver prints, its last line, and whether it succeeded.
func runDriver(t *testing.T, driver string, args ...string) (output, last string, ok bool) {
	t.Helper()
	printed, err := exec.CommandContext(t.Context(), driver, args...).CombinedOutput()
	output = strings.TrimSpace(string(printed))
	return output, output[strings.LastIndexByte(output, '\n')+1:], err == nil
}

func testEveryOp(t *testing.T, driver string) {
	roots, err := mlirtest.Install(t).Roots()
	if err != nil {
		t.Fatal(err)
	}
	dumps := t.TempDir()
	for i, root := range slices.Concat(slices.Collect(maps.Values(roots))...) {
		name := filepath.Join(dumps, fmt.Sprintf("%s-%d.json", filepath.Base(root), i))
		if err := os.WriteFile(name, []byte(mlirtest.DumpJSON(t, root)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	output, last, ok := runDriver(t, driver, "every", dumps, "testdata/properties.mlir")
	// Of the lines that tell of progress, only the last can matter.
	output = regexp.MustCompile(`(?m)^(checking .*\n)+`).ReplaceAllString(output, "$1")
	if !ok || !regexp.MustCompile(`^\d{4,} ops, .* 0 failures$`).MatchString(last) {
		t.Fatal(output)
	}
	t.Log(output)
}

func testCorpus(t *testing.T, driver string) {
	files, _ := filepath.Glob("testdata/*.mlir")
	output, last, ok := runDriver(t, driver, "corpus", "testdata")
	want := regexp.MustCompile(fmt.Sprintf(`^%d files, \d+ distinct ops, 0 mismatches$`, len(files)))
	if !ok || !want.MatchString(last) || strings.Contains(output, "not parsed") {
		t.Fatal(output)
	}
	t.Log(output)
}

func testCorpusReports(t *testing.T, driver string) {
	const good = "%0 = arith.constant 1 : i32\n"
	// A Go string has no place for the type of a string attribute.
	const lossy = `"emitc.verbatim"() <{value = "text" : i32}> : () -> ()` + "\n"
	for _, test := range []struct {
		name  string
		files map[string]string
		ok    bool
		want  []string // parts of the output, of which the last ends it
	}{
		{"mismatch", map[string]string{"a.mlir": good, "deep/b.mlir": lossy}, false,
			[]string{"b.mlir: mismatch", `"text" : i32`, "2 files, 3 distinct ops, 1 mismatches"}},
		{"bad file", map[string]string{"a.mlir": good, "b.mlir": "\nnonsense", "c.txt": lossy}, true,
			[]string{"b.mlir: not parsed", ":2:1", "1 files, 2 distinct ops, 0 mismatches"}},
		{"parts", map[string]string{"a.mlir": good + "// -----\n" + good + "// -----\nnonsense\n"}, true,
			[]string{"a.mlir: not parsed", ":5:1", "1 files, 2 distinct ops, 0 mismatches"}},
		{"nothing to do", map[string]string{"b.mlir": "nonsense"}, false, []string{"has no .mlir file that MLIR accepts"}},
	} {
		m := mlirtest.NewBareModule(t)
		for name, content := range test.files {
			m.Write(name, content)
		}
		output, last, ok := runDriver(t, driver, "corpus", m.Dir)
		missing := slices.ContainsFunc(test.want, func(part string) bool { return !strings.Contains(output, part) })
		if ok != test.ok || missing || !strings.HasSuffix(last, test.want[len(test.want)-1]) {
			t.Errorf("%s: success is %t with the output\n%s\nwant %t with %q", test.name, ok, output, test.ok, test.want)
		}
	}
}
