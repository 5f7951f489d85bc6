package main

import (
	"slices"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/analysis"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func manyArguments(ctx *mlir.Context, n int) mlir.Operation {
	return repeated(ctx, n, "func.func @f(%x: i16, %c: i1) {", "cf.cond_br %c, ^b#(%x : i16), ^end ^b#(%v#: i16): %w# = arith.addi %v#, %x : i16",
		"cf.br ^end ^end: return }")
}

func manyWideFunctions(ctx *mlir.Context, n int) mlir.Operation {
	return repeated(ctx, n, "", "func.func @f#(%x: i16) -> i16 { %y = call @f#(%x) : (i16) -> i16 return %y : i16 }", "")
}

func widen(module mlir.Operation) {
	i16, i32 := mlir.NewIntegerType(module.Context(), 16), module.Context().I32()
	types := &convert.TypeConverter{Convert: func(t mlir.Type) mlir.Type {
		if t == i16 {
			return i32
		}
		return t
	}}
	check(convert.Partial(module, convert.Conversion{
		LegalIf: map[string]func(mlir.Operation) bool{"arith": types.IsLegal},
		Patterns: []convert.Pattern{convert.Func(func(b *mlir.Builder, op arith.AddIOp, r *convert.Rewriter) error {
			r.Replace(op.Operation(), arith.AddI(b, r.Operand(op.Lhs()), r.Operand(op.Rhs())))
			return nil
		})},
		Types:      types,
		Structural: []string{"func", "cf"},
	}))
}

var transformKinds = []kind{
	whole("convert many blocks", manyArguments, widen),
	whole("convert many functions", manyWideFunctions, widen),
	whole("clone a region with a mapping", manyBlocks, func(module mlir.Operation) {
		f, _ := module.LookupSymbol("f")
		f.Region(0).CloneInto(f.Region(0), new(mlir.Mapping))
	}),
	each("clone an op and ask for its order", longBlock, func(_ cf.AssertOp, at mlir.Operation) {
		mlir.NewBuilderBefore(at).Clone(at, new(mlir.Mapping)).IsBefore(at)
	}),
	each("split and merge blocks", manyBlocks, func(_ cf.CondBranchOp, at mlir.Operation) {
		block := blockOf(at)
		mlir.NewBuilder(block).Inline(block.SplitBefore(at))
	}),
	whole("resolve placeholders", longBlock, func(module mlir.Operation) {
		var later []func()
		for op := range mlir.All[cf.AssertOp](module) {
			value := op.Arg()
			p := mlir.NewBuilderBefore(op.Operation()).Placeholder(value.Type())
			op.SetArg(p.Value())
			later = append(later, func() { p.Resolve(value) })
		}
		for _, resolve := range slices.Backward(later) {
			resolve()
		}
	}),
	each("ask for effects and dominance", manyBlocks, func(op cf.CondBranchOp, at mlir.Operation) {
		analysis.Effects(at)
		analysis.Dominates(blockOf(at), op.FalseDest())
		analysis.PostDominates(op.FalseDest(), blockOf(at))
	}),
	each("ask for dominance between edits", manyBlocks, func(op cf.AssertOp, at mlir.Operation) {
		if block := blockOf(at); analysis.Dominates(block.Region().Block(0), block) {
			cf.Assert(mlir.NewBuilderBefore(at), op.Arg(), "again")
			at.Erase()
		}
	}),
	each("ask for callees and symbol uses", manyFunctions, func(_ funcops.CallOp, at mlir.Operation) {
		call, _ := analysis.CallOf(at)
		analysis.SymbolUses(call.Callee)
	}),
}
