"""The program of internal/norm, written with MLIR's own bindings."""

from mlir import ir
from mlir.dialects import arith, cf, complex, func, math, memref, scf, tensor


def build() -> str:
    with ir.Context(), ir.Location.unknown():
        module = ir.Module.create()
        f32, index = ir.F32Type.get(), ir.IndexType.get()
        buffer = ir.MemRefType.get([ir.ShapedType.get_dynamic_size()], f32)
        pair = ir.RankedTensorType.get([2], f32)
        fast = ir.Attribute.parse("#arith.fastmath<nnan,ninf>")
        with ir.InsertionPoint(module.body):
            norm = func.FuncOp("norm", ([buffer], [pair]))
        entry = norm.add_entry_block()
        done = entry.create_after(f32)
        (data,) = entry.arguments
        with ir.InsertionPoint(entry):
            zero, one = arith.constant(index, 0), arith.constant(index, 1)
            size = memref.dim(data, zero)
            filled = arith.cmpi(arith.CmpIPredicate.ugt, size, zero)
            cf.assert_(filled, 'no "data"')
            start = arith.constant(f32, 0.5)
            loop = scf.ForOp(zero, size, one, [start])
            with ir.InsertionPoint(loop.body):
                x = memref.load(data, [loop.induction_variable])
                z = complex.create_(ir.ComplexType.get(f32), x, start)
                length = complex.abs(z)
                memref.store(length, data, [loop.induction_variable])
                scf.yield_([arith.addf(loop.inner_iter_args[0], length, fastmath=fast)])
            cf.cond_br(filled, [loop.result], [start], done, done)
        with ir.InsertionPoint(done):
            (total,) = done.arguments
            func.return_([tensor.from_elements(pair, [total, math.sqrt(total)])])
        module.operation.verify()
        return str(module.operation.get_asm(print_generic_op_form=True))


if __name__ == "__main__":
    print(build(), end="")
