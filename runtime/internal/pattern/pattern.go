// Package pattern runs rewrite patterns that are Go functions under one of MLIR's rewriters.
package pattern

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/greedy"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Pattern is rewrite.Pattern.
type Pattern struct {
	opName string
	run    func(*mlir.Builder, mlir.Operation) error
}

// New returns a pattern for the ops of a name.
func New(opName string, run func(*mlir.Builder, mlir.Operation) error) Pattern {
	return Pattern{opName, run}
}

// OpName returns the name of the ops that p is for, and panics if p is zero.
func OpName(p Pattern) string {
	if p.run == nil {
		diag.Fail("use of a zero Pattern: make one with rewrite.Func or rewrite.Named")
	}
	return p.opName
}

// A Runner tries patterns on the ops inside Root, while a driver of MLIR waits.
type Runner struct {
	Context *core.Context
	Root    native.Op
	// SkipVerify lets a pattern leave the IR invalid.
	SkipVerify bool

	driver driver
}

// Try tries patterns on an op until one changes the IR, and reports whether one
// did. It returns an error if one fails, or leaves IR that MLIR cannot go on with.
func (r *Runner) Try(patterns []Pattern, target native.Op, rewriter greedy.Rewriter) (changed bool, err error) {
	c, d := r.Context, &r.driver
	defer c.CloseScope(c.OpenScope(r.Root, d))
	d.begin(c, rewriter)
	op := c.Op(target)
	location := mlir.Operation(op).Location()
	b := (*mlir.Builder)(core.Builder{}.At(core.Location(location)).Moved(core.Block{}, op))
	for _, p := range patterns {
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
		return false, Failed(patterns[0], location, err)
	}
	return d.changed, nil
}

// Failed returns the error of a pattern on the op at a location.
func Failed(p Pattern, location mlir.Location, cause error) error {
	return diag.Wrapped(fmt.Sprintf("the pattern for '%s' at %v failed", p.opName, location), cause)
}

// checkChanges passes a pattern's changes on to the driver, if that can go on with them.
func (r *Runner) checkChanges() error {
	c := r.Context
	suspect := c.ChangedOutside()
	if changes := r.driver.flush(); len(changes) > 0 && !r.SkipVerify {
		mayBeInvalid, report := greedy.MayBeInvalid(c.Native(), r.Root, changes)
		suspect = suspect || mayBeInvalid || report.Crashed
	}
	switch {
	case !suspect:
		return nil
	case r.SkipVerify:
		return c.CheckUnshared(r.Root)
	}
	return c.CheckAfterCallback(r.Root)
}
