package main

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The overflow flags are a property of llvm.add, and an attribute of arith.addi.

func readProperties(r *round) *mlir.Module {
	return timeReads(r, llvm.AddOp.OverflowFlags, func(b *mlir.Builder, x mlir.Value, flags llvm.IntegerOverflowFlags) {
		llvm.Add(b, x, x, llvm.AddOpts{OverflowFlags: &flags})
	})
}

func readAttributes(r *round) *mlir.Module {
	return timeReads(r, arith.AddIOp.OverflowFlags, func(b *mlir.Builder, x mlir.Value, flags arith.IntegerOverflowFlags) {
		arith.AddI(b, x, x, arith.AddIOpts{OverflowFlags: &flags})
	})
}

// timeReads builds ops whose flags take turns, and reads them all back.
func timeReads[T mlir.OpView, Flags ~uint32](r *round, read func(T) Flags, add func(*mlir.Builder, mlir.Value, Flags)) *mlir.Module {
	const cases = 4
	m := r.build(func(b *mlir.Builder, x mlir.Value, ops int) mlir.Value {
		for i := range ops {
			add(b, x, Flags(i%cases))
		}
		return x
	})
	ops := slices.Collect(mlir.All[T](m.Operation()))
	r.time(func() {
		for i := range r.ops {
			if got := read(ops[i]); got != Flags(i%cases) {
				check(fmt.Errorf("op %d has the flags %v", i, got))
			}
		}
	})
	return m
}
