package lower

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR lowers an atomic update that no processor has only if it is on integers, and no product at all.

func atomicProduct(b builder, op mlir.Operation) {
	// The numbers of the kinds differ between versions.
	samples, err := b.Context().ParseModule(`func.func @f(%n: i32, %i: memref<i32>, %x: f32, %f: memref<f32>) {
		%0 = memref.atomic_rmw muli %n, %i[] : (i32, memref<i32>) -> i32
		%1 = memref.atomic_rmw mulf %x, %f[] : (f32, memref<f32>) -> f32
		return }`)
	if err != nil {
		return
	}
	defer samples.Close()
	kind := func(op mlir.Operation) mlir.Attribute {
		attr, _ := op.Attribute("kind")
		return attr
	}
	for i, sample := range named(samples.Operation(), op.Name()) {
		if operands := slices.Collect(op.Operands()); kind(sample) == kind(op) {
			b.swapUntilUnchanged(op, operands[1], operands[2:], func(b builder, old mlir.Value) mlir.Value {
				return b.value([]string{"arith.muli", "arith.mulf"}[i], old.Type(), old, operands[0])
			})
			return
		}
	}
}

func genericAtomic(b builder, op mlir.Operation) {
	operands, block := slices.Collect(op.Operands()), op.Region(0).Block(0)
	b.swapUntilUnchanged(op, operands[0], operands[1:], func(b builder, old mlir.Value) mlir.Value {
		block.Argument(0).ReplaceAllUsesWith(old)
		inner := slices.Collect(block.Operations())
		for _, moved := range inner[:len(inner)-1] {
			moved.MoveToEnd(b.Block())
		}
		return inner[len(inner)-1].Operand(0)
	})
}

// swapUntilUnchanged replaces op with a loop that stores what update makes of an element, unless another thread was faster.
func (b builder) swapUntilUnchanged(op mlir.Operation, memref mlir.Value, position []mlir.Value, update func(builder, mlir.Value) mlir.Value) {
	ctx, t := b.Context(), op.Result(0).Type()
	width := t.(interface{ Width() int }).Width()
	bits := mlir.NewIntegerType(ctx, width)
	address, first := b.address(memref, position, (width+7)/8), b.value("memref.load", t, append([]mlir.Value{memref}, position...)...)
	loop := b.Create("scf.while", mlir.OperationState{Operands: []mlir.Value{first}, ResultTypes: []mlir.Type{t}, NumRegions: 2})
	try, again := loop.Region(0).AddBlock(t), loop.Region(1).AddBlock(t)
	builder{b.In(again)}.do("scf.yield", again.Argument(0))

	b = builder{b.In(try)}
	updated := update(b, try.Argument(0))
	swap := b.Create("func.call", mlir.OperationState{
		Operands:    []mlir.Value{address, b.value("arith.bitcast", bits, try.Argument(0)), b.value("arith.bitcast", bits, updated)},
		ResultTypes: []mlir.Type{bits, ctx.I1()}, Attributes: attribute("callee", mlir.NewSymbolRefAttr(ctx, swapFunction(op, bits))),
	})
	failed := b.value("arith.xori", ctx.I1(), swap.Result(1), b.constant(mlir.NewBoolAttr(ctx, true)))
	b.do("scf.condition", failed, b.value("arith.bitcast", t, swap.Result(0)))
	replace(op, loop.Result(0))
}

// swapFunction returns the name of a function that compares and swaps. MLIR would
// not free the buffers of a function that held the op itself.
func swapFunction(user mlir.Operation, bits mlir.Type) string {
	module, _ := user.SymbolTable()
	name := "mlirgo.swap." + bits.String()
	if _, exists := module.LookupSymbol(name); !exists {
		_ = Append(module, fmt.Sprintf(`func.func private @%s(%%at: !llvm.ptr, %%old: %s, %%new: %[2]s) -> (%[2]s, i1) {
			%%pair = llvm.cmpxchg %%at, %%old, %%new acq_rel monotonic : !llvm.ptr, %[2]s
			%%seen = llvm.extractvalue %%pair[0] : !llvm.struct<(%[2]s, i1)>
			%%swapped = llvm.extractvalue %%pair[1] : !llvm.struct<(%[2]s, i1)>
			return %%seen, %%swapped : %[2]s, i1 }`, name, bits)) // for a width that LLVM lacks, the verifier reports the call
	}
	return name
}

// address returns a pointer to an element of the given size in bytes.
func (b builder) address(memref mlir.Value, position []mlir.Value, size int) mlir.Value {
	index := b.Context().Index()
	layout := b.Create("memref.extract_strided_metadata", mlir.OperationState{Operands: []mlir.Value{memref}, InferResultTypes: true})
	offset := layout.Result(1)
	for i, n := range position {
		offset = b.value("arith.addi", index, offset, b.value("arith.muli", index, n, layout.Result(2+len(position)+i)))
	}
	number := b.value("arith.addi", index, b.value("memref.extract_aligned_pointer_as_index", index, memref), b.value("arith.muli", index, offset, b.index(int64(size))))
	pointer, _ := b.Context().ParseType("!llvm.ptr")
	return b.value("llvm.inttoptr", pointer, b.value("arith.index_cast", b.Context().I64(), number))
}
