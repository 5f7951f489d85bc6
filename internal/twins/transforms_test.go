package twins

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/testdata/twins/transforms/lowering"
)

var corpus = flag.String("corpus", "", "compare package analysis with C++ on the .mlir files in this `folder`")

const transforms = root + "/testdata/twins/transforms/"

func TestConversion(t *testing.T) {
	testTransforms(t, "convert", lowering.Modes, func(m *mlir.Module, mode string) string {
		if err := lowering.Run(m, mode); err != nil {
			t.Log(err)
			return "failed\n"
		}
		return m.String()
	})
}

func TestAnalysis(t *testing.T) {
	testTransforms(t, "facts", []string{"facts"}, func(m *mlir.Module, _ string) string { return factsOf(t, m) })
}

// testTransforms compares what Go makes of each part of NAME.mlir with NAME.txt, which C++ has written.
func testTransforms(t *testing.T, name string, works []string, do func(m *mlir.Module, work string) string) {
	if mlir.Version() < 22 {
		t.Skip("this needs MLIR 22")
	}
	text, err := os.ReadFile(transforms + name + ".mlir")
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(string(text), "// -----\n")
	record, _ := os.ReadFile(transforms + name + ".txt")
	if *live {
		record = recordTransforms(t, transforms+name+".txt", string(record), parts, works)
	}
	recorded := sections(string(record), "#### ")
	ctx := mlir.NewContext()
	defer ctx.Close()
	for i, part := range parts {
		for _, work := range works {
			m, err := ctx.ParseModule(part)
			if err != nil {
				t.Fatal(err)
			}
			want, has := recorded[fmt.Sprint(i, " ", work)]
			if has && want == "" {
				want = recorded[fmt.Sprint(i, " ", works[0])]
			}
			if got := do(m, work); got != want {
				t.Errorf("%s differs\n--- input\n%s\n--- Go\n%s\n--- C++\n%s", work, part, got, want)
			}
		}
	}
}

// recordTransforms leaves out an answer that is the same as that for the first work.
func recordTransforms(t *testing.T, file, old string, parts, works []string) (record []byte) {
	twin := buildTwin(t, "transforms")
	for i, part := range parts {
		var first string
		for _, work := range works {
			answer := askTransforms(t, twin, work, part)
			if first == "" {
				first = answer
			} else if answer == first {
				answer = ""
			}
			record = fmt.Appendf(record, "#### %d %s\n%s", i, work, answer)
		}
	}
	if *update {
		if err := os.WriteFile(file, record, 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(record) != old {
		t.Errorf("%s is out of date; run: make twins UPDATE=1", file)
	}
	return record
}

func askTransforms(t *testing.T, twin, work, input string) string {
	cmd := exec.Command(twin, work)
	cmd.Stdin = strings.NewReader(input)
	return mlirtest.Output(t, cmd)
}

func TestAnalysisOfACorpus(t *testing.T) {
	if *corpus == "" {
		t.Skip("this is for: make corpus-analysis")
	}
	twin, files, ops := buildTwin(t, "transforms"), 0, 0
	err := filepath.WalkDir(*corpus, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".mlir" {
			return err
		}
		ctx := mlir.NewContext()
		defer ctx.Close()
		m, err := ctx.ParseFile(file)
		if err != nil {
			t.Error(err)
			return nil
		}
		// Go's parser has dealt with a byte order mark, or with bytecode.
		want := strings.Split(askTransforms(t, twin, "facts", generic(m)), "\n")
		got := strings.Split(factsOf(t, m), "\n")
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Errorf("%s differs\nGo:  %s\nC++: %s", file, got[i], want[i])
				break
			}
		}
		files++
		for range m.Operation().Preorder() {
			ops++
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("found %d .mlir files in %s: %v", files, *corpus, err)
	}
	t.Logf("compared %d ops in %d files", ops, files)
}
