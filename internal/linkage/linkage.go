// Package linkage writes the flags with which cgo compiles against an MLIR and links it.
package linkage

import (
	"context"
	"fmt"

	"github.com/mlirgo/mlirgo/internal/llvm"
)

// A Linkage is how cgo compiles against and links one copy of MLIR.
type Linkage struct {
	Install  *llvm.Install
	CPPFlags []string
	LDFlags  []string
}

// Of returns the flags that link an install's own libraries. No package has
// the C API as a shared library, so its archives go before libMLIR.
func Of(in *llvm.Install) (*Linkage, error) {
	archives, err := in.CAPIArchives()
	if err != nil {
		return nil, err
	}
	flags := append(searchIn(in.LibDir()), "-Wl,--start-group")
	for _, archive := range archives {
		flags = append(flags, "-l"+archive)
	}
	flags = append(flags, "-Wl,--end-group")
	for _, library := range []string{"libMLIR", "libLLVM"} {
		file, err := in.SharedLibrary(library)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-l:"+file)
	}
	return withHeaders(in, append(flags, "-lstdc++", "-lm"))
}

// OfPython returns the flags that link the copy of MLIR that a Python
// interpreter's bindings use, which is the only way to share IR with them.
func OfPython(ctx context.Context, python, dir string) (*Linkage, error) {
	bindings, err := llvm.FindBindings(ctx, python, dir)
	if err != nil {
		return nil, err
	}
	return withHeaders(bindings.Headers, append(searchIn(bindings.LibDir), "-l:"+bindings.Library), "-DMLIRGO_PYTHON")
}

// searchIn returns the flags that find libraries in dir, when linking and when running.
func searchIn(dir string) []string { return []string{"-L" + dir, "-Wl,-rpath," + dir} }

func withHeaders(in *llvm.Install, ldFlags []string, defines ...string) (*Linkage, error) {
	if err := in.CheckCAPI(); err != nil {
		return nil, err
	}
	cppFlags := []string{"-I" + in.IncludeDir(), fmt.Sprint("-DMLIRGO_MLIR_VERSION=", in.Version)}
	return &Linkage{Install: in, CPPFlags: append(cppFlags, defines...), LDFlags: ldFlags}, nil
}
