// A dialect that asks for every hook.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Hooked_Dialect : Dialect {
  let name = "hooked";
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
}

def Hooked_Small : Type<CPred<"isSmall($_self)">, "a small type">;

def Hooked_AllOp : Op<Hooked_Dialect, "all", [
    CallableOpInterface, CastOpInterface, ConditionallySpeculatable, InferTypeOpAdaptorWithIsCompatible,
    MemoryEffectsOpInterface, RegionKindInterface,
    DeclareOpInterfaceMethods<Symbol, ["isDeclaration", "canDiscardOnUseEmpty"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames", "getAsmBlockArgumentNames"]>]> {
  let arguments = (ins Hooked_Small:$input, I64Prop:$line);
  let results = (outs AnyType:$low, AnyType:$high);
  let regions = (region AnyRegion:$body);
  let hasCanonicalizeMethod = 1;
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasRegionVerifier = 1;
  let hasVerifier = 1;
}

def Hooked_SizedOp : Op<Hooked_Dialect, "sized"> {
  let arguments = (ins Variadic<Index>:$sizes, DenseI64ArrayAttr:$known);
  let results = (outs Index:$total);
  let assemblyFormat = "custom<Sizes>($sizes, $known) attr-dict";
  let hasFolder = 1;
}

def Hooked_Box : TypeDef<Hooked_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$element);
  let genVerifyDecl = 1;
  let hasCustomAssemblyFormat = 1;
}

def Hooked_Big : AttrDef<Hooked_Dialect, "Big", [DeclareAttrInterfaceMethods<OpAsmAttrInterface, ["getAlias"]>]> {
  let mnemonic = "big";
  let parameters = (ins "::llvm::APInt":$value);
  let assemblyFormat = "`<` custom<Digits>($value) `>`";
}
