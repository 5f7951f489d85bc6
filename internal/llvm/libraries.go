package llvm

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// notForPrograms matches the libraries of tests and tools. Some define the same symbols as others.
var notForPrograms = regexp.MustCompile(`Test|TableGen|Tblgen|Lsp|LSP|BOLT|Exegesis|Fuzz|Python|MlirOptMain|OptDriver|ExecutionEngineShared`)

// Components returns the paths of the libraries that make up "MLIR" or "LLVM", or a part such
// as "MLIRCAPI". They are archives, or shared if CMake ran with BUILD_SHARED_LIBS.
func (in *Install) Components(project string) []string {
	var archives, shared []string
	for _, name := range filesIn(in.LibDir()) {
		part, ok := strings.CutPrefix(name, "lib"+project)
		switch path := filepath.Join(in.LibDir(), name); {
		case !ok || part == "" || part[0] == '.' || part[0] == '-' || notForPrograms.MatchString(part):
		case strings.HasSuffix(part, ".a"):
			archives = append(archives, path)
		case strings.HasSuffix(part, ".so"):
			shared = append(shared, path)
		}
	}
	if len(archives) > len(shared) {
		return archives
	}
	return shared
}

// Archive returns the path of a static library such as "MLIRExecutionEngine", or "".
func (in *Install) Archive(name string) string {
	if path := filepath.Join(in.LibDir(), "lib"+name+".a"); exists(path) {
		return path
	}
	return ""
}

// SharedLibrary returns the path of a shared library such as "MLIR", or "".
func (in *Install) SharedLibrary(name string) string {
	if file := sharedLibrary(in.LibDir(), "lib"+name); file != "" {
		return filepath.Join(in.LibDir(), file)
	}
	return ""
}

// Lacks returns the error for an install without some files.
func (in *Install) Lacks(files string) error {
	if exists(filepath.Join(in.Dir, "CMakeCache.txt")) {
		return fmt.Errorf("%s has no %s; configure it with -DLLVM_ENABLE_PROJECTS=mlir, and build its default target", in.Dir, files)
	}
	return fmt.Errorf("%s has no %s; %s", in.Dir, files, installHint)
}

// CheckCAPI returns an error if the install lacks the headers of the C API.
func (in *Install) CheckCAPI() error {
	if !exists(filepath.Join(in.IncludeDir(), "mlir-c", "IR.h")) {
		return in.Lacks("include/mlir-c")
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
