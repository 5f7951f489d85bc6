package rewrite

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const (
	cannotApply  = "cannot apply patterns"
	firstVersion = 22 // the first whose C API has patterns with callbacks

	baseRewrites  = 100_000
	rewritesPerOp = 100
)

// A run is one call of Apply.
type run struct {
	ctx      *core.Context
	root     uintptr
	opts     ApplyOpts
	opNames  []string
	patterns [][]Pattern // for each of opNames
	rewrites int
	driver   driver
}

func newRun(root mlir.Operation, patterns []Pattern, opts ApplyOpts) (*run, error) {
	c, ptr := core.Op(root).Get()
	if opts.MaxRewrites < 0 {
		core.Fail("%s: MaxRewrites is negative", cannotApply)
	}
	if core.Version < firstVersion {
		return nil, core.Errorf("%s: that needs MLIR %d or later, but this program links MLIR %d", cannotApply, firstVersion, core.Version)
	}
	r := &run{ctx: c, root: ptr, opts: opts, driver: driver{ctx: c}}
	for _, p := range patterns {
		if p.run == nil {
			core.Fail("use of a zero Pattern: make one with rewrite.Func or rewrite.Named")
		}
		i := slices.Index(r.opNames, p.opName)
		if i < 0 {
			if err := c.CheckKnown(p.opName); err != nil {
				return nil, core.Wrapped(cannotApply, err)
			}
			i, r.opNames, r.patterns = len(r.opNames), append(r.opNames, p.opName), append(r.patterns, nil)
		}
		r.patterns[i] = append(r.patterns[i], p)
	}
	if opts.MaxRewrites == 0 {
		r.opts.MaxRewrites = baseRewrites
		for range root.Preorder() {
			r.opts.MaxRewrites += rewritesPerOp
		}
	}
	return r, nil
}

func (r *run) drive() error {
	if !isIsolated(r.ctx, r.root) {
		return core.Errorf("%s inside '%s': MLIR does not know it to be isolated from above; apply them to the function or module around it",
			cannotApply, core.NameOf(r.ctx.Op(r.root)).Text)
	}
	fiber, free := newFiber(r.ctx, r.root, r.opNames, r.opts)
	defer free()
	// The driver cannot be stopped, and would fold whatever a failed pattern left half done.
	defer fiber.Close(func() bool { return r.ctx.IsSound(r.root) })
	converged, err := fiber.Run(r.answer)
	if err == nil && !converged {
		return core.Errorf("the patterns do not converge: MLIR's folders keep changing the IR")
	}
	return err
}

// answer tries the patterns for one op, and reports whether one changed the IR.
func (r *run) answer(q core.Question) (bool, error) {
	c, d := r.ctx, &r.driver
	defer c.CloseScope(c.OpenScope(r.root, d))
	d.begin(q.Extra)
	op := c.Op(q.Op)
	location := mlir.Operation(op).Location()
	b := (*mlir.Builder)(core.Builder{}.At(core.Location(location)).Moved(core.Block{}, op))

	var err error
	for _, p := range r.patterns[q.Callback] {
		if misuse := mlir.Try(func() { err = p.run(b, mlir.Operation(op)) }); misuse != nil {
			err = misuse
		}
		if err != nil || d.changed {
			break
		}
	}
	if err == nil {
		err = r.checkChanges()
	}
	if err != nil {
		return false, core.Wrapped(fmt.Sprintf("the pattern for '%s' at %v failed", r.opNames[q.Callback], location), err)
	}
	return d.changed, nil
}

// checkChanges passes a pattern's changes on to the driver, if that can go on with them.
func (r *run) checkChanges() error {
	c, d := r.ctx, &r.driver
	if suspect := d.flush(r.root, !r.opts.SkipVerify); suspect || c.Strayed() {
		check := c.CheckAfterCallback
		if r.opts.SkipVerify {
			check = c.CheckUnshared
		}
		if err := check(r.root); err != nil {
			return err
		}
	}
	if d.changed {
		if r.rewrites++; r.rewrites > r.opts.MaxRewrites {
			return core.Errorf("the patterns do not converge: they still change the IR after %d rewrites (see MaxRewrites)", r.opts.MaxRewrites)
		}
	}
	return nil
}
