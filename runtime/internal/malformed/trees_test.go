package malformed

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func sample(p *pools) *mlir.Module {
	return must(p.ctx.ParseModule(string(must(os.ReadFile("testdata/sample.mlir")))))
}

func numbered(noun string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint(noun, " ", i))
	}
	return names
}

// TestEditedTrees spoils valid IR with a few edits, and then verifies and prints
// the edited op, the ops around and inside it, and their blocks and values.
func TestEditedTrees(t *testing.T) {
	p := newPools()
	valid := sample(p)
	outcomes := sweep(t, numbered("seed", effort(200, 10_000)), func(i int, note func(outcome)) {
		p.seed(i)
		m := valid.Clone()
		defer m.Close()
		for range 3 {
			ops := slices.Collect(m.Operation().Preorder())[1:]
			if len(ops) == 0 {
				return
			}
			op := pick(p, ops)
			parent, _ := op.Parent()
			if mlir.Try(func() { edit(p, op, pick(p, ops)) }) != nil {
				note("refused")
			}
			if !op.IsValid() {
				op = parent
			}
			for _, near := range []mlir.Operation{op, parent, pick(p, slices.Collect(op.Preorder()))} {
				examine(near, note)
			}
			if block, attached := op.Block(); attached && block.NumArguments() > 0 {
				if !strings.HasPrefix(block.Argument(0).String(), "%") || block.String() == "" {
					panic("a block or its argument did not print")
				}
			}
		}
	})
	expectOutcomes(t, outcomes, map[outcome]int{"found invalid": 100, "verified": 50, "refused": 50})
}

// edit makes one random change, which may be refused.
func edit(p *pools, op, other mlir.Operation) {
	block, _ := op.Block()
	if op.NumRegions() > 0 && p.IntN(2) == 0 {
		block = op.Region(p.IntN(op.NumRegions())).Block(0)
	}
	some := func(count int) int { return p.IntN(max(count, 1)) }
	pick(p, []func(){
		func() { op.Erase() },
		func() { op.MoveBefore(other) },
		func() { op.MoveToEnd(block) },
		func() { op.Clone().MoveToEnd(block) },
		func() { op.SetOperands(slices.Collect(op.Operands())[:some(op.NumOperands())]...) },
		func() { op.SetOperands(slices.AppendSeq(slices.Collect(op.Operands()), other.Operands())...) },
		func() { op.SetOperand(some(op.NumOperands()), other.Result(0)) },
		func() { op.SetSuccessor(0, block) },
		func() { op.Result(0).SetType(pick(p, p.types)) },
		func() { op.Region(0).TakeBody(other.Region(0)) },
		func() { block.Argument(some(block.NumArguments())).SetType(pick(p, p.types)) },
		func() { block.InsertArgument(0, pick(p, p.types), mlir.Location{}) },
		func() { block.Region().AddBlock().MoveBefore(block) },
		func() { block.Erase() },
		func() { block.Operation(block.NumOperations() - 1).Erase() },
		func() {
			last := block.NumArguments() - 1
			block.Argument(last).ReplaceAllUsesWith(other.Operand(0))
			block.EraseArgument(last)
		},
		func() {
			for name := range op.Attributes() {
				for range 10 {
					if mlir.Try(func() { op.SetAttribute(name, pick(p, p.attrs)) }) == nil {
						break
					}
				}
			}
		},
	})()
}
