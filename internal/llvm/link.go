package llvm

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A Linkage is how cgo compiles against and links one copy of MLIR.
type Linkage struct {
	Install  *Install
	CPPFlags []string
	LDFlags  []string
}

// Linkage returns the flags that link the install's own libraries. No package
// has the C API as a shared library, so its archives go before libMLIR.
func (in *Install) Linkage() (*Linkage, error) {
	lib := in.LibDir()
	var archives []string
	for _, name := range filesIn(lib) {
		if stem, ok := strings.CutSuffix(name, ".a"); ok && strings.HasPrefix(name, "libMLIRCAPI") {
			archives = append(archives, "-l"+strings.TrimPrefix(stem, "lib"))
		}
	}
	if len(archives) == 0 {
		return nil, fmt.Errorf("%s has no libMLIRCAPI*.a; %s", lib, installHint)
	}
	if exists(filepath.Join(lib, "libMLIRExecutionEngine.a")) {
		archives = append(archives, "-lMLIRExecutionEngine")
	}
	flags := []string{"-L" + lib, "-Wl,-rpath," + lib, "-Wl,--start-group"}
	flags = append(append(flags, archives...), "-Wl,--end-group")
	for _, library := range []string{"libMLIR", "libLLVM"} {
		file := sharedLibrary(lib, library)
		if file == "" {
			return nil, fmt.Errorf("%s has no %s.so; use a packaged MLIR, or build yours with -DLLVM_BUILD_LLVM_DYLIB=ON", lib, library)
		}
		flags = append(flags, "-l:"+file)
	}
	return in.linkage(append(flags, "-lstdc++", "-lm"))
}

func (in *Install) linkage(ldFlags []string, defines ...string) (*Linkage, error) {
	if !in.hasCAPI() {
		return nil, fmt.Errorf("%s has no include/mlir-c; %s", in.Dir, installHint)
	}
	cppFlags := []string{"-I" + in.IncludeDir(), fmt.Sprint("-DMLIRGO_MLIR_VERSION=", in.Version)}
	return &Linkage{Install: in, CPPFlags: append(cppFlags, defines...), LDFlags: ldFlags}, nil
}

func (in *Install) hasCAPI() bool { return exists(filepath.Join(in.IncludeDir(), "mlir-c", "IR.h")) }

// sharedLibrary returns the name of a library's file in dir, or "". Some
// packages have only the name with a version.
func sharedLibrary(dir, library string) string {
	for _, name := range filesIn(dir) {
		if (name == library+".so" || strings.HasPrefix(name, library+".so.")) && exists(filepath.Join(dir, name)) {
			return name
		}
	}
	return ""
}
