package core

import "github.com/mlirgo/mlirgo/runtime/internal/native"

// This file checks, after a callback, that MLIR can safely go on.

// CheckAfterCallback returns an error unless root, the op of the innermost callback, is valid, and what that callback changed around it.
func (c *Context) CheckAfterCallback(root native.Op) error {
	if err := c.CheckOutside(root, true); err != nil {
		return err
	}
	if err := Verify(c.Op(root)); err != nil {
		return err
	}
	return c.CheckUnshared(root)
}

// CheckOutside is [Context.CheckAfterCallback] for just what lies around root. With
// verify false, it checks only that none of that uses the IR inside root.
func (c *Context) CheckOutside(root native.Op, verify bool) error {
	for _, op := range c.open[len(c.open)-1].changedOutside {
		if !op.Live() || c.native.IsInside(op.ptr, root) || !c.IsWorthChecking(op) {
			continue
		}
		if verify && c.native.Top(op.ptr) == c.native.Top(root) {
			if err := Verify(op); err != nil {
				return err
			}
		}
		if c.native.UsesInside(op.ptr, root) {
			return c.CheckUnshared(root)
		}
	}
	return nil
}

const (
	// largeOp is the most ops that are verified after every callback that changes the op around them.
	largeOp = 256
	// largeChecks is how often a larger op is. More would take quadratic time, and the end of the run verifies it anyway.
	largeChecks = 8
)

// IsWorthChecking reports whether to verify a changed op, and all in it, once more in this run.
func (c *Context) IsWorthChecking(op Op) bool {
	if !c.native.HasMoreOps(op.ptr, largeOp) {
		return true
	}
	op = op.Retained()
	return put(&c.timesChecked, op, c.timesChecked[op]+1) <= largeChecks
}

// ChangedBlock must be called after adding a block, or changing its arguments or its last op.
func (c *Context) ChangedBlock(block native.Block) {
	if len(c.open) > 0 {
		s := &c.open[len(c.open)-1]
		s.changedBlocks = append(s.changedBlocks, c.Block(block).Retained())
		c.Changed(c.native.BlockGetParentOperation(block))
	}
}

// BlocksLookValid checks the blocks that the innermost callback has changed, for
// when their ops are too large to verify: each must end in a terminator, and suit the branches to it.
func (c *Context) BlocksLookValid() bool {
	for _, block := range c.open[len(c.open)-1].changedBlocks {
		if !block.Live() {
			continue
		}
		entry := c.native.RegionGetFirstBlock(c.native.BlockGetParentRegion(block.ptr))
		if c.native.BlockGetNextInRegion(entry) != 0 && c.native.BlockGetTerminator(block.ptr) == 0 {
			return false
		}
		for _, branch := range c.native.BranchesTo(block.ptr) {
			if valid, _ := c.native.OperationVerify(branch.Op); !valid || block.ptr == entry {
				return false
			}
		}
	}
	return true
}

// EmittedError reports whether the innermost callback has emitted an error.
func (c *Context) EmittedError() bool { return c.open[len(c.open)-1].emittedError }

// NoteLeaving must precede taking an op out of its block while a pattern may be running.
func (c *Context) NoteLeaving(op native.Op) {
	if len(c.open) > 0 && c.DriverFor(op) != nil {
		if block := c.native.OperationGetBlock(op); c.native.BlockGetTerminator(block) == op {
			c.ChangedBlock(block)
		}
	}
}
