package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// A Limit says what a dialect's hook may do to IR, in the middle of which MLIR is waiting.
type Limit uint8

// The limits. A pass or a pattern has none of these, which is the zero Limit.
const (
	// MayOnlyRead lets the hook change no IR in the tree of its op. Without an op, it may remove no IR at all.
	MayOnlyRead Limit = iota + 1
	// MayChangeOp also lets it set the operands and attributes of its op.
	MayChangeOp
	// MayBuildInside lets it remove only what lies inside its op.
	MayBuildInside
)

// OpenHookScope is OpenScope for a hook about op, which may be 0.
func (c *Context) OpenHookScope(op native.Op, limit Limit) (id uint32) {
	id = c.OpenScope(op, nil)
	s := &c.open[len(c.open)-1]
	s.limit = limit
	if c.request.inUse {
		s.request, c.request = new(c.request), Request{}
	}
	return id
}

// ChangedOp reports whether the innermost hook has changed its op.
func (c *Context) ChangedOp() bool { return c.open[len(c.open)-1].changedOp }

func (c *Context) checkHookChange(s *scope, op native.Op) {
	switch {
	case op == s.root && s.limit == MayChangeOp:
		s.changedOp = true
	case c.native.Top(op) == c.native.Top(s.root):
		c.native.NoteUnsound()
		diag.Fail("this hook for %s may not change or build %s: that is for a pattern", c.describe(s.root), c.describe(op))
	}
}

func (c *Context) checkHookRemoval(verb string, op native.Op) {
	for i := range c.open {
		switch s := &c.open[i]; {
		case s.limit == 0:
		case s.root == 0,
			s.limit == MayBuildInside && !c.native.IsInside(op, s.root),
			s.limit != MayBuildInside && c.native.Top(op) == c.native.Top(s.root):
			diag.Fail("cannot %s this IR from a dialect's hook: that is for a pattern", verb)
		}
	}
}

// inHookAbout reports whether a hook is running for an op in the tree of top.
func (c *Context) inHookAbout(top native.Op) bool {
	for i := range c.open {
		if s := &c.open[i]; s.limit != 0 && s.root != 0 && c.native.Top(s.root) == top {
			return true
		}
	}
	return false
}
