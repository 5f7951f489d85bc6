// The source of the package beside it, for reading only. That package stands for code that a user
// generated with --link=go --partial at the second compatibility level: never regenerate it or edit its hooks.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Ice_Dialect : Dialect {
  let name = "frozen2";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Ice_Mode : I32Enum<"Mode", "a mode", [I32EnumCase<"Exact", 0, "exact">, I32EnumCase<"Fast", 1, "fast">]>;
def Ice_ModeAttr : EnumAttr<Ice_Dialect, Ice_Mode, "mode">;

def Ice_GridType : TypeDef<Ice_Dialect, "Grid", [ShapedTypeInterface]> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, AnyInteger:$elementType);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Ice_TagAttr : AttrDef<Ice_Dialect, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins StringRefParameter<>:$name, DefaultValuedParameter<"int64_t", "1">:$weight);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Ice_Up : I32BitEnumCaseBit<"Up", 0, "up">;
def Ice_Down : I32BitEnumCaseBit<"Down", 1, "down">;
def Ice_Wrap : I32BitEnum<"Wrap", "wrapping", [I32BitEnumCaseNone<"None", "none">, Ice_Up, Ice_Down,
                                               BitEnumCaseGroup<"Both", [Ice_Up, Ice_Down], "both">]> {
  let printBitEnumPrimaryGroups = 1;
}
def Ice_Mask : I32BitEnumAttr<"Mask", "a mask", [I32BitEnumAttrCaseBit<"Read", 0, "read">, I32BitEnumAttrCaseBit<"Write", 1, "write">]>;

def Ice_TokenType : TypeDef<Ice_Dialect, "Token", [MemRefElementTypeInterface]> {
  let mnemonic = "token";
  let genMnemonicAlias = 1;
}

// It has no hooks for its syntax.
def Ice_KeptType : TypeDef<Ice_Dialect, "Kept"> {
  let mnemonic = "kept";
  let parameters = (ins "int64_t":$size);
  let hasCustomAssemblyFormat = 1;
}

def Ice_PoisonAttr : AttrDef<Ice_Dialect, "Poison", [TypedAttrInterface, DeclareAttrInterfaceMethods<OpAsmAttrInterface, ["getAlias"]>]> {
  let mnemonic = "poison";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "";
}

def Ice_LayoutAttr : AttrDef<Ice_Dialect, "Layout"> {
  let mnemonic = "layout";
  let parameters = (ins "::mlir::AffineMap":$map, "bool":$packed, "Mask":$mask, "Wrap":$wrap, "::ice::Unknown":$unknown,
                        EnumParameter<Ice_Mask>:$shown, OptionalParameter<"::mlir::TypeAttr">:$held,
                        OptionalParameter<"::mlir::Attribute">:$any, OptionalParameter<"std::optional<unsigned>">:$align);
  let assemblyFormat = "`<` struct(params) `>`";
}

class Ice_Op<string mnemonic, list<Trait> traits = []> : Op<Ice_Dialect, mnemonic, traits>;

def Ice_ConstantOp : Ice_Op<"constant", [ConstantLike, Pure, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

class Ice_BinaryOp<string mnemonic> : Ice_Op<mnemonic, [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins I32:$lhs, I32:$rhs, DefaultValuedAttr<Ice_ModeAttr, "Mode::Exact">:$mode);
  let results = (outs I32:$result);
  let assemblyFormat = "$lhs `,` $rhs (`mode` $mode^)? attr-dict";
}
def Ice_AddOp : Ice_BinaryOp<"add"> { let hasFolder = 1; }
def Ice_MulOp : Ice_BinaryOp<"mul">;

def Ice_ShiftOp : Ice_Op<"shift", [Pure]> {
  let arguments = (ins I32:$input, I64Attr:$amount);
  let results = (outs I32:$result);
  let assemblyFormat = "$input `by` $amount attr-dict";
  let hasVerifier = 1;
}

def Ice_Narrow : Type<CPred<"isNarrow($_self)">, "a grid of one dimension">;

def Ice_LoadOp : Ice_Op<"load", [DeclareOpInterfaceMethods<InferTypeOpInterface>,
                                 DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins Arg<Ice_Narrow, "", [MemRead]>:$grid, I64Attr:$at, OptionalAttr<Ice_TagAttr>:$tag, DefaultValuedProp<I64Prop, "0">:$bank);
  let results = (outs AnyType:$value);
  let assemblyFormat = "$grid custom<Place>($at) (`tag` $tag^)? prop-dict attr-dict `:` type($grid)";
}

def Ice_FuncOp : Ice_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{ bool isDeclaration() { return isExternal(); } }];
}

def Ice_CallOp : Ice_Op<"call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
}

def Ice_JumpOp : Ice_Op<"jump", [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
}

def Ice_ReturnOp : Ice_Op<"return", [Pure, Terminator, ReturnLike, ParentOneOf<["FuncOp", "LambdaOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Ice_NegOp : Ice_Op<"neg", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$result);
  let assemblyFormat = "$input attr-dict";
  let hasCanonicalizeMethod = 1;
}

def Ice_DivModOp : Ice_Op<"divmod", [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$quotient, I32:$remainder);
  let assemblyFormat = "operands attr-dict";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Ice_CastOp : Ice_Op<"cast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Ice_NarrowOp : Ice_Op<"narrow", [TypesMatchWith<"it is twice as wide", "narrow", "wide", "twiceAsWide($_self)">]> {
  let arguments = (ins AnyInteger:$wide);
  let results = (outs AnyInteger:$narrow);
  let assemblyFormat = "$wide attr-dict `:` type($narrow)";
}

def Ice_FirstOp : Ice_Op<"first", [TypesMatchWith<"it is an element", "all", "first",
                                                  "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]> {
  let arguments = (ins AnyShaped:$all);
  let results = (outs AnyType:$first);
  let assemblyFormat = "$all attr-dict `:` type($all)";
}

def Ice_AllocOp : Ice_Op<"alloc", [InferTypeOpAdaptorWithIsCompatible]> {
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$cell);
  let assemblyFormat = "attr-dict `:` type($cell)";
}

def Ice_Journal : Resource<"::ice::Journal">;
def Ice_Quiet : NativeOpTrait<"Quiet">;
def Ice_LogOp : Ice_Op<"log", [MemoryEffects<[MemWrite<Ice_Journal, 1, FullEffect>]>, Ice_Quiet]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Ice_TouchOp : Ice_Op<"touch", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyMemRef:$cell, Ice_Mask:$mask);
  let assemblyFormat = "$mask $cell attr-dict `:` type($cell)";
}

def Ice_Pages : IntProp<"int64_t", "a number of pages"> {
  let parser = "return parsePages($_parser, $_storage);";
  let printer = "printPages($_printer, $_storage)";
}

def Ice_RecordOp : Ice_Op<"record"> {
  let arguments = (ins SymbolNameAttr:$name, TypeAttr:$held, DenseI64ArrayAttr:$dense, F32ArrayAttr:$ratios, BoolArrayAttr:$truths,
    StrArrayAttr:$texts, Ice_LayoutAttr:$layout, OptionalAttr<StrAttr>:$label, UnitProp:$unit, ArrayProp<StringProp>:$words,
    OptionalProp<I64Prop>:$maybe, OptionalProp<I32Prop, 0>:$some, NamedEnumProp<Ice_Wrap, "wrap">:$wrap, Ice_Pages:$pages);
  let assemblyFormat = "$name $held `,` $dense $ratios $truths $texts $layout ($label^)? $unit $words $maybe $some $wrap $pages attr-dict";
}

def Ice_SliceOp : Ice_Op<"slice", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Variadic<Index>:$offsets, Optional<I32>:$limit, DenseI64ArrayAttr:$static_offsets);
  let results = (outs Optional<AnyType>:$head, Variadic<AnyType>:$rest);
  let assemblyFormat = [{
    custom<DynamicIndexList>($offsets, $static_offsets) oilist(`limit` $limit) attr-dict (`->` type($head)^)? (`and` type($rest)^)?
  }];
}

def Ice_YieldOp : Ice_Op<"yield", [Pure, Terminator]> { let assemblyFormat = "attr-dict"; }

def Ice_ScopeOp : Ice_Op<"scope", [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">, DeclareOpInterfaceMethods<RegionKindInterface>,
                                   DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames", "getDefaultDialect"]>]> {
  let regions = (region AnyRegion:$graph, VariadicRegion<AnyRegion>:$others);
  let assemblyFormat = "$graph (`and` $others^)? attr-dict";
  let hasRegionVerifier = 1;
}

def Ice_GlobalOp : Ice_Op<"global", [Symbol]> {
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, UnitAttr:$pinned, UnitAttr:$foreign);
  let extraClassDeclaration = [{
    bool isOptionalSymbol() { return true; }
    bool canDiscardOnUseEmpty();
    bool isDeclaration();
  }];
}

def Ice_LambdaOp : Ice_Op<"lambda", [Pure, IsolatedFromAbove, DeclareOpInterfaceMethods<CallableOpInterface>]> {
  let results = (outs FunctionType:$function);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "type($function) $body attr-dict";
}

def Ice_ApplyOp : Ice_Op<"apply", [CallOpInterface]> {
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}

def Ice_IfOp : Ice_Op<"if", [Terminator, DeclareOpInterfaceMethods<BranchOpInterface, ["getSuccessorForOperands"]>]> {
  let arguments = (ins I1:$condition);
  let successors = (successor AnySuccessor:$yes, AnySuccessor:$no);
  let assemblyFormat = "$condition $yes $no attr-dict";
}

// Only patterns change these.
class Ice_PlainOp<string mnemonic, dag inputs, dag outputs = (outs AnyType:$output)> : Ice_Op<mnemonic> {
  let arguments = inputs;
  let results = outputs;
}
def Ice_PickOp : Ice_PlainOp<"pick", (ins AnyType:$x, AnyType:$y, DefaultValuedOptionalAttr<I64Attr, "4">:$weight)>;
def Ice_NoteOp : Ice_PlainOp<"note", (ins AnyType:$x, AnyAttr:$text)>;
def Ice_ManyOp : Ice_PlainOp<"many", (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs)>;
def Ice_MoreOp : Ice_PlainOp<"more", (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs)>;
def Ice_SplitOp : Ice_PlainOp<"split", (ins AnyType:$x)>;
def Ice_BoxOp : Ice_PlainOp<"box", (ins AnyType:$x)> { let builders = [OpBuilder<(ins "::mlir::Value":$x)>]; }

def Ice_Halves : NativeCodeCall<"halves($_builder, $0)", 2>;
def Ice_Pick : Pat<(Ice_PickOp (either I8:$x, (ConstantLikeMatcher $value)), $weight),
                   (Ice_NoteOp (Ice_NoteOp $x, $value, (returnType $x)), $weight, (location "picked"))>;
def Ice_Many : Pat<(Ice_ManyOp (variadic $x, $y)), (Ice_MoreOp (variadic $y, $x))>;
def Ice_Split : Pattern<(Ice_SplitOp $x), [(Ice_Halves:$halves $x), (Ice_PickOp (Ice_BoxOp $halves__0), $halves__1, ConstantAttr<I64Attr, "2">)]>;

def Ice_PowerOfTwo : Constraint<CPred<"isPowerOfTwo($0)">>;
def Ice_Log2 : NativeCodeCall<"log2($0)">;

def Ice_Double : Pat<(Ice_AddOp $x, $x, $mode), (Ice_ShiftOp $x, ConstantAttr<I64Attr, "1">)>;
def Ice_Scale : Pat<(Ice_MulOp $x, (Ice_ConstantOp $factor), $mode), (Ice_ShiftOp $x, (Ice_Log2 $factor)), [(Ice_PowerOfTwo $factor)]>;
