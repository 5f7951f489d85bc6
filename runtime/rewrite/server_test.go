package rewrite_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// manyBlocks returns a function that is too large to verify after each pattern.
func manyBlocks(t *testing.T) *mlir.Module {
	var text strings.Builder
	text.WriteString("func.func @f(%c: i1) {\n")
	for i := range 300 {
		fmt.Fprintf(&text, "cf.assert %%c, \"\" cf.cond_br %%c, ^b%d, ^end\n^b%[1]d:\n", i)
	}
	return expect.Module(t, text.String()+"cf.br ^end\n^end: return }")
}

func TestAContextStopsThePatterns(t *testing.T) {
	if !supported(t) {
		return
	}
	m := manyBlocks(t)
	request, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := rewrite.Apply(m.Operation(), []rewrite.Pattern{rewrite.Func(func(_ *mlir.Builder, op cf.AssertOp) error {
		cancel()
		op.Operation().Erase()
		return nil
	})}, rewrite.ApplyOpts{Context: request})
	if left := strings.Count(m.String(), "cf.assert"); !errors.Is(err, context.Canceled) || left != 299 {
		t.Errorf("got %v with %d ops left", err, left)
	}
	expect.OK(t, m.Verify())
}

func TestAFailedPatternLeavesTheIRAsItIs(t *testing.T) {
	if !supported(t) {
		return
	}
	m := manyBlocks(t)
	outside := m.Context().NewModule()
	var left string
	err := rewrite.Apply(m.Operation(), []rewrite.Pattern{rewrite.Func(func(_ *mlir.Builder, op cf.CondBranchOp) error {
		op.Operation().Clone().MoveToEnd(outside.Body())
		op.Operation().Erase()
		left = m.String()
		return io.EOF
	})})
	if !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
	expect.IR(t, m, left)
	branch, body := outside.Body().Operation(0), expect.First(t, m.Operation(), "func.func").Region(0)
	if branch.Operand(0) != body.Block(0).Argument(0) || branch.Successor(0).Region() != body {
		t.Error("the branch outside no longer refers to the function")
	}
}

// Each mistake is made late, when only what has changed is still checked.
func TestMistakesInLargeFunctions(t *testing.T) {
	if !supported(t) {
		return
	}
	for message, mistake := range map[string]func(*mlir.Builder, cf.CondBranchOp){
		"block with no terminator": func(_ *mlir.Builder, op cf.CondBranchOp) { op.Operation().Erase() },
		"empty block":              func(b *mlir.Builder, _ cf.CondBranchOp) { b.Block().Region().AddBlock() },
		"branch has 0 operands": func(b *mlir.Builder, op cf.CondBranchOp) {
			op.TrueDest().AddArgument(b.Context().I1(), mlir.Location{})
		},
		"'scf.if' op": func(b *mlir.Builder, op cf.CondBranchOp) {
			scf.If(b, op.Condition(), func(b *mlir.Builder) { scf.Yield(b) }, nil)
			for yield := range mlir.All[scf.YieldOp](b.Block().Parent()) {
				yield.SetResults([]mlir.Value{op.Condition()})
			}
		},
		"crashes MLIR's verifier": func(b *mlir.Builder, _ cf.CondBranchOp) { expect.BuildWhatCrashesTheVerifier(b) },
	} {
		calls := 0
		err := rewrite.Apply(manyBlocks(t).Operation(), []rewrite.Pattern{rewrite.Func(func(b *mlir.Builder, op cf.CondBranchOp) error {
			if calls++; calls == 50 {
				mistake(b, op)
			} else {
				b.Block().Parent().SetAttribute("t.calls", mlir.NewIntegerAttr(b.Context().I32(), int64(calls)))
			}
			return nil
		})})
		if expect.Error(t, err, message); calls != 50 {
			t.Errorf("%s: the patterns went on until call %d", message, calls)
		}
	}
}
