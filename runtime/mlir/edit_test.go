package mlir_test

import (
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const callerAndCallee = `
func.func @caller(%x: i32, %go: i1) -> i32 {
  %r = call @callee(%x, %go) : (i32, i1) -> i32
  %sum = arith.addi %r, %x : i32
  return %sum : i32
}
func.func @callee(%y: i32, %go: i1) -> i32 {
  cf.br ^loop(%y : i32)
^loop(%z: i32):
  %square = arith.muli %z, %y : i32
  cf.cond_br %go, ^loop(%square : i32), ^exit
^exit:
  return %square : i32
}`

func TestInliningByHand(t *testing.T) {
	m := expect.Module(t, callerAndCallee)
	call, callee := expect.First(t, m.Operation(), "func.call"), present(m.Operation().LookupSymbol("callee"))
	head := present(call.Block())
	tail := head.SplitBefore(present(call.Next()))
	call.ReplaceAllUsesWith(tail.AddArgument(call.Result(0).Type(), call.Location()))

	var copies mlir.Mapping
	holder := mlir.NewBuilderBefore(call).Create("scf.execute_region", mlir.OperationState{NumRegions: 1})
	callee.Region(0).CloneInto(holder.Region(0), &copies)
	holder.Region(0).MoveBefore(tail)
	holder.Erase()
	end := copies.Operation(expect.First(t, callee, "func.return"))
	cf.Branch(mlir.NewBuilderBefore(end), []mlir.Value{end.Operand(0)}, tail)
	end.Erase()
	arguments := slices.Collect(call.Operands())
	call.Erase()
	mlir.NewBuilder(head).Inline(copies.Block(callee.Region(0).Block(0)), arguments...)

	expect.OK(t, m.Operation().Verify())
	callee.Erase()
	expect.IR(t, m, `
module {
  func.func @caller(%arg0: i32, %arg1: i1) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    %1 = arith.muli %0, %arg0 : i32
    cf.cond_br %arg1, ^bb1(%1 : i32), ^bb2
  ^bb2:  // pred: ^bb1
    cf.br ^bb3(%1 : i32)
  ^bb3(%2: i32):  // pred: ^bb2
    %3 = arith.addi %2, %arg0 : i32
    return %3 : i32
  }
}`)
}

func TestCloneUsesAndExtendsAMapping(t *testing.T) {
	m := expect.Module(t, callerAndCallee)
	square, branch := expect.First(t, m.Operation(), "arith.muli"), expect.First(t, m.Operation(), "cf.cond_br")
	loop := present(square.Block())
	peeled := loop.Region().AddBlock()
	var copies mlir.Mapping
	copies.MapValue(loop.Argument(0), square.Operand(1))
	copies.MapBlock(branch.Successor(1), peeled)
	b := mlir.NewBuilder(peeled)
	newSquare, newBranch := b.Clone(square, &copies), b.Clone(branch, &copies)
	if newSquare.Operand(0) != square.Operand(1) || newBranch.Operand(1) != newSquare.Result(0) || copies.Value(square.Result(0)) != newSquare.Result(0) ||
		newBranch.Successor(0) != loop || newBranch.Successor(1) != peeled || square.Operand(0) != loop.Argument(0) {
		t.Errorf("the copies use the wrong values or blocks:\n%s", m)
	}
	expect.OK(t, m.Operation().Verify())
}

func TestOrderFollowsMoves(t *testing.T) {
	m := expect.Module(t, callerAndCallee)
	call, sum := expect.First(t, m.Operation(), "func.call"), expect.First(t, m.Operation(), "arith.addi")
	if !call.IsBefore(sum) || sum.IsBefore(call) || sum.IsBefore(sum) {
		t.Error("the order is wrong")
	}
	if sum.MoveBefore(call); call.IsBefore(sum) || !sum.IsBefore(call) {
		t.Error("the order is wrong after a move")
	}
}

func TestPlaceholder(t *testing.T) {
	m := expect.Module(t, "func.func private @f()")
	ctx, i32 := m.Context(), m.Context().I32()
	body := expect.First(t, m.Operation(), "func.func").Region(0)
	first, last, middle := body.AddBlock(), body.AddBlock(), body.AddBlock()
	b := mlir.NewBuilder(last)
	later := b.Placeholder(i32)
	arith.AddI(b, later.Value(), later.Value())
	funcops.Return(b)
	cf.Branch(b.In(first), nil, middle)
	one := arith.Constant(b.In(middle), mlir.NewIntegerAttr(i32, 1))
	cf.Branch(b.In(middle), nil, last)

	expect.Error(t, m.Operation().Verify(), "'arith.addi' op uses a value")
	expect.Panic(t, "of type i32 with a value of type index", func() { later.Resolve(b.Placeholder(ctx.Index()).Value()) })
	later.Resolve(one)
	expect.OK(t, m.Operation().Verify())
	expect.Panic(t, "stale", func() { later.Resolve(one) })
}

func TestARefusedEditChangesNothing(t *testing.T) {
	m := expect.Module(t, callerAndCallee)
	sum, square := expect.First(t, m.Operation(), "arith.addi"), expect.First(t, m.Operation(), "arith.muli")
	caller, loop := present(sum.Block()), present(square.Block())
	x, flag, before := caller.Argument(0), caller.Argument(1), m.String()
	for want, edit := range map[string]func(){
		"which is not directly in it":    func() { caller.SplitBefore(square) },
		"2 arguments with 1 values":      func() { mlir.NewBuilder(loop).Inline(caller, x) },
		"one of its own arguments":       func() { mlir.NewBuilder(loop).Inline(caller, x, flag) },
		"into itself":                    func() { mlir.NewBuilder(m.Body()).Inline(m.Body()) },
		"still branches to":              func() { mlir.NewBuilder(caller).Inline(loop, x) },
		"before one of themselves":       func() { loop.Region().MoveBefore(loop) },
		"they are not in the same block": func() { sum.IsBefore(square) },
		"into its own region":            func() { mlir.NewBuilder(caller).Inline(m.Body()) },
	} {
		if expect.Panic(t, want, edit); m.String() != before {
			t.Fatalf("%s: the IR has changed to\n%s", want, m)
		}
	}
}
