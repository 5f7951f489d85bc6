package rewrite

// #include "greedy.h"
import "C"

import (
	"math"
	"runtime"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// driver is the core.Driver for MLIR's greedy one. That must hear of an erasure
// at once. The other changes wait until the pattern is done, and its ops are whole.
type driver struct {
	ctx      *core.Context
	rewriter C.uintptr_t
	changed  bool
	pending  []change
	batch    []C.MlirgoChange
}

type change struct {
	op       core.Op
	inserted bool
}

func (d *driver) begin(rewriter uintptr) {
	d.rewriter, d.changed, d.pending = C.uintptr_t(rewriter), false, d.pending[:0]
}

func (d *driver) Inserted(op uintptr) { d.note(change{d.ctx.Op(op).Retained(), true}) }
func (d *driver) Changed(op uintptr)  { d.note(change{d.ctx.Op(op).Retained(), false}) }

func (d *driver) note(c change) {
	d.changed = true
	if last := len(d.pending) - 1; last < 0 || d.pending[last] != c {
		d.pending = append(d.pending, c)
	}
}

func (d *driver) Erase(op uintptr) {
	d.changed = true
	if unterminated := C.mlirgoEraseThrough(d.rewriter, C.uintptr_t(op)); unterminated != 0 {
		d.Changed(uintptr(unterminated))
	}
}

// flush reports the pending changes. With check, it says whether root needs verifying.
func (d *driver) flush(root uintptr, check bool) (suspect bool) {
	d.batch = d.batch[:0]
	for _, c := range d.pending {
		if c.op.Live() {
			d.batch = append(d.batch, C.MlirgoChange{op: C.uintptr_t(c.op.PtrIn(d.ctx)), inserted: C.bool(c.inserted)})
		}
	}
	return len(d.batch) > 0 && bool(C.mlirgoFlush(d.rewriter, C.uintptr_t(root), &d.batch[0], C.size_t(len(d.batch)), C.bool(check)))
}

// newFiber prepares the driver's run, which asks with an index into opNames. Call free after closing the fiber.
func newFiber(c *core.Context, root uintptr, opNames []string, opts ApplyOpts) (_ *core.Fiber, free func()) {
	context := C.uintptr_t(c.Ptr())
	patterns := C.mlirgoNewPatterns(context)
	for i, name := range opNames {
		C.mlirgoAddPattern(patterns, context, core.StringRef[C.MlirStringRef](name), C.uintptr_t(i))
	}
	frozen := C.mlirgoFreeze(patterns)
	// One rewrite can lead to another that only the next sweep over the IR finds.
	const foldingSweeps = 10
	sweeps := min(opts.MaxRewrites, math.MaxInt32) + foldingSweeps
	config := C.mlirgoNewConfig(C.bool(opts.TopDown), C.bool(!opts.SkipFold), C.int64_t(sweeps))
	return core.NewFiber(C.mlirgoRunGreedy, root, uintptr(frozen), uintptr(config)), func() {
		C.mlirgoFreeGreedy(frozen, config)
		runtime.KeepAlive(c)
	}
}

func isIsolated(c *core.Context, op uintptr) (isolated bool) {
	c.Capture(func() { isolated = bool(C.mlirgoIsIsolated(C.uintptr_t(op))) })
	return isolated
}
