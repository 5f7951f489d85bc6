package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// build writes a source file into a folder with a space in its name, and returns its executable.
func build(t *testing.T, source string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my programs")
	file, output := filepath.Join(dir, "t.calc"), filepath.Join(dir, "t")
	err := os.Mkdir(dir, 0o777)
	if err == nil {
		err = os.WriteFile(file, []byte(source), 0o666)
	}
	if err == nil {
		err = run(nil, file, output, false)
	}
	if err != nil {
		t.Fatalf("%+v", err)
	}
	return output
}

func TestExecutablesPrintTheResult(t *testing.T) {
	for source, want := range map[string]string{
		"def printf(format: int): int = format * format def main(): int = 0 - printf(100000)": "-10000000000\n",
		"def main(): float = 1.0 / 4.0":                      "0.25\n",
		"def true(): bool = 1 < 2 def main(): bool = true()": "true\n",
	} {
		if got := mlirtest.Output(t, exec.Command(build(t, source))); got != want {
			t.Errorf("%s prints %q, want %q", source, got, want)
		}
	}
}

func TestExecutablesThatCannotBeWritten(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "t.calc")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ output, source, want string }{
		{"t", "def f(): int = 1", "t.calc: an executable needs a function main"},
		{"t", "def main(x: int): int = x", "without parameters"},
		{"t.calc", "def main(): int = 1", "would replace its source"},
		{"missing/t", "def main(): int = 1", "cannot link"},
	} {
		if err := writeExecutable(filepath.Join(dir, c.output), file, c.source, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got the error %v, want %q", err, c.want)
		}
	}
}

func TestGDBStopsOnALineAndPrintsVariables(t *testing.T) {
	if _, err := exec.LookPath("gdb"); err != nil {
		mlirtest.SkipOutsideCI(t, "gdb is missing: scripts/install-gdb.sh installs it")
	}
	executable := build(t, `def grow(years: int, sum: float, isFirst: bool): float =
  if years = 0 then sum
  else grow(years - 1, sum * 1.5, years < 0)

def main(): float = grow(2, 100.0, 1 < 2)
`)
	args := []string{"-nx", "-batch", "-iex", "set debuginfod enabled off"}
	for _, command := range []string{"break t.calc:3", "run", "print years", "print sum", "print isFirst", "continue", "backtrace", "delete", "continue"} {
		args = append(args, "-ex", command)
	}
	session := mlirtest.Output(t, exec.CommandContext(t.Context(), "gdb", append(args, executable)...))
	rest := session
	for _, want := range []string{
		"grow (years=2, sum=100, isFirst=true) at t.calc:3\n3\t  else grow(years - 1, sum * 1.5, years < 0)\n",
		"$1 = 2\n$2 = 100\n$3 = true\n",
		"#0  grow (years=1, sum=150, isFirst=false) at t.calc:3\n",
		" in grow (years=2, sum=100, isFirst=true) at t.calc:3\n",
		" in main () at t.calc:5\n",
		"225\n",
		"exited normally",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("want %q next in\n%s", want, session)
		}
	}
}
