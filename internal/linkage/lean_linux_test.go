package linkage_test

import (
	"debug/elf"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// useEnv has the module's commands run as after: eval "$(mlir-go-gen env ARGS)".
func useEnv(m *mlirtest.Module, args ...string) {
	exports := m.Generate(append([]string{"env"}, args...)...)
	for entry := range strings.SplitSeq(m.Run("sh", "-c", exports+"env -0"), "\x00") {
		if strings.HasPrefix(entry, "GOFLAGS=") || strings.HasPrefix(entry, "CGO_") || strings.HasPrefix(entry, "MLIRGO_") {
			m.Env = append(m.Env, entry)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	cLibrary   = regexp.MustCompile(`^(libc|libm|libdl|libpthread|librt|libresolv|ld-linux[-\w]*)\.so`)
	listedPath = regexp.MustCompile(`(/\S+) \(0x`)
)

// runAlone runs a program with dir as the root of its file system, to which only the C library is added.
func runAlone(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	file, err := elf.Open(filepath.Join(dir, program))
	check(t, err)
	defer file.Close()
	needed, err := file.ImportedLibraries()
	check(t, err)
	if others := slices.DeleteFunc(needed, cLibrary.MatchString); len(others) > 0 {
		t.Fatalf("%s needs %v", program, others)
	}
	for _, m := range listedPath.FindAllStringSubmatch(mlirtest.Output(t, exec.Command("ldd", filepath.Join(dir, program))), -1) {
		content, err := os.ReadFile(m[1])
		check(t, err)
		check(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(m[1])), 0o777))
		check(t, os.WriteFile(filepath.Join(dir, m[1]), content, 0o777))
	}
	cmd := exec.Command("/"+program, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Chroot: dir}
	if os.Getuid() != 0 {
		cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
	}
	printed, err := cmd.CombinedOutput()
	if errors.Is(err, os.ErrPermission) {
		mlirtest.SkipOutsideCI(t, "%s needs only the C library, but this system does not let a test change its root: %v", program, err)
	} else if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, printed)
	}
	return string(printed)
}

// buildReadme builds the README's program, static and lean, and returns what it should print.
func buildReadme(t testing.TB) (m *mlirtest.Module, output string) {
	readme, err := os.ReadFile(mlirtest.Path(t, "README.md"))
	check(t, err)
	blocks := regexp.MustCompile("(?s)```go\n(package main\n.*?)```\\s*```\\w*\n(.*?)```").FindSubmatch(readme)
	if blocks == nil {
		t.Fatal("the README has no program")
	}
	m = mlirtest.NewModule(t)
	m.Write("main.go", string(blocks[1]))
	useEnv(m, "--static", "--lean")
	m.Go("build", "-o", "readme", ".")
	return m, string(blocks[2])
}

func TestLeanReadme(t *testing.T) {
	m, want := buildReadme(t)
	size := len(m.Read("readme"))
	if t.Logf("%.1f MB", float64(size)/1e6); size > 12e6 {
		t.Error("the program is larger than 12 MB")
	}
	if got := runAlone(t, m.Dir, "readme"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// BenchmarkLeanReadme times the whole process.
func BenchmarkLeanReadme(b *testing.B) {
	m, _ := buildReadme(b)
	for b.Loop() {
		check(b, exec.Command(m.Path("readme")).Run())
	}
}
