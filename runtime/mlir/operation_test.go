package mlir_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestInspectingIR(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, sample)
	f, add, branch := find(t, m, "func.func"), find(t, m, "arith.addi"), find(t, m, "cf.br")
	body := f.Region(0)
	entry, exit := body.Block(0), body.Block(1)

	wantEqual(t, "counts", [...]int{add.NumOperands(), add.NumResults(), add.NumRegions(), branch.NumSuccessors(), body.NumBlocks(), entry.NumArguments(), entry.NumOperations()},
		[...]int{2, 1, 0, 1, 2, 2, 4})
	wantEqual(t, "operand", add.Operand(0), entry.Argument(0))
	wantEqual(t, "defining op", present(add.Operand(1).DefiningOp()), present(entry.First()))
	wantEqual(t, "block of an argument", present(exit.Argument(0).Block()), exit)
	wantEqual(t, "index", entry.Argument(1).Index(), 1)
	wantEqual(t, "parent", present(add.Parent()), f)
	wantEqual(t, "next", present(add.Next()), entry.Operation(2))
	wantEqual(t, "region's parent", exit.Region().Parent(), f)
	wantEqual(t, "successor", branch.Successor(0), exit)
	wantEqual(t, "terminator", present(entry.Terminator()), branch)
	wantEqual(t, "uses", add.Result(0).NumUses(), 3)
	wantEqual(t, "type", add.Result(0).Type(), mlir.Type(ctx.I32()))
	wantEqual(t, "value", exit.Argument(0).String(), "%2")
	wantEqual(t, "op", add.String(), "%0 = arith.addi %arg0, %c1_i32 overflow<nsw> {note} : i32")
	wantEqual(t, "block", strings.Join(strings.Fields(exit.String()), " "), "^bb1(%2: i32): // pred: ^bb0 func.return %2 : i32")
	if got := slices.Collect(exit.Predecessors()); !slices.Equal(got, []mlir.Block{entry}) {
		t.Errorf("predecessors are %v", got)
	}
	if got := slices.Collect(entry.Argument(1).Uses()); !slices.Equal(got, []mlir.Use{{Op: entry.Operation(2)}}) {
		t.Errorf("uses are %v", got)
	}
	if _, ok := m.Operation().Parent(); ok {
		t.Error("a module has no parent")
	}
	wantPanic(t, "operand index 2 is out of range: there are 2", func() { add.Operand(2) })
	wantPanic(t, "result index -1 is out of range", func() { add.Result(-1) })
	wantPanic(t, "block index 2 is out of range", func() { body.Block(2) })
	wantPanic(t, "use of a zero Value", func() { add.SetOperand(0, mlir.Value{}) })
}

func TestEditingAttributes(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, sample)
	add, one := find(t, m, "arith.addi"), find(t, m, "arith.constant")
	wantEqual(t, "attributes", attributeNames(add.Attributes()), "note overflowFlags")
	wantEqual(t, "discardable", attributeNames(add.DiscardableAttributes()), "note")

	wantPanic(t, "attribute 'overflowFlags' must be", func() { add.SetAttribute("overflowFlags", mlir.NewUnitAttr(ctx)) })
	wantPanic(t, "it is required", func() { one.RemoveAttribute("value") })
	wantPanic(t, "another Context", func() { add.SetAttribute("x", mlir.NewUnitAttr(newContext(t))) })
	wantEqual(t, "after refused changes", m.String(), sample)

	add.RemoveAttribute("overflowFlags")
	add.RemoveAttribute("note")
	add.RemoveAttribute("absent")
	add.SetAttribute("x", mlir.NewStringAttr(ctx, "y"))
	wantEqual(t, "op", add.String(), `%0 = arith.addi %arg0, %c1_i32 {x = "y"} : i32`)
}

func TestReplaceAndErase(t *testing.T) {
	m := parse(t, newContext(t), sample)
	add, mul, branch := find(t, m, "arith.addi"), find(t, m, "arith.muli"), find(t, m, "scf.if")
	sum, inner := add.Result(0), branch.Region(0).Block(0)
	wantPanic(t, "still used by", add.Erase)
	sum.ReplaceAllUsesWith(sum)
	sum.ReplaceAllUsesWith(add.Operand(0), mul)
	wantEqual(t, "uses left", sum.NumUses(), 2)

	branch.ReplaceAllUsesWith(add.Operand(1))
	branch.Erase()
	add.Erase()
	wantEqual(t, "ops", mnemonics(m.Operation().Preorder()), "module func constant br return")
	wantValid(t, m)
	wantEqual(t, "valid handles", [...]bool{add.IsValid(), sum.IsValid(), mul.IsValid(), inner.IsValid()}, [4]bool{})
	wantPanic(t, "stale Operation: it or an ancestor was erased", add.Erase)
}

func TestAddressReuseRevivesNoHandle(t *testing.T) {
	m := parse(t, newContext(t), sample)
	one := find(t, m, "arith.constant")
	var old []mlir.Operation
	for range 100 {
		clone := one.Clone()
		if slices.Contains(old, clone) || slices.ContainsFunc(old, mlir.Operation.IsValid) {
			t.Fatal("an erased op came back to life")
		}
		old = append(old, clone)
		clone.Erase()
	}
}

func TestMoving(t *testing.T) {
	m := parse(t, newContext(t), sample)
	add, mul, branch := find(t, m, "arith.addi"), find(t, m, "arith.muli"), find(t, m, "scf.if")
	entry := present(add.Block())
	mul.MoveBefore(branch)
	wantEqual(t, "hoisted", mnemonics(entry.Operations()), "constant addi muli if br")
	add.MoveAfter(mul)
	wantError(t, m.Verify(), "does not dominate")
	add.Detach()
	wantError(t, m.Verify(), "detached op")
	wantPanic(t, "which is detached", func() { mul.MoveAfter(add) })
	add.MoveAfter(entry.Operation(0))
	add.MoveBefore(add)
	add.MoveAfter(add)
	wantValid(t, m)
	wantPanic(t, "into its own region", func() { branch.MoveToEnd(branch.Region(0).Block(0)) })
	wantPanic(t, "already in a block", func() { mlir.NewBuilder(entry).Insert(add) })
	wantEqual(t, "at the end", mnemonics(entry.Operations()), "constant addi muli if br")
}

func TestEditingBlocks(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, sample)
	f := find(t, m, "func.func")
	body := f.Region(0)
	exit := body.Block(1)
	wantPanic(t, "still branched to", exit.Erase)
	wantPanic(t, "still used by 'func.return'", func() { exit.EraseArgument(0) })

	extra := body.AddBlock(ctx.I8())
	first := extra.InsertArgument(0, ctx.F32(), mlir.Location{})
	last := extra.AddArgument(ctx.Index(), f.Location())
	extra.EraseArgument(0)
	wantEqual(t, "arguments", [...]any{first.IsValid(), last.Index(), extra.Argument(0).Type()}, [...]any{false, 1, ctx.I8()})
	extra.MoveBefore(exit)
	wantEqual(t, "moved block", body.Block(1), extra)
	extra.Erase()
	wantPanic(t, "into its own region", func() { body.Block(0).MoveToEnd(find(t, m, "scf.if").Region(0)) })

	twin := mlir.NewBuilder(m.Body()).Create("func.func", mlir.OperationState{NumRegions: 1})
	for name, attr := range f.Attributes() {
		twin.SetAttribute(name, attr)
	}
	twin.Region(0).TakeBody(body)
	f.Erase()
	wantEqual(t, "after TakeBody", m.String(), sample)
	wantEqual(t, "parent of a moved block", exit.Parent(), twin)
}

func TestSetOperandsOfAnOpThatTakesNone(t *testing.T) {
	m := parse(t, newContext(t), sample)
	one, ret := find(t, m, "arith.constant"), find(t, m, "func.return")
	value := ret.Operand(0)
	ret.SetOperands()
	ret.SetOperands(value)
	wantPanic(t, "which takes none", func() { one.SetOperands(value) })
	wantEqual(t, "module", m.String(), sample)
}

func TestDetachedOpsVerifyAndPrint(t *testing.T) {
	ctx := newContext(t)
	b := mlir.NewBuilder(ctx.NewModule().Body())
	// Its verifier takes a parent for granted.
	index := b.Create("linalg.index", mlir.OperationState{
		ResultTypes: []mlir.Type{ctx.Index()},
		Attributes:  []mlir.NamedAttribute{{Name: "dim", Value: mlir.NewIntegerAttr(ctx.I64(), 0)}},
	})
	index.Detach()
	wantError(t, index.Verify(), "expected parent op with LinalgOp interface")
	wantEqual(t, "op", strings.TrimSpace(index.String()), `%0 = "linalg.index"() <{dim = 0 : i64}> : () -> index`)
}

func TestInvalidate(t *testing.T) {
	m := parse(t, newContext(t), sample)
	f, add := find(t, m, "func.func"), find(t, m, "arith.addi")
	f.Invalidate()
	wantPanic(t, "Invalidate ran over it", func() { add.Name() })
	wantEqual(t, "a new handle", f.Region(0).Block(0).Operation(1).Name(), "arith.addi")
}

func TestSymbols(t *testing.T) {
	m := parse(t, newContext(t), `
func.func private @g()
func.func @f() { call @g() : () -> ()
  return }
module @inner { func.func private @g()
  func.func @h() { call @g() : () -> ()
    return } }`)
	top := m.Operation()
	g, innerG := present(top.LookupSymbol("g")), present(top.LookupSymbol("inner", "g"))
	wantEqual(t, "table of a call", present(find(t, m, "func.call").SymbolTable()), top)
	wantEqual(t, "nested table", present(innerG.SymbolTable()), present(top.LookupSymbol("inner")))
	if _, ok := top.LookupSymbol("h"); ok {
		t.Error("found a symbol of a nested table")
	}
	wantError(t, g.RenameSymbol("f"), `"f" exists already`)
	if err := g.RenameSymbol("new"); err != nil {
		t.Fatal(err)
	}
	wantValid(t, m)
	wantEqual(t, "renamed and other references", [...]int{strings.Count(m.String(), "@new"), strings.Count(m.String(), "@g")}, [...]int{2, 2})
}

func TestSetDiscardableAttribute(t *testing.T) {
	ctx := newContext(t)
	ctx.AllowUnregisteredDialects(true)
	m := parse(t, ctx, `
		%0 = arith.constant 1 : i32
		%1 = builtin.unrealized_conversion_cast to i8
		"other.op"() <{size = 1}> : () -> ()`)
	two := mlir.NewIntegerAttr(ctx.I32(), 2)

	constant := find(t, m, "arith.constant")
	constant.SetDiscardableAttribute("note", two)
	wantPanic(t, "belongs to the op's definition", func() { constant.SetDiscardableAttribute("value", two) })
	wantEqual(t, "constant", constant.String(), "%c1_i32 = arith.constant {note = 2 : i32} 1 : i32")

	cast := find(t, m, "builtin.unrealized_conversion_cast")
	cast.SetDiscardableAttribute("note", two)
	wantEqual(t, "an op without properties", attributeNames(cast.DiscardableAttributes()), "note")

	other := find(t, m, "other.op")
	other.SetDiscardableAttribute("size", two)
	wantEqual(t, "other", other.String(), `"other.op"() <{size = 1 : i64}> {size = 2 : i32} : () -> ()`)
}
