package llvm_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// layout returns a prefix, with an awkward name, that holds empty files.
func layout(t *testing.T, files ...string) string {
	prefix := filepath.Join(t.TempDir(), "it's [my] $llvm")
	for _, name := range files {
		path := filepath.Join(prefix, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	return prefix
}

func mlirLayout(t *testing.T, version int) string {
	return layout(t, "bin/llvm-tblgen", "include/mlir/IR/OpBase.td", "include/mlir-c/IR.h",
		fmt.Sprintf("lib/libMLIR.so.%d.1", version), "lib/libLLVM.so", "lib/libMLIRCAPIIR.a", "lib/libMLIRExecutionEngine.a")
}

func TestFind(t *testing.T) {
	v18, v19, v20, v21 := mlirLayout(t, 18), mlirLayout(t, 19), mlirLayout(t, 20), mlirLayout(t, 21)
	noODS := layout(t, "bin/llvm-tblgen", "lib/libMLIR.so.22.1")
	links := t.TempDir()
	if err := os.Symlink(filepath.Join(v19, "bin/llvm-tblgen"), filepath.Join(links, "llvm-tblgen-19")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", strings.Join([]string{v18 + "/bin", noODS + "/bin", links, v20 + "/bin"}, ":"))
	for _, c := range []struct{ flag, variable, want string }{
		{v21, v20, "21 " + v21},
		{"", v20, "20 " + v20},
		{"", "", "19 " + v19},
		{v18, "", "has version 18, and only 19 to 22 are supported"},
		{v20 + "/bin", "", "is not an LLVM install"},
		{"", links, "$MLIRGO_LLVM: " + links + " is not an LLVM install"},
	} {
		t.Setenv(llvm.DirVariable, c.variable)
		in, err := llvm.Find(c.flag)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(in.Version, " ", in.Dir)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("Find(%q) with the variable %q: got %q, want %q", c.flag, c.variable, got, c.want)
		}
	}
}

// TestRoots compares the roots' dumps with the C++ that MLIR's own build made.
func TestRoots(t *testing.T) {
	in := mlirtest.Install(t)
	roots, err := in.Roots()
	if err != nil {
		t.Fatal(err)
	}
	defined := map[string]bool{}
	ops := 0
	for dialect, files := range roots {
		for _, file := range files {
			for r := range mlirtest.Dump(t, file).Records() {
				for _, field := range []string{"typeName", "attrName", "opName"} {
					name, ok := r.Field(field).AsString()
					owner, _ := r.Field("dialect").AsRecord()
					if field == "opName" {
						name = dialect + "." + name
						owner, _ = r.Field("opDialect").AsRecord()
					}
					if ownerName, _ := owner.Field("name").AsString(); ok && ownerName == dialect {
						defined[name] = true
					}
				}
			}
		}
	}
	declaration := regexp.MustCompile(`StringLiteral(\(| name = )"(\w+\.[^"]+)"`)
	tree := os.DirFS(in.IncludeDir())
	err = fs.WalkDir(tree, "mlir", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".h.inc") || strings.HasSuffix(name, "Dialect.h.inc") {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		for _, m := range declaration.FindAllSubmatch(text, -1) {
			if string(m[1]) == "(" {
				ops++
			}
			if !defined[string(m[2])] {
				t.Errorf("no root defines %s of %s", m[2], name)
			}
		}
		return err
	})
	if err != nil || ops < 1900 {
		t.Errorf("the headers declare %d ops: %v", ops, err)
	}
	if in.Version == 22 && len(roots) != 49 {
		t.Errorf("found %d dialects, want 49", len(roots))
	}
}

// evaluate returns env after a real shell has run the exports for an install.
func evaluate(t *testing.T, prefix string, env []string) []string {
	in, err := llvm.Open(prefix)
	if err != nil {
		t.Fatal(err)
	}
	linkage, err := in.Linkage()
	if err != nil {
		t.Fatal(err)
	}
	sh := exec.Command("sh", "-c", linkage.Exports(func(name string) string { return lookup(env, name) })+"/usr/bin/env")
	sh.Env = env
	return slices.Sorted(slices.Values(strings.Split(strings.TrimSpace(mlirtest.Output(t, sh)), "\n")))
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
	v19, v20 := mlirLayout(t, 19), mlirLayout(t, 20)
	own := []string{"GOFLAGS=-tags=old '-ldflags=-s -w' -tags=a,b", "CGO_LDFLAGS=-ltoy"}
	once := evaluate(t, v20, own)
	for name, want := range map[string]string{
		"MLIRGO_LLVM":  "DIR",
		"GOFLAGS":      `-tags=old "-ldflags=-s -w" -tags=a,b,mlirgo_env`,
		"CGO_CPPFLAGS": `"-IDIR/include" -DMLIRGO_MLIR_VERSION=20`,
		"CGO_LDFLAGS": `-ltoy "-LDIR/lib" "-Wl,-rpath,DIR/lib" -Wl,--start-group -lMLIRCAPIIR -lMLIRExecutionEngine -Wl,--end-group ` +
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
