//go:build static

package linkage_test

// Each of these tests compiles the runtime again and links it from archives, which takes minutes in all.

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("the output lacks %q:\n%s", want, got)
		}
	}
}

func TestStaticCompiler(t *testing.T) {
	m := mlirtest.NewModule(t)
	const compiler = mlirtest.ModulePath + "/examples/compiler"
	source, err := os.ReadFile(mlirtest.Path(t, "examples/compiler/fib.calc"))
	check(t, err)
	m.Write("fib.calc", string(source))
	want := m.Go("run", compiler, "fib.calc")
	useEnv(m, "--static")
	m.Go("build", "-o", "compiler", compiler)
	t.Logf("%.0f MB", float64(len(m.Read("compiler")))/1e6)
	if got := runAlone(t, m.Dir, "compiler", "fib.calc"); got != want || got == "" {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// TestWhole holds static and lean builds of one program against its shared build.
func TestWhole(t *testing.T) {
	m := mlirtest.NewModule(t)
	m.Copy(mlirtest.Path(t, "testdata/user/whole"))
	m.Go("generate", "./...")
	const native = mlirtest.ModulePath + "/runtime/internal/native/"
	linked := strings.Fields(m.Go("list", "-deps", "."))
	for _, pkg := range strings.Fields(m.Go("list", "-f", "{{if .CgoFiles}}{{.ImportPath}}{{end}}", native+"...")) {
		if pkg != native+"python" && !slices.Contains(linked, pkg) {
			t.Errorf("the program does not link %s", pkg)
		}
	}

	tool := []string{"twice.mlir", "--cse", "--lower-acc"}
	m.Go("build", "-o", "shared", ".")
	want, wantOfTool := m.Run("./shared"), m.Run("./shared", tool...)
	wantAll(t, want, "linalg.matmul contracts: true", "acc.twice pure: true", "func.return pure: true terminator: true", "f(20) = 42", "w0")
	wantAll(t, wantOfTool, "arith.addi %0, %0")
	refusal, _ := m.Command("./shared", "twice.mlir", "--convert-openacc-to-scf").CombinedOutput()
	wantAll(t, string(refusal), `this program has its own dialects ["acc"]`)

	compare := func(kind string) {
		m.Go("build", "-o", "whole", ".")
		t.Logf("%s: %.0f MB", kind, float64(len(m.Read("whole")))/1e6)
		if got, want := runAlone(t, m.Dir, "whole")+runAlone(t, m.Dir, "whole", tool...), want+wantOfTool; got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", kind, got, want)
		}
	}
	useEnv(m, "--static")
	compare("static")
	useEnv(m, "--static", "--lean")
	compare("lean")
	check(t, os.Remove(m.Path("compile.go")))
	want, _, _ = strings.Cut(want, "f(20)")
	compare("lean, without machine code")
}

func newProbe(t *testing.T) *mlirtest.Module {
	m := mlirtest.NewModule(t)
	m.Copy(mlirtest.Path(t, "testdata/user/probe"))
	return m
}

// inlinable needs func's and memref's extensions to shrink.
const inlinable = `
func.func private @twice(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  %y = memref.load %slot[] : memref<i32>
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}
func.func @main() -> i32 {
  %c = arith.constant 21 : i32
  %r = call @twice(%c) : (i32) -> i32
  return %r : i32
}`

func TestLean(t *testing.T) {
	m := newProbe(t)
	// A package from before --lean is one without the file for it.
	m.Generate("upstream", "--out", "old", "memref")
	check(t, os.Remove(m.Path("old/memref/memref_lean_gen.go")))
	m.Write("old.go", `package main; import _ "example.com/user/old/memref"`)
	useEnv(m, "--static", "--lean")
	m.Go("build", "-o", "probe", ".")

	const pipeline = "mem2reg,inline,canonicalize,symbol-dce"
	want := mlirtest.Opt(t, inlinable, "--pass-pipeline=builtin.module("+pipeline+")")
	if got := runAlone(t, m.Dir, "probe", inlinable, pipeline); strings.TrimSpace(got) != strings.TrimSpace(want) || !strings.Contains(got, "42") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for _, args := range [][]string{
		{inlinable, "convert-arith-to-llvm"},
		{inlinable, "gpu.module(cse)"},
		{"%0 = index.constant 1", "cse"},
		{`"gpu.barrier"() : () -> ()`, "cse"},
		{"func.func private @f(!async.token)", "cse"},
	} {
		wantAll(t, runAlone(t, m.Dir, "probe", args...), "env --lean")
	}
}

// TestLibraryWithItsOwnMLIR links a shared library such as a project's Python package has.
func TestLibraryWithItsOwnMLIR(t *testing.T) {
	m, in := newProbe(t), mlirtest.Install(t)
	m.Write("cxx/project.c", `#include <mlir-c/Dialect/SCF.h>
		void registerProject(MlirDialectRegistry r) { mlirDialectHandleInsertDialect(mlirGetDialectHandle__scf__(), r); }`)
	m.Write("cxx/exports", "{ local: *scf*; };")
	args := []string{"-shared", "-fPIC", "-o", "cxx/libproject.so", "cxx/project.c", "-I" + in.IncludeDir(), "-Wl,--version-script=cxx/exports,--whole-archive"}
	for _, part := range []string{"IR", "Interfaces", "Transforms", "Arith", "Func", "MemRef", "SCF"} {
		args = append(args, in.Archive("MLIRCAPI"+part))
	}
	m.Run("gcc", append(args, "-Wl,--no-whole-archive,-rpath,"+in.LibDir(), in.SharedLibrary("MLIR"), in.SharedLibrary("LLVM"), "-lstdc++")...)
	useEnv(m, "--lib", "cxx", "--register", "registerProject")
	m.Go("build", "-o", "probe", ".")
	wantAll(t, m.Run("./probe", inlinable, "mem2reg,canonicalize"), "arith.addi %arg0, %arg0")
	wantAll(t, m.Run("./probe", "scf.execute_region { scf.yield }", "strip-debuginfo"), "module {", "scf.execute_region")
	wantAll(t, m.Run("./probe", "gpu.barrier", "cse"), "not found for custom op")
}

// buildTree lays out the install as CMake would have built it: with only archives, and the headers in several folders.
func buildTree(t *testing.T, in *llvm.Install, keep func(library string) bool) string {
	root := t.TempDir()
	link := func(from, to string) {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(root, to)), 0o777))
		check(t, os.Symlink(from, filepath.Join(root, to)))
	}
	check(t, filepath.WalkDir(in.IncludeDir()+"/", func(path string, entry fs.DirEntry, err error) error {
		switch name := strings.TrimPrefix(path, in.IncludeDir()+"/"); {
		case err != nil || entry.IsDir():
		case name == "llvm" || name == "llvm-c": // which Debian has as links
			link(path, "llvm/include/"+name)
		case strings.HasPrefix(name, "mlir") && strings.HasSuffix(name, ".inc"):
			link(path, "build/tools/mlir/include/"+name)
		case strings.HasPrefix(name, "mlir"):
			link(path, "mlir/include/"+name)
		case strings.HasPrefix(name, "llvm"):
			link(path, "llvm/include/"+name)
		}
		return err
	}))
	config, err := os.ReadFile(filepath.Join(in.IncludeDir(), "llvm/Config/llvm-config.h"))
	check(t, err)
	mlirtest.ConfigureBuildTree(t, root, string(config))
	link(filepath.Join(in.Dir, "bin"), "build/bin")
	for _, library := range append(in.Components("MLIR"), in.Components("LLVM")...) {
		if name := filepath.Base(library); keep(name) {
			link(library, "build/lib/"+name)
		}
	}
	return filepath.Join(root, "build")
}

// TestBuildTree also has no mlirRegisterAllDialects, and a project's archive that GCC compiled.
func TestBuildTree(t *testing.T) {
	in := mlirtest.Install(t)
	dir := buildTree(t, in, func(library string) bool {
		part, isCAPI := strings.CutPrefix(library, "libMLIRCAPI")
		return !isCAPI || strings.Contains(" IR.a Interfaces.a Transforms.a Arith.a Func.a ", " "+part+" ")
	})
	tree, err := llvm.Open(dir)
	check(t, err)
	got, err := tree.Roots()
	check(t, err)
	want, err := in.Roots()
	check(t, err)
	if strings.ReplaceAll(fmt.Sprint(got), tree.IncludeDir(), in.IncludeDir()) != fmt.Sprint(want) || reflect.DeepEqual(got, want) {
		t.Errorf("the tree's dialects are\n%v, want those of\n%v", got, want)
	}

	m := mlirtest.NewModule(t)
	m.Copy(mlirtest.Path(t, "testdata/user/handle"))
	m.Write("tally/tally.go", "package tally\n\n//go:generate go tool mlir-go-gen --link handle Tally.td\n")
	mlirtest.BuildTally(m)
	useEnv(m, "--llvm", dir, "-I", "cxx", "--lib", "cxx/libtally.a")
	m.Go("generate", "./...")
	wantAll(t, m.Go("run", "."), "tally.start at 5", "starts beyond its limit", "ends with: tally.end")
}
