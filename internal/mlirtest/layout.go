package mlirtest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// EmptyFiles returns a prefix, with an awkward name, that holds empty files.
func EmptyFiles(t testing.TB, files ...string) string {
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

// EmptyInstall returns a prefix that is laid out as an MLIR of that version, with empty files.
func EmptyInstall(t testing.TB, version int) string {
	return EmptyFiles(t, "bin/llvm-tblgen", "include/mlir/IR/OpBase.td", "include/mlir-c/IR.h",
		fmt.Sprintf("lib/libMLIR.so.%d.1", version), "lib/libLLVM.so", "lib/libMLIRCAPIIR.a", "lib/libMLIRExecutionEngine.a")
}
