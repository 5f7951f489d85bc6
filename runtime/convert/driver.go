package convert

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/conversion"
)

// driver is the core.Driver for a pattern. MLIR must hear of an erasure at once.
// The other edits wait until the pattern is done, and its ops are whole.
type driver struct {
	run     *run
	changed bool
	pending []edit
	batch   []conversion.Edit
}

type edit struct {
	op   core.Op
	kind int
}

func (d *driver) Inserted(address native.Op) {
	op := d.run.ctx.Op(address)
	if core.Regions.Len(op) == 0 {
		d.note(op, conversion.Inserted)
		return
	}
	core.Walk(op, core.Preorder, "", func(op core.Op) bool {
		d.note(op, conversion.Inserted)
		return true
	})
}

func (d *driver) Changed(op native.Op) { d.note(d.run.ctx.Op(op), conversion.Modified) }

// Moved leaves an op its turn, where a new one is converted right after the pattern.
func (d *driver) Moved(op native.Op) { d.Changed(op) }

func (d *driver) note(op core.Op, kind int) {
	d.changed = true
	if e, last := (edit{op.Retained(), kind}), len(d.pending)-1; last < 0 || d.pending[last] != e {
		d.pending = append(d.pending, e)
	}
}

func (d *driver) Erase(op native.Op) {
	d.changed = true
	conversion.EraseOp(d.run.ctx.Native(), d.run.native, op)
}

// commit tells the rewriter of the pending edits, if it can go on with them.
func (d *driver) commit() error {
	c := d.run.ctx
	d.batch = d.batch[:0]
	for _, e := range d.pending {
		if e.op.Live() {
			d.batch = append(d.batch, conversion.Edit{Op: e.op.PtrIn(c), Kind: e.kind})
		}
	}
	if d.pending = d.pending[:0]; len(d.batch) == 0 {
		return nil
	}
	faulty := conversion.Commit(c.Native(), d.run.native, d.batch)
	if faulty == 0 {
		return nil
	}
	d.run.unsound = true
	return diag.New(nil, "", c.Complaint(faulty, "depends on its own result, or uses a placeholder or the result of a detached op"))
}
