// A dialect with every kind of storage, trait, interface and hook other than syntax.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Kit_Dialect : Dialect {
  let name = "kit";
  let cppNamespace = "::kit";
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

let cppNamespace = "::kit" in {
def Kit_Order : I32Enum<"Order", "an order", [I32EnumCase<"Less", 0, "lt">, I32EnumCase<"Same", 1, "eq">, I32EnumCase<"More", 5, "gt">]>;
def Kit_Mode : I32BitEnum<"Mode", "a mode", [I32BitEnumCaseNone<"None", "none">, I32BitEnumCaseBit<"R", 0, "r">, I32BitEnumCaseBit<"W", 1, "w">]>;
}
def Kit_OrderAttr : EnumAttr<Kit_Dialect, Kit_Order, "order">;
def Kit_ModeAttr : EnumAttr<Kit_Dialect, Kit_Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }

// Types and attributes

def Kit_FixedType : TypeDef<Kit_Dialect, "Fixed", [MemRefElementTypeInterface, VectorElementTypeInterface]> {
  let mnemonic = "fixed";
  let parameters = (ins "unsigned":$bits, DefaultValuedParameter<"int64_t", "0">:$scale);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def Kit_TokenType : TypeDef<Kit_Dialect, "Token"> {
  let mnemonic = "token";
  let genMnemonicAlias = 1;
}

def Kit_TileType : TypeDef<Kit_Dialect, "Tile", [ShapedTypeInterface, ValueSemantics]> {
  let mnemonic = "tile";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, AnyTypeOf<[AnyInteger, AnyFloat]>:$elementType);
  let assemblyFormat = "`<` `[` $shape `]` $elementType `>`";
  let extraClassDeclaration = [{
    bool hasRank() const { return true; }
    ::mlir::ShapedType cloneWith(std::optional<::llvm::ArrayRef<int64_t>> shape, ::mlir::Type element) const {
      return get(getContext(), shape.value_or(getShape()), element);
    }
  }];
}

def Kit_UnknownAttr : AttrDef<Kit_Dialect, "Unknown", [TypedAttrInterface]> {
  let mnemonic = "unknown";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "";
}

def Kit_LinkAttr : AttrDef<Kit_Dialect, "Link"> {
  let mnemonic = "link";
  let parameters = (ins StringRefParameter<>:$label, "uint64_t":$weight, ArrayRefParameter<"::mlir::Attribute">:$targets);
  let assemblyFormat = "`<` $label `,` $weight `,` `[` $targets `]` `>`";
}

def Kit_RangeAttr : AttrDef<Kit_Dialect, "Range", [DeclareAttrInterfaceMethods<OpAsmAttrInterface, ["getAlias"]>]> {
  let mnemonic = "range";
  let parameters = (ins "int64_t":$low, "int64_t":$high);
  let assemblyFormat = "`<` params `>`";
  let genVerifyDecl = 1;
}

class Kit_Op<string mnemonic, list<Trait> traits = []> : Op<Kit_Dialect, mnemonic, traits>;

// Folds and patterns

def Kit_ConstantOp : Kit_Op<"constant", [ConstantLike, Pure, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

class Kit_BinaryOp<string mnemonic, list<Trait> traits = []> : Kit_Op<mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}
def Kit_AddOp : Kit_BinaryOp<"add", [Commutative]> { let hasFolder = 1; }
def Kit_MulOp : Kit_BinaryOp<"mul", [Commutative]> { let hasFolder = 1; }
def Kit_AndOp : Kit_BinaryOp<"and", [Commutative, Idempotent]>;
def Kit_SubOp : Kit_BinaryOp<"sub"> { let hasCanonicalizeMethod = 1; }

class Kit_ShiftOp<string mnemonic> : Kit_BinaryOp<mnemonic> { let hasVerifier = 1; }
def Kit_LeftOp : Kit_ShiftOp<"left">;
def Kit_RightOp : Kit_ShiftOp<"right">;

def Kit_AbsOp : Kit_Op<"abs", [Pure, Idempotent, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$input);
  let results = (outs AnySignlessInteger:$result);
}

def Kit_NegOp : Kit_Op<"neg", [Pure, Involution, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$input);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$input attr-dict `:` type($result)";
}

def Kit_CmpOp : Kit_Op<"cmp", [Pure, SameTypeOperands]> {
  let arguments = (ins Kit_OrderAttr:$order, AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$order $lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasFolder = 1;
}

def Kit_SelectOp : Kit_Op<"select", [Pure, AllTypesMatch<["yes", "no", "result"]>]> {
  let arguments = (ins I1:$condition, AnyType:$yes, AnyType:$no);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
}

def Kit_DivModOp : Kit_Op<"divmod", [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$quotient, I32:$remainder);
  let assemblyFormat = "operands attr-dict";
  let hasFolder = 1;
}

def Kit_CastOp : Kit_Op<"cast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

// Inference and names

def Kit_PairOp : Kit_Op<"pair", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>,
                                 DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins AnyType:$first, AnyType:$second, UnitAttr:$swapped);
  let results = (outs AnyTuple:$pair);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def Kit_FirstOp : Kit_Op<"first", [Pure, TypesMatchWith<"it is an element", "tile", "element",
                                                        "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]> {
  let arguments = (ins ShapedContainerType<[AnyInteger], And<[IsShapedTypePred, HasRankPred]>, "ranked">:$tile);
  let results = (outs AnyType:$element);
  let assemblyFormat = "$tile attr-dict `:` type($tile)";
}

def Kit_FlatOp : Kit_Op<"flat", [InferTypeOpAdaptorWithIsCompatible]> {
  let arguments = (ins AnyTensor:$input);
  let results = (outs AnyTensor:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Kit_SplatOp : Kit_Op<"splat", [InferTensorTypeAdaptor]> {
  let arguments = (ins AnyFloat:$value, I64Attr:$size);
  let results = (outs AnyTensor:$output);
  let assemblyFormat = "$size `of` $value attr-dict `:` type($value)";
}

def Kit_ZeroOp : Kit_Op<"zero", [FirstAttrDerivedResultType]> {
  let arguments = (ins TypeAttr:$of);
  let results = (outs AnyType:$zero);
}

// Effects

def Kit_AllocOp : Kit_Op<"alloc"> {
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$cell);
  let assemblyFormat = "attr-dict `:` type($cell)";
}

def Kit_FreeOp : Kit_Op<"free"> {
  let arguments = (ins Arg<Variadic<AnyMemRef>, "", [MemFree]>:$cells);
}

def Kit_Journal : Resource<"::kit::Journal">;
def Kit_LogOp : Kit_Op<"log", [MemoryEffects<[MemWrite<Kit_Journal>]>]>;

def Kit_LoadOp : Kit_Op<"load"> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$cell);
  let results = (outs AnyType:$value);
  let assemblyFormat = "$cell attr-dict `:` type($cell) `->` type($value)";
  let hasVerifier = 1;
}

def Kit_StoreOp : Kit_Op<"store"> {
  let arguments = (ins AnyType:$value, Arg<AnyMemRef, "", [MemWriteAt<0, FullEffect>]>:$cell);
  let assemblyFormat = "$value `,` $cell attr-dict `:` type($value) `,` type($cell)";
  let hasVerifier = 1;
}

def Kit_ClockOp : Kit_Op<"clock", [MemoryEffects<[MemRead<AutomaticAllocationScopeResource>]>]> {
  let results = (outs I32:$time);
}

def Kit_TouchOp : Kit_Op<"touch", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyMemRef:$cell, Kit_ModeAttr:$mode);
  let results = (outs I32:$seen);
}

def Kit_UseOp : Kit_Op<"use"> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "$values attr-dict `:` type($values)";
}

// Regions

def Kit_YieldOp : Kit_Op<"yield", [Pure, Terminator, ParentOneOf<["ScopeOp", "MixedOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ return; }]>];
}

def Kit_ScopeOp : Kit_Op<"scope", [RecursiveMemoryEffects, RecursivelySpeculatable, NoRegionArguments, AutomaticAllocationScope,
                                   SingleBlockImplicitTerminator<"YieldOp">]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let hasRegionVerifier = 1;
}

def Kit_GraphOp : Kit_Op<"graph", [IsolatedFromAbove, SymbolTable, Symbol, OpAsmOpInterface] # GraphRegionNoTerminator.traits> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $body";
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "kit"; } }];
}

def Kit_MixedOp : Kit_Op<"mixed", [DeclareOpInterfaceMethods<RegionKindInterface>,
                                   DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let regions = (region AnyRegion:$ordered, AnyRegion:$graph);
}

def Kit_ParallelOp : Kit_Op<"parallel", [HasParallelRegion, SingleBlock, NoTerminator, RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
}

def Kit_BlocksOp : Kit_Op<"blocks"> {
  let regions = (region MinSizedRegion<2>:$many, MaxSizedRegion<1>:$few);
}

def Kit_LeaveOp : Kit_Op<"leave", [Terminator, HasParent<"BlocksOp">]>;

// This one ends the regions of upstream's ops.
def Kit_PassOp : Kit_Op<"pass", [Pure, Terminator, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$values);
}

// Symbols, functions and branches

def Kit_FuncOp : Kit_Op<"func", [FunctionOpInterface, IsolatedFromAbove, AffineScope]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$sym_name $function_type attr-dict-with-keyword $body";
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() { return isExternal() ? nullptr : &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() { return getFunctionType().getResults(); }
    bool isDeclaration() { return isExternal(); }
  }];
}

def Kit_ReturnOp : Kit_Op<"return", [Pure, Terminator, ReturnLike, ParentOneOf<["FuncOp", "LambdaOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Kit_CallOp : Kit_Op<"call", [DeclareOpInterfaceMethods<CallOpInterface>, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
}

def Kit_GlobalOp : Kit_Op<"global", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, UnitAttr:$pinned, UnitAttr:$foreign);
  let extraClassDeclaration = [{
    bool canDiscardOnUseEmpty();
    bool isDeclaration();
  }];
}

def Kit_NoteOp : Kit_Op<"note", [Symbol]> {
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let extraClassDeclaration = [{ bool isOptionalSymbol() { return true; } }];
}

def Kit_LambdaOp : Kit_Op<"lambda", [Pure, IsolatedFromAbove, DeclareOpInterfaceMethods<CallableOpInterface>]> {
  let arguments = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs FunctionType:$function);
  let regions = (region AnyRegion:$body);
}

def Kit_ApplyOp : Kit_Op<"apply", [DeclareOpInterfaceMethods<CallOpInterface>]> {
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$inputs, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$outputs);
}

def Kit_AddressOp : Kit_Op<"address", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins Arg<SymbolRefAttr, "", [MemRead]>:$global);
  let results = (outs Index:$address);
}

def Kit_JumpOp : Kit_Op<"jump", [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
}

def Kit_SwitchOp : Kit_Op<"switch", [Pure, Terminator, AttrSizedOperandSegments,
                                     DeclareOpInterfaceMethods<BranchOpInterface, ["getSuccessorForOperands"]>]> {
  let arguments = (ins I32:$index, Variadic<AnyType>:$otherOperands, VariadicOfVariadic<AnyType, "case_sizes">:$caseOperands,
                       DenseI32ArrayAttr:$case_sizes);
  let successors = (successor AnySuccessor:$other, VariadicSuccessor<AnySuccessor>:$cases);
}

// Storage

def Kit_StorageOp : Kit_Op<"storage", [AttrSizedOperandSegments, AttrSizedResultSegments, Pure]> {
  let arguments = (ins Variadic<I32>:$many, Optional<I64>:$maybe,
    ConfinedAttr<I32Attr, [IntMinValue<2>]>:$zeta, OptionalAttr<StrAttr>:$alpha, DefaultValuedAttr<I64Attr, "3">:$filled,
    DefaultValuedOptionalAttr<I64Attr, "4">:$unfilled, DefaultValuedAttr<Kit_OrderAttr, "::kit::Order::More">:$order, UnitAttr:$flag,
    OptionalAttr<Kit_LinkAttr>:$link);
  let results = (outs Variadic<I32>:$firsts, Optional<I64>:$last);
}

def Kit_PropsOp : Kit_Op<"props", [Pure]> {
  let arguments = (ins I32Prop:$small, DefaultValuedProp<I64Prop, "7">:$large, BoolProp:$truth, StringProp:$text, UnitProp:$unit,
    OptionalProp<I64Prop>:$maybe, IntArrayProp<I64Prop>:$numbers, ArrayProp<StringProp>:$words, EnumProp<Kit_Order>:$order,
    OptionalAttr<I8Attr>:$beside);
  let results = (outs I32:$result);
}

// Traits that only verify

class Kit_TraitOp<string mnemonic, list<Trait> traits> : Kit_Op<mnemonic, traits> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}
def Kit_SameTypeOp : Kit_TraitOp<"same_type", [SameOperandsAndResultType]>;
def Kit_SameShapeOp : Kit_TraitOp<"same_shape", [SameOperandsAndResultShape]>;
def Kit_SameElementOp : Kit_TraitOp<"same_element", [SameOperandsAndResultElementType]>;
def Kit_SameRankOp : Kit_TraitOp<"same_rank", [SameOperandsAndResultRank]>;
def Kit_SameInputsOp : Kit_TraitOp<"same_inputs", [SameOperandsShape, SameOperandsElementType]>;
def Kit_BroadcastOp : Kit_TraitOp<"broadcast", [ResultsBroadcastableShape]>;
def Kit_MapOp : Kit_TraitOp<"map", ElementwiseMappable.traits # [MemRefsNormalizable]>;
def Kit_FloatsOp : Kit_TraitOp<"floats", [ResultsAreFloatLike]>;

def Kit_ZipOp : Kit_Op<"zip", [SameVariadicOperandSize, SameVariadicResultSize]> {
  let arguments = (ins Variadic<I32>:$lefts, Variadic<F32>:$rights);
  let results = (outs Variadic<I32>:$firsts, Variadic<F32>:$seconds);
}

class Kit_RuleOp<string mnemonic, Trait rule> : Kit_Op<mnemonic, [rule]> {
  let arguments = (ins AnyShaped:$a, AnyShaped:$b);
  let results = (outs AnyShaped:$c);
}
def Kit_CountsOp : Kit_RuleOp<"counts", AllElementCountsMatch<["a", "b"]>>;
def Kit_ElementsOp : Kit_RuleOp<"elements", AllElementTypesMatch<["a", "c"]>>;
def Kit_RanksOp : Kit_RuleOp<"ranks", AllRanksMatch<["a", "b"]>>;
def Kit_ShapesOp : Kit_RuleOp<"shapes", AllShapesMatch<["b", "c"]>>;
def Kit_ClassesOp : Kit_RuleOp<"classes", AllTypeIDsMatch<["a", "b"]>>;
def Kit_TypeIsOp : Kit_RuleOp<"type_is", TypeIs<"a", AnyMemRef>>;
def Kit_ElementIsOp : Kit_RuleOp<"element_is", ElementTypeIs<"b", F32>>;
def Kit_KeepsElementOp : Kit_RuleOp<"keeps_element", PredOpTrait<"it keeps the element type", TCresVTEtIsSameAsOp<0, 1>>>;
def Kit_KeepsTypeOp : Kit_RuleOp<"keeps_type", PredOpTrait<"it keeps the type", TCresIsSameAsOpBase<0, 1>>>;
def Kit_AlikeOp : Kit_RuleOp<"alike", PredOpTrait<"both hold f32", And<[TCopVTEtIs<0, F32>, TCopVTEtIsSameAs<0, 1>]>>>;
def Kit_AnyMemRefOp : Kit_RuleOp<"any_memref", AnyMatchOperatorTrait<["a", "b"], "::llvm::isa<::mlir::MemRefType>($_self.getType())", "a memref type">>;
def Kit_InputsOp : Kit_RuleOp<"inputs", InputMatchesTypes<["a", "b"], [AnyMemRef, AnyTensor]>>;
def Kit_PairsOp : Kit_RuleOp<"pairs", InputAddressIsCombinationOf<["a", "b"], [[AnyMemRef, AnyTensor], [AnyTensor, AnyMemRef]]>>;

def Kit_SpreadOp : Kit_Op<"spread", [DistinctObjectsTrait,
    RangedTypesMatchWith<"it gives the elements", "tuple", "elements", "::llvm::cast<::mlir::TupleType>($_self).getTypes()">]> {
  let arguments = (ins AnyTuple:$tuple);
  let results = (outs Variadic<AnyType>:$elements);
}

// Constraints that are interfaces or traits, which a type or attribute of any dialect may meet.
def Kit_OpenOp : Kit_Op<"open"> {
  let arguments = (ins OptionalAttr<TypeAttrOf<AnyFloat>>:$real, OptionalAttr<TypeAttrOf<AnyShaped>>:$shaped,
    OptionalAttr<TypeAttrOf<ValueSemanticsContainerOf<[AnyType]>>>:$value, OptionalAttr<TypedAttrInterface>:$typed,
    OptionalAttr<ElementsAttr>:$elements, OptionalAttr<LocationAttr>:$place);
}

def Kit_GatherOp : Kit_Op<"gather", [ShapedTypeMatchesElementCountAndTypes<"all", "each">]> {
  let arguments = (ins Variadic<AnyType>:$each);
  let results = (outs AnyStaticShapeTensor:$all);
}

def Kit_PadOp : Kit_Op<"pad", [OptionalTypesMatchWith<"it pads with an element", "input", "padding", "::mlir::getElementTypeOrSelf($_self)">]> {
  let arguments = (ins AnyShaped:$input, Optional<AnyType>:$padding);
}

// Checks that only C++ or a hook can decide

def Kit_Even : Type<CPred<"::kit::isEven($_self)">, "an integer of even width">;
def Kit_Palindrome : Attr<CPred<"::kit::isPalindrome($_self)">, "a palindrome"> {
  let storageType = "::mlir::StringAttr";
  let returnType = "::llvm::StringRef";
}
def Kit_Used : PredOpTrait<"it is used", CPred<"!$_op.use_empty()">>;

def Kit_CheckedOp : Kit_Op<"checked", [Kit_Used]> {
  let arguments = (ins Kit_Even:$input, Kit_Palindrome:$word);
  let results = (outs Kit_Even:$output);
}
