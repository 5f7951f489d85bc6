package jit

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/compile"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
)

// A library is a shared library that is loaded.
type library struct {
	handle  uintptr
	exports uintptr // what its start-up hook offers, or 0
}

type libraries []library

// started holds, for each library's handle, a function that starts it once. One
// such as MLIR's async runtime has state that all engines share.
var started sync.Map

func openLibraries(names []string) (all libraries, _ error) {
	for _, name := range names {
		if name == "" || strings.Contains(name, "\x00") {
			return nil, diag.Errorf("%s: %q is not the name of a library", compile.Failed, name)
		}
		if _, err := os.Stat(name); err == nil {
			name, _ = filepath.Abs(name) // the loader does not look in the current folder
		}
		handle, answer := engine.OpenLibrary(name)
		if handle == 0 {
			return nil, diag.Errorf("%s: cannot load a library: %s", compile.Failed, answer)
		}
		start, _ := started.LoadOrStore(handle, sync.OnceValue(func() uintptr { return engine.StartLibrary(handle, answer) }))
		all = append(all, library{handle, start.(func() uintptr)()})
	}
	return all, nil
}

func (all libraries) find(name string) uintptr {
	for _, l := range all {
		// The loader also looks in what a library depends on, such as the C library.
		if address := engine.LibrarySymbol(l.handle, name); address != 0 && address != codegen.CLibrarySymbol(name) {
			return address
		}
		if l.exports != 0 {
			if address := engine.ExportedSymbol(l.exports, name); address != 0 {
				return address
			}
		}
	}
	return 0
}

// replaces reports whether one of the libraries has a definition of its own for a name.
func (all libraries) replaces(name string) bool { return all.find(name) != 0 }

// resolve returns the address of a symbol that compiled code needs, or 0.
func (all libraries) resolve(name string) uintptr {
	// The module's declarations of the C library's names are set aside if a library replaces them.
	inC := codegen.CLibrarySymbol(name)
	if inC == 0 {
		name = lower.Original(name)
		if address := all.find(name); address != 0 {
			return address
		}
	}
	if address := engine.LibrarySymbol(0, name); address != 0 {
		return address
	}
	return inC
}
