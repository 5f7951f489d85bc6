package script

import (
	"errors"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/scripts"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const cannotLoad = "cannot load IRDL"

// LoadIRDL registers the dialects of a module's irdl.dialect ops in its context, for as
// long as that lives. MLIR then parses and verifies their ops, types and attributes.
// The module may be closed afterwards.
//
// A dialect's name must be new to the context, which must hold no op of that dialect yet.
func LoadIRDL(definitions *mlir.Module) error {
	root := definitions.Operation()
	c, ptr := core.Op(root).Get()
	if !scripts.CanLoadIRDL() {
		return diag.New(errors.ErrUnsupported, cannotLoad+": the MLIR that this program links has no loader for it")
	}
	if err := core.VerifyFor(cannotLoad, core.Op(root)); err != nil {
		return err
	}
	names := map[string]bool{}
	for op := range root.Preorder() {
		if op.Name() != "irdl.dialect" {
			continue
		}
		name := symbolName(op)
		if names[name] {
			return diag.Errorf("%s: the dialect %q is defined twice", cannotLoad, name)
		}
		if err := c.CheckMayDefine(name); err != nil {
			return diag.Wrapped(cannotLoad, err)
		}
		names[name] = true
	}
	if len(names) == 0 {
		return diag.Errorf("%s: the module has no irdl.dialect", cannotLoad)
	}
	ok, report := scripts.LoadIRDL(c.Native(), ptr)
	c.ForgetNames()
	return c.Conclude(cannotLoad, ok, report)
}
