// Package mlirtest gives tests the MLIR tools, the repository's root and
// scratch modules that depend on it. It does not link MLIR.
//
// The install is the one that mlir-go-gen would use: $MLIRGO_LLVM, else the
// first found.
package mlirtest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mlirgo/mlirgo/internal/llvm"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// ModulePath is this repository's module.
const ModulePath = "github.com/mlirgo/mlirgo"

// startDir is read before any test can change directory.
var startDir, _ = os.Getwd()

// Path returns the absolute path of a slash-separated path in the repository;
// "." is its root.
func Path(t testing.TB, name string) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		mod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		if bytes.HasPrefix(mod, []byte("module "+ModulePath+"\n")) {
			return filepath.Join(dir, filepath.FromSlash(name))
		}
	}
	t.Fatalf("%s is not inside the module %s", startDir, ModulePath)
	return ""
}

var findInstall = sync.OnceValues(func() (*llvm.Install, error) { return llvm.Find("") })

// Install returns the MLIR under test.
func Install(t testing.TB) *llvm.Install {
	t.Helper()
	in, err := findInstall()
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// Tool returns the path of a program such as "mlir-opt" or "mlir-tblgen".
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := Install(t).Tool(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Output runs cmd and returns its standard output. The test fails if cmd does.
func Output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

// Opt returns what mlir-opt prints for ir. The test fails if mlir-opt refuses it.
func Opt(t testing.TB, ir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Tool(t, "mlir-opt"), args...)
	cmd.Stdin = strings.NewReader(ir)
	return Output(t, cmd)
}

// DumpJSON returns what "llvm-tblgen --dump-json" prints for a .td file.
func DumpJSON(t testing.TB, file string, includeDirs ...string) string {
	t.Helper()
	cmd, err := Install(t).DumpCommand(t.Context(), file, includeDirs...)
	if err != nil {
		t.Fatal(err)
	}
	return Output(t, cmd)
}

// Dump returns the records of a .td file.
func Dump(t testing.TB, file string, includeDirs ...string) *tblgenjson.Dump {
	t.Helper()
	dump, err := Install(t).Dump(t.Context(), file, includeDirs...)
	if err != nil {
		t.Fatal(err)
	}
	return dump
}

// Stdout returns what f, such as an example's main, prints to standard output.
func Stdout(t testing.TB, f func()) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	saved := os.Stdout
	defer func() { os.Stdout = saved }()
	os.Stdout = file
	f()
	printed, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}
