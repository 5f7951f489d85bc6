// A dialect whose enum and type another dialect uses.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Base_Dialect : Dialect {
  let name = "base";
  let cppNamespace = "::base";
}

def Base_Color : I32EnumAttr<"Color", "a color", [
    I32EnumAttrCase<"red", 0>, I32EnumAttrCase<"green", 1>]> {
  let cppNamespace = "::base";
  let genSpecializedAttr = 0;
}

def Base_ColorAttr : EnumAttr<Base_Dialect, Base_Color, "color">;

def Base_Canvas : TypeDef<Base_Dialect, "Canvas"> {
  let mnemonic = "canvas";
  let parameters = (ins "int64_t":$layers);
  let assemblyFormat = "`<` $layers `>`";
}

def Base_SizeAttr : AttrDef<Base_Dialect, "Size"> {
  let mnemonic = "size";
  let parameters = (ins "int64_t":$width);
  let assemblyFormat = "`<` $width `>`";
}
