package llvm_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func TestFind(t *testing.T) {
	v18, v19, v20, v21 := mlirtest.EmptyInstall(t, 18), mlirtest.EmptyInstall(t, 19), mlirtest.EmptyInstall(t, 20), mlirtest.EmptyInstall(t, 21)
	v25 := mlirtest.EmptyInstall(t, 25)
	noODS := mlirtest.EmptyFiles(t, "bin/llvm-tblgen", "lib/libMLIR.so.22.1")
	links := t.TempDir()
	if err := os.Symlink(filepath.Join(v19, "bin/llvm-tblgen"), filepath.Join(links, "llvm-tblgen-19")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", strings.Join([]string{v25 + "/bin", v18 + "/bin", noODS + "/bin", links, v20 + "/bin"}, ":"))
	for _, c := range []struct{ flag, variable, want string }{
		{v21, v20, "21 " + v21},
		{"", v20, "20 " + v20},
		{"", "", "19 " + v19},
		{v18, "", "has version 18, and the oldest that works is 19"},
		{v25, "", "25 " + v25 + "LLVM 25 in " + v25 + " is untested"},
		{v20 + "/bin", "", "is not an LLVM install"},
		{"", links, "$MLIRGO_LLVM: " + links + " is not an LLVM install"},
	} {
		t.Setenv(llvm.DirVariable, c.variable)
		in, err := llvm.Find(c.flag)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(in.Version, " ", in.Dir, in.Caveat())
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
