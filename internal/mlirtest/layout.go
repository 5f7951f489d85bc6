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

// ConfigureBuildTree writes, under root/build, what CMake would to describe a build of the LLVM sources in root.
func ConfigureBuildTree(t testing.TB, root, configHeader string) {
	m := &Module{Dir: filepath.Join(root, "build"), t: t}
	m.Write("CMakeCache.txt", "")
	m.Write("include/llvm/Config/llvm-config.h", configHeader)
	m.Write("lib/cmake/mlir/MLIRConfig.cmake", fmt.Sprintf("set(MLIR_INCLUDE_DIRS \"%s/mlir/include;%s/tools/mlir/include\")\n", root, m.Dir))
	m.Write("lib/cmake/llvm/LLVMConfig.cmake", fmt.Sprintf("set(LLVM_ENABLE_RTTI OFF)\nset(LLVM_INCLUDE_DIRS \"%s/llvm/include;%s/include\")\n", root, m.Dir))
}
