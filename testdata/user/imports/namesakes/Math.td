include "Shared.td"

def Math_Dialect : Dialect { let name = "math"; let cppNamespace = "::mlir::math"; }
def Math_Window : Window<Math_Dialect>;

// Upstream has an op of this name, and attaches interfaces to it.
def Math_SqrtOp : Op<Math_Dialect, "sqrt"> {
  let arguments = (ins Math_Window:$window);
  let assemblyFormat = "$window attr-dict";
}
