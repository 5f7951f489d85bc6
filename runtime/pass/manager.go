package pass

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const (
	anyOp     = pipeline.AnyOp
	cannotRun = "cannot run passes"
)

// ManagerOpts are the options of [NewManager].
type ManagerOpts struct {
	// Anchor is the name of the op that the manager runs on, or "any". The default is "builtin.module".
	Anchor string
	// SkipVerify leaves out verifying after each native pass. The input, and the
	// result of a Go pass, are always verified: MLIR crashes on invalid IR.
	SkipVerify bool
	// Threads runs nested passes on several ops at once. It rules out Go passes and Print.
	Threads bool
	// Print shows the IR between passes.
	Print PrintOpts
	// Context, if not nil, stops a run before its next pass once it is done. The
	// error then wraps its Err.
	Context context.Context
	// Timing, if not nil, receives the time that each pass took, after each run.
	Timing io.Writer
	// Statistics has MLIR print what its passes count to standard error, after each stretch
	// of them. It needs MLIR 22, and only a build with assertions counts anything.
	Statistics bool
	// Reproducer, if not nil, receives the input and the pipeline of a run that fails, as a file
	// for the --run-reproducer of mlir-opt or opt.Main. Each run then prints its input first.
	Reproducer io.Writer
}

// Manager is a pipeline that is ready to run, any number of times, on IR of one
// context. It is freed by [Manager.Close], with its context, or once nothing refers to it.
type Manager struct {
	movable
	manager *core.Resource // has all passes, with placeholders for those in Go
	opts    ManagerOpts
	steps   []step
	plan    *plan // made by the first run
	running bool
}

type movable = core.Movable

// NewManager returns a manager without passes. It takes at most one ManagerOpts.
func NewManager(ctx *mlir.Context, opts ...ManagerOpts) *Manager {
	m := &Manager{opts: diag.SoleOpts(opts)}
	m.opts.Anchor = cmp.Or(m.opts.Anchor, moduleName)
	if err := cmp.Or(pipeline.CheckName("op", m.opts.Anchor), m.opts.Print.check()); err != nil {
		diag.Fail("cannot make a pass manager: %v", err)
	}
	if m.opts.Threads && m.opts.Print.To != nil {
		diag.Fail("cannot make a pass manager: IR cannot be printed with Threads on")
	}
	if m.opts.Statistics {
		native.Need(22, "ManagerOpts.Statistics")
	}
	m.manager = newResource((*core.Context)(ctx), m.opts.Anchor, !m.opts.SkipVerify)
	m.movable = core.NewMovable(m.makeOffer)
	return m
}

// resource returns MLIR's manager, and panics if there is none.
func (m *Manager) resource() *core.Resource {
	if m == nil || m.manager == nil {
		diag.Fail("use of a nil or zero pass.Manager: make one with pass.NewManager")
	}
	m.manager.Ptr()
	return m.manager
}

func (m *Manager) makeOffer() core.Offer {
	resource := m.resource()
	if m.needsGo(m.steps) {
		diag.Fail("cannot hand over a pass.Manager that has Go passes or prints IR: only Go can run it")
	}
	return core.Offer{Resource: resource, Commit: func() {
		m.dropPlan()
		resource.GiveUp()
	}}
}

func (m *Manager) checkIdle(verb string) {
	if m.running {
		diag.Fail("cannot %s a pass.Manager from inside one of its own passes", verb)
	}
}

// Context returns the context that the manager runs in.
func (m *Manager) Context() *mlir.Context { return (*mlir.Context)(m.resource().Context()) }

// Add appends passes. If it returns an error, it has added none.
func (m *Manager) Add(passes ...Pass) error {
	steps := Sequence(passes...).steps()
	// MLIR cannot take a pass back.
	trial := NewManager(m.Context(), ManagerOpts{Anchor: m.opts.Anchor, Threads: m.opts.Threads})
	defer trial.Close()
	m.checkIdle("add to")
	if err := trial.add(steps); err != nil {
		return err
	}
	return m.add(steps)
}

func (m *Manager) add(steps []step) error {
	if err := m.addTo(topLevel(m.resource(), m.opts.Anchor), steps); err != nil {
		return diag.Wrapped("invalid pipeline", err)
	}
	m.steps = append(m.steps, steps...)
	m.dropPlan()
	return nil
}

func (m *Manager) addTo(l level, steps []step) error {
	for _, s := range unwrapped(steps, l.anchor) {
		err := s.Fault
		switch {
		case err != nil:
		case s.Nests:
			if err = m.checkAnchor(s.Name); err == nil {
				err = m.addTo(l.nest(s.Name), s.Inner)
			}
		default:
			err = m.addPass(l, s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkAnchor catches a misspelt op, for which MLIR would silently run nothing.
func (m *Manager) checkAnchor(name string) error {
	if name != anyOp && !m.Context().IsRegistered(name) {
		return fmt.Errorf("cannot nest passes under '%s': MLIR %d has no such op, and runs passes only on ops whose C++ it has%s", name, native.Version, native.WhyLeftOut())
	}
	return nil
}

func (m *Manager) addPass(l level, s step) error {
	switch {
	case s.Run == nil:
		return l.addNative(s)
	case s.Anchor != "" && s.Anchor != l.anchor && l.anchor != anyOp:
		return pipeline.WrongAnchor(s.Name, s.Anchor, l.anchor)
	case m.opts.Threads:
		return fmt.Errorf("the Go pass %q cannot run with Threads on", s.Name)
	}
	l.addPlaceholder(s.Name + s.Options)
	return nil
}

// String returns the pipeline in MLIR's syntax, with the value of every option.
func (m *Manager) String() string {
	return topLevel(m.resource(), "").String()
}

// Close frees the manager now. If it or its context is closed already, it does nothing.
func (m *Manager) Close() {
	if m != nil {
		m.checkIdle("close")
		m.dropPlan()
		m.manager.Close()
	}
}
