package mlir

import (
	"iter"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// Preorder yields the op and then everything in it, each op before its contents.
//
// The loop may change the IR in any way. Every walk yields the ops that were
// there when it began, in the order they had then, and skips those erased since.
func (op Operation) Preorder() iter.Seq[Operation] { return op.walk(core.Preorder, "") }

// Postorder is [Operation.Preorder] with each op after its contents, so the op itself comes last.
func (op Operation) Postorder() iter.Seq[Operation] { return op.walk(core.Postorder, "") }

func (op Operation) walk(order core.Order, name string) iter.Seq[Operation] {
	return func(yield func(Operation) bool) {
		core.Walk(op.core(), order, name, func(h core.Op) bool { return yield(Operation(h)) })
	}
}

// Inspect calls f with the op and, unless f returns false or erases it, inspects
// each op that it then holds directly.
func (op Operation) Inspect(f func(Operation) bool) {
	op.get()
	needFunc(f == nil, "Inspect")
	if !f(op) {
		return
	}
	for i := 0; op.IsValid() && i < op.NumRegions(); i++ {
		for block := range op.Region(i).Blocks() {
			for inner := range block.Operations() {
				inner.Inspect(f)
			}
		}
	}
}
