package pass

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/passes"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR's pass manager fixes the set of dialects when a run starts, and forbids
// loading one until it ends. A Go pass loads dialects as it builds ops. So Go runs
// its passes itself, and gives each stretch of native ones a manager of its own.

// A plan is how a manager's steps are run.
type plan struct {
	stages   []stage
	managers []*core.Resource // besides the one that has all passes
}

// A stage does one part of a run to an op.
type stage func(r *run, op native.Op) error

func (m *Manager) dropPlan() {
	if m.plan != nil {
		for _, manager := range m.plan.managers {
			manager.Close()
		}
		m.plan = nil
	}
}

// needsGo reports whether Go code must run among steps.
func (m *Manager) needsGo(steps []step) bool {
	return slices.ContainsFunc(steps, func(s step) bool {
		return s.Run != nil || !s.Nests && m.opts.Print.To != nil || m.needsGo(s.Inner)
	})
}

// goesPassByPass reports whether Go must get control between any two passes.
func (m *Manager) goesPassByPass() bool { return m.opts.Context != nil || m.opts.Timing != nil }

func (m *Manager) stages() []stage {
	if m.plan == nil {
		m.plan = new(plan)
		if m.needsGo(m.steps) || m.goesPassByPass() || m.opts.Statistics {
			m.plan.stages = m.stagesFor(m.opts.Anchor, m.steps)
		} else {
			m.plan.stages = []stage{nativeStage(m.resource())}
		}
	}
	return m.plan.stages
}

func (m *Manager) stagesFor(anchor string, steps []step) (stages []stage) {
	var stretch []step
	endStretch := func() {
		if len(stretch) > 0 {
			stages = append(stages, m.nativePart(anchor, stretch))
		}
		stretch = nil
	}
	for _, s := range unwrapped(steps, anchor) {
		switch {
		case m.needsGo([]step{s}), m.goesPassByPass() && s.Nests && s.Name == anyOp && !m.opts.Threads:
			endStretch()
			stages = append(stages, m.goStages(anchor, s)...)
		case m.goesPassByPass():
			for _, single := range onePassEach(s) {
				stretch = []step{single}
				endStretch()
			}
		default:
			stretch = append(stretch, s)
		}
	}
	endStretch()
	return stages
}

// onePassEach splits a step into steps of one pass, between which a run can stop.
// The passes under "any" stay together, since they all decide which ops it stands for.
func onePassEach(s step) (steps []step) {
	if !s.Nests || s.Name == anyOp {
		return []step{s}
	}
	for _, inner := range unwrapped(s.Inner, s.Name) {
		for _, single := range onePassEach(inner) {
			steps = append(steps, step{Name: s.Name, Nests: true, Inner: []step{single}})
		}
	}
	return steps
}

// newPart returns a manager for some of m's steps, which MLIR has accepted before.
func (m *Manager) newPart(anchor string, steps []step) *core.Resource {
	part := newResource(m.resource().Context(), anchor, !m.opts.SkipVerify)
	m.plan.managers = append(m.plan.managers, part)
	if err := m.addTo(topLevel(part, anchor), steps); err != nil {
		diag.Panic(diag.Wrapped("invalid pipeline", err))
	}
	return part
}

func (m *Manager) nativePart(anchor string, steps []step) stage {
	part := m.newPart(anchor, steps)
	if m.opts.Statistics {
		passes.EnableStatistics(part.Context().Native(), passes.Manager(part.Ptr()))
	}
	return m.timed(steps, nativeStage(part))
}

func (m *Manager) goStages(anchor string, s step) (stages []stage) {
	if s.Nests {
		return []stage{nestStage(m.selector(s), m.stagesFor(s.Name, s.Inner))}
	}
	before, after := m.opts.Print.hooks(s.Name)
	if before != nil {
		stages = append(stages, goStage(before))
	}
	if s.Run != nil {
		stages = append(stages, checkStage(m.newPart(anyOp, []step{s})),
			m.timed([]step{s}, goStage(func(op mlir.Operation) error { return pipeline.RunGo(s.Name, s.Anchor, s.Run, op) })))
	} else {
		stages = append(stages, m.nativePart(anchor, []step{s}))
	}
	if after != nil {
		stages = append(stages, goStage(after))
	}
	return stages
}

// selector returns a test of whether MLIR would run a nested step on an op.
func (m *Manager) selector(nest step) func(core.Op) bool {
	if nest.Name != anyOp {
		return func(op core.Op) bool { return core.NameOf(op).Text == nest.Name }
	}
	probe := m.newPart(anyOp, nil)
	nested := topLevel(probe, anyOp).nest(anyOp)
	passes.AddProbe(nested.context, nested.list)
	if err := m.addTo(nested, nest.Inner); err != nil {
		diag.Panic(diag.Wrapped("invalid pipeline", err))
	}
	known := map[string]bool{}
	return func(op core.Op) bool {
		name := core.NameOf(op)
		selected, asked := known[name.Text]
		if !asked && name.Registered {
			c, ptr := op.Get()
			selected, _ = passes.ReachesProbe(c.Native(), passes.Manager(probe.Ptr()), ptr)
			known[name.Text] = selected
		}
		return selected
	}
}
