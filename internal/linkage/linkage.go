// Package linkage writes the flags with which cgo compiles against an MLIR and links it.
package linkage

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mlirgo/mlirgo/internal/llvm"
)

// Options say how to link, and what beside MLIR.
type Options struct {
	Static bool // copy MLIR and the C++ library into the program
	Lean   bool // with Static: only the dialects that are imported, and the core passes

	// AlwaysLinked lists dialects that a lean program has whatever it imports.
	AlwaysLinked []string

	IncludeDirs []string // of the user's project
	Libraries   []string // its files, or folders of them
	Registrars  []string // its C functions that take an MlirDialectRegistry
}

// A Linkage is how cgo compiles against and links one copy of MLIR.
type Linkage struct {
	Install  *llvm.Install
	CPPFlags []string
	CFlags   []string
	CXXFlags []string
	LDFlags  []string
	Lean     bool
	Notes    []string // what the user should know
}

// Of returns the flags that link an install's libraries, or else the copy of MLIR in one of the project's.
func Of(ctx context.Context, in *llvm.Install, opts Options) (*Linkage, error) {
	l, p, err := start(in, opts)
	if err != nil {
		return nil, err
	}
	if p.withMLIR != "" {
		if opts.Static {
			return nil, fmt.Errorf("%s is a shared library with its own MLIR, which --static cannot copy; name the project's archives", p.withMLIR)
		}
		return l, l.linkOnly(p.withMLIR, p)
	}
	return l, l.linkInstall(ctx, p, opts)
}

// OfPython returns the flags that link the copy of MLIR that a Python
// interpreter's bindings use, which is the only way to share IR with them.
func OfPython(ctx context.Context, python, dir string, opts Options) (*Linkage, error) {
	if opts.Static {
		return nil, errors.New("a static program has its own MLIR, and cannot share IR with Python")
	}
	bindings, err := llvm.FindBindings(ctx, python, dir)
	if err != nil {
		return nil, err
	}
	library := filepath.Join(bindings.LibDir, bindings.Library)
	opts.Libraries = append(slices.Clone(opts.Libraries), library)
	l, p, err := start(bindings.Headers, opts)
	if err != nil {
		return nil, err
	}
	return l, l.linkOnly(library, p)
}

// start returns a Linkage with the headers, and the project that opts describe.
func start(in *llvm.Install, opts Options) (*Linkage, *project, error) {
	if err := in.CheckCAPI(); err != nil {
		return nil, nil, err
	}
	p, err := openProject(opts)
	if err != nil {
		return nil, nil, err
	}
	l := &Linkage{Install: in, Lean: opts.Lean}
	for _, dir := range append(p.includeDirs, in.IncludeDirs()...) {
		l.CPPFlags = append(l.CPPFlags, "-I"+dir)
	}
	l.CPPFlags = append(l.CPPFlags, fmt.Sprint("-DMLIRGO_MLIR_VERSION=", in.Version))
	if len(opts.Registrars) > 0 {
		l.CPPFlags = append(l.CPPFlags, listMacro("REGISTRARS", opts.Registrars))
	}
	if in.LacksRTTI() {
		l.CXXFlags = []string{"-fno-rtti"}
	}
	if caveat := in.Caveat(); caveat != "" {
		l.Notes = append(l.Notes, caveat)
	}
	return l, p, nil
}

// linkOnly links a shared library that has MLIR inside, of which it may export no more than the C API.
func (l *Linkage) linkOnly(library string, p *project) error {
	have, err := symbolsOf(library)
	if err != nil {
		return err
	}
	l.CPPFlags = append(l.CPPFlags, "-DMLIRGO_PYTHON")
	l.register(have, p)
	l.LDFlags = append(searchFlags(p.libraries), libraryFlags(p.libraries)...)
	return nil
}

// register has the program register all that MLIR's libraries have, and the project's passes.
func (l *Linkage) register(have symbols, p *project) {
	r := registrationIn(have)
	if len(r.handles) == 0 && len(r.extensions) == 0 && len(p.registrars) == 0 {
		l.Notes = append(l.Notes, "the libraries have neither "+allDialects+" nor a dialect's handle, "+
			"so only builtin is registered; name the function that fills a registry with --register")
	}
	for _, group := range p.symbols.matching(passGroupSymbol) {
		if !have[group] {
			r.passGroups = append(r.passGroups, group)
		}
	}
	l.CPPFlags = append(l.CPPFlags, r.defines()...)
}
