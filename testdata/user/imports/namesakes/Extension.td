include "mlir/Dialect/Arith/IR/ArithBase.td"

def Arith_GuessOp : Op<Arith_Dialect, "guess">;
