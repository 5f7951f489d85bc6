"""Builds a module with MLIR's own bindings, and has the Go in main.go rewrite it."""

import strength
from mlir import ir
from mlir.dialects import arith, func

with ir.Context(), ir.Location.unknown():
    module = ir.Module.create()
    i32 = ir.IntegerType.get_signless(32)
    with ir.InsertionPoint(module.body):

        @func.FuncOp.from_py_func(i32)
        def scale(x: ir.Value) -> ir.Value:
            by_eight = arith.muli(x, arith.constant(i32, 8))
            return arith.muli(by_eight, arith.constant(i32, 3))

    print("// replaced:", strength.reduce(module))
    module.operation.verify()
    print(module)
