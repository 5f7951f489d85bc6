package jit

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/compile"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/internal/native/engine"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// WriteObject compiles the module again, as a position-independent object file for this
// machine's very processor. Package aot writes portable files, and those for other machines.
func (e *Engine) WriteObject(w io.Writer) error {
	const failed = "cannot write the object file"
	if w == nil {
		diag.Fail("%s: the writer is nil", failed)
	}
	object, err := e.object()
	if err == nil {
		_, err = io.WriteString(w, object)
	}
	if err != nil {
		return diag.Wrapped(failed, err)
	}
	return nil
}

func (e *Engine) object() (string, error) {
	e.enter()
	defer e.leave()
	if len(e.functions) == 0 {
		return "", diag.Errorf("the module has no function that other code can call")
	}
	ctx := mlir.NewContext()
	defer ctx.Close()
	ctx.AllowUnregisteredDialects(true)
	m, err := ctx.ReadBytecode(bytes.NewReader(e.source))
	if err != nil {
		return "", err
	}
	if !codegen.HasLLVM() {
		return e.dump(m)
	}
	if triple := compile.StatedTriple(m); triple != "" && !compile.IsHost(triple) {
		return "", diag.Errorf("the module is for %s, but an engine compiles for this machine: use aot.Compile", triple)
	}
	machine := compile.Machine{Triple: codegen.HostTriple(), CPU: compile.Native, Level: e.level}
	return compile.File(m, machine, compile.FileOpts{Format: codegen.Object, AsEngine: true})
}

// dump gets the object file from MLIR's ExecutionEngine, which has only what it can run here and now.
func (e *Engine) dump(m *mlir.Module) (string, error) {
	module := m.Operation()
	if err := errors.Join(lower.RestoreNames(module), lower.AddSupport(module, nil)); err != nil {
		return "", err
	}
	if triple := compile.StatedTriple(m); triple != "" && !strings.HasPrefix(triple, hostArchitecture()) {
		return "", compile.CheckLLVM("the module is for " + triple)
	}
	for op := range m.Body().Operations() {
		if name := lower.Name(op); op.Name() == constructors || op.Name() == destructors || name != lower.Original(name) {
			return "", compile.CheckLLVM("the module has global constructors or destructors, or a function that is named like one that it needs")
		}
	}
	if e.callbacks != nil {
		return "", compile.CheckLLVM("the module calls Go functions")
	}
	if err := lower.Append(module, "llvm.func weak @"+startName+"() { llvm.return }"); err != nil {
		return "", err
	}
	var c code
	defer c.free()
	_, err := c.fromModule(m, e.level)
	if err == nil {
		_, err = c.lookUp(startName) // which compiles the code
	}
	if err != nil {
		return "", err
	}
	// MLIR writes only to a path.
	dir, err := os.MkdirTemp("", "mlirgo-jit-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "module.o")
	native.KeepSignals(func() { engine.DumpObject(c.engine, path) })
	object, err := os.ReadFile(path)
	return string(object), err
}
