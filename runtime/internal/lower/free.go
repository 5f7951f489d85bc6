package lower

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR's deallocation takes every buffer in a function for its own: it frees what
// is allocated or comes from a call, and returns a copy of anything else. That is
// right for tensors. A memref that the module frees, keeps or returns is shielded from it.

const (
	castOp  = "builtin.unrealized_conversion_cast"
	cloneOp = "bufferization.clone"
	// manual is MLIR's mark for an op whose buffer it must leave alone.
	manual = "bufferization.manual_deallocation"
	// shield marks the ops that are there only while MLIR's deallocation runs.
	shield = "shield"
)

func shieldMemRefs(module mlir.Operation, functions []string) {
	f, unit := newFlow(module), mlir.NewUnitAttr(module.Context())
	roots := slices.Concat(f.escaping, f.freed)
	for _, exit := range named(module, "func.return") {
		roots = slices.AppendSeq(roots, exit.Operands())
	}
	outlives := reach(f.back, roots, isTensor)
	for _, name := range functions {
		for _, op := range slices.Collect(f.symbols[name].Preorder()) {
			switch op.Name() {
			case "memref.dealloc":
				op.SetAttribute(manual, unit)
			case "memref.alloc", cloneOp:
				if outlives[op.Result(0)] {
					op.SetAttribute(manual, unit)
				}
			case "bufferization.to_buffer", "bufferization.to_memref":
				if outlives[op.Result(0)] {
					interpose(op, op.Result(0), func(b builder, v mlir.Value) mlir.Value { return b.with(cloneOp, attribute(manual, unit), v.Type(), v) })
				}
			case "func.call", "func.call_indirect":
				for _, result := range slices.Collect(op.Results()) {
					if isMemRef(result.Type()) {
						// What comes from no buffer has no owner.
						interpose(op, result, func(b builder, v mlir.Value) mlir.Value {
							return b.value(castOp, v.Type(), b.with(castOp, attribute(shield, unit), b.Context().I1(), v))
						})
					}
				}
			case "func.return":
				for i := range op.NumOperands() {
					if v := op.Operand(i); isMemRef(v.Type()) {
						// What looks newly allocated is returned as it is.
						op.SetOperand(i, before(op).with(cloneOp, attribute(shield, unit), v.Type(), v))
					}
				}
			}
		}
	}
}

// interpose makes the users of a result of op use what through builds from it.
func interpose(op mlir.Operation, result mlir.Value, through func(builder, mlir.Value) mlir.Value) {
	uses := slices.Collect(result.Uses())
	next, _ := op.Next()
	replacement := through(builder{mlir.NewBuilderBefore(next).At(op.Location())}, result)
	for _, use := range uses {
		use.Op.SetOperand(use.Index, replacement)
	}
}

// freeTemporaries frees the buffers that a bufferized function allocates for itself.
func freeTemporaries(function mlir.Operation) error {
	c := contentsOf(function)
	if !c.has("bufferization.dealloc") { // or else it has done that already
		if err := runPasses(function, "ownership-based-buffer-deallocation"); err != nil {
			return err
		}
	}
	for _, op := range named(function, castOp, cloneOp) {
		if !op.IsValid() || !has(op, shield) {
			continue
		}
		v := op.Operand(0)
		if op.Name() == cloneOp {
			replace(op, v)
			continue
		}
		cancelFreeing(v)
		for _, use := range slices.Collect(op.Result(0).Uses()) {
			replace(use.Op, v)
		}
		op.Erase()
	}
	// The first cse lets canonicalize see the copies of a slice onto itself.
	return runPasses(function, "cse, canonicalize, buffer-deallocation-simplification, canonicalize")
}

// cancelFreeing turns off the deallocation of a call's result, which has no other user but its shield.
func cancelFreeing(buffer mlir.Value) {
	for _, use := range slices.Collect(buffer.Uses()) {
		switch user := use.Op; user.Name() {
		case "memref.extract_strided_metadata", "memref.reinterpret_cast":
			cancelFreeing(user.Result(0))
		case "bufferization.dealloc":
			sizes, _ := user.Attribute("operandSegmentSizes")
			if count := int(mlir.ToSlice[int32](sizes)[0]); use.Index < count {
				user.SetOperand(count+use.Index, before(user).constant(mlir.NewBoolAttr(user.Context(), false)))
			}
		}
	}
}
