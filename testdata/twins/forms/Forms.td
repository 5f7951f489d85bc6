// A dialect that uses every directive of assemblyFormat, and every kind of syntax hook.
include "mlir/Dialect/Async/IR/AsyncTypes.td"
include "mlir/Dialect/Ptr/IR/PtrAttrDefs.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Forms_Dialect : Dialect {
  let name = "forms";
  let cppNamespace = "::forms";
  let dependentDialects = ["::mlir::async::AsyncDialect", "::mlir::ptr::PtrDialect"];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

// Enums

let cppNamespace = "::forms" in {
  def Order : I64EnumAttr<"Order", "an order", [
    I64EnumAttrCase<"Less", 0, "lt">, I64EnumAttrCase<"Same", 1, "eq">, I64EnumAttrCase<"Odd", 7, "not-a-word">]>;
  def Mask : I32BitEnumAttr<"Mask", "a mask", [
    I32BitEnumAttrCaseNone<"None", "none">, I32BitEnumAttrCaseBit<"Read", 0, "read">, I32BitEnumAttrCaseBit<"Write", 1, "write">]>;
  def Color : I32EnumAttr<"Color", "a color", [I32EnumAttrCase<"Red", 0, "red">, I32EnumAttrCase<"Green", 1, "green">]> {
    let genSpecializedAttr = 0;
  }
}
def Fast : I32BitEnumAttrCaseBit<"Fast", 0, "fast">;
def Small : I32BitEnumAttrCaseBit<"Small", 1, "small">;
def Tuning : I32BitEnumAttr<"Tuning", "tuning", [
    I32BitEnumAttrCaseNone<"None", "none">, Fast, Small, I32BitEnumAttrCaseBit<"Safe", 2, "safe">,
    I32BitEnumAttrCaseGroup<"Best", [Fast, Small], "best">]> {
  let cppNamespace = "::forms";
  let genSpecializedAttr = 0;
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}
def Wrap : I32BitEnum<"Wrap", "wrapping", [
    I32BitEnumCaseNone<"None", "none">, I32BitEnumCaseBit<"Up", 0, "up">, I32BitEnumCaseBit<"Down", 1, "down">]> {
  let cppNamespace = "::forms";
}
def Side : I32Enum<"Side", "a side", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "far-right">]> {
  let cppNamespace = "::forms";
}
def ColorAttr : EnumAttr<Forms_Dialect, Color, "color">;
def TuningAttr : EnumAttr<Forms_Dialect, Tuning, "tuning"> { let assemblyFormat = "`<` $value `>`"; }

// Types and attributes

class Forms_Type<string name, string word, dag params = (ins), string format = ""> : TypeDef<Forms_Dialect, name> {
  let mnemonic = word;
  let parameters = params;
  let assemblyFormat = !if(!empty(format), ?, format);
}
class Forms_Attr<string name, string word, dag params, string format, list<Trait> traits = []> : AttrDef<Forms_Dialect, name, traits> {
  let mnemonic = word;
  let parameters = params;
  let assemblyFormat = !if(!empty(format), ?, format);
}

def TokenType : Forms_Type<"Token", "token">;
def KeyType : Forms_Type<"Key", "key", (ins), "`<` struct(params) `>`">;
def BoxType : Forms_Type<"Box", "box", (ins "::mlir::Type":$element), "`<` $element `>`">;
def PointerType : Forms_Type<"Pointer", "pointer", (ins DefaultValuedParameter<"unsigned", "0">:$space), "(`<` $space^ `>`)?">;
def NestType : Forms_Type<"Nest", "nest", (ins BoxType:$short_box, BoxType:$long_box, "::mlir::IntegerType":$count),
  "`<` $short_box `,` qualified($long_box) `` `*` `` $count `>`">;
def ListType : Forms_Type<"List", "list", (ins ArrayRefParameter<"int64_t">:$sizes, OptionalArrayRefParameter<"::mlir::Type">:$types),
  "`<` `[` $sizes `]` (`of` $types^) : (`empty`)? `>`">;
def GridType : Forms_Type<"Grid", "grid", (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$element, OptionalParameter<"::mlir::StringAttr">:$note),
  [{`<` custom<Shape>($shape, $element) `` custom<Note>($note, ref($shape), "\"note\"") `>`}]>;
def HandType : Forms_Type<"Hand", "hand", (ins StringRefParameter<>:$name, ArrayRefParameter<"::mlir::Type">:$fields)> {
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def NumbersAttr : Forms_Attr<"Numbers", "numbers",
  (ins "int16_t":$narrow, "uint64_t":$wide, "bool":$truth, APIntParameter<"">:$big), "`<` params `>`">;
def TailAttr : Forms_Attr<"Tail", "tail",
  (ins "int":$first, DefaultValuedParameter<"int", "2">:$second, OptionalParameter<"std::optional<unsigned>">:$third), "`<` params `>`">;
def RecordAttr : Forms_Attr<"Record", "record",
  (ins StringRefParameter<>:$name, OptionalParameter<"::mlir::StringAttr">:$label, DefaultValuedParameter<"Side", "Side::Left">:$side,
       OptionalParameter<"::mlir::DenseI64ArrayAttr">:$dense, OptionalParameter<"ColorAttr">:$color, OptionalParameter<"::mlir::Attribute">:$any,
       OptionalParameter<"::mlir::FlatSymbolRefAttr">:$symbol, OptionalParameter<"::mlir::TypeAttr">:$held, OptionalParameter<"::mlir::BoolAttr">:$truth),
  "`<` struct(params) `>`">;
def PairAttr : Forms_Attr<"Pair", "pair", (ins "int":$x, "int":$y, "Mask":$mask, "Wrap":$wrap), "`<` struct($x, $y) `,` $mask `to` $wrap `>`">;
def OptionsAttr : Forms_Attr<"Options", "options", (ins DefaultValuedParameter<"bool", "false">:$on, DefaultValuedParameter<"int64_t", "0">:$level),
  "(`<` struct($on, custom<Level>($level))^ `>`)?">;
def MapAttr : Forms_Attr<"Map", "map", (ins "::mlir::AffineMap":$map, OptionalParameter<"std::optional<Side>">:$side), "`<` ($side^ `:`)? `map` $map `>`">;
def QuantityAttr : Forms_Attr<"Quantity", "quantity", (ins "int":$value, AttributeSelfTypeParameter<"">:$type), "`<` $value `>`", [TypedAttrInterface]>;
def PlainAttr : Forms_Attr<"Plain", "plain", (ins), "">;
def RangeAttr : Forms_Attr<"Range", "range", (ins "int64_t":$low, "int64_t":$high), ""> { let hasCustomAssemblyFormat = 1; }

def PlainByDefault : Attr<CPred<"true">, "any attribute"> {
  let storageType = "::mlir::Attribute";
  let returnType = "::mlir::Attribute";
  let convertFromStorage = "$_self";
  let constBuilderCall = "::forms::PlainAttr::get($_builder.getContext())";
}

// Ops

class Forms_Op<string word, dag takes, dag gives, string format, list<Trait> traits = []> : Op<Forms_Dialect, word, traits> {
  let arguments = takes;
  let results = gives;
  let assemblyFormat = !if(!empty(format), ?, format);
  let hasCustomAssemblyFormat = !empty(format);
}

def SourceOp : Forms_Op<"source", (ins), (outs Variadic<AnyType>), "attr-dict `:` type(results)">;
def GenericOp : Op<Forms_Dialect, "generic">;
def LiteralsOp : Forms_Op<"literals", (ins), (outs),
  "`a` `,` `(` `b` `)` `[` `]` `<` `c` `>` `{` `}` `:` `=` `->` `?` `+` `-` `*` `...` `` `d` ` ` `(` `)` `\\n` `e.f$1` attr-dict-with-keyword">;
def AllOp : Forms_Op<"all", (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs), "`(` operands `)` attr-dict `:` functional-type(operands, results)">;
def AllTypedOp : Forms_Op<"all_typed", (ins AnyType:$first, I32:$second), (outs), "operands attr-dict `:` type($first)">;
def EachOp : Forms_Op<"each", (ins AnyType:$first, Variadic<AnyType>:$rest), (outs AnyType:$out), "$first `[` $rest `]` attr-dict `:` type(operands) `->` type($out)">;
def SegmentsOp : Forms_Op<"segments", (ins Optional<AnyType>:$maybe, Variadic<Index>:$indexes, Variadic<AnyType>:$many),
  (outs Optional<AnyType>:$one, Variadic<AnyType>:$some),
  "($maybe^ `:` type($maybe))? `[` $indexes `]` (`with` $many^ `:` type($many)) : (`alone`)? attr-dict (`->` type($one)^)? (`and` type($some)^)?",
  [AttrSizedOperandSegments, AttrSizedResultSegments]>;
def SizedOp : Forms_Op<"sized", (ins Variadic<AnyType>:$left, Variadic<AnyType>:$right), (outs), "operands attr-dict `:` type(operands)", [AttrSizedOperandSegments]>;
def GroupsOp : Forms_Op<"groups", (ins VariadicOfVariadic<AnyType, "sizes">:$groups, DenseI32ArrayAttr:$sizes), (outs), "($groups^ `:` type($groups))? attr-dict">;
def SignatureOp : Forms_Op<"signature", (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs),
  "attr-dict (`(` $inputs^ `)` `:` functional-type($inputs, $outputs))?">;

def SameOp : Forms_Op<"same", (ins AnyType:$lhs, Variadic<AnyType>:$rest), (outs AnyType:$out), "$lhs `,` $rest attr-dict `:` type($out)", [SameOperandsAndResultType]>;
def CompareOp : Forms_Op<"compare", (ins Order:$order, AnyType:$lhs, AnyType:$rhs), (outs I1:$out), "$order `,` $lhs `,` $rhs attr-dict `:` type($lhs)", [SameTypeOperands]>;
def ConstantOp : Forms_Op<"constant", (ins TypedAttrInterface:$value), (outs AnyType:$out), "attr-dict $value", [AllTypesMatch<["value", "out"]>]>;
def BuildableOp : Forms_Op<"buildable", (ins F32:$real, TokenType:$token), (outs SI8:$small, TokenType:$next), "$real `,` $token attr-dict">;
def KeyOp : Forms_Op<"key", (ins DefaultValuedAttr<PlainByDefault, "{}">:$style), (outs KeyType:$key), "(`as` $style^)? attr-dict">;
def ElementOp : Forms_Op<"element", (ins AnyVectorOfNonZeroRank:$vector, AnyType:$mask), (outs AnyType:$element), "$vector `if` $mask attr-dict `:` type($vector)", [
  TypesMatchWith<"element", "vector", "element", "::llvm::cast<::mlir::VectorType>($_self).getElementType()">,
  TypesMatchWith<"mask", "vector", "mask", "::llvm::cast<::mlir::VectorType>($_self).clone(::mlir::IntegerType::get($_self.getContext(), 1))">]>;
def UnboxOp : Forms_Op<"unbox", (ins BoxType:$box), (outs AnyType:$element), "$box attr-dict `:` type($box)",
  [TypesMatchWith<"element", "box", "element", "::llvm::cast<BoxType>($_self).getElement()">]>;
def BoxOp : Forms_Op<"box", (ins AnyType:$element), (outs BoxType:$box), "$element attr-dict `:` type($element)",
  [TypesMatchWith<"box", "element", "box", "BoxType::get($_self.getContext(), $_self)">]>;
def GatherOp : Forms_Op<"gather", (ins Variadic<AnyType>:$elements), (outs AnyFixedVectorOfAnyRank:$vector), "$elements attr-dict `:` type($vector)",
  [ShapedTypeMatchesElementCountAndTypes<"vector", "elements">]>;
def ApplyOp : Forms_Op<"apply", (ins FunctionType:$callee, Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs), "$callee `(` $inputs `)` attr-dict `:` type($callee)", [
  TypesMatchWith<"inputs", "callee", "inputs", "::llvm::cast<::mlir::FunctionType>($_self).getInputs()">,
  TypesMatchWith<"outputs", "callee", "outputs", "::llvm::cast<::mlir::FunctionType>($_self).getResults()">]>;
def NarrowOp : Forms_Op<"narrow", (ins AnyInteger:$wide), (outs AnySignlessInteger:$narrow), "$wide attr-dict `:` type($narrow)",
  [TypesMatchWith<"twice as wide", "narrow", "wide", "twiceAsWide($_self)">]>;
def InferOp : Forms_Op<"infer", (ins AnyType:$input, I64Attr:$count), (outs Variadic<AnyType>:$outputs), "$count `of` $input attr-dict `:` type($input)",
  [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;

def StrippedOp : Forms_Op<"stripped", (ins PointerType:$pointer, BoxType:$box, HandType:$hand, Async_ValueType:$foreign), (outs BoxType:$out),
  "operands attr-dict `:` type($pointer) `,` type($box) `,` type($hand) `,` type($foreign) `->` qualified(type($out))">;
def AttrsOp : Forms_Op<"attrs", (ins SymbolNameAttr:$name, I32Attr:$number, F32Attr:$ratio, StrAttr:$text, BoolAttr:$truth, FlatSymbolRefAttr:$symbol, TypeAttr:$held,
    ArrayAttr:$array, DenseI64ArrayAttr:$dense, DenseF32ArrayAttr:$floats, AffineMapAttr:$map, AnyAttr:$any, UnitAttr:$unit), (outs),
  "$name $number $ratio $text $truth $symbol $held `,` $array $dense $floats $map $any `,` $unit attr-dict">;
def DefAttrsOp : Forms_Op<"def_attrs", (ins ColorAttr:$color, TuningAttr:$tuning, RecordAttr:$record, RecordAttr:$long_record, OptionsAttr:$options, RangeAttr:$range,
    Ptr_SpecAttr:$foreign, Mask:$mask), (outs),
  "$color $tuning `,` $record `,` qualified($long_record) `,` $options `,` $range `,` $foreign $mask attr-dict">;
def OptionalOp : Forms_Op<"optional", (ins OptionalAttr<SymbolNameAttr>:$name, OptionalAttr<Order>:$order, OptionalAttr<StrAttr>:$text, OptionalAttr<ArrayAttr>:$array,
    OptionalAttr<SymbolRefAttr>:$symbol, OptionalAttr<I32Attr>:$number, UnitAttr:$flag, UnitAttr:$negative,
    DefaultValuedAttr<I64Attr, "4">:$width, DefaultValuedAttr<TuningAttr, "::forms::Tuning::None">:$tuning, DefaultValuedOptionalAttr<StrAttr, "\"x\"">:$label,
    DefaultValuedAttr<BoolAttr, "true">:$hidden, OptionalAttr<I8Attr>:$unseen), (outs), [{
  ($name^)? ($order^ `,`)? ($text^)? ($array^)? `(` $symbol `)` ($number^ `times`)? (`flag` $flag^)? (`yes`) : (`no` $negative^)?
  (`width` `(` $width^ (`,` $label^)? `)`)? (`tuning` `` $tuning^)? attr-dict }]>;
def HintOp : Forms_Op<"hint", (ins OptionalAttr<DefaultValuedAttr<I64Attr, "4">>:$width, OptionalAttr<DefaultValuedAttr<I64Attr, "2">>:$depth), (outs),
  "(`width` $width^)? attr-dict">;
def ClausesOp : Forms_Op<"clauses", (ins Optional<I1>:$condition, Variadic<AnyType>:$shared, UnitAttr:$nowait, OptionalAttr<Order>:$order,
    DefaultValuedAttr<I64Attr, "1">:$depth, UnitProp:$quick), (outs),
  "oilist(`if` `(` $condition `)` | `shared` `(` $shared `:` type($shared) `)` | `nowait` $nowait | `order` `=` $order | `depth` $depth | `quick` $quick) attr-dict",
  [AttrSizedOperandSegments]>;
def PropsOp : Forms_Op<"props", (ins I32Prop:$small, StringProp:$text, BoolProp:$truth, UnitProp:$unit, IntArrayProp<I64Prop>:$numbers, ArrayProp<StringProp>:$words,
    OptionalProp<I64Prop>:$maybe, OptionalProp<I32Prop, 0>:$some, EnumProp<Side>:$side, EnumProp<Wrap>:$wrap), (outs),
  "$small $text $truth $unit $numbers $words $maybe $some $side $wrap attr-dict">;
def PropGroupsOp : Forms_Op<"prop_groups", (ins DefaultValuedProp<I64Prop, "8">:$size, UnitProp:$flag, OptionalProp<StringProp>:$label,
    DefaultValuedProp<NamedEnumProp<Wrap, "wrap">, "::forms::Wrap::None">:$wrap), (outs),
  "($size^)? (`flag` $flag^)? (`label` $label^)? ($wrap^)? attr-dict">;
def HexProp : IntProp<"int64_t", "a number of sixteens"> {
  let parser = "if ($_parser.parseInteger($_storage) || $_parser.parseKeyword(\"sixteens\")) return ::mlir::failure(); $_storage *= 16;";
  let printer = "$_printer << $_storage / 16 << \" sixteens\"";
}
def OwnPropOp : Forms_Op<"own_prop", (ins HexProp:$size), (outs), "$size attr-dict">;
def DictOp : Forms_Op<"dict", (ins I32Attr:$shown, I64Prop:$size, DefaultValuedProp<BoolProp, "true">:$truth, StrAttr:$text, DefaultValuedAttr<I64Attr, "4">:$width,
    Variadic<I32>:$left, Variadic<I32>:$right), (outs), "$shown `(` $left `)` `(` $right `)` prop-dict attr-dict", [AttrSizedOperandSegments]>;
def NoDictOp : Forms_Op<"no_dict", (ins AnyType:$input), (outs), "$input prop-dict attr-dict `` `:` type($input)">;

def YieldOp : Forms_Op<"yield", (ins Variadic<AnyType>:$values), (outs), "attr-dict ($values^ `:` type($values))?", [Terminator]> {
  let builders = [OpBuilder<(ins), [{ (void)$_state; }]>];
}
def IfOp : Forms_Op<"if", (ins), (outs), "$then (`else` $otherwise^)? attr-dict", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$then, AnyRegion:$otherwise);
}
def ScopeOp : Forms_Op<"scope", (ins), (outs), "attr-dict-with-keyword ($body^)? (`cases` $cases^)?", [SingleBlock, NoTerminator]> {
  let regions = (region AnyRegion:$body, VariadicRegion<AnyRegion>:$cases);
}
def RegionsOp : Forms_Op<"regions", (ins), (outs), "regions attr-dict", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region AnyRegion:$first, VariadicRegion<AnyRegion>:$rest);
}
def JumpOp : Forms_Op<"jump", (ins), (outs), "$first `[` $rest `]` attr-dict", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$rest);
}
def ForkOp : Forms_Op<"fork", (ins), (outs), "successors attr-dict", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
}

// Directives and hooks

def SliceOp : Forms_Op<"slice", (ins Variadic<Index>:$offsets, Variadic<I32>:$sizes, DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
    DenseBoolArrayAttr:$scalable, DenseI64ArrayAttr:$shape), (outs), [{
  custom<DynamicIndexList>($offsets, $static_offsets)
  custom<DynamicIndexList>($sizes, $static_sizes, $scalable, "{}", "::mlir::AsmParser::Delimiter::Paren")
  custom<DimensionList>($shape) attr-dict }], [AttrSizedOperandSegments]>;
def CustomOp : Forms_Op<"custom", (ins AnyType:$one, Optional<AnyType>:$maybe, VariadicOfVariadic<I32, "sizes">:$groups, DenseI32ArrayAttr:$sizes,
    I64Attr:$count, OptionalAttr<StrAttr>:$tag), (outs Variadic<AnyType>:$outputs), [{
  custom<Typed>($one, type($one)) custom<Maybe>($maybe, type($maybe)) custom<Groups>($groups) (custom<Tag>($tag)^ `tagged`)?
  $count custom<Repeat>(ref($count), ref(type($one)), type($outputs)) custom<Extras>(attr-dict) }], [AttrSizedOperandSegments]>;
def NegateOp : Forms_Op<"negate", (ins AnyType:$input), (outs AnyType:$out), "$input attr-dict `:` custom<OneOrAll>(type($input), type($out))">;
def ScaleOp : Forms_Op<"scale", (ins AnyType:$lhs, AnyType:$rhs), (outs AnyType:$out), "$lhs `,` $rhs attr-dict `:` custom<OneOrAll>(type($lhs), type($rhs), type($out))">;
def WindowOp : Forms_Op<"window", (ins OptionalAttr<DenseI64ArrayAttr>:$steps, OptionalAttr<RangeAttr>:$range), (outs BoxType:$box),
  "custom<Window>($steps, $range, type($box)) attr-dict">;
def FoldOp : Forms_Op<"fold", (ins AnyType:$input), (outs), "", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$body);
}
def BranchOp : Forms_Op<"branch", (ins), (outs), "custom<Arms>($body, $next) attr-dict", [Terminator]> {
  let regions = (region AnyRegion:$body);
  let successors = (successor AnySuccessor:$next);
}
def LoopOp : Forms_Op<"loop", (ins Index:$limit, Variadic<AnyType>:$inits, OptionalAttr<I64Attr>:$unroll), (outs Variadic<AnyType>:$outputs), "",
    [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$body);
}
def FuncOp : Forms_Op<"func", (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
    OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs), (outs), "",
    [FunctionOpInterface, IsolatedFromAbove, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>]> {
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() { return isExternal() ? nullptr : &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() { return getFunctionType().getResults(); }
    bool isDeclaration() { return isExternal(); }
  }];
  let extraClassDefinition = [{ ::llvm::StringRef $cppClass::getDefaultDialect() { return "forms"; } }];
}
