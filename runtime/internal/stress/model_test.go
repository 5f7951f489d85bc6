package stress

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The model is a tree of nodes for each context, and shares no code with the runtime.

type kind int

const (
	opKind kind = iota
	valueKind
	blockKind
	regionKind
	numKinds
)

// handle is an mlir.Operation, Value, Block or Region.
type handle interface {
	IsValid() bool
	Context() *mlir.Context
}

type context struct {
	real   *mlir.Context
	closed bool
	nodes  []*node          // all that are not freed
	kept   [numKinds][]*ref // every handle that was ever made, oldest first
}

type node struct {
	kind    kind
	context *context
	parent  *node
	parts   []*node // an op's regions, a region's blocks, or a block's ops
	values  []*node // an op's results, or a block's arguments
	uses    []*node // an op's operands, then its successors
	latest  *ref    // the only live handle; nil once the node is freed
}

// A ref is a handle that the test keeps, and goes on using when it is stale.
type ref struct {
	*node
	handle handle
	module *mlir.Module // if the op was made as one
}

func (r *ref) live() bool             { return r.latest == r && !r.context.closed }
func (r *ref) op() mlir.Operation     { return r.handle.(mlir.Operation) }
func (r *ref) value() mlir.Value      { return r.handle.(mlir.Value) }
func (r *ref) block() mlir.Block      { return r.handle.(mlir.Block) }
func (r *ref) region() mlir.Region    { return r.handle.(mlir.Region) }
func (n *node) numOperands() int      { return len(n.uses) - n.count(blockKind) }
func (n *node) isAt(other *node) bool { return n == other }

func (n *node) count(k kind) (count int) {
	for _, used := range n.uses {
		if used.kind == k {
			count++
		}
	}
	return count
}

// usable reports whether all refs are live, and of one context.
func usable(refs ...*ref) bool {
	return !slices.ContainsFunc(refs, func(r *ref) bool { return !r.live() || r.context != refs[0].context })
}

// keep makes h the node's live handle.
func (n *node) keep(h handle) *ref {
	n.latest = &ref{node: n, handle: h}
	n.context.kept[n.kind] = append(n.context.kept[n.kind], n.latest)
	return n.latest
}

func (c *context) add(k kind, parent *node, h handle) *node {
	n := &node{kind: k, context: c, parent: parent}
	n.keep(h)
	c.nodes = append(c.nodes, n)
	switch {
	case k == valueKind:
		parent.values = append(parent.values, n)
	case parent != nil:
		parent.parts = append(parent.parts, n)
	}
	return n
}

// subtree returns n and all in it.
func (n *node) subtree() []*node {
	all := []*node{n}
	for i := 0; i < len(all); i++ {
		all = append(append(all, all[i].values...), all[i].parts...)
	}
	return all
}

func (n *node) isIn(root *node) bool {
	for ; n != nil; n = n.parent {
		if n == root {
			return true
		}
	}
	return false
}

// usedOutside reports whether an op outside n uses n or something in it.
func (n *node) usedOutside() bool {
	return slices.ContainsFunc(n.context.nodes, func(user *node) bool {
		return slices.ContainsFunc(user.uses, func(used *node) bool { return used.isIn(n) }) && !user.isIn(n)
	})
}

func (n *node) detach() {
	if p := n.parent; p != nil {
		p.parts, p.values = slices.DeleteFunc(p.parts, n.isAt), slices.DeleteFunc(p.values, n.isAt)
	}
	n.parent = nil
}

// place puts n into parent: before one of its parts, or last if that is nil.
func (n *node) place(parent, before *node) {
	if n == before {
		return
	}
	n.detach()
	index := len(parent.parts)
	if before != nil {
		index = slices.Index(parent.parts, before)
	}
	n.parent, parent.parts = parent, slices.Insert(parent.parts, index, n)
}

func (n *node) free() {
	for _, inner := range n.subtree() {
		inner.latest = nil
	}
	n.detach()
	n.context.nodes = slices.DeleteFunc(n.context.nodes, func(n *node) bool { return n.latest == nil })
}

// contents returns what MLIR says a handle holds, in the form of a node's lists.
func contents(h handle) (parts, values, uses []handle) {
	switch h := h.(type) {
	case mlir.Operation:
		return handles(h.Regions()), handles(h.Results()), append(handles(h.Operands()), handles(h.Successors())...)
	case mlir.Region:
		return handles(h.Blocks()), nil, nil
	case mlir.Block:
		return handles(h.Operations()), handles(h.Arguments()), nil
	}
	return nil, nil, nil
}

func handles[H handle](all func(func(H) bool)) (list []handle) {
	for h := range all {
		list = append(list, h)
	}
	return list
}

// learn copies into the model what MLIR made inside n: by parsing, cloning or a pass.
func (n *node) learn() {
	n.learnTree()
	byHandle := map[handle]*node{}
	for _, known := range n.context.nodes {
		byHandle[known.latest.handle] = known
	}
	for _, inner := range n.subtree() {
		_, _, uses := contents(inner.latest.handle)
		inner.uses = nil
		for _, used := range uses {
			inner.uses = append(inner.uses, byHandle[used])
		}
	}
}

func (n *node) learnTree() {
	parts, values, _ := contents(n.latest.handle)
	for _, h := range values[len(n.values):] {
		n.context.add(valueKind, n, h)
	}
	for _, h := range parts[len(n.parts):] {
		n.context.add([...]kind{opKind: regionKind, regionKind: blockKind, blockKind: opKind}[n.kind], n, h)
	}
	for _, part := range n.parts {
		part.learnTree()
	}
}

// renew takes new handles for all inside n, whose structure is unchanged.
func (n *node) renew() {
	parts, values, _ := contents(n.latest.handle)
	for i, h := range values {
		n.values[i].keep(h)
	}
	for i, h := range parts {
		n.parts[i].keep(h)
		n.parts[i].renew()
	}
}

// agrees reports whether MLIR's contents of n are the model's.
func (n *node) agrees() bool {
	parts, values, uses := contents(n.latest.handle)
	same := func(n *node, h handle) bool { return n.latest != nil && n.latest.handle == h }
	return slices.EqualFunc(n.parts, parts, same) && slices.EqualFunc(n.values, values, same) && slices.EqualFunc(n.uses, uses, same)
}
