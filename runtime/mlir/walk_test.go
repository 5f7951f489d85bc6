package mlir_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestWalkOrders(t *testing.T) {
	m := parse(t, newContext(t), sample+"func.func private @empty()")
	wantEqual(t, "pre-order", mnemonics(m.Operation().Preorder()), "module module func constant addi if muli yield yield br return func")
	wantEqual(t, "post-order", mnemonics(m.Operation().Postorder()), "constant addi muli yield yield if br return func module func module")
	wantEqual(t, "from a nested op", mnemonics(find(t, m, "scf.if").Preorder()), "if muli yield yield")
	wantEqual(t, "post-order from a nested op", mnemonics(find(t, m, "scf.if").Postorder()), "muli yield yield if")
	wantEqual(t, "from a leaf", mnemonics(find(t, m, "arith.addi").Preorder()), "addi")

	var seen []mlir.Operation
	find(t, m, "func.func").Inspect(func(op mlir.Operation) bool {
		seen = append(seen, op)
		return op.Name() != "scf.if"
	})
	wantEqual(t, "Inspect", mnemonics(slices.Values(seen)), "func constant addi if br return")
}

// Enough ops for many batches, so that changes fall on both sides of a batch's end.
func TestChangingIRDuringAWalk(t *testing.T) {
	const groups = 700
	text := strings.Repeat("module { arith.constant 1 : i8\n arith.constant 2 : i8 }\n", groups)
	isLeaf := func(op mlir.Operation) bool { return op.Name() == "arith.constant" }
	for name, test := range map[string]struct {
		change        func(leaf mlir.Operation)
		visited, left int // constants
	}{
		"erase the op":           {mlir.Operation.Erase, 2 * groups, 0},
		"erase its next sibling": {func(op mlir.Operation) { present(op.Next()).Erase() }, groups, groups},
		"erase its parent":       {func(op mlir.Operation) { present(op.Parent()).Erase() }, groups, 0},
		"insert after it":        {func(op mlir.Operation) { op.Clone().MoveAfter(op) }, 2 * groups, 4 * groups},
		"move it to the end":     {func(op mlir.Operation) { op.MoveToEnd(present(op.Block())) }, 2 * groups, 2 * groups},
		"detach it":              {mlir.Operation.Detach, 2 * groups, 0},
	} {
		for _, walk := range []func(mlir.Operation) iter.Seq[mlir.Operation]{mlir.Operation.Preorder, mlir.Operation.Postorder} {
			m := parse(t, newContext(t), text)
			visited := 0
			for op := range walk(m.Operation()) {
				if isLeaf(op) {
					visited++
					test.change(op)
				}
			}
			wantEqual(t, name, [...]int{visited, strings.Count(m.String(), "arith.constant")}, [...]int{test.visited, test.left})
		}
	}
}

func TestClosingDuringAWalk(t *testing.T) {
	ctx := newContext(t)
	m, visited := parse(t, ctx, sample), 0
	for range m.Operation().Preorder() {
		visited++
		m.Close()
	}
	wantEqual(t, "ops visited", visited, 1)
	wantPanic(t, "its Context was closed", func() {
		for range parse(t, ctx, sample).Operation().Preorder() {
			ctx.Close()
		}
	})
}
