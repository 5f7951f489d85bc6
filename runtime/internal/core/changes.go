package core

import "github.com/mlirgo/mlirgo/runtime/internal/native"

// What Go has learnt of some IR holds until anything in the context changes.
type changes struct {
	exposed bool // foreign code has pointers, so IR may change at any time

	verified   native.Op // the op that was last found valid
	verifiedAt uint64
	analyses   any
	flowKept   uint64 // how many of the changes left all blocks and branches alone

	told   native.Op // the op that facts are of
	toldAt uint64
	facts  native.OpFacts
}

// Tell gives the context facts of an op, which serve until anything changes or a scope opens or closes.
func (c *Context) Tell(op native.Op, facts *native.OpFacts) {
	c.told, c.toldAt, c.facts = op, c.native.Changes, *facts
}

func (c *Context) hasFactsOf(op native.Op) bool { return op == c.told && c.unchangedSince(c.toldAt) }

// Analyses returns a slot where package analysis keeps what it has computed.
func (c *Context) Analyses() *any { return &c.analyses }

// A Version stands for one state of a context's IR.
type Version uint64

// Version returns a value that is new whenever the IR may have changed.
func (c *Context) Version() Version {
	if c.exposed {
		c.native.Changes++
	}
	return Version(c.native.Changes)
}

// FlowVersion is Version for the regions, their blocks and the branches between those.
func (c *Context) FlowVersion() Version { return c.Version() - Version(c.flowKept) }

// keepingFlow makes an edit that leaves the FlowVersion as it is. It must run no code of the user's.
func (c *Context) keepingFlow(edit func()) {
	before := c.native.Changes
	edit()
	c.flowKept += c.native.Changes - before
}

// takingOut makes an edit that takes op from its place, and puts it before another op or nowhere.
// Only a block's last op gives it successors, so most ops can do that without changing the flow.
func (c *Context) takingOut(h Op, edit func()) {
	if c.analyses != nil && Regions.Len(h) == 0 && Successors.Len(h) == 0 &&
		(c.native.OperationGetBlock(h.ptr) == 0 || c.native.OperationGetNextInBlock(h.ptr) != 0) {
		c.keepingFlow(edit)
	} else {
		edit()
	}
}

// Expose must precede giving foreign code a pointer into the context.
func (c *Context) Expose() { c.exposed = true }

func (c *Context) unchangedSince(changes uint64) bool {
	return c.native.Changes == changes && !c.exposed
}

func (c *Context) noteValid(op native.Op) { c.verified, c.verifiedAt = op, c.native.Changes }

func (c *Context) isKnownValid(op native.Op) bool {
	return c.verified != 0 && c.unchangedSince(c.verifiedAt) && c.native.IsInside(op, c.verified)
}
