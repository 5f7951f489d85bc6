package core

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Driver is a rewrite driver that keeps a worklist of ops. While a pattern runs
// it must hear of every change, or it would visit freed ops.
type Driver interface {
	// Inserted is told of an op that has just been put into a block.
	Inserted(op native.Op)
	// Changed is told of an op whose operands, attributes, types or place have just changed.
	Changed(op native.Op)
	// Erase frees an op that nothing outside it uses.
	Erase(op native.Op)
}

// A MoveDriver tells an op that it knows, and that has been moved, from a new one.
type MoveDriver interface {
	// Moved is called in place of Inserted.
	Moved(op native.Op)
}

// A scope is a running callback: MLIR or Python called Go, and may free IR
// without telling once Go returns.
type scope struct {
	id     uint32
	root   native.Op // the op that the caller is working on, or 0
	driver Driver
	// What came from another tree into root's. Older handles may refer to it.
	adoptedOps    []Op
	adoptedBlocks []Block
	// The ops outside root that were made or changed.
	changedOutside []Op
	changedBlocks  []Block
	emittedError   bool

	limit     Limit
	changedOp bool     // under MayChangeOp
	request   *Request // that the hook has interrupted
}

type scopes struct {
	scope        uint32 // the innermost one's id, or 0
	lastScope    uint32
	open         []scope
	timesChecked map[Op]int // of the large ops, in the innermost Transform
}

// OpenScope starts a callback. Handles made from now on expire at CloseScope.
// Until then, the tree of root, if there is one, may lose IR only from within
// root, and driver, if there is one, hears of changes there.
func (c *Context) OpenScope(root native.Op, driver Driver) (id uint32) {
	c.native.Changes++ // the caller may have made some
	c.lastScope = max(c.lastScope+1, 1)
	c.scope = c.lastScope
	c.open = append(c.open, scope{id: c.scope, root: root, driver: driver})
	return c.scope
}

// CloseScope ends a callback.
func (c *Context) CloseScope(id uint32) {
	c.native.Changes++
	for i := len(c.open) - 1; i >= 0; i-- {
		if s := &c.open[i]; s.id == id {
			if s.request != nil {
				c.request = *s.request
			}
			c.expireAdopted(s)
			c.open = slices.Delete(c.open, i, i+1)
			break
		}
	}
	c.scope = 0
	if len(c.open) > 0 {
		c.scope = c.open[len(c.open)-1].id
	}
}

// adopt must precede moving IR from the tree of source to that of destination.
// The IR is an op, or else a block.
func (c *Context) adopt(op native.Op, block native.Block, source, destination native.Op) {
	for i := range c.open {
		s := &c.open[i]
		if s.root == 0 || c.native.Top(destination) != c.native.Top(s.root) || c.native.Top(source) == c.native.Top(s.root) {
			continue
		}
		if op != 0 {
			s.adoptOp(c.Op(op))
		} else {
			s.adoptBlock(c.Block(block))
		}
	}
}

// adoptOp lists every part, since the callback may yet take them apart.
func (s *scope) adoptOp(op Op) {
	s.adoptedOps = append(s.adoptedOps, op.Retained())
	for i := range Regions.Len(op) {
		for _, block := range Blocks(Regions.At(op, i)) {
			s.adoptBlock(block)
		}
	}
}

func (s *scope) adoptBlock(block Block) {
	s.adoptedBlocks = append(s.adoptedBlocks, block.Retained())
	WalkBlock(block, func(op Op) bool {
		s.adoptOp(op)
		return true
	})
}

func (c *Context) expireAdopted(s *scope) {
	for _, op := range s.adoptedOps {
		if op.Live() {
			c.ExpireOp(op.ptr)
		}
	}
	for _, block := range s.adoptedBlocks {
		if block.Live() {
			c.beforeChange()
			c.native.ExpireBlock(block.ptr)
		}
	}
}

// noteChange tells the callbacks for which op is outside, and returns op's driver.
func (c *Context) noteChange(op native.Op) (driver Driver) {
	for i := range c.open {
		switch s := &c.open[i]; {
		case s.root == 0:
		case s.limit == MayOnlyRead, s.limit == MayChangeOp:
			c.checkHookChange(s, op)
		case !c.native.IsInside(op, s.root):
			s.changedOutside = append(s.changedOutside, c.Op(op).Retained())
		case s.driver != nil:
			driver = s.driver
		}
	}
	return driver
}

func (c *Context) isOpen(id uint32) bool {
	return id == 0 || slices.ContainsFunc(c.open, func(s scope) bool { return s.id == id })
}

// DriverFor returns the driver whose pattern is running over op, or nil.
func (c *Context) DriverFor(op native.Op) Driver {
	for _, s := range slices.Backward(c.open) {
		if s.driver != nil && c.native.IsInside(op, s.root) {
			return s.driver
		}
	}
	return nil
}

// Changed must be called after changing an op in place.
func (c *Context) Changed(op native.Op) {
	if driver := c.noteChange(op); driver != nil {
		driver.Changed(op)
	}
}

func (c *Context) inserted(op native.Op) {
	if driver := c.noteChange(op); driver != nil {
		driver.Inserted(op)
	}
}

// CheckMayEmpty panics if a running callback's caller relies on the IR inside parent.
func (c *Context) CheckMayEmpty(verb string, parent native.Op) {
	c.checkHookRemoval(verb, parent)
	for _, s := range c.open {
		if s.root != 0 && c.native.Top(parent) == c.native.Top(s.root) && !c.native.IsInside(parent, s.root) {
			c.failOutOfReach(verb, s)
		}
	}
}

// checkMayRemove is CheckMayEmpty for op itself.
func (c *Context) checkMayRemove(verb string, op native.Op) {
	c.checkHookRemoval(verb, op)
	for _, s := range c.open {
		if s.root != 0 && (op == s.root || !c.native.IsInside(op, s.root)) && c.native.Top(op) == c.native.Top(s.root) {
			c.failOutOfReach(verb, s)
		}
	}
}

func (c *Context) failOutOfReach(verb string, s scope) {
	diag.Fail("cannot %s this IR from a pass or pattern that runs on %s: only what lies inside that op may be removed", verb, c.describe(s.root))
}
