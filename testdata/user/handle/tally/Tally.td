// A dialect with a C++ implementation, for --link=handle.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Tally_Dialect : Dialect {
  let name = "tally";
  let cppNamespace = "::tally";
  let useDefaultTypePrinterParser = 1;
}

def Tally_Counter : TypeDef<Tally_Dialect, "Counter"> {
  let mnemonic = "counter";
  let parameters = (ins "unsigned":$limit);
  let assemblyFormat = "`<` $limit `>`";
}

def Tally_StartOp : Op<Tally_Dialect, "start"> {
  let arguments = (ins I64Attr:$from);
  let results = (outs Tally_Counter:$counter);
  let assemblyFormat = "`at` $from attr-dict `:` qualified(type($counter))";
  let hasVerifier = 1;
}

def Tally_ScopeOp : Op<Tally_Dialect, "scope", [IsolatedFromAbove]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}

def Tally_EndOp : Op<Tally_Dialect, "end", [Terminator]> {
  let assemblyFormat = "attr-dict";
}
