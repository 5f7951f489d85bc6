// Every kind of attribute, default and property.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Kinds_Dialect : Dialect {
  let name = "kinds";
  let cppNamespace = "::kinds";
}

class Kinds_Op<string mnemonic> : Op<Kinds_Dialect, mnemonic>;

let cppNamespace = "::kinds" in {
def Kinds_Color : I32Enum<"Color", "", [I32EnumCase<"Red", 0, "red">, I32EnumCase<"Blue", 5, "blue">]>;
def Kinds_Level : I32EnumAttr<"Level", "", [I32EnumAttrCase<"Low", 1>, I32EnumAttrCase<"Unknown", -1>]>;
def Kinds_Access : I8BitEnum<"Access", "", [I8BitEnumCaseBit<"Read", 0, "r">, I8BitEnumCaseBit<"Write", 7, "w">]>;
}
def Kinds_ColorAttr : EnumAttr<Kinds_Dialect, Kinds_Color, "color">;
def Kinds_AccessAttr : EnumAttr<Kinds_Dialect, Kinds_Access, "access"> { let assemblyFormat = "`<` struct(params) `>`"; }

def Kinds_TagAttr : AttrDef<Kinds_Dialect, "Tag"> {
  let mnemonic = "tag";
  let hasCustomAssemblyFormat = 1;
}
def Kinds_CellType : TypeDef<Kinds_Dialect, "Cell"> { let mnemonic = "cell"; }
def Kinds_NamelessType : TypeDef<Kinds_Dialect, "Nameless"> { let typeName = "kinds.nameless"; }
def Kinds_ByStorage : Attr<CPred<"true">> { let storageType = " kinds::TagAttr "; }

def Kinds_ScalarsOp : Kinds_Op<"scalars"> {
  let arguments = (ins
    I1Attr:$bit, BoolAttr:$flag, I8Attr:$small, SI16Attr:$signed, UI64Attr:$huge, IndexAttr:$position,
    F32Attr:$single, F64Attr:$double, StrAttr:$text, FlatSymbolRefAttr:$symbol,
    Kinds_ColorAttr:$color, Kinds_Level:$level, Kinds_AccessAttr:$access, UnitAttr:$unit);
}

def Kinds_ArraysOp : Kinds_Op<"arrays"> {
  let arguments = (ins
    DenseBoolArrayAttr:$denseBits, DenseI8ArrayAttr:$denseBytes, DenseF32ArrayAttr:$denseFloats,
    BoolArrayAttr:$bits, I32ArrayAttr:$ints, F64ArrayAttr:$floats, StrArrayAttr:$texts,
    FlatSymbolRefArrayAttr:$symbols, TypedArrayAttrBase<Kinds_ColorAttr, "colors">:$colors,
    OptionalAttr<DenseI64ArrayAttr>:$maybe);
}

def Kinds_WrappedOp : Kinds_Op<"wrapped"> {
  let arguments = (ins
    TypeAttr:$anyType, TypeAttrOf<Kinds_CellType>:$cell, TypeAttrOf<Kinds_NamelessType>:$nameless,
    Kinds_TagAttr:$tag, Kinds_ByStorage:$byStorage, APIntAttr:$wide, TypeArrayAttr:$types, AnyAttr:$anything);
  DerivedAttr rank = DerivedAttr<"int64_t", "return 1;">;
}

def Kinds_DefaultsOp : Kinds_Op<"defaults"> {
  let arguments = (ins
    DefaultValuedAttr<I32Attr, "0xf">:$hex,
    DefaultValuedAttr<I64Attr, "static_cast<uint64_t>(-1)">:$cast,
    ConfinedAttr<DefaultValuedAttr<UI8Attr, "200u">, [IntPositive]>:$confined,
    DefaultValuedAttr<F32Attr, "1e-3f">:$epsilon,
    DefaultValuedOptionalAttr<BoolAttr, "true">:$flag,
    OptionalAttr<DefaultValuedStrAttr<StrAttr, "main">>:$text,
    DefaultValuedAttr<Kinds_ColorAttr, "::kinds::Color::Blue">:$color,
    DefaultValuedAttr<Kinds_Level, "Level::Unknown">:$level,
    DefaultValuedAttr<Kinds_AccessAttr, "Access::Read | Access::Write">:$access,
    DefaultValuedAttr<DenseI64ArrayAttr, "{1, 2}">:$strides,
    DefaultValuedAttr<StrArrayAttr, "{}">:$names,
    DefaultValuedAttr<RankedI64ElementsAttr<[2]>, "{3, 4}">:$elements,
    DefaultValuedAttr<I32Attr, "computeIt()">:$unknown);
}

def Kinds_PropertiesOp : Kinds_Op<"properties"> {
  let arguments = (ins
    I64Prop:$count, StringProp:$label, I32Attr:$attribute, IntArrayProp<I32Prop>:$dims, ArrayProp<StringProp>:$words,
    Property<"MyStruct">:$opaque, UnitProp:$unit, OptionalProp<I32Prop>:$limit,
    DefaultValuedProp<BoolProp, "true">:$flag, DefaultValuedProp<EnumProp<Kinds_Color>, "Color::Blue">:$color);
}
