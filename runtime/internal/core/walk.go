package core

/*
#include "tree.h"

enum { SIBLINGS, PREORDER, POSTORDER };

typedef struct { uintptr_t op, name; uint32_t generation; } Visit;
typedef struct { uintptr_t root, next, name; int order; } Cursor;

// firstFrom returns the first op in block or a later block, or else in a later region.
static MlirOperation firstFrom(MlirBlock block, MlirRegion region) {
  for (;;) {
    for (; block.ptr; block = mlirBlockGetNextInRegion(block))
      FOR_OPS(op, block) return op;
    region = mlirRegionGetNextInOperation(region);
    if (!region.ptr)
      return (MlirOperation){0};
    block = mlirRegionGetFirstBlock(region);
  }
}

static MlirOperation firstChild(MlirOperation op) {
  FOR_REGIONS(region, op) return firstFrom(mlirRegionGetFirstBlock(region), region);
  return (MlirOperation){0};
}

// nextChild returns the op after op among those directly in its parent.
static MlirOperation nextChild(MlirOperation op) {
  MlirOperation next = mlirOperationGetNextInBlock(op);
  if (next.ptr)
    return next;
  MlirBlock block = mlirOperationGetBlock(op);
  return firstFrom(mlirBlockGetNextInRegion(block), mlirBlockGetParentRegion(block));
}

static MlirOperation firstLeaf(MlirOperation op) {
  for (MlirOperation child; (child = firstChild(op)).ptr;)
    op = child;
  return op;
}

static MlirOperation step(Cursor *cursor, MlirOperation op) {
  MlirOperation next = {0};
  switch (cursor->order) {
  case SIBLINGS:
    return mlirOperationGetNextInBlock(op);
  case PREORDER:
    for (next = firstChild(op); !next.ptr && ADDRESS(op) != cursor->root; op = mlirOperationGetParentOperation(op))
      if ((next = nextChild(op)).ptr)
        break;
    return next;
  default:
    if (ADDRESS(op) == cursor->root)
      return next;
    next = nextChild(op);
    return next.ptr ? firstLeaf(next) : mlirOperationGetParentOperation(op);
  }
}

// fetch advances the cursor until visits is full or the walk is over.
static size_t fetch(Cursor *cursor, Visit *visits, size_t capacity) {
  MlirOperation op = AS(MlirOperation, cursor->next);
  if (!op.ptr && cursor->order == SIBLINGS)
    op = mlirBlockGetFirstOperation(AS(MlirBlock, cursor->root));
  else if (!op.ptr)
    op = cursor->order == PREORDER ? AS(MlirOperation, cursor->root) : firstLeaf(AS(MlirOperation, cursor->root));
  size_t count = 0;
  for (; op.ptr && count < capacity; op = step(cursor, op)) {
    uintptr_t name = ADDRESS(mlirOperationGetName(op));
    if (!cursor->name || cursor->name == name)
      visits[count++] = (Visit){ADDRESS(op), name};
  }
  cursor->next = ADDRESS(op);
  return count;
}

#cgo noescape fetch
#cgo nocallback fetch
*/
import "C"

import (
	"runtime"
	"slices"
)

// Order is the order of a walk.
type Order int

// The orders in which [Walk] visits an op and all ops in it.
const (
	Preorder  Order = C.PREORDER
	Postorder Order = C.POSTORDER
)

// A walk visits the ops that were there when it began and are still alive. It
// fetches them in growing batches, so that leaving early is cheap, and fetches
// all the rest just before the tree changes, so that its cursor never dangles.
type walk struct {
	cursor C.Cursor
	scope  uint32
	done   bool
	visits []C.Visit
}

type walking struct {
	unfinished []*walk
	spare      []*walk
	// The op that was yielded last and its name, which saves As and View a crossing.
	visited     Op
	visitedName uintptr
}

const (
	firstBatch = 16
	lastBatch  = 512
)

// Walk yields root and the ops in it. If name is not empty, it yields only ops of that name.
func Walk(root Op, order Order, name string, yield func(Op) bool) {
	c, ptr := root.Get()
	cursor := C.Cursor{root: C.uintptr_t(ptr), order: C.int(order)}
	if name != "" {
		cursor.name = C.uintptr_t(c.Identifier(name))
	}
	c.walk(cursor, yield)
}

// WalkBlock yields the ops directly in a block.
func WalkBlock(block Block, yield func(Op) bool) {
	c, ptr := block.Get()
	c.walk(C.Cursor{root: C.uintptr_t(ptr), order: C.SIBLINGS}, yield)
}

func (c *Context) walk(cursor C.Cursor, yield func(Op) bool) {
	w := c.beginWalk(cursor)
	defer c.endWalk(w)
	for batch := firstBatch; !w.done; batch = min(2*batch, lastBatch) {
		w.visits = w.visits[:0]
		c.fetch(w, batch)
		for i := 0; i < len(w.visits); i++ { // yield may append
			visit := w.visits[i]
			op := Op{c, opPtr(visit.op), uint32(visit.generation), w.scope}
			if generationAt(uintptr(visit.op)) != op.generation {
				continue
			}
			c.visited, c.visitedName = op, uintptr(visit.name)
			if !yield(op) {
				return
			}
			if c.ptr == 0 || !c.isOpen(w.scope) {
				Fail("cannot go on with a walk: %s", op.fault(c))
			}
		}
	}
}

func (c *Context) beginWalk(cursor C.Cursor) *walk {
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
	w.visits = w.visits[:start+int(C.fetch(&w.cursor, &w.visits[start], C.size_t(batch)))]
	w.done = w.cursor.next == 0
	for i := start; i < len(w.visits); i++ {
		w.visits[i].generation = C.uint32_t(generationAt(uintptr(w.visits[i].op)))
	}
	runtime.KeepAlive(c)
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
