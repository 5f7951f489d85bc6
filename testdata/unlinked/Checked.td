// One op for each kind of condition that Go verifies.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Checked_Dialect : Dialect {
  let name = "checked";
  let cppNamespace = "::checked";
}

def Checked_Token : TypeDef<Checked_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "a token";
}

def Checked_Box : TypeDef<Checked_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$size, DefaultValuedParameter<"unsigned", "1">:$align);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Checked_Row : TypeDef<Checked_Dialect, "Row"> {
  let mnemonic = "row";
  let parameters = (ins "::mlir::Type":$element, ArrayRefParameter<"int64_t">:$widths);
  let assemblyFormat = "`<` $element `,` `[` $widths `]` `>`";
}

def Checked_Grid : TypeDef<Checked_Dialect, "Grid", [ShapedTypeInterface]> {
  let mnemonic = "grid";
}

def Checked_Tag : AttrDef<Checked_Dialect, "Tag"> {
  let mnemonic = "tag";
}

def Checked_Color : I32EnumAttr<"Color", "a color", [I32EnumAttrCase<"Red", 0, "red">, I32EnumAttrCase<"Blue", 2, "blue">]> {
  let cppNamespace = "::checked";
  let genSpecializedAttr = 0;
}
def Checked_ColorAttr : EnumAttr<Checked_Dialect, Checked_Color, "color">;

def Checked_Speed : I64EnumAttr<"Speed", "a speed", [I64EnumAttrCase<"Slow", 1>, I64EnumAttrCase<"Fast", 5>]> {
  let cppNamespace = "::checked";
}

def OnlyCpp : Type<CPred<"::checked::isSpecial($_self)">, "special">;

class Checked_Op<string name, list<Trait> traits = []> : Op<Checked_Dialect, name, traits>;

class Takes<string name, TypeConstraint type> : Checked_Op<name> {
  let arguments = (ins type:$input);
}

def Checked_TokenOp : Takes<"token", Checked_Token>;
def Checked_FloatOp : Takes<"float", AnyFloat>;
def Checked_ShapedOp : Takes<"shaped", AnyShaped>;
def Checked_MatrixOp : Takes<"matrix", 2DTensorOf<[F32, Complex<F64>]>>;
def Checked_StaticOp : Takes<"static", StaticShapeMemRefOf<[UI8, SI16]>>;
def Checked_LanesOp : Takes<"lanes", FixedVectorOfLengthAndType<[2, 4], [AnyInteger]>>;
def Checked_NestedOp : Takes<"nested", NestedTupleOf<[I32]>>;
def Checked_EitherOp : Takes<"either", AnyTypeOf<[I32, OnlyCpp]>>;
def Checked_NeitherOp : Takes<"neither", Type<Neg<Or<[I32.predicate, OnlyCpp.predicate]>>, "neither">>;
def Checked_BothOp : Takes<"both", Type<And<[OnlyCpp.predicate, AnyInteger.predicate]>, "both">>;

def Checked_GroupsOp : Checked_Op<"groups", [AttrSizedOperandSegments]> {
  let arguments = (ins I32:$one, Optional<F32>:$maybe, VariadicOfVariadic<Index, "sizes">:$many, DenseI32ArrayAttr:$sizes);
}

def Checked_AttrsOp : Checked_Op<"attrs"> {
  let arguments = (ins
    StrAttr:$name,
    DefaultValuedAttr<ConfinedAttr<I32Attr, [IntMinValue<1>, IntMaxValue<8>]>, "4">:$count,
    OptionalAttr<Checked_ColorAttr>:$color,
    OptionalAttr<TypedArrayAttrBase<Checked_ColorAttr, "colors">>:$colors,
    OptionalAttr<Checked_Speed>:$speed,
    OptionalAttr<AnyAttrOf<[F32Attr, Checked_Tag]>>:$either,
    OptionalAttr<TypedArrayAttrBase<Checked_Tag, "tags">>:$tags,
    OptionalAttr<TypeAttrOf<AnyTypeOf<[F16, Index]>>>:$element,
    OptionalAttr<RankedI32ElementsAttr<[2]>>:$pair,
    OptionalAttr<ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<2>, DenseArrayNonNegative<DenseI64ArrayAttr>]>>:$origin,
    UnitAttr:$flag
  );
}

class Binary<string name, list<Trait> traits> : Checked_Op<name, traits> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
}

def Checked_MatchOp : Binary<"match", [AllTypesMatch<["lhs", "rhs", "result"]>]>;
def Checked_SameOp : Binary<"same", [SameOperandsAndResultType]>;
def Checked_RanksOp : Binary<"ranks", [AllRanksMatch<["lhs", "rhs"]>]>;
def Checked_ElementsOp : Binary<"elements", [SameOperandsElementType, SameOperandsAndResultRank]>;
def Checked_MapOp : Binary<"map", [Elementwise]>;
def Checked_PickOp : Binary<"pick", [
  TypesMatchWith<"result is an element of lhs", "lhs", "result", "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">
]>;

def Checked_ConstantOp : Checked_Op<"constant", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
}

def Checked_LoopOp : Checked_Op<"loop", [SingleBlockImplicitTerminator<"YieldOp">, NoRegionArguments]> {
  let regions = (region SizedRegion<1>:$body, VariadicRegion<AnyRegion>:$rest);
}
def Checked_BodyOp : Checked_Op<"body", [IsolatedFromAbove, AffineScope, AutomaticAllocationScope]> {
  let regions = (region AnyRegion:$body);
}
def Checked_GraphOp : Checked_Op<"graph", [SymbolTable, IsolatedFromAbove] # GraphRegionNoTerminator.traits> {
  let regions = (region AnyRegion:$body);
}
def Checked_YieldOp : Checked_Op<"yield", [Terminator, ParentOneOf<["LoopOp", "BodyOp"]>]>;
def Checked_JumpOp : Checked_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$target);
}
def Checked_TopOp : Checked_Op<"top", [HasParent<"::mlir::ModuleOp">]>;
def Checked_InnerOp : Checked_Op<"inner", [HasParent<"::elsewhere::UnknownOp">]>;

class Function<string mnemonic, Trait interface = FunctionOpInterface> : Checked_Op<mnemonic, [interface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
}
def Checked_FuncOp : Function<"func">;
def Checked_KernelOp : Function<"kernel"> {
  let extraClassDeclaration = "::llvm::LogicalResult verifyBody();";
}
def Checked_ShaderOp : Function<"shader", DeclareOpInterfaceMethods<FunctionOpInterface, ["verifyBody"]>>;
def Checked_ReturnOp : Checked_Op<"return", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}
def Checked_PropsOp : Checked_Op<"props"> {
  let arguments = (ins I64Prop:$size, OptionalProp<I64Prop>:$limit);
}
