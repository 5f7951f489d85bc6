package pattern

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/greedy"
)

// driver is the core.Driver for MLIR's greedy one. That must hear of an erasure
// at once. The other changes wait until the pattern is done, and its ops are whole.
type driver struct {
	ctx      *core.Context
	rewriter greedy.Rewriter
	changed  bool
	pending  []change
	batch    []greedy.Change
}

type change struct {
	op       core.Op
	inserted bool
}

func (d *driver) begin(c *core.Context, rewriter greedy.Rewriter) {
	d.ctx, d.rewriter, d.changed, d.pending = c, rewriter, false, d.pending[:0]
}

func (d *driver) Inserted(op native.Op) { d.note(change{d.ctx.Op(op).Retained(), true}) }
func (d *driver) Changed(op native.Op)  { d.note(change{d.ctx.Op(op).Retained(), false}) }

func (d *driver) note(c change) {
	d.changed = true
	if last := len(d.pending) - 1; last < 0 || d.pending[last] != c {
		d.pending = append(d.pending, c)
	}
}

func (d *driver) Erase(op native.Op) {
	d.changed = true
	if d.rewriter == 0 {
		d.ctx.Native().Destroy(op)
		return
	}
	greedy.RewriterBaseEraseOp(d.ctx.Native(), d.rewriter, op)
}

// flush tells the rewriter of the pending changes, and returns them.
func (d *driver) flush() []greedy.Change {
	d.batch = d.batch[:0]
	for _, c := range d.pending {
		if c.op.Live() {
			d.batch = append(d.batch, greedy.Change{Op: c.op.PtrIn(d.ctx), Inserted: c.inserted})
		}
	}
	if len(d.batch) > 0 && d.rewriter != 0 {
		greedy.Enqueue(d.ctx.Native(), d.rewriter, d.batch)
	}
	return d.batch
}
