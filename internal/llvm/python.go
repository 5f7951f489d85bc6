package llvm

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// locateBindings prints the interpreter's prefix and the folders of its mlir
// package. It imports nothing of MLIR, which takes a second and may fail.
const locateBindings = `
import importlib.util, os, sys
spec = importlib.util.find_spec("mlir")
folders = list(spec and spec.submodule_search_locations or [])
sys.stdout.buffer.write(b"\0".join(map(os.fsencode, [sys.prefix] + folders)))
`

// Bindings are MLIR's Python bindings, which bring a copy of MLIR.
type Bindings struct {
	LibDir  string
	Library string // the file in LibDir that has the C API
	Headers *Install
}

// FindBindings returns the bindings that a Python interpreter imports.
// The headers come from the install in dir, or else from the first of the same
// version in the interpreter's prefix or where [Find] looks.
func FindBindings(ctx context.Context, python, dir string) (*Bindings, error) {
	cmd := exec.CommandContext(ctx, python, "-c", locateBindings)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: cannot run it as Python: %s", python, strings.TrimSpace(err.Error()+"\n"+stderr.String()))
	}
	paths := strings.Split(string(out), "\x00")
	for _, folder := range paths[1:] {
		lib := filepath.Join(folder, "_mlir_libs")
		file := sharedLibrary(lib, "libMLIRPythonCAPI")
		if file == "" {
			continue
		}
		in, err := headersFor(lib, paths[0], dir)
		if err != nil {
			return nil, err
		}
		return &Bindings{LibDir: lib, Library: file, Headers: in}, nil
	}
	return nil, fmt.Errorf("%s has no mlir package with libMLIRPythonCAPI.so; install MLIR's Python bindings, such as conda-forge's mlir-python-bindings", python)
}

// headersFor returns the install whose headers describe the bindings in lib.
func headersFor(lib, pythonPrefix, dir string) (*Install, error) {
	version := versionOfLibraries(lib)
	if version != 0 {
		if err := checkVersion(lib, version); err != nil {
			return nil, err
		}
	}
	if dir != "" {
		in, err := Open(dir)
		if err == nil && version != 0 && in.Version != version {
			err = fmt.Errorf("%s has MLIR %d, but %s has %d; name an install of the same version, or leave out --llvm", dir, in.Version, lib, version)
		}
		return in, err
	}
	if version == 0 {
		return nil, fmt.Errorf("%s does not show its MLIR version; name the install it was built from with --llvm", lib)
	}
	prefixes := append([]string{pythonPrefix, os.Getenv(DirVariable)}, prefixesOnPath()...)
	for _, prefix := range append(prefixes, usualPrefixes()...) {
		if in, err := Open(prefix); prefix != "" && err == nil && in.Version == version && in.CheckCAPI() == nil {
			return in, nil
		}
	}
	return nil, fmt.Errorf("found no headers for the MLIR %d in %s; install that version, and name it with --llvm", version, lib)
}
