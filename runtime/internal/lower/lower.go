// Package lower takes a module to the llvm dialect, for packages jit and aot.
package lower

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// Module returns a copy of m in the llvm dialect, which the caller must close. An
// empty lowering is [Default].
//
// What m defines under a name of the C library has its [Aside] name in the copy,
// during the lowering too. So has each such declaration that supplied, which may be nil, accepts.
func Module(m *mlir.Module, lowering pass.Pass, supplied func(name string) bool) (*mlir.Module, error) {
	if lowering.String() == "" {
		lowering = Default()
	}
	lowered := m.Clone()
	if err := run(lowered.Operation(), lowering, supplied); err != nil {
		lowered.Close()
		return nil, diag.Wrapped("cannot lower the module", err)
	}
	return lowered, nil
}

func run(module mlir.Operation, lowering pass.Pass, supplied func(string) bool) error {
	names, err := setAside(module, supplied)
	if err != nil {
		return err
	}
	if err := pass.Run(module, lowering); err != nil {
		return err
	}
	if err := restoreCInterfaces(module, names); err != nil {
		return err
	}
	return checkLowered(module)
}
