"""The Python side of "make bench": the work of internal/bench/ours, over MLIR's bindings.

Usage: baseline.py WORK OPS ROUNDS
"""

import json
import sys
from time import perf_counter_ns

from mlir import ir
from mlir.dialects import arith, func


def time_chain(ops: int) -> tuple[int, ir.Module]:
    i32 = ir.IntegerType.get_signless(32)
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        entry = func.FuncOp("f", ([i32], [i32])).add_entry_block()
    with ir.InsertionPoint(entry):
        x = argument = entry.arguments[0]
        start = perf_counter_ns()
        for _ in range(ops):
            x = arith.AddIOp(x, argument).result
        elapsed = perf_counter_ns() - start
        func.ReturnOp([x])
    return elapsed, module


def time_walk(ops: int) -> tuple[int, ir.Module]:
    _, module = time_chain(ops)
    seen = 0
    start = perf_counter_ns()
    for function in module.body:
        for block in function.body:
            for op in block:
                if isinstance(op, arith.AddIOp) and op.lhs is not None:
                    seen += 1
    elapsed = perf_counter_ns() - start
    if seen != ops:
        sys.exit(f"the walk saw {seen} of {ops} ops")
    return elapsed, module


def main(work: str, ops: int, rounds: int) -> None:
    run = {"chain": time_chain, "walk": time_walk}[work]
    with ir.Context() as context, ir.Location.unknown():
        context.enable_multithreading(False)  # as in Go
        times = []
        for _ in range(rounds):
            elapsed, module = run(ops)
            times.append(elapsed)
        print(json.dumps({"nanoseconds": min(times)}))
        print(module, end="")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
