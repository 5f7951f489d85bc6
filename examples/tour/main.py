"""Does what main.go does, with MLIR's Python bindings."""

import ctypes

from mlir import ir
from mlir.dialects import arith, func, scf
from mlir.execution_engine import ExecutionEngine
from mlir.passmanager import PassManager

with ir.Context(), ir.Location.unknown():
    m, i64 = ir.Module.create(), ir.IntegerType.get_signless(64)
    with ir.InsertionPoint(m.body):
        f = func.FuncOp("sum", ([i64], [i64]))
        with ir.InsertionPoint(f.add_entry_block()):
            zero, one = arith.constant(i64, 0), arith.constant(i64, 1)
            loop = scf.ForOp(zero, f.arguments[0], one, [zero])
            with ir.InsertionPoint(loop.body):
                term = arith.muli(loop.induction_variable, one)
                scf.yield_([arith.addi(loop.inner_iter_args[0], term)])
            func.return_(loop.results)

    def visit(op: ir.Operation) -> ir.WalkResult:
        if isinstance(add := op.opview, arith.AddIOp):
            print("adds", add.lhs.type)
            add.overflowFlags = ir.Attribute.parse("#arith.overflow<nsw>")
        return ir.WalkResult.ADVANCE

    m.operation.walk(visit)

    PassManager.parse("builtin.module(func.func(canonicalize,cse))").run(m.operation)
    print(m)

    m.body.operations[0].attributes["llvm.emit_c_interface"] = ir.UnitAttr.get()
    lowering = "builtin.module(convert-scf-to-cf,convert-to-llvm)"
    PassManager.parse(lowering).run(m.operation)
    argument, result = (ctypes.c_int64 * 1)(10), (ctypes.c_int64 * 1)()
    ExecutionEngine(m).invoke("sum", argument, result)
    print(result[0])

    try:
        ir.Module.parse("func.func @f() -> i32 { return }")
    except ir.MLIRError as failure:
        print(failure.error_diagnostics[0].message)
