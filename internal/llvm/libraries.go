package llvm

import (
	"fmt"
	"path/filepath"
	"strings"
)

// CAPIArchives returns the static libraries that make up the C API, as -l names them.
func (in *Install) CAPIArchives() ([]string, error) {
	var archives []string
	for _, name := range filesIn(in.LibDir()) {
		if stem, ok := strings.CutSuffix(name, ".a"); ok && strings.HasPrefix(name, "libMLIRCAPI") {
			archives = append(archives, strings.TrimPrefix(stem, "lib"))
		}
	}
	if len(archives) == 0 {
		return nil, fmt.Errorf("%s has no libMLIRCAPI*.a; %s", in.LibDir(), installHint)
	}
	if exists(filepath.Join(in.LibDir(), "libMLIRExecutionEngine.a")) {
		archives = append(archives, "MLIRExecutionEngine")
	}
	return archives, nil
}

// SharedLibrary returns the name of the file of a library such as "libMLIR".
func (in *Install) SharedLibrary(library string) (string, error) {
	if file := sharedLibrary(in.LibDir(), library); file != "" {
		return file, nil
	}
	return "", fmt.Errorf("%s has no %s.so; use a packaged MLIR, or build yours with -DLLVM_BUILD_LLVM_DYLIB=ON", in.LibDir(), library)
}

// CheckCAPI returns an error if the install lacks the headers of the C API.
func (in *Install) CheckCAPI() error {
	if !exists(filepath.Join(in.IncludeDir(), "mlir-c", "IR.h")) {
		return fmt.Errorf("%s has no include/mlir-c; %s", in.Dir, installHint)
	}
	return nil
}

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
