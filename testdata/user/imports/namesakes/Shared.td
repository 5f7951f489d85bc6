// What two dialects with the names of upstream ones have in common.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Dims : ArrayRefParameter<"int64_t"> {
  let parser = "parseDims($_parser)";
  let printer = "printDims($_printer, $_self)";
}

class Window<Dialect dialect> : AttrDef<dialect, "Window"> {
  let mnemonic = "window";
  let parameters = (ins Dims:$batchDims, Dims:$innerDims, "int64_t":$indexDim);
  let hasCustomAssemblyFormat = 1;
}
