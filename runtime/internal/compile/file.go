package compile

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// FileOpts are the options of [File].
type FileOpts struct {
	// Format is one of package codegen's.
	Format int
	// AsEngine exports what MLIR's ExecutionEngine would: private functions too, and a packed wrapper of each function.
	AsEngine bool
}

// File returns a lowered module, which it changes, as a file for a linker.
func File(m *mlir.Module, machine Machine, opts FileOpts) (string, error) {
	u, err := newUnit(machine)
	if err != nil {
		return "", err
	}
	defer u.close()
	module := m.Operation()
	err = lower.CheckFor(module, machine.Triple, "the code is for "+machine.Triple)
	if err == nil {
		err = lower.AddSupport(module, nil)
	}
	if err == nil && codegen.PointerSize(u.Unit) == 4 {
		err = lower.NarrowSizes(module)
	}
	if err != nil {
		return "", diag.Wrapped(Failed, err)
	}
	exported := hidePrivate(m, opts.AsEngine)
	if err := u.optimize(m, machine); err != nil {
		return "", err
	}
	if err := u.restoreNames(exported, machine.Triple); err != nil {
		return "", err
	}
	if opts.AsEngine {
		codegen.AddPackedWrappers(u.Unit)
	}
	return u.emit(opts.Format, false)
}

// hidePrivate keeps private functions from the linker. It returns the symbols that
// the linker sees and that are set aside.
func hidePrivate(m *mlir.Module, onlyAside bool) (exported []mlir.Operation) {
	for op := range m.Body().Operations() {
		name := lower.Name(op)
		isAside := lower.Original(name) != name
		if lower.IsPrivate(op) && op.Name() == lower.LLVMFuncOp && !lower.IsDeclaration(op) && lower.Keyword(op, "linkage") == "external" &&
			!strings.HasPrefix(name, lower.CInterfacePrefix) && (isAside || !onlyAside) {
			internal, _ := m.Context().ParseAttribute("#llvm.linkage<internal>")
			op.SetAttribute("linkage", internal)
		}
		if linkage := lower.Keyword(op, "linkage"); isAside && linkage != "internal" && linkage != "private" {
			exported = append(exported, op)
		}
	}
	return exported
}

// restoreNames gives symbols their own names again. One file cannot both define a
// name and use the library's, and only machine code shows which of those it uses.
func (u unit) restoreNames(symbols []mlir.Operation, triple string) error {
	if len(symbols) == 0 {
		return nil
	}
	var needed []string
	if !strings.HasPrefix(triple, "nvptx") { // which has neither object files nor a library
		object, err := u.emit(codegen.Object, true)
		if err != nil {
			return err
		}
		ok, list := codegen.UndefinedSymbols(object)
		if !ok {
			return u.failure(list)
		}
		needed = strings.Split(list, "\x00")
	}
	prefix := ""
	if layout := codegen.DataLayout(u.Unit); strings.Contains(layout, "m:o") || strings.Contains(layout, "m:x") {
		prefix = "_" // as Mach-O and 32-bit Windows write every name
	}
	for _, op := range symbols {
		name := lower.Original(lower.Name(op))
		if slices.Contains(needed, prefix+name) {
			return diag.Wrapped(Failed, mlir.Errorf(op.Location(),
				"the module exports @%s, and its code also needs the C library's %[1]s: make it private, or rename it", name))
		}
		codegen.RenameInUnit(u.Unit, lower.Name(op), name)
	}
	return nil
}
