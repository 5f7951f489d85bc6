package lower

import (
	"maps"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file lowers the ops that MLIR's own passes leave, or lower badly.

type rewrites map[string]func(builder, mlir.Operation)

var (
	earlyRewrites = rewrites{
		"tensor.gather": gather, "tensor.scatter": scatter, "tensor.bitcast": bitcast, "linalg.softmax": softmaxOnTensors,
		"memref.atomic_rmw": atomicProduct, "memref.generic_atomic_rmw": genericAtomic,
	}
	memrefRewrites = rewrites{"memref.copy": copyByLoops, "memref.alloca_scope": inlineAllocaScope}
	vectorRewrites = rewrites{
		"vector.contract": promoteOperands, "vector.extract": extractRow, "vector.insert": insertRow,
		"vector.load": accessByRows, "vector.store": accessByRows,
	}
	// These have a lowering only for vectors of one dimension.
	rowRewrites = rewrites{
		"arith.addui_extended": flatten, "arith.mulsi_extended": flatten, "arith.mului_extended": flatten,
		"math.absi": flatten, "math.ctlz": flatten, "math.cttz": flatten, "math.sincos": flatten,
		"math.isfinite": flatten, "math.isinf": flatten, "math.isnan": flatten, "math.isnormal": flatten,
	}
	numberRewrites = rewrites{
		"math.expm1": expm1, "math.clampf": clamp, "math.isinf": classify(0x204), "math.isnormal": classify(0x108),
	}
)

func rewriteEach(module mlir.Operation, c contents, r rewrites) {
	if names := slices.Collect(maps.Keys(r)); c.has(names...) {
		for _, op := range named(module, names...) {
			r[op.Name()](before(op), op)
		}
	}
}

// copyByLoops is for views. MLIR would call a library that copies one element at a time.
func copyByLoops(b builder, op mlir.Operation) {
	from, fromRanked := op.Operand(0).Type().(mlir.MemRefType)
	to, toRanked := op.Operand(1).Type().(mlir.MemRefType)
	if !fromRanked || !toRanked || IsRowMajor(from) && IsRowMajor(to) {
		return
	}
	loops := b.Create("linalg.copy", mlir.OperationState{
		Operands: slices.Collect(op.Operands()), NumRegions: 1,
		Attributes: attribute("operandSegmentSizes", mlir.NewDenseArrayAttr(b.Context(), []int32{1, 1})),
	})
	block := loops.Region(0).AddBlock(from.ElementType(), to.ElementType())
	builder{b.In(block)}.do("linalg.yield", block.Argument(0))
	op.Erase()
}

// softmaxOnTensors is for memrefs, on which MLIR cannot decompose the op.
func softmaxOnTensors(b builder, op mlir.Operation) {
	t, ok := op.Operand(0).Type().(mlir.MemRefType)
	if !ok || op.NumResults() > 0 {
		return
	}
	unit := mlir.NewUnitAttr(b.Context())
	dimension, _ := op.Attribute("dimension")
	in := b.with("bufferization.to_tensor", attribute("restrict", unit), mlir.NewRankedTensorType(t.Shape(), t.ElementType()), op.Operand(0))
	out := b.with(op.Name(), attribute("dimension", dimension), in.Type(), in, in)
	b.Create("bufferization.materialize_in_destination", mlir.OperationState{
		Operands: []mlir.Value{out, op.Operand(1)}, Attributes: attribute("writable", unit),
	})
	op.Erase()
}

// IsRowMajor reports whether a memref has the default layout.
func IsRowMajor(t mlir.MemRefType) bool {
	layout, isMap := t.Layout().(mlir.AffineMapAttr)
	return isMap && layout.Value().IsIdentity()
}

// inlineAllocaScope comes before loops become branches, which the op cannot hold.
func inlineAllocaScope(b builder, op mlir.Operation) {
	pointer, _ := b.Context().ParseType("!llvm.ptr")
	stack := b.value("llvm.intr.stacksave", pointer)
	inner := slices.Collect(op.Region(0).Block(0).Operations())
	for _, moved := range inner[:len(inner)-1] {
		moved.MoveBefore(op)
	}
	b.do("llvm.intr.stackrestore", stack)
	replace(op, slices.Collect(inner[len(inner)-1].Operands())...)
}
