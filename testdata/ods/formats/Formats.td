// Assembly formats and parameters that the upstream dialects lack.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"

def Fmt_Dialect : Dialect {
  let name = "formats";
  let cppNamespace = "::formats";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class Fmt_Attr<string name, string word, list<Trait> traits = []> : AttrDef<Fmt_Dialect, name, traits> {
  let mnemonic = word;
}

def Fmt_Mode : I32BitEnumAttr<"Mode", "mode", [
    I32BitEnumAttrCaseNone<"None", "none">,
    I32BitEnumAttrCaseBit<"Read", 0, "r">,
    I32BitEnumAttrCaseBit<"Write", 1, "w">]> {
  let cppNamespace = "::formats";
  let genSpecializedAttr = 0;
  let separator = ", ";
}
def Fmt_ModeAttr : EnumAttr<Fmt_Dialect, Fmt_Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }

def Fmt_GridType : TypeDef<Fmt_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins "uint64_t":$rows, "::mlir::Type":$element, OptionalParameter<"std::optional<int>">:$mask);
  let assemblyFormat = "`<` $rows `x` $element (`,` `mask` $mask^)? `>`";
}

// Stripped of its mnemonic, it does not end at its brackets.
def Fmt_SliceAttr : Fmt_Attr<"Slice", "slice"> {
  let parameters = (ins "int64_t":$start, "int64_t":$size);
  let assemblyFormat = "`(` $start `)` `` $size";
}

def Fmt_NestAttr : Fmt_Attr<"Nest", "nest"> {
  let parameters = (ins "SliceAttr":$bare, "SliceAttr":$whole, Fmt_GridType:$grid, "ModeAttr":$mode,
                        "ModeAttr":$wholeMode, OptionalArrayRefParameter<"SliceAttr">:$more);
  let assemblyFormat = [{
    `<` $bare qualified($whole) `of` $grid $mode qualified($wholeMode) (`{` $more^ `}`) : (`alone`)? `>`
  }];
}

def Fmt_RecordAttr : Fmt_Attr<"Record", "record"> {
  let parameters = (ins "::mlir::StringAttr":$string, "Mode":$quoted, "::mlir::FlatSymbolRefAttr":$ctx,
                        DefaultValuedParameter<"bool", "true">:$on, OptionalParameter<"::mlir::DenseI32ArrayAttr">:$dims,
                        DefaultValuedParameter<"::mlir::Type", "$_builder.getI32Type()">:$type,
                        OptionalParameter<"::mlir::AffineMap">:$map, OptionalArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Fmt_ListAttr : Fmt_Attr<"List", "list"> {
  let parameters = (ins "int":$a, DefaultValuedParameter<"int", "7">:$b, DefaultValuedParameter<"int", "8">:$c);
  let assemblyFormat = "`<` params `>`";
}

def Fmt_RangeAttr : Fmt_Attr<"Range", "range"> {
  let parameters = (ins OptionalParameter<"std::optional<int>">:$low, DefaultValuedParameter<"int", "1">:$step);
  let assemblyFormat = "(`<` $low^ `by` $step `>`)?";
}

class Fmt_Float<string type> : AttrParameter<type, ""> {
  let parser = "parseReal<" # type # ">($_parser)";
}
def Fmt_RealAttr : Fmt_Attr<"Real", "real", [TypedAttrInterface]> {
  let parameters = (ins Fmt_Float<"double">:$wide, Fmt_Float<"float">:$narrow, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $wide `,` $narrow `>`";
}

def Fmt_Dims : ArrayRefParameter<"int64_t"> {
  let parser = "parseDims($_parser)";
  let printer = "printDims($_printer, $_self)";
}
def Fmt_RawAttr : Fmt_Attr<"Raw", "raw"> {
  let parameters = (ins Fmt_Dims:$dims, "int":$next);
  let assemblyFormat = "`<` $dims `to` $next `>`";
}

def Fmt_UniqueAttr : Fmt_Attr<"Unique", "unique"> {
  let parameters = (ins "::mlir::DistinctAttr":$id);
  let assemblyFormat = "`<` $id `>`";
}

def Fmt_CustomAttr : Fmt_Attr<"Custom", "custom"> {
  let parameters = (ins "int":$value);
  let assemblyFormat = "`<` custom<Value>($value) `>`";
}

// Lane is a C++ struct with a FieldParser of its own.
def Fmt_BusAttr : Fmt_Attr<"Bus", "bus"> {
  let parameters = (ins ArrayRefParameter<"Lane">:$lanes, "int":$width);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Fmt_SlotAttr : Fmt_Attr<"Slot", "slot"> {
  let parameters = (ins "int":$index, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $index `:` $type `>`";
}

// ItemType is a C++ base class, whose parser and printer leave out the dialect.
def Fmt_LeafType : TypeDef<Fmt_Dialect, "Leaf"> { let mnemonic = "leaf"; }
def Fmt_RowType : TypeDef<Fmt_Dialect, "Row"> {
  let mnemonic = "row";
  let parameters = (ins ArrayRefParameter<"ItemType">:$items);
  let assemblyFormat = "`<` $items `>`";
}
