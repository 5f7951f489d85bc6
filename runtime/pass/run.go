package pass

import (
	"time"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/passes"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Run verifies op and runs the passes on it. All handles to IR inside op go stale.
// If a pass fails, the IR stays as that pass left it.
func (m *Manager) Run(op mlir.Operation) error {
	c := m.resource().Context()
	m.checkIdle("run")
	if op.Context() != m.Context() {
		diag.Fail("the pass.Manager belongs to another Context than the IR that it is to run on")
	}
	if anchor := m.opts.Anchor; anchor != anyOp && anchor != op.Name() {
		return diag.Errorf("%s: the manager is for '%s', but the op is '%s'", cannotRun, anchor, op.Name())
	}
	return core.Transform(cannotRun, core.Op(op), func(report *native.Report) error {
		m.running = true
		defer func() { m.running = false }()
		if n := c.Native(); m.opts.Threads && !n.UsesThreads() {
			n.ContextEnableMultithreading(true)
			defer n.ContextEnableMultithreading(false)
		}
		r := &run{Context: c, opts: &m.opts, report: report}
		var input string
		if m.opts.Reproducer != nil {
			input = reproducible(op)
		}
		start := time.Now()
		err := r.all(m.stages(), core.Op(op).PtrIn(c))
		if m.opts.Timing != nil {
			err = withReport(err, "the timing", m.opts.Timing, r.times.report(time.Since(start)))
		}
		if err != nil && m.opts.Reproducer != nil {
			err = withReport(err, "the reproducer", m.opts.Reproducer, m.reproducer(input, op.Name()))
		}
		return err
	})
}

// A run is one call of [Manager.Run].
type run struct {
	*core.Context
	opts   *ManagerOpts
	report *native.Report
	times  times
}

func (r *run) all(stages []stage, op native.Op) error {
	for _, s := range stages {
		if err := r.Interrupted(r.opts.Context); err != nil {
			return diag.Wrapped("the passes were stopped", err)
		}
		if err := s(r, op); err != nil {
			return err
		}
	}
	return nil
}

func nativeStage(manager *core.Resource) stage {
	var hazards map[string]bool
	return func(r *run, op native.Op) (err error) {
		if r.Native().ContextGetAllowUnregisteredDialects() {
			if hazards == nil {
				hazards = hazardsIn(topLevel(manager, "").String())
			}
			if err := r.checkHazards(hazards, op); err != nil {
				return err
			}
		}
		r.WithVisibleSymbols(op, func() { native.KeepSignals(func() { err = r.runNative(manager, op) }) })
		return err
	}
}

func (r *run) runNative(manager *core.Resource, op native.Op) error {
	if err := core.CheckNamesakes(manager.Ptr()); err != nil {
		return err
	}
	fiber := passes.PassManagerRunOnOp(r.Native(), passes.Manager(manager.Ptr()), op)
	defer func() { r.report.Diagnostics = append(r.report.Diagnostics, fiber.Close().Diagnostics...) }()
	defer fiber.Finish(false)
	ok, err := fiber.Run(func(native.Question) (bool, error) { return false, nil })
	if !ok && err == nil {
		return diag.New(fiber.Cause(), "a pass failed")
	}
	return err
}

// checkStage has MLIR say, for the first op of each name, whether a pass may run on it. placeholder does nothing else.
func checkStage(placeholder *core.Resource) stage {
	passes.PassManagerEnableVerifier(placeholder.Context().Native(), passes.Manager(placeholder.Ptr()), false)
	accepted := map[native.Identifier]bool{}
	return func(r *run, op native.Op) error {
		name := r.Native().OperationGetName(op)
		if accepted[name] {
			return nil
		}
		err := r.runNative(placeholder, op)
		accepted[name] = err == nil
		return err
	}
}

func goStage(callback func(mlir.Operation) error) stage {
	return func(r *run, op native.Op) error {
		defer r.CloseScope(r.OpenScope(op, nil))
		return callback(mlir.Operation(r.Op(op)))
	}
}

// nestStage runs stages on the selected ops directly inside an op, those that they add included.
func nestStage(selects func(core.Op) bool, stages []stage) stage {
	return func(r *run, parent native.Op) error {
		n := r.Native()
		for i := range n.ListLength(native.Regions, uintptr(parent)) {
			region := native.Region(n.ListElement(native.Regions, uintptr(parent), i))
			for block := n.RegionGetFirstBlock(region); block != 0; block = n.BlockGetNextInRegion(block) {
				for op := n.BlockGetFirstOperation(block); op != 0; op = n.OperationGetNextInBlock(op) {
					if selects(r.Op(op)) {
						if err := r.all(stages, op); err != nil {
							return err
						}
					}
				}
			}
		}
		return core.VerifyFor("after the nested passes", r.Op(parent))
	}
}
