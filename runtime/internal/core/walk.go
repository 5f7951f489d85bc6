package core

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Order is the order of a walk.
type Order = native.Order

// The orders in which [Walk] visits an op and all ops in it.
const (
	Preorder  = native.Preorder
	Postorder = native.Postorder
)

// A walk visits the ops that were there when it began and are still alive. It
// fetches them in growing batches, so that leaving early is cheap, and fetches
// all the rest just before the tree changes, so that its cursor never dangles.
type walk struct {
	cursor native.Cursor
	scope  uint32
	done   bool
	visits []native.Visit
}

type walking struct {
	unfinished []*walk
	spare      []*walk
	// The op that was yielded last, and what saves its views a crossing.
	visited         Op
	visitedName     native.Identifier
	visitedOperands [2]native.Value
	visitedAt       uint64 // the count of changes when those were read
}

const (
	firstBatch = 16
	lastBatch  = 512
)

// Walk yields root and the ops in it. If name is not empty, it yields only ops of that name.
func Walk(root Op, order Order, name string, yield func(Op) bool) {
	c, ptr := root.Get()
	cursor := native.Cursor{Root: ptr, Order: order}
	if name != "" {
		cursor.Name = c.Identifier(name)
	}
	c.walk(cursor, yield)
}

// WalkBlock yields the ops directly in a block.
func WalkBlock(block Block, yield func(Op) bool) {
	c, ptr := block.Get()
	c.walk(native.Cursor{Block: ptr, Order: native.Siblings}, yield)
}

func (c *Context) walk(cursor native.Cursor, yield func(Op) bool) {
	w := c.beginWalk(cursor)
	defer c.endWalk(w)
	for batch := firstBatch; !w.done; batch = min(2*batch, lastBatch) {
		w.visits = w.visits[:0]
		c.fetch(w, batch)
		fetchedAt := c.native.Changes
		for i := 0; i < len(w.visits); i++ { // yield may append
			visit := &w.visits[i]
			op := Op{c, visit.Op, visit.Generation, w.scope}
			if native.Generation(uintptr(visit.Op)) != op.generation {
				continue
			}
			c.visited, c.visitedName, c.visitedOperands, c.visitedAt = op, visit.Name, visit.Operands, fetchedAt
			if !yield(op) {
				return
			}
			if c.native.Raw == 0 || w.scope != c.scope && !c.isOpen(w.scope) {
				diag.Panic(diag.Wrapped("cannot go on with a walk", op.fault(c)))
			}
		}
	}
}

func (c *Context) beginWalk(cursor native.Cursor) *walk {
	var w *walk
	if last := len(c.spare) - 1; last >= 0 {
		w, c.spare = c.spare[last], c.spare[:last]
	} else {
		w = new(walk)
	}
	*w = walk{cursor: cursor, scope: c.scope, visits: w.visits}
	c.unfinished = append(c.unfinished, w)
	return w
}

func (c *Context) endWalk(w *walk) {
	if i := slices.Index(c.unfinished, w); i >= 0 {
		c.unfinished = slices.Delete(c.unfinished, i, i+1)
	}
	if cap(w.visits) <= 2*lastBatch {
		c.spare = append(c.spare, w)
	}
}

func (c *Context) fetch(w *walk, batch int) {
	start := len(w.visits)
	w.visits = slices.Grow(w.visits, batch)[:start+batch]
	w.visits = w.visits[:start+c.native.Fetch(&w.cursor, w.visits[start:])]
	w.done = w.cursor.Next == 0
	for i := start; i < len(w.visits); i++ {
		w.visits[i].Generation = native.Generation(uintptr(w.visits[i].Op))
	}
}

// beforeChange must precede every change to the tree.
func (c *Context) beforeChange() {
	if len(c.unfinished) > 0 {
		c.finishWalks()
	}
}

func (c *Context) finishWalks() {
	for _, w := range c.unfinished {
		// A walk that iter.Pull kept past its callback may point at freed IR.
		for !w.done && c.isOpen(w.scope) {
			c.fetch(w, max(len(w.visits), lastBatch))
		}
	}
	c.unfinished = c.unfinished[:0]
}
