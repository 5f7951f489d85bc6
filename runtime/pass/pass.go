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
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Pass is a pass or a pipeline of passes. The zero Pass does nothing. Faults,
// such as an unknown name, are reported when it is run or added to a [Manager].
type Pass pipeline.Pass

type step = pipeline.Step

func of(steps ...step) Pass  { return Pass(pipeline.Of(steps)) }
func (p Pass) steps() []step { return pipeline.Steps(pipeline.Pass(p)) }

// Text returns the passes of a pipeline in MLIR's syntax, such as
// "canonicalize,func.func(cse)". The text may be wrapped in the name of the op
// that it runs on, as for mlir-opt: "builtin.module(canonicalize)".
//
// MLIR prints the reason why it refuses an option's value to standard error.
func Text(text string) Pass {
	steps, err := pipeline.Parse(text)
	if err != nil {
		return of(step{Name: text, Fault: err})
	}
	if len(steps) == 1 {
		steps[0].Whole = true
	}
	return of(steps...)
}

// TextWith is [Text] for a pipeline that may also name the Go passes among known,
// and set their options. One that is inside a [Nest] there runs only on that kind of op.
func TextWith(text string, known ...Pass) Pass {
	goPasses, err := pipeline.KnownIn(pipeline.Pass(Sequence(known...)))
	if err != nil {
		return of(step{Name: text, Fault: err})
	}
	p := Text(text)
	pipeline.Resolve(p.steps(), goPasses)
	return p
}

// Named returns the native pass or pipeline that MLIR has registered under name.
// Its options are quoted, so no value can change the rest of the pipeline.
func Named(name string, options ...Option) Pass {
	s := step{Name: name, Fault: pipeline.CheckName("pass", name)}
	if s.Fault == nil {
		s.Options, s.Fault = formatOptions(name, options)
	}
	return of(s)
}

// Func returns a pass that calls run, on the goroutine that runs the pipeline.
// name is for messages, and for [TextWith].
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
	return goPass(&pipeline.Func{Name: name, Run: func(op mlir.Operation, _ reflect.Value) error { return run(op) }})
}

// FuncWith is [Func] for a pass with options, which are the exported fields of the
// struct O. run gets defaults, except for what [TextWith] or a command line sets.
//
// A field is a bool, a number, a string, an [encoding.TextUnmarshaler], or a slice of
// those. MaxDepth is the option "max-depth". The tag `option:"name"` names it
// otherwise, `option:"-"` leaves it out, and `help:"..."` describes it.
func FuncWith[O any](name string, defaults O, run func(op mlir.Operation, opts O) error) Pass {
	if run == nil {
		diag.Fail("pass.FuncWith needs a function, but got nil")
	}
	f := &pipeline.Func{Name: name, Run: func(op mlir.Operation, opts reflect.Value) error { return run(op, opts.Interface().(O)) }}
	if err := f.SetDefaults(reflect.ValueOf(&defaults).Elem()); err != nil {
		diag.Fail("cannot make the pass %q: %v", name, err)
	}
	return goPass(f)
}

func goPass(f *pipeline.Func) Pass {
	s := step{Name: f.Name, Func: f}
	s.Run, s.Fault = f.Bind("")
	return of(s)
}

// WithSummary returns a Go pass with the line that describes it in a tool's --help.
func (p Pass) WithSummary(summary string) Pass {
	steps := slices.Clone(p.steps())
	if len(steps) != 1 || steps[0].Func == nil {
		diag.Fail("WithSummary needs one Go pass, but got %q", p)
	}
	steps[0].Func = new(*steps[0].Func)
	steps[0].Func.Summary = summary
	return of(steps...)
}

// Nest returns a pass that runs passes on each op of the given name, such as
// "func.func", that lies directly inside the op that it runs on. The name "any"
// stands for all ops that the passes can run on.
func Nest(opName string, passes ...Pass) Pass {
	return of(step{Name: opName, Nests: true, Inner: Sequence(passes...).steps(), Fault: pipeline.CheckName("op", opName)})
}

// Sequence returns a pass that runs passes in order.
func Sequence(passes ...Pass) Pass {
	var steps []step
	for _, p := range passes {
		steps = append(steps, p.steps()...)
	}
	return of(steps...)
}

// String returns the pass in MLIR's syntax. A Go pass shows as its name, with the options that text gave it.
func (p Pass) String() string { return pipeline.Format(p.steps()) }

// Run runs passes on op, which may be a module or an op such as a function, as
// [Manager.Run] would with the op's name for the anchor.
func Run(op mlir.Operation, passes ...Pass) error {
	c, _ := core.Op(op).Get()
	return c.Hold(func() error {
		m := NewManager(op.Context(), ManagerOpts{Anchor: op.Name()})
		defer m.Close()
		if err := m.add(Sequence(passes...).steps()); err != nil {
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
		if s.Whole && s.Nests && s.Name == anchor {
			all = append(all, s.Inner...)
		} else {
			all = append(all, s)
		}
	}
	return all
}
