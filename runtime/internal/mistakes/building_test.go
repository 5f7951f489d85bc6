package mistakes

import (
	"runtime"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/complexops"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/dialects/tensor"
	"github.com/mlirgo/mlirgo/dialects/vector"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func TestIndexes(t *testing.T) {
	lists := map[string]func(f *fixture, i int){
		"operand":   func(f *fixture, i int) { f.unused.Operand(i) },
		"set":       func(f *fixture, i int) { f.unused.SetOperand(i, f.x) },
		"result":    func(f *fixture, i int) { f.unused.Result(i) },
		"successor": func(f *fixture, i int) { f.branch.Operation().Successor(i) },
		"argument":  func(f *fixture, i int) { f.entry.Argument(i) },
		"block":     func(f *fixture, i int) { f.fn.Body().Block(i) },
		"dimension": func(f *fixture, i int) { f.typ("tensor<2x3xf32>").(mlir.ShapedType).Dim(i) },
		"array":     func(f *fixture, i int) { f.attr("[1, 2]").(mlir.ArrayAttr).Element(i) },
		"tuple":     func(f *fixture, i int) { f.typ("tuple<i1, i1>").(mlir.TupleType).Element(i) },
		"dense":     func(f *fixture, i int) { f.attr("dense<1> : tensor<2xi32>").(mlir.DenseElementsAttr).Element(i) },
	}
	all := cases{
		"unranked": panics("is unranked", func(f *fixture) { f.typ("tensor<*xf32>").(mlir.ShapedType).Dim(0) }),
		"helper": func(f *fixture) {
			source := f.value("tensor<2xf32>")
			f.panics("index #0 is 2, which is outside tensor<2xf32>", func() { tensor.ExtractAt(f.b, source, 2) })
		},
	}
	for name, at := range lists {
		all[name] = func(f *fixture) {
			f.panics("index 2 is out of range", func() { at(f, 2) })
			f.panics("index -1 is out of range", func() { at(f, -1) })
		}
	}
	all.run(t)
}

func TestViewsOnBadOps(t *testing.T) {
	cases{
		"missing operand": func(f *fixture) {
			f.add.Operation().SetOperands(f.x)
			f.panics("cannot reach operand 'rhs' of a malformed 'arith.addi'", func() { f.add.Rhs() })
		},
		"missing attribute": func(f *fixture) {
			op := f.b.Create("arith.cmpi", mlir.OperationState{Operands: []mlir.Value{f.x, f.y}, ResultTypes: []mlir.Type{f.typ("i1")}})
			f.panics("attribute 'predicate' of a malformed 'arith.cmpi'", func() { op.View().(arith.CmpIOp).Predicate() })
			f.fails("requires attribute 'predicate'", f.m.Verify)
		},
		"segments of the wrong length": panics("one element for each group", func(f *fixture) {
			f.branch.Operation().SetAttribute("operandSegmentSizes", f.attr("array<i32: 1, 2>"))
		}),
		"segments of the wrong sum": func(f *fixture) {
			f.branch.Operation().SetAttribute("operandSegmentSizes", f.attr("array<i32: 1, 1, 9>"))
			f.panics("does not add up", func() { f.branch.FalseDestOperands() })
			f.fails("does not match", f.m.Verify)
			f.prints(`"cf.cond_br"`, f.m)
		},
	}.run(t)
}

func TestAttributes(t *testing.T) {
	cases{
		"set the wrong kind": panics("attribute 'predicate' must be", func(f *fixture) {
			f.less.Operation().SetAttribute("predicate", f.attr(`"slt"`))
		}),
		"create with the wrong kind": panics("attribute 'overflowFlags' must be", func(f *fixture) {
			f.b.Create("arith.addi", mlir.OperationState{Operands: []mlir.Value{f.x, f.y}, ResultTypes: []mlir.Type{f.i32},
				Attributes: []mlir.NamedAttribute{{Name: "overflowFlags", Value: f.attr("1")}}})
		}),
		"build with the wrong kind": panics("attribute 'value' must be", func(f *fixture) { arith.Constant(f.b, f.attr("[1]")) }),
		"remove a required one":     panics("it is required", func(f *fixture) { f.less.Operation().RemoveAttribute("predicate") }),
		"remove a defaulted one": func(f *fixture) {
			f.add.SetOverflowFlags(arith.IntegerOverflowFlagsNsw)
			f.add.Operation().RemoveAttribute("overflowFlags")
			f.prints("arith.addi %arg0, %arg1 : i32", f.m)
		},
		"build with no case": panics("99 is not a case of CmpIPredicate", func(f *fixture) { arith.CmpI(f.b, 99, f.x, f.y) }),
		"set no case":        panics("is not a case of IntegerOverflowFlags", func(f *fixture) { f.add.SetOverflowFlags(64) }),
		"no case by number": panics("attribute 'predicate' must be", func(f *fixture) {
			f.less.Operation().SetAttribute("predicate", f.attr("99"))
		}),
	}.run(t)
}

func TestInference(t *testing.T) {
	cases{
		"tensor.extract": panics("'tensor.extract': operand 'tensor' must be", func(f *fixture) { tensor.Extract(f.b, f.x, nil) }),
		"memref.load":    panics("'memref.load': operand 'memref' must be", func(f *fixture) { memref.Load(f.b, f.x, nil) }),
		"vector.extract": panics("'vector.extract': operand 'source' must be", func(f *fixture) { vector.Extract(f.b, f.x, nil, []int64{0}) }),
		"complex.re":     panics("'complex.re': operand 'complex' must be", func(f *fixture) { complexops.Re(f.b, f.x) }),
		"too few operands": panics("expected 2 operands", func(f *fixture) {
			f.b.Create("arith.addi", mlir.OperationState{InferResultTypes: true})
		}),
		"unequal groups": panics("must have the same length", func(f *fixture) {
			linalg.NewReduceOp(f.b, nil, []mlir.Value{f.x, f.y}, []mlir.Value{f.x}, nil)
		}),
	}.run(t)
}

func TestConstructors(t *testing.T) {
	two := func(f *fixture) mlir.ShapedType { return mlir.NewRankedTensorType([]int64{2}, f.i32) }
	cases{
		"integer of a float type":  panics("needs an integer or index type", func(f *fixture) { mlir.NewIntegerAttr(f.f32, 1) }),
		"float of an integer type": panics("needs a float type", func(f *fixture) { mlir.NewFloatAttr(f.i32, 1) }),
		"300 as an i8":             panics("300 does not fit in i8", func(f *fixture) { mlir.NewIntegerAttr(f.typ("i8"), 300) }),
		"300 through a helper":     panics("300 does not fit in i8", func(f *fixture) { arith.ConstantOf(f.b, f.typ("i8"), 300) }),
		"width":                    panics("width 1073741824 is out of range", func(f *fixture) { mlir.NewIntegerType(f.ctx, 1<<30) }),
		"negative dimension":       panics("negative size -1", func(f *fixture) { mlir.NewMemRefType([]int64{-1}, f.f32) }),
		"vector element":           panics("element", func(f *fixture) { mlir.NewVectorType([]int64{2}, two(f)) }),
		"complex element":          panics("must be a float or an integer", func(f *fixture) { mlir.NewComplexType(two(f)) }),
		"dense count":              panics("has 2 elements, but got 3", func(f *fixture) { mlir.NewDenseElementsAttr(two(f), []int32{1, 2, 3}) }),
		"dense size":               panics("but got 3 bytes", func(f *fixture) { mlir.NewDenseElementsAttrFromBytes(two(f), make([]byte, 3)) }),
		"dense element type":       panics("do not match the Go type float32", func(f *fixture) { mlir.NewDenseElementsAttr(two(f), []float32{1, 2}) }),
		"affine dimension": panics("dimension d1 is out of range", func(f *fixture) {
			mlir.NewAffineMap(f.ctx, 1, 0, mlir.NewAffineDim(f.ctx, 1))
		}),
	}.run(t)
}

func TestDialects(t *testing.T) {
	useNewDialects := func(f *fixture, b *mlir.Builder) {
		b.Create("llvm.mlir.zero", mlir.OperationState{ResultTypes: []mlir.Type{f.typ("!llvm.ptr")}})
		tensor.Empty(b, f.typ("tensor<2x!async.token>"), nil)
	}
	cases{
		"unknown dialect": panics(`unknown dialect "nope"`, func(f *fixture) { f.b.Create("nope.op", mlir.OperationState{}) }),
		"unknown op":      panics(`dialect "arith" has no such op in the linked MLIR`, func(f *fixture) { f.b.Create("arith.nope", mlir.OperationState{}) }),
		"unknown in text": fails("unregistered dialect: import its generated package", func(f *fixture) error { return second(f.ctx.ParseModule(`"nope.op"() : () -> ()`)) }),
		"not loaded": func(f *fixture) {
			useNewDialects(f, f.b)
			f.prints("llvm.mlir.zero : !llvm.ptr", f.m)
		},
		"not loaded, in a pass": func(f *fixture) {
			f.ok(pass.Run(f.m.Operation(), pass.Nest("func.func", pass.Func("load", func(op mlir.Operation) error {
				useNewDialects(f, f.b.AtStart(op.Region(0).Block(0)))
				return nil
			}))))
			f.prints("tensor.empty() : tensor<2x!async.token>", f.m)
		},
		"loaded after an op was made by name": func(f *fixture) {
			f.ctx.AllowUnregisteredDialects(true)
			op := f.b.Create("math.absi", mlir.OperationState{Operands: []mlir.Value{f.x}, ResultTypes: []mlir.Type{f.i32}})
			f.parse(`%0 = arith.constant 1.0 : f32  %1 = math.absf %0 : f32`)
			f.prints("math.absi %arg0 : i32", op)
		},
	}.run(t)
}

// MLIR's own C++ crashes on each of these.
func TestVerifierAssumptions(t *testing.T) {
	cases{
		"parent without its attributes": func(f *fixture) {
			body := f.b.Create("func.func", mlir.OperationState{NumRegions: 1}).Region(0).AddBlock()
			ret := funcops.Return(f.b.In(body))
			f.fails("'func.func' op requires attribute", ret.Operation().Verify)
			f.prints(`"func.return"`, ret)
		},
		"complaint that cannot be printed": func(f *fixture) {
			f.b.Create("async.await", mlir.OperationState{Operands: []mlir.Value{f.value("!async.value<f32>")}})
			f.fails("'async.await' op", f.m.Verify)
			verified := make(chan error)
			runtime.LockOSThread() // so that another thread needs MLIR's locks
			defer runtime.UnlockOSThread()
			go func() { verified <- f.add.Operation().Verify() }()
			f.ok(<-verified)
		},
		"loop without its induction variable": func(f *fixture) {
			loop := scf.NewForOp(f.b, nil, f.x, f.y, f.y, nil)
			scf.Yield(f.b.In(loop.Operation().Region(0).AddBlock()))
			f.fails("'scf.for' op", f.m.Verify)
			f.prints(`"scf.for"`, f.m)
			f.prints(`"scf.for"`, f.entry)
			f.prints("%", f.x)
			text := f.snapshot()
			f.fails("cannot parse the module", func() error { return second(f.ctx.ParseModule(text)) })
		},
	}.run(t)
}
