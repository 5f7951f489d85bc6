// A dialect whose syntax hooks are whatever a test sets, and which lacks some.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def Loose_Dialect : Dialect {
  let name = "loose";
  let cppNamespace = "::loose";
}

let hasCustomAssemblyFormat = 1 in {
  def HandType : TypeDef<Loose_Dialect, "Hand"> {
    let mnemonic = "hand";
    let parameters = (ins "int64_t":$size);
  }
  def KeptType : TypeDef<Loose_Dialect, "Kept", [ShapedTypeInterface]> {
    let mnemonic = "kept";
    let parameters = (ins "int64_t":$size);
  }
  def HandOp : Op<Loose_Dialect, "hand", [NoTerminator]> {
    let arguments = (ins Variadic<AnyType>:$inputs, OptionalAttr<I32Attr>:$count);
    let results = (outs Variadic<AnyType>:$outputs);
    let regions = (region AnyRegion:$body);
  }
  def SizedOp : Op<Loose_Dialect, "sized", [AttrSizedOperandSegments]> {
    let arguments = (ins Variadic<AnyType>:$left, Variadic<AnyType>:$right, DefaultValuedProp<I64Prop, "0">:$size);
  }
  def LackingOp : Op<Loose_Dialect, "lacking">;
  def FuncOp : Op<Loose_Dialect, "func", [FunctionOpInterface, NoTerminator, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>]> {
    let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$function_type, OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
    let regions = (region AnyRegion:$body);
  }
}

def LaneType : TypeDef<Loose_Dialect, "Lane"> {
  let mnemonic = "lane";
  let parameters = (ins DefaultValuedParameter<"int", "4">:$width);
  let assemblyFormat = "`<` $width `>`";
}

def ForeignAttr : AttrDef<Loose_Dialect, "Foreign"> {
  let mnemonic = "foreign";
  let parameters = (ins "::loose::Layout":$layout, "double":$ratio);
  let assemblyFormat = "`<` $layout `,` $ratio `>`";
}

def SourceOp : Op<Loose_Dialect, "source"> {
  let results = (outs AnyType:$output);
  let assemblyFormat = "attr-dict `:` type($output)";
}
def KeepOp : Op<Loose_Dialect, "keep"> {
  let results = (outs KeptType:$output);
  let assemblyFormat = "attr-dict `:` type($output)";
}
def PartOp : Op<Loose_Dialect, "part"> {
  let arguments = (ins AnyType:$input);
  let assemblyFormat = "custom<Part>($input, type($input)) attr-dict";
}
def LoadOp : Op<Loose_Dialect, "load", [AllElementTypesMatch<["from", "output"]>, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins AnyShaped:$from, SymbolRefAttr:$cache);
  let results = (outs AnyType:$output);
}
