include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
  let summary = "The arithmetic of the calc language";
  let hasConstantMaterializer = 1;
}

def Calc_Number : AnyTypeOf<[I64, F64], "an int or a float">;

class Calc_Op<string mnemonic, list<Trait> traits = []>
    : Op<Calc_Dialect, mnemonic, traits # [Pure]>;

def Calc_ConstantOp : Calc_Op<"constant", [ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let summary = "a number";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Calc_Number:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

class Calc_BinaryOp<string mnemonic, list<Trait> traits = [], Type operand = Calc_Number>
    : Calc_Op<mnemonic, traits # [SameOperandsAndResultType]> {
  let arguments = (ins operand:$lhs, operand:$rhs);
  let results = (outs operand:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Calc_AddOp : Calc_BinaryOp<"add"> { let summary = "a sum"; }
def Calc_SubOp : Calc_BinaryOp<"sub"> { let summary = "a difference"; }
def Calc_MulOp : Calc_BinaryOp<"mul", [Commutative]> { let summary = "a product"; let hasFolder = 1; }
def Calc_DivOp : Calc_BinaryOp<"div", [], F64> { let summary = "a quotient of floats"; }

def Calc_Relation : I32EnumAttr<"Relation", "how two numbers compare", [
    I32EnumAttrCase<"Less", 0, "less">,
    I32EnumAttrCase<"Equal", 1, "equal">,
    I32EnumAttrCase<"Greater", 2, "greater">]> {
  let cppNamespace = "::calc";
  let genSpecializedAttr = 0;
}

def Calc_RelationAttr : EnumAttr<Calc_Dialect, Calc_Relation, "relation">;

def Calc_CompareOp : Calc_Op<"compare", [SameTypeOperands]> {
  let summary = "whether a relation holds";
  let arguments = (ins Calc_RelationAttr:$relation, Calc_Number:$lhs, Calc_Number:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$relation $lhs `,` $rhs attr-dict `:` type($lhs)";
}
