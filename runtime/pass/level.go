package pass

import (
	"errors"
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/passes"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
)

func newResource(c *core.Context, anchor string, verify bool) *core.Resource {
	manager := passes.PassManagerCreateOnOperation(c.Native(), anchor)
	passes.PassManagerEnableVerifier(c.Native(), manager, verify)
	return core.NewResource(c, "pass.Manager", uintptr(manager), func() { passes.PassManagerDestroy(manager) })
}

// A level is the list of passes for one kind of op: a manager's own, or a nested
// one. A manager is freed only on its context's goroutine, so it outlasts each call.
type level struct {
	context *native.Context
	list    passes.Level
	anchor  string
}

func topLevel(manager *core.Resource, anchor string) level {
	n := manager.Context().Native()
	return level{n, passes.PassManagerGetAsOpPassManager(n, passes.Manager(manager.Ptr())), anchor}
}

func (l level) nest(anchor string) level {
	return level{l.context, passes.OpPassManagerGetNestedUnder(l.context, l.list, anchor), anchor}
}

func (l level) addPlaceholder(name string) { passes.AddPlaceholder(l.context, l.list, name) }

func (l level) addNative(s step) error {
	passes.RegisterOnce()
	ok, complaint := passes.OpPassManagerAddPipeline(l.context, l.list, s.Name+s.Options)
	if ok {
		return nil
	}
	switch fault := native.ReadPipelineFault(complaint); {
	case fault.UnknownPass:
		return errors.New(native.NoSuchPass(s.Name))
	case fault.NeededAnchor != "":
		return pipeline.WrongAnchor(s.Name, fault.NeededAnchor, l.anchor)
	case fault.UnknownOption != "":
		return fmt.Errorf("pass %q has no option %q in MLIR %d", s.Name, fault.UnknownOption, native.Version)
	case fault.Other != "":
		return errors.New(s.Name + ": " + fault.Other)
	}
	return fmt.Errorf("pass %q refuses the options %s", s.Name, s.Options)
}

func (l level) String() string { return passes.PrintPassPipeline(l.context, l.list) }
