package twins

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"

	_ "github.com/mlirgo/mlirgo/testdata/twins/forms"
	_ "github.com/mlirgo/mlirgo/testdata/twins/kit"
	_ "github.com/mlirgo/mlirgo/testdata/twins/rules"
)

var (
	live   = flag.Bool("live", false, "build the C++ twins, and compare with them")
	update = flag.Bool("update", false, "with -live, record their answers")
)

var usualPipelines = []string{"cse", "canonicalize", "inline", "symbol-dce", "sccp", "loop-invariant-code-motion", "any(cse)"}

// pipelines returns those that run on a part, which may ask for one more with a line "// also: PIPELINE".
func pipelines(part string) []string {
	if _, rest, ok := strings.Cut(part, "// also: "); ok {
		own, _, _ := strings.Cut(rest, "\n")
		return append(slices.Clip(usualPipelines), own)
	}
	return usualPipelines
}

const root = "../.."

// An answer is what a build says of one part, as text under each title.
type answer map[string]string

func TestTwins(t *testing.T) {
	sources, _ := filepath.Glob(root + "/testdata/twins/*/twin.cpp")
	if len(sources) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, source := range sources {
		dir := filepath.Dir(source)
		t.Run(filepath.Base(dir), func(t *testing.T) { testFixture(t, dir) })
	}
}

// buildTwin returns the path of a fixture's C++ program.
func buildTwin(t *testing.T, name string) string {
	build := exec.Command("scripts/with-mlir.sh", "scripts/build-twin.sh", name)
	build.Dir, build.Stderr = root, os.Stderr
	path, err := build.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(path))
}

func testFixture(t *testing.T, dir string) {
	var twin string
	if *live {
		twin = buildTwin(t, filepath.Base(dir))
	}
	recordFile := filepath.Join(dir, "twin.txt")
	data, _ := os.ReadFile(recordFile)
	recorded := sections(string(data), "#### ")
	var record strings.Builder
	// The runtime learns from each op how to parse and print the like, so one context sees all parts.
	seasoned := mlir.NewContext()
	defer seasoned.Close()
	files, _ := filepath.Glob(dir + "/*.mlir")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, part := range strings.Split(string(text), "// -----\n") {
			name := fmt.Sprint(filepath.Base(file), "#", i)
			want := recorded[name]
			if *live {
				theirs := askTwin(t, twin, part)
				checkReads(t, name, theirs)
				if !*update && theirs.record(part) != want {
					t.Errorf("%s: twin.txt is out of date; run: make twins UPDATE=1", name)
				}
				want = theirs.record(part)
				fmt.Fprintf(&record, "#### %s\n%s", name, want)
			}
			compare(t, name, part, sections(want, "== "))
			checkAgain(t, seasoned, name, part)
		}
	}
	if *live && *update {
		if err := os.WriteFile(recordFile, []byte(record.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func compare(t *testing.T, name, part string, want answer) {
	ours, refusal := askGo(t, part)
	got := sections(ours.record(part), "== ")
	if _, refused := want["refused"]; refused != strings.Contains(part, "// refused") {
		t.Errorf("%s: the C++ twin refuses it: %v %s\n%s", name, refused, want["refused"], part)
	}
	if all := pipelines(part); len(all) > len(usualPipelines) && !strings.Contains(want[all[len(all)-1]], "module") {
		t.Errorf("%s: its own pipeline fails or changes nothing in the C++ twin, and so shows nothing", name)
	}
	for _, title := range titles(part) {
		if got[title] != want[title] {
			t.Errorf("%s: %s differs (%v)\n--- input\n%s\n--- Go\n%s\n--- C++\n%s", name, title, refusal, part, got[title], want[title])
			return
		}
	}
}

// checkAgain makes sure that what a context has seen before changes neither text nor errors.
func checkAgain(t *testing.T, seasoned *mlir.Context, name, part string) {
	fresh := mlir.NewContext()
	defer fresh.Close()
	outcome := func(ctx *mlir.Context) string {
		m, err := ctx.ParseModule(part)
		if err != nil {
			return fmt.Sprintf("%+v", err)
		}
		defer m.Close()
		return m.String() + generic(m)
	}
	for want, round := outcome(fresh), 0; round < 2; round++ {
		if got := outcome(seasoned); got != want {
			t.Errorf("%s: a new context gives\n%s\nbut a used one\n%s", name, want, got)
		}
	}
}

// sections splits text at the lines that start with mark, and are then titles.
func sections(text, mark string) answer {
	all, title := answer{}, ""
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, mark); ok {
			title = strings.TrimSpace(rest)
			all[title] = ""
		} else {
			all[title] += line
		}
	}
	return all
}

func titles(part string) []string {
	return append([]string{"refused", "custom", "generic", "bytecode"}, pipelines(part)...)
}

// record leaves out what passes have not changed, and gives the bytecode's hash.
// Equal bytecode shows that each build reads the other's, since each reads its own.
func (a answer) record(part string) string {
	var text strings.Builder
	for i, title := range titles(part) {
		section, ok := a[title]
		switch {
		case !ok && i > 3 && a["refused"] == "":
			section = "failed\n"
		case !ok || i > 3 && section == a["custom"]:
			continue
		case title == "bytecode":
			// The name of the MLIR that wrote it ends at the first NUL.
			_, rest, _ := bytes.Cut(a.bytes(title), []byte{0})
			section = fmt.Sprintf("%.12x\n", sha256.Sum256(rest))
		}
		fmt.Fprintf(&text, "== %s\n%s", title, section)
	}
	return text.String()
}

func (a answer) bytes(title string) []byte {
	data, _ := hex.DecodeString(strings.TrimSpace(a[title]))
	return data
}

func askTwin(t *testing.T, twin, part string) answer {
	cmd := exec.Command(twin, pipelines(part)...)
	cmd.Stdin = strings.NewReader(part)
	return sections(mlirtest.Output(t, cmd), "== ")
}

func askGo(t *testing.T, part string) (a answer, refusal error) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(part)
	if e, ok := errors.AsType[*mlir.Error](err); ok {
		for _, d := range e.Diagnostics {
			if d.Severity == mlir.SeverityError {
				return answer{"refused": d.Location + "\n"}, err
			}
		}
		return answer{"refused": "nowhere\n"}, err
	}
	var bytecode bytes.Buffer
	if err := m.WriteBytecode(&bytecode); err != nil {
		t.Fatal(err)
	}
	a = answer{"custom": m.String(), "generic": generic(m), "bytecode": hex.EncodeToString(bytecode.Bytes())}
	checkReads(t, part, a)
	for _, pipeline := range pipelines(part) {
		m, _ := ctx.ParseModule(part)
		if err := pass.Run(m.Operation(), pass.Text(pipeline)); err == nil {
			a[pipeline] = m.String()
		} else {
			refusal = errors.Join(refusal, err)
		}
	}
	return a, refusal
}

func generic(m *mlir.Module) string { return m.Operation().Text(mlir.PrintOpts{Generic: true}) }

// checkReads has the Go build read back each form of an answer.
func checkReads(t *testing.T, name string, a answer) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	for title, form := range map[string]string{
		"generic": a["generic"], "bytecode": string(a.bytes("bytecode")), "old bytecode": string(a.bytes("old bytecode")),
	} {
		if form == "" {
			continue
		}
		if m, err := ctx.ParseModule(form); err != nil {
			t.Errorf("%s: cannot read its %s: %v", name, title, err)
		} else if generic(m) != a["generic"] {
			t.Errorf("%s: its %s reads as\n%s\nbut it is\n%s", name, title, generic(m), a["generic"])
		}
	}
}
