// The dialect toy. Its Go is in hooks.go, syntax.go and shapes.go.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let summary = "Tensors of f64, structs of them, and functions that take any shape";
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
}

def Toy_StructType : TypeDef<Toy_Dialect, "Struct"> {
  let mnemonic = "struct";
  let summary = "struct of tensors and structs";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$fields);
  let assemblyFormat = "`<` $fields `>`";
  let genVerifyDecl = 1;
}

def Toy_Value : AnyTypeOf<[F64Tensor, Toy_StructType]>;

class Toy_Op<string name, list<Trait> traits = []> : Op<Toy_Dialect, name, traits>;

// Tensors. One whose shape is not known yet is unranked.

def ConstantOp : Toy_Op<"constant", [ConstantLike, Pure]> {
  let summary = "a tensor that the program spells out";
  let arguments = (ins F64ElementsAttr:$value);
  let results = (outs F64Tensor:$output);
  let assemblyFormat = "attr-dict $value `` custom<OtherType>(ref($value), type($output))";
  let hasFolder = 1;
  let hasVerifier = 1;
}

class Toy_ElementwiseOp<string name> : Toy_Op<name, [Pure]> {
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let results = (outs F64Tensor:$output);
  let hasCustomAssemblyFormat = 1;
}

def AddOp : Toy_ElementwiseOp<"add"> { let summary = "the sums of the elements of two tensors of one shape"; }
def MulOp : Toy_ElementwiseOp<"mul"> { let summary = "the products of the elements of two tensors of one shape"; }

def TransposeOp : Toy_Op<"transpose", [Pure]> {
  let summary = "a tensor with its dimensions in reverse order";
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$output);
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type($output)";
  let hasVerifier = 1;
}

def ReshapeOp : Toy_Op<"reshape", [Pure]> {
  let summary = "the same elements in another shape, or one element in every place";
  let arguments = (ins F64Tensor:$input);
  let results = (outs StaticShapeTensorOf<[F64]>:$output);
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type($output)";
  let hasVerifier = 1;
}

def CastOp : Toy_Op<"cast", [DeclareOpInterfaceMethods<CastOpInterface>, Pure]> {
  let summary = "the same tensor, with more or less known of its shape";
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def PrintOp : Toy_Op<"print"> {
  let summary = "prints a tensor, or the buffer that it is lowered to";
  let arguments = (ins AnyTypeOf<[F64Tensor, F64MemRef]>:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

// Structs. They never reach the machine: once all calls are inlined, each access folds.

def StructConstantOp : Toy_Op<"struct_constant", [ConstantLike, Pure]> {
  let summary = "a struct that the program spells out";
  let arguments = (ins ArrayAttr:$value);
  let results = (outs Toy_StructType:$output);
  let assemblyFormat = "$value attr-dict `:` qualified(type($output))";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def StructAccessOp : Toy_Op<"struct_access", [Pure]> {
  let summary = "one field of a struct";
  let arguments = (ins Toy_StructType:$input, I64Attr:$index);
  let results = (outs Toy_Value:$output);
  let assemblyFormat = "$input `[` $index `]` attr-dict `:` qualified(type($input)) `->` type($output)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

// Functions.

def FuncOp : Toy_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "a function";
  let arguments = (ins
    SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
    OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def GenericCallOp : Toy_Op<"generic_call", [DeclareOpInterfaceMethods<CallOpInterface>, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "calls a function with tensors of any shape";
  let arguments = (ins
    FlatSymbolRefAttr:$callee, Variadic<Toy_Value>:$inputs,
    OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Optional<Toy_Value>:$output);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
}

def ReturnOp : Toy_Op<"return", [HasParent<"FuncOp">, Pure, ReturnLike, Terminator]> {
  let summary = "ends a function";
  let arguments = (ins Optional<Toy_Value>:$input);
  let assemblyFormat = "attr-dict ($input^ `:` type($input))?";
  let hasVerifier = 1;
}

// What canonicalize does, besides folding.

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def Fills : Constraint<CPred<"fills($0, $1)">>;
def Reshaped : NativeCodeCall<"reshaped($0, $1)">;

def TransposeTwice : Pat<(TransposeOp (TransposeOp $x)), (replaceWithValue $x)>;
def ReshapeToSame : Pat<(ReshapeOp:$output $x), (replaceWithValue $x), [(SameType $output, $x)]>;
def ReshapeConstant : Pat<(ReshapeOp:$output (ConstantOp $value)), (ConstantOp (Reshaped $value, $output)), [(Fills $value, $output)]>;
def ReshapeTwice : Pat<(ReshapeOp (ReshapeOp AnyStaticShapeTensor:$x)), (ReshapeOp $x)>;
