include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Toy_ConstantOp : Op<Toy_Dialect, "constant"> {
  let summary = "a number";
  let arguments = (ins F64Attr:$value);
  let results = (outs F64:$result);
}

def Toy_PrintOp : Op<Toy_Dialect, "print"> {
  let summary = "prints its operands";
  let arguments = (ins Variadic<F64>:$values);
}
