// Package pass runs pipelines of MLIR's passes and of passes written in Go.
//
// A [Pass] is a plain value that belongs to no context. It comes from package
// dialects/passes, from [Text], or from a Go function through [Func]; [Nest] and
// [Sequence] combine them. [Run] runs passes once. A [Manager] can be used again,
// and can print the IR between passes.
//
// Passes free IR without telling, so a run ends the life of all handles to IR
// inside the op that it runs on. That op, and its module, stay valid.
package pass

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Pass is a pass or a pipeline of passes. The zero Pass does nothing. Faults,
// such as an unknown name, are reported when it is run or added to a [Manager].
type Pass struct {
	steps []step
}

// A step is one element of a pipeline.
type step struct {
	name    string
	options string                     // of a native pass, with their braces
	run     func(mlir.Operation) error // of a Go pass
	nests   bool                       // name is an op's, and inner runs on those
	inner   []step
	whole   bool // it is all of a Text, so name may be the anchor
	fault   error
}

// Text returns the passes of a pipeline in MLIR's syntax, such as
// "canonicalize,func.func(cse)". The text may be wrapped in the name of the op
// that it runs on, as for mlir-opt: "builtin.module(canonicalize)".
//
// MLIR prints the reason why it refuses an option's value to standard error.
func Text(pipeline string) Pass {
	steps, err := parse(pipeline)
	if err != nil {
		return Pass{[]step{{name: pipeline, fault: err}}}
	}
	if len(steps) == 1 {
		steps[0].whole = true
	}
	return Pass{steps}
}

// Named returns the native pass or pipeline that MLIR has registered under name.
// Its options are quoted, so no value can change the rest of the pipeline.
func Named(name string, options ...Option) Pass {
	s := step{name: name, fault: checkName("pass", name)}
	if s.fault == nil {
		s.options, s.fault = formatOptions(name, options)
	}
	return Pass{[]step{s}}
}

// Func returns a pass that calls run, on the goroutine that runs the pipeline.
// name is for messages.
//
// run may change op and what is inside it, and must leave that valid. It may add
// IR elsewhere, but not remove any, and report through [mlir.Context.Emit].
// The handles that it makes, and those to IR
// that it moves in, go stale when it returns. If it returns an error, or panics
// with an [*mlir.Error], the pipeline stops with an error that wraps that one.
// Any other panic, and [runtime.Goexit], stops the pipeline
// and then continues in its caller.
func Func(name string, run func(op mlir.Operation) error) Pass {
	if run == nil {
		diag.Fail("pass.Func needs a function, but got nil")
	}
	return Pass{[]step{{name: name, run: run}}}
}

// Nest returns a pass that runs passes on each op of the given name, such as
// "func.func", that lies directly inside the op that it runs on. The name "any"
// stands for all ops that the passes can run on.
func Nest(opName string, passes ...Pass) Pass {
	return Pass{[]step{{name: opName, nests: true, inner: Sequence(passes...).steps, fault: checkName("op", opName)}}}
}

// Sequence returns a pass that runs passes in order.
func Sequence(passes ...Pass) Pass {
	var steps []step
	for _, p := range passes {
		steps = append(steps, p.steps...)
	}
	return Pass{steps}
}

// String returns the pass in MLIR's syntax. A Go pass shows as its name.
func (p Pass) String() string { return format(p.steps) }

// Run runs passes on op, which may be a module or an op such as a function, as
// [Manager.Run] would with the op's name for the anchor.
func Run(op mlir.Operation, passes ...Pass) error {
	c, _ := core.Op(op).Get()
	return c.Hold(func() error {
		m := NewManager(op.Context(), ManagerOpts{Anchor: op.Name()})
		defer m.Close()
		if err := m.add(Sequence(passes...).steps); err != nil {
			return err
		}
		return m.Run(op)
	})
}

// unwrapped returns steps without the anchor that a Text is wrapped in. MLIR
// would look for such ops inside the anchor, and silently find none.
func unwrapped(steps []step, anchor string) []step {
	var all []step
	for _, s := range steps {
		if s.whole && s.nests && s.name == anchor {
			all = append(all, s.inner...)
		} else {
			all = append(all, s)
		}
	}
	return all
}
