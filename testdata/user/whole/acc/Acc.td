include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Upstream has a dialect of this name, which its translation to LLVM registers again.
def Acc_Dialect : Dialect { let name = "acc"; let cppNamespace = "::accumulator"; }

def Acc_TwiceOp : Op<Acc_Dialect, "twice", [Pure]> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$output);
  let assemblyFormat = "$input attr-dict";
}
