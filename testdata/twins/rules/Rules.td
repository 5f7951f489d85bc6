// A dialect whose canonicalization is a set of DRR patterns that use every directive.
// No op is pure and none folds, so whatever changes is the work of a pattern.

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Rules_Dialect : Dialect {
  let name = "rules";
  let cppNamespace = "::rules";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasCanonicalizer = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Rules_Low : I32EnumAttrCase<"Low", 0, "low">;
def Rules_High : I32EnumAttrCase<"High", 7, "high">;
def Rules_Level : I32EnumAttr<"Level", "a level", [Rules_Low, Rules_High]> {
  let cppNamespace = "::rules";
}
def Rules_Side : I32EnumAttr<"Side", "a side", [I32EnumAttrCase<"Left", 0, "left">, I32EnumAttrCase<"Right", 1, "right">]> {
  let cppNamespace = "::rules";
  let genSpecializedAttr = 0;
}
def Rules_SideAttr : EnumAttr<Rules_Dialect, Rules_Side, "side">;

class Rules_Op<string name, dag inputs, dag outputs = (outs AnyType:$out), list<Trait> traits = []>
    : Op<Rules_Dialect, name, traits> {
  let arguments = inputs;
  let results = outputs;
}
class Unary<string name> : Rules_Op<name, (ins AnyType:$x)>;
class Binary<string name> : Rules_Op<name, (ins AnyType:$x, AnyType:$y)>;
class Tagged<string name> : Rules_Op<name, (ins AnyType:$x, AnyAttr:$tag)>;

// What patterns make.
def Done : Tagged<"done">;
def Both : Binary<"both">;
def Same : Rules_Op<"same", (ins AnyType:$x), (outs AnyType:$out), [SameOperandsAndResultType]>;
def Size : Rules_Op<"size", (ins AnyType:$x), (outs Index:$out)>;
def Make : Rules_Op<"make", (ins TypedAttrInterface:$value), (outs AnyType:$out), [FirstAttrDerivedResultType]>;
def List : Rules_Op<"list", (ins Variadic<AnyType>:$xs)>;
def Pair : Rules_Op<"pair", (ins AnyType:$x), (outs AnyType:$first, AnyType:$second), [AllTypesMatch<["x", "first", "second"]>]>;
def Note : Rules_Op<"note", (ins AnyType:$x), (outs)>;
def Wrap : Unary<"wrap"> {
  let builders = [OpBuilder<(ins "::mlir::Value":$x), [{
    build($_builder, $_state, $_builder.getTupleType(x.getType()), x);
  }]>];
}

class Tag<string text> : ConstantStrAttr<StrAttr, text>;

// Nesting, repeated names and benefits.
def Neg : Unary<"neg">;
def Sub : Binary<"sub">;
def NegNeg : Pat<(Neg (Neg $x)), (replaceWithValue $x)>;
def SubSelf : Pat<(Sub $x, $x), (Done $x, Tag<"self">)>;
def SubNegs : Pat<(Sub (Neg $x), (Neg I32:$x)), (Done $x, Tag<"deeper">)>;
def SubFloats : Pat<(Sub F32:$x, $_), (Done $x, Tag<"preferred">), [], [], (addBenefit 5)>;
def SubLast : Pat<(Sub $x, I16:$y), (Done $y, Tag<"last">), [], [], (addBenefit -1)>;
def Tie : Unary<"tie">;
def Tie10 : Pat<(Tie $x), (Done $x, Tag<"10">)>;
def Tie9 : Pat<(Tie $x), (Done $x, Tag<"9">)>;
def : Pat<(Tie $x), (Done $x, Tag<"anonymous">)>;

// Attributes.
def Opts : Rules_Op<"opts", (ins OptionalAttr<I32Attr>:$n, AnyType:$x, DefaultValuedOptionalAttr<I64Attr, "4">:$d, UnitAttr:$u)>;
def Copied : Rules_Op<"copied", (ins AnyType:$x, OptionalAttr<I32Attr>:$n, OptionalAttr<I64Attr>:$d, UnitAttr:$u)>;
def Opts1 : Pat<(Opts ConstantAttr<I32Attr, "1">, $x, $_, $_), (Done $x, ConstantAttr<F32Attr, "2.5">)>;
def Opts2 : Pat<(Opts ConfinedAttr<I32Attr, [IntMinValue<10>]>:$n, $x, $_, $_), (Done $x, $n)>;
def Opts3 : Pat<(Opts IsNullAttr, $x, ConstantAttr<I64Attr, "9">, $_), (Copied $x, (NativeCodeCall<"::mlir::IntegerAttr()">), ConstantAttr<I64Attr, "-1">, ConstUnitAttr)>;
def Opts4 : Pat<(Opts $n, $x, $d, $u), (Copied $x, $n, $d, $u)>;
def Enums : Rules_Op<"enums", (ins AnyType:$x, Rules_Level:$level, Rules_SideAttr:$side)>;
def Enums1 : Pat<(Enums $x, Rules_High, ConstantEnumCase<Rules_SideAttr, "left">),
                 (Enums $x, Rules_Low, ConstantEnumCase<Rules_SideAttr, "right">)>;

// Properties.
def Stored : Rules_Op<"stored", (ins AnyType:$x, I64Prop:$p, I64Prop:$q)>;
def Stored1 : Pat<(Stored $x, ConstantProp<I64Prop, "1">, $q), (Stored $x, $q, ConstantProp<I64Prop, "2">)>;

// Constraints that need no hook.
def Test : Binary<"test">;
def OneUse : Constraint<CPred<"$0.hasOneUse()">>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def IsArgument : Constraint<CPred<"::llvm::isa<::mlir::BlockArgument>($_self)">>;
def FromNeg : Constraint<CPred<"::llvm::isa_and_nonnull<::rules::Neg>($0.getDefiningOp())">>;
def RankOneMore : Constraint<CPred<[{
  ::llvm::cast<::mlir::ShapedType>($0.getType()).getRank() - ::llvm::cast<::mlir::ShapedType>($1.getType()).getRank() == 1
}]>>;
def IsZero : Constraint<CPred<"::mlir::matchPattern($0, ::mlir::m_Zero())">>;
def Test1 : Pat<(Test:$t I8:$x, $_), (Done $x, Tag<"unused">), [(HasNoUseOf:$t)]>;
def Test2 : Pat<(Test $x, $y), (Done $x, Tag<"from neg">), [(FromNeg $x), (OneUse $x), (IsArgument:$y)]>;
def Test3 : Pat<(Test AnyRankedTensor:$x, $y), (Done $x, Tag<"rank">), [(AnyRankedTensor $y), (RankOneMore $x, $y)]>;
def Test4 : Pat<(Test:$t $x, $y), (replaceWithValue $x), [(IsZero $y), (SameType $t, $x)]>;
def Test5 : Pat<(Test $x, (ConstantLikeMatcher F32Attr:$c)), (Done $x, $c)>;

// either and variadic.
def Mul : Binary<"mul">;
def Leaf : Tagged<"leaf">;
def Mul1 : Pat<(Mul (either I64:$x, (Neg (Leaf $y, $tag)))), (Done (Both $x, $y, (returnType $x)), $tag)>;
def Join : Rules_Op<"join", (ins Variadic<AnyType>:$xs, Optional<AnyType>:$o, Variadic<AnyType>:$ys), (outs AnyType:$out), [AttrSizedOperandSegments]>;
def Joined : Rules_Op<"joined", (ins Variadic<AnyType>:$xs, Optional<AnyType>:$o, Variadic<AnyType>:$ys), (outs AnyType:$out), [AttrSizedOperandSegments]>;
def Join1 : Pat<(Join (variadic:$xs (Neg $a), $b), $_, (variadic $b)), (List (variadic $b, $a, (Same $a))), [(I32 $b)]>;
def Join2 : Pat<(Join $xs, $o, $ys), (Joined $ys, $o, $xs)>;
def List1 : Pat<(List $xs), (Done (NativeCodeCall<"$0.front()"> $xs), Tag<"only">), [(Constraint<CPred<"$0.size() == 1">> $xs)]>;

// Several results, no result, and values on the side.
def Three : Rules_Op<"three", (ins AnyType:$x), (outs AnyType:$a, AnyType:$b, AnyType:$c)>;
def Three1 : Pattern<(Three I32:$x), [(Note $x), (Pair $x), (Same $x)]>;
def Three2 : Pattern<(Three F32:$x), [(Pair:$p__1 $x), (replaceWithValue $x), (replaceWithValue $p__0)]>;
def Pick : Unary<"pick">;
def Pick1 : Pat<(Pick (Pair:$p $x)), (Both $p__1, $p__0)>;
def Drop : Rules_Op<"drop", (ins AnyType:$x), (outs)>;
def Drop1 : Pattern<(Drop I32), []>;
def Drop2 : Pat<(Drop $x), (Note (Size $x))>;
def Many : Rules_Op<"many", (ins Variadic<AnyType>:$xs), (outs Variadic<AnyType>:$outs)>;
def More : Rules_Op<"more", (ins Variadic<AnyType>:$xs), (outs Variadic<AnyType>:$outs)>;
def Many1 : Pat<(Many $xs), (More $xs)>;

// Result types and locations.
def Typed : Unary<"typed">;
def ElementOf : NativeCodeCall<"::llvm::cast<::mlir::ShapedType>($0.getType()).getElementType()">;
def Typed1 : Pat<(Typed I32:$x), (Both (Neg $x, (returnType "$_builder.getI64Type()")), (Make ConstantAttr<I16Attr, "3">))>;
def Typed2 : Pat<(Typed AnyTensor:$x), (Done (Neg $x, (returnType (ElementOf $x))), (NativeCodeCall<"::mlir::TypeAttr::get($0.getType())"> $x))>;
def Typed3 : Pat<(Typed F32:$x), (Done (Wrap $x), (NativeCodeCall<"$_builder.getI64ArrayAttr({1, 2})">))>;
def Placed : Binary<"placed">;
def Placed1 : Pat<(Placed:$p (Neg:$n $x), $y),
                  (List (variadic (Same $x, (location "named")), (Same $x, (location $n)), (Same $y, (location "why", $n, $p))))>;
def Where : Rules_Op<"where", (ins AnyType:$x)>;
def Places : NativeCodeCall<"places($_builder, $0)">;
def Where1 : Pat<(Where $x), (Done $x, (Places $x))>;

// Ops of another dialect.
def Twice : Unary<"twice">;
#ifndef DIALECT_ALONE
include "mlir/Dialect/Arith/IR/ArithOps.td"
def Twice1 : Pat<(Twice (Arith_MulIOp $x, $y, $flags)),
                 (Arith_MulIOp (Arith_AddIOp $x, $x, ConstantEnumCase<Arith_IntegerOverflowAttr, "nuw">), $y, $flags)>;
#endif

// Hooks.
def Hooked : Tagged<"hooked">;
def Odd : AttrConstraint<CPred<"isOdd($_self)">>;
def Wide : Type<CPred<"isWide($_self)">>;
def Related : Constraint<CPred<"related($0, $1)">>;
def Doubled : NativeCodeCall<"doubled($_builder, $0)">;
def DoubledSelf : NativeCodeCall<"doubled($_builder, $_self)">;
def Twins : NativeCodeCall<"twins($_builder, $_loc, $0)", 2>;
def Mark : NativeCodeCallVoid<"mark($0, $1)">;
def ThroughSame : NativeCodeCall<"throughSame($_self, $0)">;
class Scaled<string factor> : NativeCodeCall<"scaled($_builder, $0, " # factor # ")">;
def Hooked1 : Pat<(Hooked Wide:$x, Odd:$tag), (Done $x, (Doubled (Scaled<"3"> $tag)))>;
def Hooked2 : Pat<(Hooked:$old $x, $tag), (Done:$fresh $x, DoubledSelf:$tag), [(Related $x, $tag)], [(Mark $old, $fresh)]>;
def Hooked3 : Pattern<(Hooked (ThroughSame I8:$y), $tag), [(Twins:$t $y, (location "twins")), (Done (Both $t__1, $t__0, (returnType $y)), (Scaled<"0.5"> $tag))]>;
