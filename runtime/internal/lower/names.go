package lower

import (
	"regexp"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR's passes and LLVM call the C library by name, and LLVM takes a function of
// such a name for the library's. So a module's own @log or @free steps aside.

const asideSuffix = ".in_module"

// Aside returns the name that a symbol has while it is out of the C library's way.
func Aside(name string) string { return name + asideSuffix }

// Original undoes [Aside]. Any other name stays as it is.
func Original(name string) string {
	if original := strings.TrimSuffix(name, asideSuffix); original != name && isLibraryName(original) {
		return original
	}
	return name
}

// otherLibraries matches what a linker adds or LLVM calls on some machine, though this one's shared libraries lack it.
var otherLibraries = regexp.MustCompile(`^(__([a-z]+[0-9]|(aeabi_|atomic_|sync_|fix|float|sincos|exp10)\w*)|atexit|at_quick_exit|pthread_atfork|__dso_handle|memset_pattern\d+|(f(max|min)imum(_num)?|roundeven)[fl]?)$`)

// InCLibrary reports whether a name is one of the C library's, or of a C compiler's own.
func InCLibrary(name string) bool {
	return codegen.CLibrarySymbol(name) != 0 || otherLibraries.MatchString(name)
}

func isLibraryName(name string) bool {
	_, isSupport := support[name]
	return isSupport || InCLibrary(name)
}

// setAside renames the symbols that have a library's name, and returns those names.
func setAside(module mlir.Operation, supplied func(string) bool) (names []string, _ error) {
	renamed := map[string]string{}
	for op := range body(module).Operations() {
		name := Name(op)
		if name == "" || !isLibraryName(name) || IsDeclaration(op) && (supplied == nil || !supplied(name)) {
			continue
		}
		names, renamed[name] = append(names, name), Aside(name)
	}
	return names, rename(module, renamed)
}

// rename walks the module once for all names, and not at all for none.
func rename(module mlir.Operation, names map[string]string) error {
	if len(names) == 0 {
		return nil
	}
	return module.RenameSymbols(names)
}

// CInterfacePrefix starts the name of the wrapper that llvm.emit_c_interface adds to a function.
const CInterfacePrefix = "_mlir_ciface_"

// restoreCInterfaces gives the wrappers of llvm.emit_c_interface the names that callers expect.
func restoreCInterfaces(module mlir.Operation, names []string) error {
	symbols, renamed := Symbols(module), map[string]string{}
	for _, name := range names {
		if wrapper := CInterfacePrefix + Aside(name); symbols[wrapper].IsValid() {
			renamed[wrapper] = CInterfacePrefix + name
		}
	}
	return rename(module, renamed)
}

// RestoreNames undoes [Aside] in a lowered module, wherever the name is still free.
func RestoreNames(module mlir.Operation) error {
	var names []string
	for op := range body(module).Operations() {
		if name := Name(op); Original(name) != name {
			names = append(names, Original(name))
		}
	}
	return restore(module, names)
}

func restore(module mlir.Operation, names []string) error {
	symbols, renamed := Symbols(module), map[string]string{}
	for _, name := range names {
		if symbols[Aside(name)].IsValid() && !symbols[name].IsValid() {
			renamed[Aside(name)] = name
		}
	}
	return rename(module, renamed)
}
