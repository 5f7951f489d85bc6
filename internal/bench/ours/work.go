package main

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/memref"
	"github.com/mlirgo/mlirgo/dialects/scf"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// A work makes a module, and hands the part that counts to [round.time].
type work func(*round) *mlir.Module

var works = map[string]work{
	"chain":        func(r *round) *mlir.Module { return r.timeBuild(atFixedLocation(chain)) },
	"callsites":    func(r *round) *mlir.Module { return r.timeBuild(chain) },
	"mix":          func(r *round) *mlir.Module { return r.timeBuild(atFixedLocation(mix)) },
	"infer":        func(r *round) *mlir.Module { return r.timeBuild(atFixedLocation(infer)) },
	"close":        buildAndClose,
	"property":     readProperties,
	"attribute":    readAttributes,
	"walk":         walk,
	"erase":        erase,
	"parse":        parse,
	"print":        printModule,
	"pipeline":     pipeline,
	"verify":       verify,
	"canonicalize": canonicalize,
}

// A filler builds ops that compute a value from x.
type filler func(b *mlir.Builder, x mlir.Value, ops int) mlir.Value

func atFixedLocation(fill filler) filler {
	return func(b *mlir.Builder, x mlir.Value, ops int) mlir.Value {
		return fill(b.At(mlir.NewUnknownLocation(b.Context())), x, ops)
	}
}

func chain(b *mlir.Builder, argument mlir.Value, ops int) mlir.Value {
	x := argument
	for range ops {
		x = arith.AddI(b, x, argument)
	}
	return x
}

func infer(b *mlir.Builder, x mlir.Value, ops int) mlir.Value {
	for range ops {
		arith.CmpI(b, arith.CmpIPredicateSlt, x, x)
	}
	return x
}

func mix(b *mlir.Builder, x mlir.Value, ops int) mlir.Value {
	const opsPerStep = 8
	i32 := b.Context().I32()
	cellType := mlir.NewMemRefType(nil, i32)
	for i := range ops / opsPerStep {
		limit := arith.Constant(b, mlir.NewIntegerAttr(i32, int64(i%1000)))
		less := arith.CmpI(b, arith.CmpIPredicateSlt, x, limit)
		sum := arith.AddI(b, x, limit, arith.AddIOpts{OverflowFlags: new(arith.IntegerOverflowFlagsNsw)})
		cell := memref.Alloca(b, cellType, nil, nil, memref.AllocaOpts{Alignment: new(int64(16))})
		choice := scf.NewIfOp(b, []mlir.Type{i32}, less)
		then := b.In(choice.ThenRegion().AddBlock())
		memref.Store(then, sum, cell, nil)
		scf.Yield(then, sum)
		scf.Yield(b.In(choice.ElseRegion().AddBlock()), limit)
		x = choice.Operation().Result(0)
	}
	return x
}

// build returns a module with one function from i32 to i32.
func (r *round) build(fill filler) *mlir.Module {
	m := r.ctx.NewModule()
	b, types := mlir.NewBuilder(m.Body()), []mlir.Type{r.ctx.I32()}
	entry := funcops.NewFuncOp(b, "f", mlir.NewFunctionType(r.ctx, types, types)).Body().AddBlock(types...)
	b = b.In(entry)
	funcops.Return(b, fill(b, entry.Argument(0), r.ops))
	return m
}

func (r *round) timeBuild(fill filler) *mlir.Module {
	return r.build(func(b *mlir.Builder, x mlir.Value, ops int) mlir.Value {
		r.time(func() { x = fill(b, x, ops) })
		return x
	})
}

func buildAndClose(r *round) *mlir.Module {
	r.time(func() { r.build(atFixedLocation(chain)).Close() })
	return r.ctx.NewModule()
}

func walk(r *round) *mlir.Module {
	m, seen := r.build(chain), 0
	r.time(func() {
		for add := range mlir.All[arith.AddIOp](m.Operation()) {
			if add.Lhs() != (mlir.Value{}) {
				seen++
			}
		}
	})
	if seen != r.ops {
		check(fmt.Errorf("the walk saw %d of %d ops", seen, r.ops))
	}
	return m
}

func erase(r *round) *mlir.Module {
	m := r.build(chain)
	ops := slices.AppendSeq(make([]mlir.Operation, 0, r.ops+3), m.Operation().Preorder())
	r.time(func() {
		for _, op := range slices.Backward(ops[1:]) {
			op.Erase()
		}
	})
	return m
}

func (r *round) parse() *mlir.Module {
	m, err := r.ctx.ParseModule(r.input)
	check(err)
	return m
}

func parse(r *round) (m *mlir.Module) {
	r.time(func() { m = r.parse() })
	return m
}

func printModule(r *round) *mlir.Module {
	m := r.parse()
	r.time(func() { _ = m.String() })
	return m
}

func pipeline(r *round) *mlir.Module {
	m := r.parse()
	r.time(func() { check(pass.Run(m.Operation(), pass.Text("func.func(canonicalize,cse)"))) })
	return m
}

func verify(r *round) *mlir.Module {
	m := r.parse()
	// Verify would take no time for IR that has not changed since it was parsed.
	m.Operation().SetLocation(mlir.NewUnknownLocation(r.ctx))
	r.time(func() { check(m.Verify()) })
	return m
}

func canonicalize(r *round) *mlir.Module {
	m := r.parse()
	r.time(func() { check(pass.Run(m.Operation(), pass.Text("canonicalize"))) })
	return m
}
