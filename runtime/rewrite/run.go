package rewrite

import (
	"cmp"
	"math"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/greedy"
	"github.com/mlirgo/mlirgo/runtime/internal/pattern"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const (
	cannotApply  = "cannot apply patterns"
	stopped      = "the patterns were stopped"
	firstVersion = 22 // the first whose C API has patterns with callbacks

	baseRewrites  = 100_000
	rewritesPerOp = 100
)

// A run is one call of Apply.
type run struct {
	pattern.Runner
	opts     ApplyOpts
	groups   []pattern.Group
	groupOf  map[string]int    // by the name of an op
	open     []pattern.Pattern // for an interface
	met      map[string]bool   // the names of the ops that those have been offered
	rewrites int
	rewriter greedy.Rewriter // of the pattern that ran last
}

func newRun(root mlir.Operation, patterns []Pattern, opts ApplyOpts) (*run, error) {
	c, ptr := core.Op(root).Get()
	if opts.MaxRewrites < 0 {
		diag.Fail("%s: MaxRewrites is negative", cannotApply)
	}
	if opts.MaxSweeps < 0 {
		diag.Fail("%s: MaxSweeps is negative", cannotApply)
	}
	if opts.SkipSimplify && opts.MergeBlocks {
		diag.Fail("%s: MergeBlocks cannot be combined with SkipSimplify", cannotApply)
	}
	if err := native.Lacks(firstVersion, "that"); err != nil {
		return nil, diag.Wrapped(cannotApply, err)
	}
	if err := c.Interrupted(opts.Context); err != nil {
		return nil, diag.Wrapped(stopped, err)
	}
	r := &run{Runner: pattern.Runner{Context: c, Root: ptr, SkipVerify: opts.SkipVerify}, opts: opts}
	r.groupOf, r.met = map[string]int{}, map[string]bool{}
	for _, p := range patterns {
		name, open := pattern.OpName(pattern.Pattern(p))
		if open {
			r.open = append(r.open, pattern.Pattern(p))
			continue
		}
		if err := c.CheckKnown(name); err != nil {
			return nil, diag.Wrapped(cannotApply, err)
		}
		r.add(name, pattern.Pattern(p))
	}
	if opts.MaxRewrites == 0 {
		r.opts.MaxRewrites = baseRewrites
		for range root.Preorder() {
			r.opts.MaxRewrites += rewritesPerOp
		}
	}
	return r, nil
}

func (r *run) add(opName string, p pattern.Pattern) {
	i, ok := r.groupOf[opName]
	if !ok {
		i, r.groupOf[opName] = len(r.groups), len(r.groups)
		r.groups = append(r.groups, pattern.Group{OpName: opName})
	}
	r.groups[i].Patterns = append(r.groups[i].Patterns, p)
}

// walk yields the ops inside the root.
func (r *run) walk(order core.Order, yield func(core.Op) bool) {
	root := r.Context.Op(r.Root)
	core.Walk(root, order, "", func(op core.Op) bool { return op.PtrIn(r.Context) == r.Root || yield(op) })
}

// prepare readies the groups for the ops that are now in the root, and reports whether any has
// grown. The C API has patterns only for a name, so an open one joins the group of each that it accepts.
func (r *run) prepare() (grown bool) {
	if r.open != nil {
		r.walk(core.Preorder, func(op core.Op) bool {
			if name := core.NameOf(op).Text; !r.met[name] {
				r.met[name] = true
				for _, p := range r.open {
					if pattern.Accepts(p, mlir.Operation(op)) {
						r.add(name, p)
						grown = true
					}
				}
			}
			return true
		})
	}
	for _, group := range r.groups {
		pattern.Rank(group.Patterns)
	}
	return grown
}

func (r *run) drive(report *native.Report) error {
	if r.prepare(); r.opts.SingleWalk {
		return r.walkOnce()
	}
	if isolated, _ := greedy.IsIsolated(r.Context.Native(), r.Root); !isolated {
		return diag.Errorf("%s inside '%s': MLIR does not know it to be isolated from above; apply them to the function or module around it",
			cannotApply, core.NameOf(r.Context.Op(r.Root)).Text)
	}
	for {
		if err := r.driveGreedily(report); err != nil || r.opts.SkipNew || !r.prepare() {
			return err
		}
	}
}

// walkOnce does without MLIR's walk driver, which would visit an op that a pattern on another has erased.
func (r *run) walkOnce() (err error) {
	order := core.Postorder
	if r.opts.TopDown {
		order = core.Preorder
	}
	r.walk(order, func(op core.Op) bool {
		if i, ok := r.groupOf[core.NameOf(op).Text]; ok {
			_, err = r.answer(native.Question{Callback: i, Op: op.PtrIn(r.Context)})
		}
		return err == nil
	})
	return err
}

func (r *run) newConfig() greedy.Config {
	// One rewrite can lead to another that only the next sweep over the IR finds.
	const foldingSweeps = 10
	o, simplify := r.opts, greedy.SimplifyNormally
	if o.SkipSimplify {
		simplify = greedy.SimplifyNothing
	} else if o.MergeBlocks {
		simplify = greedy.SimplifyAggressively
	}
	sweeps := cmp.Or(o.MaxSweeps, min(o.MaxRewrites, math.MaxInt32)+foldingSweeps)
	return greedy.NewConfig(r.Context.Native(), o.TopDown, !o.SkipFold, !o.SkipFold && !o.KeepConstants, o.SkipNew, simplify, int64(sweeps))
}

func (r *run) driveGreedily(report *native.Report) error {
	n := r.Context.Native()
	set := greedy.RewritePatternSetCreate(n)
	for i, group := range r.groups {
		greedy.AddPattern(n, set, group.OpName, i)
	}
	frozen := greedy.Freeze(n, set)
	defer greedy.FrozenRewritePatternSetDestroy(n, frozen)
	config := r.newConfig()
	defer greedy.GreedyRewriteDriverConfigDestroy(n, config)

	var converged bool
	var err error
	r.Context.OnOneThread(func() {
		fiber := greedy.ApplyPatternsAndFoldGreedilyWithOp(n, r.Root, frozen, config)
		defer func() {
			if fiber.HookFailed() {
				fiber.Finish(false) // the driver is in the middle of an op, which must stay
			} else if !fiber.Done() {
				r.abandon(fiber)
			}
			report.Diagnostics = append(report.Diagnostics, fiber.Close().Diagnostics...)
		}()
		converged, err = fiber.Run(r.answer)
	})
	if err == nil && !converged && r.opts.MaxSweeps == 0 {
		return diag.Errorf("the patterns do not converge: MLIR's folders keep changing the IR")
	}
	return err
}

// abandon lets the driver end, and so free its memory, without touching the IR again.
func (r *run) abandon(fiber *native.Fiber) {
	n := r.Context.Native()
	saved := greedy.EmptyWorklist(n, r.rewriter, r.Root)
	defer greedy.Refill(n, r.Root, saved)
	fiber.Finish(true) // a match, so that the driver tries nothing more on the op that is gone
}

// answer tries the patterns for one op, and reports whether one changed the IR.
func (r *run) answer(q native.Question) (bool, error) {
	r.rewriter = greedy.Rewriter(q.Extra)
	if err := r.Context.Interrupted(r.opts.Context); err != nil {
		return false, diag.Wrapped(stopped, err)
	}
	group, location := r.groups[q.Callback], mlir.Operation(r.Context.Op(q.Op)).Location()
	changed, err := r.Try(group, q.Op, r.rewriter)
	if changed {
		if r.rewrites++; r.rewrites > r.opts.MaxRewrites {
			cause := diag.Errorf("the patterns do not converge: they still change the IR after %d rewrites (see MaxRewrites)", r.opts.MaxRewrites)
			return false, pattern.Failed(group.OpName, location, cause)
		}
	}
	return changed, err
}
