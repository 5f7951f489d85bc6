package pattern

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/greedy"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Runner tries patterns on the ops inside Root, while a driver of MLIR waits.
type Runner struct {
	Context *core.Context
	Root    native.Op
	// SkipVerify lets a pattern leave the IR invalid.
	SkipVerify bool
	// Facts are of the next op, if the caller has them.
	Facts native.OpFacts

	driver driver
}

// Try tries patterns on an op until one changes the IR, and reports whether one
// did. It returns an error if one fails, or leaves IR that MLIR cannot go on with.
// rewriter is zero if no driver of MLIR is at work.
func (r *Runner) Try(group Group, target native.Op, rewriter greedy.Rewriter) (changed bool, err error) {
	c, d := r.Context, &r.driver
	defer c.CloseScope(c.OpenScope(r.Root, d))
	d.begin(c, rewriter)
	if r.Facts.Name != 0 {
		c.Tell(target, &r.Facts)
	}
	op := c.Op(target)
	location := mlir.Operation(op).Location()
	b := (*mlir.Builder)(core.Builder{}.At(core.Location(location)).Moved(core.Block{}, op))
	for _, p := range group.Patterns {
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
		return false, Failed(group.OpName, location, err)
	}
	return d.changed, nil
}

// Failed returns the error of a pattern on the op at a location.
func Failed(opName string, location mlir.Location, cause error) error {
	return diag.Wrapped(fmt.Sprintf("the pattern for '%s' at %v failed", opName, location), cause)
}

// checkChanges passes a pattern's changes on to the driver, if that can go on with them.
func (r *Runner) checkChanges() error {
	c, changes := r.Context, r.driver.flush()
	if c.EmittedError() {
		return diag.Errorf("it emitted an error")
	}
	if !r.SkipVerify && !r.looksValid(changes) {
		return c.CheckAfterCallback(r.Root)
	}
	return c.CheckOutside(r.Root, !r.SkipVerify)
}

// looksValid checks just what has changed, since verifying all of the root after each pattern would take quadratic time.
func (r *Runner) looksValid(changes []greedy.Change) bool {
	c, n := r.Context, r.Context.Native()
	if len(changes) > 0 {
		if valid, _ := greedy.AreLocalAndValid(n, r.Root, changes); valid {
			changes = nil
		}
	}
	var previous native.Op
	for _, change := range changes {
		op := greedy.AffectedBy(n, r.Root, change.Op, change.Inserted)
		switch {
		case op == 0:
			return false
		case op == previous:
		case c.IsWorthChecking(c.Op(op)):
			if op == r.Root || n.StrayUser(op, r.Root) != 0 || !verifies(n, op) {
				return false
			}
		case op != change.Op: // it may follow a terminator
			c.ChangedBlock(n.OperationGetBlock(change.Op))
		}
		previous = op
	}
	return c.BlocksLookValid()
}

func verifies(n *native.Context, op native.Op) bool {
	if n.ListLength(native.Regions, uintptr(op)) > 0 {
		var aside greedy.Aside
		greedy.SetAside(n, op, &aside)
		valid, _ := n.OperationVerify(op)
		if greedy.PutBack(n, op, &aside); valid {
			return true
		}
	}
	valid, _ := n.OperationVerify(op)
	return valid
}
