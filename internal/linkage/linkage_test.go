package linkage_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/linkage"
	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// evaluate returns env after a real shell has run the exports for an install.
func evaluate(t testing.TB, prefix string, env []string, opts ...linkage.Options) []string {
	flags, err := flagsFor(t, prefix, append(opts, linkage.Options{})[0])
	if err != nil {
		t.Fatal(err)
	}
	sh := exec.Command("sh", "-c", flags.Exports(func(name string) string { return lookup(env, name) })+"/usr/bin/env")
	sh.Env = env
	return slices.Sorted(slices.Values(strings.Split(strings.TrimSpace(mlirtest.Output(t, sh)), "\n")))
}

func flagsFor(t testing.TB, prefix string, opts linkage.Options) (*linkage.Linkage, error) {
	in, err := llvm.Open(prefix)
	if err != nil {
		return nil, err
	}
	return linkage.Of(t.Context(), in, opts)
}

func lookup(env []string, name string) string {
	for _, entry := range env {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func TestExports(t *testing.T) {
	v19, v20 := mlirtest.EmptyInstall(t, 19), mlirtest.EmptyInstall(t, 20)
	own := []string{"GOFLAGS=-tags=old '-ldflags=-s -w' -tags=a,b", "CGO_LDFLAGS=-ltoy"}
	once := evaluate(t, v20, own)
	for name, want := range map[string]string{
		"MLIRGO_LLVM":  "DIR",
		"GOFLAGS":      `-tags=old "-ldflags=-s -w" -tags=a,b,mlirgo_env`,
		"CGO_CPPFLAGS": `"-IDIR/include" -DMLIRGO_MLIR_VERSION=20 -DMLIRGO_LISTED`,
		"CGO_LDFLAGS": `-ltoy "-LDIR/lib" "-Wl,-rpath,DIR/lib" -Wl,--start-group -l:libMLIRCAPIIR.a -l:libMLIRExecutionEngine.a -Wl,--end-group ` +
			"-l:libMLIR.so.20.1 -l:libLLVM.so -lstdc++ -lm",
	} {
		if got := strings.ReplaceAll(lookup(once, name), v20, "DIR"); got != want {
			t.Errorf("%s = %s\nwant %s", name, got, want)
		}
	}
	if twice := evaluate(t, v20, once); !slices.Equal(twice, once) {
		t.Errorf("evaluated twice:\n%q, want\n%q", twice, once)
	}
	if switched := evaluate(t, v20, evaluate(t, v19, own)); !slices.Equal(switched, once) {
		t.Errorf("evaluated after another install's:\n%q, want\n%q", switched, once)
	}
	if got := lookup(evaluate(t, v20, []string{}), "GOFLAGS"); got != "-tags=mlirgo_env" {
		t.Errorf("GOFLAGS = %s", got)
	}
}

func TestEachFormReplacesTheLast(t *testing.T) {
	real := mlirtest.Install(t).Dir
	own := []string{"GOFLAGS=-tags=a", "CGO_CXXFLAGS=-O1", "CGO_LDFLAGS=-ltoy"}
	lean := evaluate(t, real, own, linkage.Options{Static: true, Lean: true})
	if got := lookup(lean, "GOFLAGS"); got != "-tags=a,mlirgo_env,mlirgo_lean" {
		t.Errorf("GOFLAGS = %s", got)
	}
	if got, want := evaluate(t, real, lean), evaluate(t, real, own); !slices.Equal(got, want) {
		t.Errorf("after --lean:\n%q, want\n%q", got, want)
	}
	tree := evaluate(t, emptyBuildTree(t, "libMLIRCAPIIR.a", "libMLIRSupport.a", "libLLVMSupport.a"), own)
	if got := lookup(tree, "CGO_CXXFLAGS") + "|" + lookup(evaluate(t, real, tree), "CGO_CXXFLAGS"); got != "-O1 -fno-rtti|-O1" {
		t.Errorf("CGO_CXXFLAGS with a build tree, and after it: %s", got)
	}
}

// emptyBuildTree returns the folder "build" of a source tree of LLVM 24, with empty libraries.
func emptyBuildTree(t *testing.T, libraries ...string) string {
	files := []string{"mlir/include/mlir-c/IR.h", "llvm/include/llvm-c/Core.h", "build/tools/mlir/include/mlir/IR/BuiltinOps.h.inc"}
	for _, library := range libraries {
		files = append(files, "build/lib/"+library)
	}
	root := mlirtest.EmptyFiles(t, files...)
	mlirtest.ConfigureBuildTree(t, root, "#define LLVM_VERSION_MAJOR 24\n")
	return filepath.Join(root, "build")
}

func TestLayouts(t *testing.T) {
	archives := []string{"libMLIRCAPIIR.a", "libMLIRSupport.a", "libMLIRTestDialect.a", "libLLVMSupport.a", "libLLVMTableGen.a"}
	const group = "-Wl,--start-group -l:libMLIRCAPIIR.a -l:libMLIRSupport.a -l:libLLVMSupport.a -Wl,--end-group"
	for name, c := range map[string]struct {
		libraries []string
		static    bool
		want      string
	}{
		"archives":         {archives, false, group + " -lstdc++"},
		"archives, static": {archives, true, group + " -l:libstdc++.a"},
		"both, static":     {append(archives, "libMLIR.so", "libLLVM.so"), true, group + " -l:libstdc++.a"},
		"both":             {append(archives, "libMLIR.so", "libLLVM.so"), false, "-l:libMLIRCAPIIR.a -Wl,--end-group -l:libMLIR.so -l:libLLVM.so -lstdc++"},
		"only LLVM shared": {append(archives, "libLLVM.so"), false, "-l:libMLIRSupport.a -Wl,--end-group -l:libLLVM.so -lstdc++"},
		"shared parts": {[]string{"libMLIRCAPIIR.so", "libMLIRSupport.so", "libLLVMCore.so", "libLLVMSupport.so"}, false,
			"-Wl,--as-needed -l:libMLIRCAPIIR.so -l:libMLIRSupport.so -l:libLLVMCore.so -l:libLLVMSupport.so"},
		"shared parts, static": {[]string{"libMLIRCAPIIR.so", "libMLIRSupport.so", "libLLVMSupport.so"}, true, "build it without BUILD_SHARED_LIBS"},
		"no archives, static":  {[]string{"libMLIRCAPIIR.a", "libMLIR.so", "libLLVM.so"}, true, "has no libMLIRSupport.a, which --static needs"},
		"no C API":             {[]string{"libMLIR.so", "libLLVM.so"}, false, "has no libMLIRCAPI*.a; configure it with"},
	} {
		tree := emptyBuildTree(t, c.libraries...)
		l, err := flagsFor(t, tree, linkage.Options{Static: c.static})
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.Join(l.LDFlags, " ")
			includes := strings.ReplaceAll(strings.Join(l.CPPFlags[:5], " "), filepath.Dir(tree), "")
			if includes != "-I/mlir/include -I/build/tools/mlir/include -I/llvm/include -I/build/include -DMLIRGO_MLIR_VERSION=24" {
				t.Errorf("%s: the headers are %s", name, includes)
			}
			if !strings.Contains(l.Notes[0], "LLVM 24 in "+tree+" is untested") {
				t.Errorf("%s: the notes are %q", name, l.Notes)
			}
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestBadProjects(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"text.a": "INPUT(-lc)\n", "cut.a": fmt.Sprintf("!<arch>\n%-48s%-10d`\n\xff\xff\xff\xff", "/", 4), "empty.a": "!<arch>\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	for want, opts := range map[string]linkage.Options{
		"-I absent: there is no such folder":             {IncludeDirs: []string{"absent"}},
		"--lib absent.a: no such file":                   {Libraries: []string{"absent.a"}},
		"--lib .: the folder has no lib*.a":              {Libraries: []string{"."}},
		"text.a: cannot read it as a library: it is":     {Libraries: []string{"text.a"}},
		"cut.a: cannot read it as a library: unexpected": {Libraries: []string{"cut.a"}},
		"--register f(); g: no library of --lib defines": {Libraries: []string{"empty.a"}, Registrars: []string{"f(); g"}},
	} {
		if _, err := flagsFor(t, mlirtest.EmptyInstall(t, 22), opts); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
