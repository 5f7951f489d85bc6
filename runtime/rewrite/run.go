package rewrite

import (
	"math"
	"slices"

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
	opNames  []string
	patterns [][]pattern.Pattern // for each of opNames
	rewrites int
	rewriter greedy.Rewriter // of the pattern that ran last
}

func newRun(root mlir.Operation, patterns []Pattern, opts ApplyOpts) (*run, error) {
	c, ptr := core.Op(root).Get()
	if opts.MaxRewrites < 0 {
		diag.Fail("%s: MaxRewrites is negative", cannotApply)
	}
	if err := native.Lacks(firstVersion, "that"); err != nil {
		return nil, diag.Wrapped(cannotApply, err)
	}
	if err := c.Interrupted(opts.Context); err != nil {
		return nil, diag.Wrapped(stopped, err)
	}
	r := &run{Runner: pattern.Runner{Context: c, Root: ptr, SkipVerify: opts.SkipVerify}, opts: opts}
	for _, p := range patterns {
		name := pattern.OpName(pattern.Pattern(p))
		i := slices.Index(r.opNames, name)
		if i < 0 {
			if err := c.CheckKnown(name); err != nil {
				return nil, diag.Wrapped(cannotApply, err)
			}
			i, r.opNames, r.patterns = len(r.opNames), append(r.opNames, name), append(r.patterns, nil)
		}
		r.patterns[i] = append(r.patterns[i], pattern.Pattern(p))
	}
	if opts.MaxRewrites == 0 {
		r.opts.MaxRewrites = baseRewrites
		for range root.Preorder() {
			r.opts.MaxRewrites += rewritesPerOp
		}
	}
	return r, nil
}

func (r *run) drive(report *native.Report) error {
	n := r.Context.Native()
	if isolated, _ := greedy.IsIsolated(n, r.Root); !isolated {
		return diag.Errorf("%s inside '%s': MLIR does not know it to be isolated from above; apply them to the function or module around it",
			cannotApply, core.NameOf(r.Context.Op(r.Root)).Text)
	}
	set := greedy.RewritePatternSetCreate(n)
	for i, name := range r.opNames {
		greedy.AddPattern(n, set, name, i)
	}
	frozen := greedy.Freeze(n, set)
	defer greedy.FrozenRewritePatternSetDestroy(n, frozen)
	// One rewrite can lead to another that only the next sweep over the IR finds.
	const foldingSweeps = 10
	config := greedy.NewConfig(n, r.opts.TopDown, !r.opts.SkipFold, int64(min(r.opts.MaxRewrites, math.MaxInt32)+foldingSweeps))
	defer greedy.GreedyRewriteDriverConfigDestroy(n, config)

	var converged bool
	var err error
	r.Context.OnOneThread(func() {
		fiber := greedy.ApplyPatternsAndFoldGreedilyWithOp(n, r.Root, frozen, config)
		defer func() {
			if !fiber.Done() {
				r.abandon(fiber)
			}
			report.Diagnostics = append(report.Diagnostics, fiber.Close().Diagnostics...)
		}()
		converged, err = fiber.Run(r.answer)
	})
	if err == nil && !converged {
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
	patterns, location := r.patterns[q.Callback], mlir.Operation(r.Context.Op(q.Op)).Location()
	changed, err := r.Try(patterns, q.Op, r.rewriter)
	if changed {
		if r.rewrites++; r.rewrites > r.opts.MaxRewrites {
			cause := diag.Errorf("the patterns do not converge: they still change the IR after %d rewrites (see MaxRewrites)", r.opts.MaxRewrites)
			return false, pattern.Failed(patterns[0], location, cause)
		}
	}
	return changed, err
}
