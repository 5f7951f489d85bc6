package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
	"github.com/mlirgo/mlirgo/testdata/frozen"
)

// repeated parses a text that has n copies of piece, with their numbers in place of "#".
func repeated(ctx *mlir.Context, n int, start, piece, end string) mlir.Operation {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(piece, "#", fmt.Sprint(i)) + "\n")
	}
	return must(ctx.ParseModule(start + "\n" + text.String() + end)).Operation()
}

const function = "func.func @f(%c: i1) {"

func longBlock(ctx *mlir.Context, n int) mlir.Operation {
	return repeated(ctx, n, function, `%v# = arith.xori %c, %c : i1 cf.assert %v#, ""`, "return }")
}

func manyBlocks(ctx *mlir.Context, n int) mlir.Operation {
	return repeated(ctx, n, function, `cf.assert %c, "" cf.cond_br %c, ^b#, ^end ^b#:`, "cf.br ^end ^end: return }")
}

func manyFunctions(ctx *mlir.Context, n int) mlir.Operation {
	return repeated(ctx, n, "", "func.func @f#() { call @f#() : () -> () return }", "")
}

type source = func(*mlir.Context, int) mlir.Operation

// each edits every op of type T.
func each[T mlir.OpView](name string, ir source, edit func(T, mlir.Operation)) kind {
	return whole(name, ir, func(module mlir.Operation) {
		for op := range mlir.All[T](module) {
			edit(op, op.Operation())
		}
	})
}

func whole(name string, ir source, work func(module mlir.Operation)) kind {
	return kind{name, func(ctx *mlir.Context, n int) func() {
		module := ir(ctx, n)
		return func() { work(module) }
	}}
}

// patterned replaces every op of type T, under the greedy driver.
func patterned[T mlir.OpView](name string, ir source, replace func(*mlir.Builder, T)) kind {
	return whole(name, ir, func(module mlir.Operation) {
		f, _ := module.LookupSymbol("f")
		check(rewrite.Apply(f, []rewrite.Pattern{rewrite.Func(func(b *mlir.Builder, op T) error {
			replace(b, op)
			op.Operation().Erase()
			return nil
		})}, rewrite.ApplyOpts{SkipFold: true}))
	})
}

func blockOf(op mlir.Operation) mlir.Block {
	block, _ := op.Block()
	return block
}

func guarded(b *mlir.Builder, op cf.AssertOp) {
	scf.If(b, arith.AndI(b, op.Arg(), op.Arg()), func(b *mlir.Builder) {
		funcops.Call(b, nil, "f", []mlir.Value{op.Arg()})
		scf.Yield(b)
	}, nil)
}

var kinds = []kind{
	each("build before an op", longBlock, func(op cf.AssertOp, at mlir.Operation) { arith.AndI(mlir.NewBuilderBefore(at), op.Arg(), op.Arg()) }),
	each("set operands, attributes and locations", longBlock, func(op cf.AssertOp, at mlir.Operation) {
		op.SetArg(blockOf(at).Argument(0))
		op.SetMsg("changed")
		at.SetAttribute("t.a", mlir.NewUnitAttr(at.Context()))
		at.RemoveAttribute("t.a")
		at.SetLocation(mlir.NewUnknownLocation(at.Context()))
	}),
	each("replace uses and erase", longBlock, func(op arith.XOrIOp, at mlir.Operation) { rewrite.Replace(at, op.Lhs()) }),
	each("clone, move, detach and insert", longBlock, func(_ cf.AssertOp, at mlir.Operation) {
		clone := at.Clone()
		clone.MoveAfter(at)
		at.Detach()
		mlir.NewBuilderBefore(clone).Insert(at)
	}),
	each("add, move and erase blocks", manyBlocks, func(op cf.CondBranchOp, at mlir.Operation) {
		added := blockOf(at).Region().AddBlock()
		added.AddArgument(at.Context().I32(), mlir.Location{})
		added.MoveBefore(op.TrueDest())
		at.SetSuccessor(1, op.TrueDest())
		added.Erase()
	}),
	whole("look up, insert and rename symbols", manyFunctions, func(module mlir.Operation) {
		index, names := mlir.NewSymbolIndex(module), map[string]string{}
		for _, f := range slices.Collect(mlir.All[funcops.FuncOp](module)) {
			found, _ := index.Lookup(f.SymName())
			names[f.SymName()] = index.Insert(found.Clone()) + "_renamed"
		}
		check(module.RenameSymbols(names))
	}),
	whole("name values", longBlock, func(module mlir.Operation) { module.ValueNames() }),
	whole("verify `--link=none` ops", func(ctx *mlir.Context, n int) mlir.Operation {
		m := ctx.NewModule()
		b := mlir.NewBuilder(m.Body())
		scope := frozen.NewScopeOp(b).Body()
		for range n {
			frozen.Constant(b, 1)
			frozen.Switch(b.In(scope.AddBlock()), nil, nil)
		}
		return m.Operation()
	}, func(module mlir.Operation) { check(module.Verify()) }),
	patterned("patterns that replace a terminator", manyBlocks, func(b *mlir.Builder, op cf.CondBranchOp) { cf.Branch(b, nil, op.TrueDest()) }),
	patterned("patterns that build a region, in one block", longBlock, guarded),
	patterned("patterns that build a region, in many blocks", manyBlocks, guarded),
	patterned("patterns that add a declaration", longBlock, func(b *mlir.Builder, op cf.AssertOp) {
		module, _ := op.Operation().SymbolTable()
		name := fmt.Sprint("g", op.Operation().Location())
		funcops.NewFuncOp(b.AtStart(module.Region(0).Block(0)), name, mlir.NewFunctionType(b.Context(), nil, nil), funcops.FuncOpts{SymVisibility: new("private")})
		funcops.Call(b, nil, name, nil)
	}),
	whole("nested Go passes, with the IR printed", manyFunctions, func(module mlir.Operation) {
		manager := pass.NewManager(module.Context(), pass.ManagerOpts{Print: pass.PrintOpts{To: io.Discard}})
		check(manager.Add(pass.Nest("func.func", pass.Text("cse"), pass.Func("mark", func(f mlir.Operation) error {
			module.SetAttribute("t.last", mlir.NewLocationAttr(f.Location()))
			return nil
		}))))
		check(manager.Run(module))
	}),
}
