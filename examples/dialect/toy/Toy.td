include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
}

def Toy_TransposeOp : Op<Toy_Dialect, "transpose", [Pure]> {
  let summary = "swaps the rows and columns of a matrix";
  let arguments = (ins 2DTensorOf<[F64]>:$input);
  let results = (outs 2DTensorOf<[F64]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasVerifier = 1;
  let hasFolder = 1;
}
