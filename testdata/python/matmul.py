"""examples/matmul, written with MLIR's Python bindings (version 19)."""

from ctypes import pointer

import numpy as np
from mlir import ir
from mlir.dialects import arith, func, linalg, memref, scf
from mlir.execution_engine import ExecutionEngine
from mlir.extras import types as T
from mlir.passmanager import PassManager
from mlir.runtime import get_ranked_memref_descriptor

LOWERING = "any(convert-linalg-to-loops,convert-scf-to-cf,convert-to-llvm,canonicalize)"


def dim(matrix: ir.Value, index: int) -> ir.Value:
    return memref.dim(matrix, arith.constant(T.index(), index))


def loops(x: ir.Value, y: ir.Value, out: ir.Value) -> None:
    zero = arith.constant(T.f32(), 0.0)
    for i in scf.for_(dim(out, 0)):
        for j in scf.for_(dim(out, 1)):
            for k, total, dot in scf.for_(0, dim(x, 1), 1, [zero]):
                product = arith.mulf(memref.load(x, [i, k]), memref.load(y, [k, j]))
                scf.yield_([arith.addf(total, product)])
            memref.store(arith.maximumf(dot, zero), out, [i, j])
            scf.yield_([])
        scf.yield_([])


def named(x: ir.Value, y: ir.Value, out: ir.Value) -> None:
    zero = arith.constant(T.f32(), 0.0)
    linalg.fill(zero, outs=[out])
    linalg.matmul(x, y, outs=[out])
    # The bindings refuse a scalar here, but repeat a memref of rank 0.
    floor = memref.alloca(ir.MemRefType.get([], T.f32()), [], [])
    linalg.fill(zero, outs=[floor])
    linalg.max(out, floor, outs=[out])


def compile_module() -> ExecutionEngine:
    with ir.Context(), ir.Location.unknown():
        module = ir.Module.create()
        dynamic = ir.ShapedType.get_dynamic_size()
        matrix = T.memref(dynamic, dynamic, T.f32())
        with ir.InsertionPoint(module.body):
            for body in loops, named:
                op = func.func(matrix, matrix, matrix)(body).func_op
                op.attributes["llvm.emit_c_interface"] = ir.UnitAttr.get()
        PassManager.parse(LOWERING).run(module.operation)
        return ExecutionEngine(module)


def main() -> None:
    engine = compile_module()
    x = np.array([[1, 2, 3], [-4, -5, -6]], np.float32)
    y = np.array([[1, -1], [0, 2], [1, -3]], np.float32)
    for name in "loops", "named":
        out = np.zeros((2, 2), np.float32)
        descriptors = map(get_ranked_memref_descriptor, (x, y, out))
        engine.invoke(name, *(pointer(pointer(d)) for d in descriptors))
        print(name, out.ravel())


main()
