package dialects_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/affine"
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestMisuseIsNamedAndLeavesNothingBehind(t *testing.T) {
	m := newModule(t)
	ctx, top := m.Context(), mlir.NewBuilder(m.Body())
	inputs := parseTypes(t, ctx, "i1", "i32", "f32", "index", "memref<4x4xf32>", "tensor<4x4xf32>", "tensor<4xi32>", "tensor<*xf32>")
	callee := funcops.Func(top, "f", inputs, nil, func(*mlir.Builder, values) {})
	entry := callee.Body().Block(0)
	b, arg := top.AtStart(entry), entry.Argument
	flag, n, x, i, buffer, matrix, ints, unranked := arg(0), arg(1), arg(2), arg(3), arg(4), arg(5), arg(6), arg(7)
	stale := arith.ConstantIndex(b, 0)
	entry.Operation(0).Erase()
	foreign := arith.ConstantIndex(mlir.NewBuilder(newModule(t).Body()), 0)
	llvm.NewLLVMStructType(ctx, nil, llvm.LLVMStructTypeOpts{Name: "s"})

	type builder = *mlir.Builder
	yields := func(v ...mlir.Value) func(builder) { return func(b builder) { scf.Yield(b, v...) } }
	loop := func(f func(builder)) func(builder, mlir.Value, values) {
		return func(b builder, _ mlir.Value, _ values) { f(b) }
	}
	region := func(f func(builder)) body { return func(b builder, _ values) { f(b) } }
	nothing, returns := func(builder) {}, func(b builder) { funcops.Return(b, x) }
	first := func(b builder, args values) { linalg.Yield(b, args[0]) }
	identity := mlir.NewIdentityMap(ctx, 2)
	parallel := []linalg.IteratorType{linalg.IteratorTypeParallel, linalg.IteratorTypeParallel}
	origin := []any{0, 0}

	for want, misuse := range map[string]func(){
		"'func.func': its body is nil":                            func() { funcops.Func(b, "g", nil, nil, nil) },
		"its body must end with 'func.return'":                    func() { funcops.Func(b, "g", nil, inputs, region(nothing)) },
		"'func.return' in its body are (f32), but should be (i1)": func() { funcops.Func(b, "g", nil, inputs[:1], region(returns)) },
		"the arguments for @f are (f32), but should be (i1, i32":  func() { funcops.CallFunc(b, callee, x) },
		"use of a zero": func() { funcops.CallFunc(b, funcops.FuncOp{}) },
		"300":           func() { arith.ConstantOf(b, ctx.I8(), 300) },
		"1.5 is not a whole number, as i32 needs":           func() { arith.ConstantOf(b, ctx.I32(), 1.5) },
		"a bool is an i1, not i32":                          func() { arith.ConstantOf(b, ctx.I32(), true) },
		"or a tensor or vector of one, not memref<4x4xf32>": func() { arith.ConstantOf(b, buffer.Type(), 0) },
		"or a tensor or vector of one, not <nil>":           func() { arith.ConstantOf(b, nil, 0) },
		"'scf.for': its body is nil":                        func() { scf.For(b, 0, 1, 1, nil, nil) },
		"'scf.for': the step must be positive, not 0":       func() { scf.For(b, 0, 1, 0, nil, loop(nothing)) },
		"must be of one type, not i32 and index":            func() { scf.For(b, n, i, 1, nil, loop(nothing)) },
		"must be signless integers or indexes, not f32":     func() { scf.For(b, 0, x, 1, nil, loop(nothing)) },
		"1099511627776":                                            func() { scf.For(b, 0, n, 1<<40, nil, loop(nothing)) },
		"the upper bound: use of a stale Value":                    func() { scf.For(b, 0, stale, 1, nil, loop(nothing)) },
		"an initial value belongs to another Context":              func() { scf.For(b, 0, 1, 1, values{foreign}, loop(nothing)) },
		"'scf.for': its body must end with 'scf.yield'":            func() { scf.For(b, 0, 1, 1, values{x}, loop(nothing)) },
		"'scf.yield' in its body are (f32, f32), but should be (f": func() { scf.For(b, 0, 1, 1, values{x}, loop(yields(x, x))) },
		"must end with 'scf.yield', not 'func.return'":             func() { scf.For(b, 0, 1, 1, nil, loop(returns)) },
		"its then branch is nil":                                   func() { scf.If(b, flag, nil, nothing) },
		"'scf.if': the condition must be an i1, not i32":           func() { scf.If(b, n, nothing, nil) },
		"its else branch cannot be nil":                            func() { scf.If(b, flag, yields(x), nil) },
		"in its else branch are (i32), but should be (f32)":        func() { scf.If(b, flag, yields(x), yields(n)) },
		"its after region is nil":                                  func() { scf.While(b, nil, region(nothing), nil) },
		"its before region must end with 'scf.condition'":          func() { scf.While(b, nil, region(nothing), region(nothing)) },
		"in its after region are (f32), but should be (i32)": func() {
			scf.While(b, values{n}, region(func(b builder) { scf.Condition(b, flag) }), region(yields(x)))
		},
		"the lower bound must be of type index, not i32":           func() { affine.For(b, n, 4, 1, nil, loop(nothing)) },
		"'affine.for': the step must be positive, not -1":          func() { affine.For(b, 0, 4, -1, nil, loop(nothing)) },
		"one index for each of its 2 dimensions, but got 1":        func() { affine.LoadAt(b, buffer, i) },
		"type i32 cannot be an element of memref<4x4xf32>":         func() { affine.StoreAt(b, n, buffer, 0, 0) },
		"index #1 is 4, which is outside memref<4x4xf32>":          func() { memref.LoadAt(b, buffer, 0, 4) },
		"index #1 must be a Go integer or an mlir.Value, not stri": func() { memref.StoreAt(b, x, buffer, 0, "1") },
		"memref<4x4xf32> has no dimension 2":                       func() { memref.DimAt(b, buffer, 2) },
		"must be a ranked memref, not tensor<4x4xf32>":             func() { memref.SubViewAt(b, matrix, origin, origin, nil) },
		"size #0 is mlir.Dynamic":                                  func() { memref.SubViewAt(b, buffer, origin, []any{mlir.Dynamic, 1}, nil) },
		"the source must be a tensor, not i32":                     func() { tensor.DimAt(b, n, 0) },
		"must be a ranked tensor, not tensor<*xf32>":               func() { tensor.ExtractAt(b, unranked) },
		"size #1 is -2, which is negative":                         func() { tensor.ExtractSliceAt(b, matrix, origin, []any{1, -2}, nil) },
		"one stride for each of its 2 dimensions":                  func() { tensor.ExtractSliceAt(b, matrix, origin, origin, []any{1}) },
		"out-of-bounds": func() { tensor.ExtractSliceAt(b, matrix, origin, []any{5, 1}, nil) },
		"'tensor.insert_slice': expected type to be":               func() { tensor.InsertSliceAt(b, matrix, matrix, origin, []any{2, 2}, nil) },
		"'linalg.generic': its body is nil":                        func() { linalg.Generic(b, nil, values{matrix}, []mlir.AffineMap{identity}, parallel, nil) },
		"one map for each of its 1 operands, but got 0":            func() { linalg.Generic(b, nil, values{matrix}, nil, parallel, first) },
		"to match the number of loops":                             func() { linalg.Generic(b, nil, values{matrix}, []mlir.AffineMap{identity}, nil, first) },
		"'linalg.yield' in its body are (i32), but should be (f32": func() { linalg.Map(b, values{ints}, matrix, first) },
		"dimensions for reduction should be in the range":          func() { linalg.Reduce(b, values{ints}, values{ints}, []int64{3}, first) },
		"permutation is not valid":                                 func() { linalg.Transpose(b, matrix, matrix, []int64{0, 7}) },
		"input rank plus added dimensions":                         func() { linalg.Broadcast(b, ints, ints, []int64{-1}) },
		"one map for each of its 3 operands, but got 1":            func() { linalg.Contract(b, matrix, matrix, matrix, []mlir.AffineMap{identity}) },
		"add takes 2 inputs, but got 1":                            func() { linalg.Elementwise(b, linalg.ElementwiseKindAdd, values{matrix}, matrix) },
		"exp is not defined on i32":                                func() { linalg.Exp(b, ints, ints) },
		"add needs elements of one type, not f32 and i32":          func() { linalg.Add(b, matrix, ints, matrix) },
		"it cannot convert index to f32":                           func() { linalg.Copy(b, i, buffer) },
		"operand #1 must be a ranked tensor or memref, not f32":    func() { linalg.Fill(b, x, x) },
		"operand #0 must be a ranked tensor or memref, not tensor": func() { linalg.Copy(b, unranked, matrix) },
		"'linalg.matmul' op":                                       func() { linalg.Matmul(b, matrix, ints, matrix) },
		"stale Value":                                              func() { linalg.Matmul(b, matrix, matrix, stale) },
		"!llvm.array of length -1":                                 func() { llvm.NewLLVMArrayType(ctx.I8(), -1) },
		"invalid array element type":                               func() { llvm.NewLLVMArrayType(llvm.NewLLVMFunctionType(ctx, nil, nil), 1) },
		"!llvm.func: index belongs to another Context":             func() { llvm.NewLLVMFunctionType(ctx, nil, foreign.Type()) },
		"!llvm.struct: a type in it is nil":                        func() { llvm.NewLLVMStructType(ctx, types{nil}) },
		"already used with a different body":                       func() { llvm.NewLLVMStructType(ctx, inputs[:1], llvm.LLVMStructTypeOpts{Name: "s"}) },
		"element index 0 is out of range":                          func() { llvm.NewLLVMStructType(ctx, nil).Element(0) },
	} {
		var refusal *mlir.Error
		if err := mlir.Try(misuse); !errors.As(err, &refusal) || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		} else if !strings.HasSuffix(refusal.Caller.File, "misuse_test.go") {
			t.Errorf("%q blames %v", want, refusal.Caller)
		}
		if entry.NumOperations() != 1 {
			t.Fatalf("%q left ops behind:\n%s", want, m)
		}
	}
}

func TestACallbackThatDoesNotReturnLeavesNothingBehind(t *testing.T) {
	for _, leave := range []func(){func() { panic("the user's own") }, runtime.Goexit} {
		m, done := newModule(t), make(chan struct{})
		go func() {
			defer close(done)
			defer func() { _ = recover() }()
			scf.For(mlir.NewBuilder(m.Body()), 0, 4, 1, nil, func(b *mlir.Builder, i mlir.Value, _ values) {
				arith.AddI(b, i, i)
				leave()
			})
		}()
		if <-done; m.Body().NumOperations() != 0 {
			t.Errorf("ops were left behind:\n%s", m)
		}
	}
}
