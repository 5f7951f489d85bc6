package dialects_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/affine"
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/cf"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

func TestFunctionsAndCalls(t *testing.T) {
	m := newModule(t)
	b, i1, f32 := mlir.NewBuilder(m.Body()), m.Context().I1(), m.Context().F32()
	swap := funcops.Func(b, "swap", types{i1, f32}, types{f32, i1}, func(b *mlir.Builder, args values) {
		exit := b.Block().Region().AddBlock()
		cf.NewBranchOp(b, nil, exit)
		funcops.Return(b.In(exit), args[1], args[0])
	}, funcops.FuncOpts{SymVisibility: new("private")})
	funcops.Func(b, "main", types{i1, f32}, nil, func(b *mlir.Builder, args values) {
		arith.NegF(b, funcops.CallFunc(b, swap, args...)[0])
	})
	wantModule(t, m, `
		func.func private @swap(%a: i1, %b: f32) -> (f32, i1) {
			cf.br ^exit
		^exit:
			return %b, %a : f32, i1
		}
		func.func @main(%a: i1, %b: f32) {
			%r:2 = call @swap(%a, %b) : (i1, f32) -> (f32, i1)
			%n = arith.negf %r#0 : f32
			return
		}`)
}

func TestConstants(t *testing.T) {
	wantIR(t, nil, func(b *mlir.Builder, _ values) {
		ctx := b.Context()
		shaped := parseTypes(t, ctx, "vector<4xf16>", "tensor<2x2xi8>", "vector<2xi1>", "tensor<2xindex>")
		arith.ConstantIndex(b, -3)
		arith.ConstantOf(b, ctx.I1(), true)
		arith.ConstantOf(b, ctx.I8(), 255)
		arith.ConstantOf(b, ctx.I64(), uint64(math.MaxUint64))
		arith.ConstantOf(b, mlir.NewIntegerType(ctx, 128), 1e20)
		arith.ConstantOf(b, ctx.F32(), 2)
		arith.ConstantOf(b, ctx.F64(), 0.1)
		arith.ConstantOf(b, shaped[0], 1.5)
		arith.ConstantOf(b, shaped[1], 200)
		arith.ConstantOf(b, shaped[2], true)
		arith.ConstantOf(b, shaped[3], 7)
	}, `
		%0 = arith.constant -3 : index
		%1 = arith.constant true
		%2 = arith.constant -1 : i8
		%3 = arith.constant -1 : i64
		%4 = arith.constant 100000000000000000000 : i128
		%5 = arith.constant 2.0 : f32
		%6 = arith.constant 0.1 : f64
		%7 = arith.constant dense<1.5> : vector<4xf16>
		%8 = arith.constant dense<-56> : tensor<2x2xi8>
		%9 = arith.constant dense<true> : vector<2xi1>
		%10 = arith.constant dense<7> : tensor<2xindex>`)
}

func TestStructuredControlFlow(t *testing.T) {
	wantIR(t, []string{"i32", "i1", "f32"}, func(b *mlir.Builder, args values) {
		n, flag, x := args[0], args[1], args[2]
		scf.For(b, 1, 9, 2, nil, func(b *mlir.Builder, i mlir.Value, _ values) {
			scf.If(b, flag, func(b *mlir.Builder) { arith.AddI(b, i, i) }, nil)
		})
		last := scf.For(b, 0, n, n, values{x, n}, func(b *mlir.Builder, i mlir.Value, carried values) {
			chosen := scf.If(b, flag,
				func(b *mlir.Builder) { scf.Yield(b, carried[0], i) },
				func(b *mlir.Builder) { scf.Yield(b, x, carried[1]) })
			scf.Yield(b, chosen...)
		})
		exit := scf.While(b, last[1:], func(b *mlir.Builder, carried values) {
			scf.Condition(b, flag, x, carried[0])
		}, func(b *mlir.Builder, passed values) {
			scf.Yield(b, passed[1])
		})
		arith.NegF(b, exit[0])
	}, `
		%c1 = arith.constant 1 : index
		%c9 = arith.constant 9 : index
		%c2 = arith.constant 2 : index
		scf.for %i = %c1 to %c9 step %c2 {
			scf.if %b { %0 = arith.addi %i, %i : index }
		}
		%c0 = arith.constant 0 : i32
		%last:2 = scf.for %i = %c0 to %a step %a iter_args(%x = %c, %n = %a) -> (f32, i32) : i32 {
			%r:2 = scf.if %b -> (f32, i32) { scf.yield %x, %i : f32, i32 } else { scf.yield %c, %n : f32, i32 }
			scf.yield %r#0, %r#1 : f32, i32
		}
		%exit:2 = scf.while (%n = %last#1) : (i32) -> (f32, i32) {
			scf.condition(%b) %c, %n : f32, i32
		} do {
		^after(%x: f32, %n: i32):
			scf.yield %n : i32
		}
		%1 = arith.negf %exit#0 : f32`)
}

func TestIfKeepsPlaceLocationAndListener(t *testing.T) {
	m := newModule(t)
	b := mlir.NewBuilder(m.Body())
	flag := arith.ConstantOf(b, m.Context().I1(), true)
	end, _ := arith.ConstantIndex(b, 0).DefiningOp()
	var heard []mlir.Operation
	b = b.Before(end).WithListener(func(op mlir.Operation) { heard = append(heard, op) })
	yield := func(b *mlir.Builder) { scf.Yield(b, flag) }
	_, _, line, _ := runtime.Caller(0)
	choice, _ := scf.If(b, flag, yield, yield)[0].DefiningOp()

	if next, _ := choice.Next(); next != end || m.Body().NumOperations() != 3 {
		t.Errorf("the op is not alone before the insertion point:\n%s", m)
	}
	if at, _ := choice.Location().Position(); at.Line != line+1 {
		t.Errorf("the op is at %v, want line %d", at, line+1)
	}
	if want := slices.Collect(choice.Postorder()); !slices.Equal(heard, want) {
		t.Errorf("the listener heard of %d ops, want exactly the %d that remain", len(heard), len(want))
	}
}

func TestAffine(t *testing.T) {
	wantIR(t, []string{"memref<?x?x4xf32>", "index", "f32"}, func(b *mlir.Builder, args values) {
		buffer, n := args[0], args[1]
		affine.For(b, 0, n, 2, nil, func(b *mlir.Builder, i mlir.Value, _ values) {
			sum := affine.For(b, i, 8, 1, args[2:], func(b *mlir.Builder, j mlir.Value, sum values) {
				affine.Yield(b, arith.AddF(b, sum[0], affine.LoadAt(b, buffer, i, j, 3)))
			})
			affine.StoreAt(b, sum[0], buffer, n, i, 0)
		})
	}, `
		affine.for %i = 0 to %b step 2 {
			%r = affine.for %j = affine_map<(d) -> (d)>(%i) to 8 iter_args(%sum = %c) -> f32 {
				%x = affine.load %a[%i, %j, 3] : memref<?x?x4xf32>
				%next = arith.addf %sum, %x : f32
				affine.yield %next : f32
			}
			affine.store %r, %a[symbol(%b), %i, 0] : memref<?x?x4xf32>
		}`)
}

func TestMemRefs(t *testing.T) {
	wantIR(t, []string{"memref<8x16xf32, 1>", "memref<?x?xf32>", "index"}, func(b *mlir.Builder, args values) {
		static, dynamic, n := args[0], args[1], args[2]
		memref.StoreAt(b, memref.LoadAt(b, static, 7, n), dynamic, memref.DimAt(b, dynamic, 1), n)
		tile := memref.SubViewAt(b, static, []any{2, 4}, []any{3, 4}, []any{2, 3})
		memref.SubViewAt(b, tile, []any{1, 1}, []any{n, nil}, nil)
		memref.SubViewAt(b, static, []any{n, 0}, []any{nil, 4}, []any{1, n})
		memref.SubViewAt(b, dynamic, []any{0, int64(5)}, []any{2, n}, nil)
	}, `
		%c7 = arith.constant 7 : index
		%x = memref.load %a[%c7, %c] : memref<8x16xf32, 1>
		%c1 = arith.constant 1 : index
		%dim = memref.dim %b, %c1 : memref<?x?xf32>
		memref.store %x, %b[%dim, %c] : memref<?x?xf32>
		%0 = memref.subview %a[2, 4] [3, 4] [2, 3] : memref<8x16xf32, 1> to memref<3x4xf32, strided<[32, 3], offset: 36>, 1>
		%1 = memref.subview %0[1, 1] [%c, 1] [1, 1] : memref<3x4xf32, strided<[32, 3], offset: 36>, 1> to memref<?xf32, strided<[32], offset: 71>, 1>
		%2 = memref.subview %a[%c, 0] [1, 4] [1, %c] : memref<8x16xf32, 1> to memref<4xf32, strided<[?], offset: ?>, 1>
		%3 = memref.subview %b[0, 5] [2, %c] [1, 1] : memref<?x?xf32> to memref<2x?xf32, strided<[?, 1], offset: 5>>`)
}

func TestTensors(t *testing.T) {
	wantIR(t, []string{"tensor<8x?xf32>", "index"}, func(b *mlir.Builder, args values) {
		whole, n := args[0], args[1]
		tensor.InsertAt(b, tensor.ExtractAt(b, whole, n, 100), whole, n, tensor.DimAt(b, whole, 1))
		tensor.ExtractSliceAt(b, whole, []any{n, 1}, []any{2, n}, []any{3, n})
		row := tensor.ExtractSliceAt(b, whole, []any{3, 0}, []any{nil, n}, nil)
		tensor.InsertSliceAt(b, row, whole, []any{n, 2}, []any{nil, n}, nil)
	}, `
		%c100 = arith.constant 100 : index
		%x = tensor.extract %a[%b, %c100] : tensor<8x?xf32>
		%c1 = arith.constant 1 : index
		%dim = tensor.dim %a, %c1 : tensor<8x?xf32>
		%0 = tensor.insert %x into %a[%b, %dim] : tensor<8x?xf32>
		%1 = tensor.extract_slice %a[%b, 1] [2, %b] [3, %b] : tensor<8x?xf32> to tensor<2x?xf32>
		%2 = tensor.extract_slice %a[3, 0] [1, %b] [1, 1] : tensor<8x?xf32> to tensor<?xf32>
		%3 = tensor.insert_slice %2 into %a[%b, 2] [1, %b] [1, 1] : tensor<?xf32> into tensor<8x?xf32>`)
}

// The driver must hear of the ops in filled regions, and must not visit the scaffold that scf.If erases.
func TestHelpersInAPattern(t *testing.T) {
	m, err := newModule(t).Context().ParseModule(`
		func.func @f(%flag: i1, %x: f32, %buffer: memref<4xf32>, %y: f32) -> f32 {
			%0 = arith.select %flag, %x, %y : f32
			return %0 : f32
		}`)
	if err != nil {
		t.Fatal(err)
	}
	sawNamedBody := false
	err = rewrite.Apply(m.Operation(), []rewrite.Pattern{
		rewrite.Func(func(b *mlir.Builder, op arith.SelectOp) error {
			buffer := b.Block().Argument(2)
			rewrite.Replace(op.Operation(), scf.If(b, op.Condition(), func(b *mlir.Builder) {
				linalg.NegF(b, buffer, buffer)
				scf.Yield(b, op.TrueValue())
			}, func(b *mlir.Builder) {
				scf.Yield(b, op.FalseValue())
			})...)
			return nil
		}),
		rewrite.Func(func(*mlir.Builder, arith.NegFOp) error {
			sawNamedBody = true
			return nil
		}),
	})
	if err != nil || !sawNamedBody {
		t.Fatalf("the error is %+v, and the body was visited: %v", err, sawNamedBody)
	}
	want := mlirtest.Opt(t, `
		func.func @f(%flag: i1, %x: f32, %buffer: memref<4xf32>, %y: f32) -> f32 {
			%0 = scf.if %flag -> f32 {
				linalg.negf ins(%buffer : memref<4xf32>) outs(%buffer : memref<4xf32>)
				scf.yield %x : f32
			} else {
				scf.yield %y : f32
			}
			return %0 : f32
		}`)
	if got := mlirtest.Opt(t, m.String()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
