package mlirtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// UserModulePath is the path of every [Module].
const UserModulePath = "example.com/user"

// A Module is a user's module in a temporary folder. Its methods fail the test
// on any error, and take slash-separated paths relative to Dir.
type Module struct {
	Dir string
	Env []string // added to the environment of every command

	t testing.TB
}

// NewModule returns an empty module that can import this repository's packages
// and run "go tool mlir-go-gen". The two share a workspace, so that nothing
// already in the build cache is compiled again.
func NewModule(t testing.TB) *Module {
	t.Helper()
	m := NewBareModule(t)
	m.Write("go.work", fmt.Sprintf("go 1.26.0\n\nuse .\n\nuse %q\n", Path(t, ".")))
	m.Env = []string{"GOWORK=" + m.Path("go.work")}
	return m
}

// NewBareModule returns an empty module that depends on nothing.
func NewBareModule(t testing.TB) *Module {
	t.Helper()
	m := &Module{Dir: t.TempDir(), Env: []string{"GOWORK=off"}, t: t}
	m.Write("go.mod", "module "+UserModulePath+"\n\ngo 1.26.0\n")
	return m
}

// Path returns the absolute path of one of the module's files.
func (m *Module) Path(name string) string { return filepath.Join(m.Dir, filepath.FromSlash(name)) }

// Write creates or replaces a file, and the folders above it.
func (m *Module) Write(name, content string) {
	m.t.Helper()
	m.check(os.MkdirAll(filepath.Dir(m.Path(name)), 0o777))
	m.check(os.WriteFile(m.Path(name), []byte(content), 0o666))
}

// Read returns a file's content.
func (m *Module) Read(name string) string {
	m.t.Helper()
	content, err := os.ReadFile(m.Path(name))
	m.check(err)
	return string(content)
}

// Copy copies the tree under dir, a path outside the module, to its root.
func (m *Module) Copy(dir string) {
	m.t.Helper()
	m.check(os.CopyFS(m.Dir, os.DirFS(dir)))
}

// Command returns a command that runs in the module's root, for a test that
// expects it to fail.
func (m *Module) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.t.Context(), program, args...)
	cmd.Dir = m.Dir
	cmd.Env = append(cmd.Environ(), m.Env...)
	return cmd
}

// Run runs a program in the module's root and returns its standard output.
func (m *Module) Run(program string, args ...string) string {
	m.t.Helper()
	return Output(m.t, m.Command(program, args...))
}

// Go runs the go command.
func (m *Module) Go(args ...string) string {
	m.t.Helper()
	return m.Run("go", args...)
}

// Generate runs mlir-go-gen.
func (m *Module) Generate(args ...string) string {
	m.t.Helper()
	return m.Go(append([]string{"tool", "mlir-go-gen"}, args...)...)
}

// Lint runs go vet and, in CI, staticcheck on the module. It is for code under
// testdata, which compiles only beside what a test generates.
func (m *Module) Lint() {
	m.t.Helper()
	m.Go("vet", "./...")
	if os.Getenv("CI") == "" {
		return
	}
	find := exec.Command("go", "tool", "-n", "-modfile=tools/go.mod", "staticcheck")
	find.Dir = Path(m.t, ".")
	m.Run(strings.TrimSpace(Output(m.t, find)), "./...")
}

func (m *Module) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// BuildTally has GCC compile cxx/libtally.a in a copy of testdata/user/handle.
func BuildTally(m *Module) {
	include := Install(m.t).IncludeDir()
	for _, part := range []string{"dialect", "typedef", "op"} {
		for _, backEnd := range []string{"gen-" + part + "-decls", "gen-" + part + "-defs"} {
			m.Run(Tool(m.t, "mlir-tblgen"), "--"+backEnd, "-I", include, "tally/Tally.td", "-o", "cxx/"+backEnd+".inc")
		}
	}
	m.Run("g++", "-std=c++17", "-O0", "-DNDEBUG", "-w", "-fPIC", "-I", include, "-c", "cxx/tally.cpp", "-o", "cxx/tally.o")
	m.Run("ar", "rcs", "cxx/libtally.a", "cxx/tally.o")
}
