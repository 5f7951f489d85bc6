// The ways to divide operands and results, and to fix result types.
include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shapes_Dialect : Dialect {
  let name = "shapes";
  let cppNamespace = "::shapes";
}

class Shapes_Op<string mnemonic, list<Trait> traits = []> : Op<Shapes_Dialect, mnemonic, traits>;

def Shapes_SizedOp : Shapes_Op<"sized", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Optional<AnyType>:$first, Variadic<AnyType>:$middle, AnyType:$fixed,
                       VariadicOfVariadic<AnyType, "sizes">:$groups, DenseI32ArrayAttr:$sizes);
  let results = (outs Optional<AnyType>:$token, Variadic<AnyType>:$values, Index:$count);
}

def Shapes_EqualOp : Shapes_Op<"equal", [SameVariadicOperandSize, SameVariadicResultSize]> {
  let arguments = (ins Variadic<AnyType>:$left, AnyType:$between, Variadic<AnyType>:$right);
  let results = (outs AnyType:$head, Variadic<AnyType>:$lows, Variadic<AnyType>:$highs);
}

def Shapes_MiddleOp : Shapes_Op<"middle"> {
  let arguments = (ins AnyType:$before, Variadic<AnyType>:$middle, Arg<AnyType, "", [MemRead]>:$after);
}

def Shapes_ManyOp : Shapes_Op<"many", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$a, Variadic<AnyType>:$b, Variadic<AnyType>:$c,
                       Variadic<AnyType>:$d, Variadic<AnyType>:$e);
}

def Shapes_SpreadOp : Shapes_Op<"spread"> { let arguments = (ins AnyType:$first, Variadic<AnyType>:$rest); }

def Shapes_FlowOp : Shapes_Op<"flow", [Terminator]> {
  let regions = (region AnyRegion:$fallback, VariadicRegion<AnyRegion>:$cases);
  let successors = (successor AnySuccessor:$next, VariadicSuccessor<AnySuccessor>:$others);
}

def Shapes_SumOp : Shapes_Op<"sum", [SameOperandsAndResultType, Commutative, NoMemoryEffect, AlwaysSpeculatable]> {
  let arguments = (ins Variadic<AnyType>:$terms);
  let results = (outs AnyType:$sum);
}

def Shapes_FixedOp : Shapes_Op<"fixed", [
    AllTypesMatch<["y", "likeY"]>, AllTypesMatch<["likeY", "chained"]>, AllTypesMatch<["value", "likeValue"]>,
    TypesMatchWith<"", "likeX", "x", "$_self">]> {
  let arguments = (ins AnyType:$x, TypedAttrInterface:$value, AnyType:$y);
  let results = (outs UI8:$byte, BF16:$half, AnyType:$likeY, AnyType:$chained, AnyType:$likeValue, AnyType:$likeX);
}

def Shapes_FromAttrOp : Shapes_Op<"from_attr", [FirstAttrDerivedResultType]> {
  let arguments = (ins TypeAttr:$type);
  let results = (outs AnyType:$result);
}

def Shapes_TokenType : TypeDef<Shapes_Dialect, "Token"> { let mnemonic = "token"; }
def Shapes_StartOp : Shapes_Op<"start"> { let results = (outs Shapes_TokenType:$token); }

// Only C++ can tell these types.
def Shapes_DeclaredOp : Shapes_Op<"declared", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType:$result);
}
def Shapes_ElementOp : Shapes_Op<"element", [TypesMatchWith<"", "x", "result", "getElementTypeOrSelf($_self)">]> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$result);
}
def Shapes_ScopeOp : Shapes_Op<"scope", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region AnyRegion:$body);
}
