// The source of the package beside it, for reading only. That package stands for
// code that a user generated at the first compatibility level: never regenerate it.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Frozen_Dialect : Dialect {
  let name = "frozen";
  let cppNamespace = "::frozen";
}

let cppNamespace = "::frozen" in {
def Frozen_Mode : I32Enum<"Mode", "a mode", [I32EnumCase<"Fast", 0, "fast">, I32EnumCase<"Exact", 3, "exact">]>;
def Frozen_Access : I8BitEnum<"Access", "an access", [I8BitEnumCaseBit<"Read", 0, "r">, I8BitEnumCaseBit<"Write", 1, "w">]>;
}
def Frozen_ModeAttr : EnumAttr<Frozen_Dialect, Frozen_Mode, "mode">;
def Frozen_AccessAttr : EnumAttr<Frozen_Dialect, Frozen_Access, "access">;

def Frozen_BufferType : TypeDef<Frozen_Dialect, "Buffer"> {
  let mnemonic = "buffer";
  let parameters = (ins "::mlir::Type":$element, "unsigned":$size);
  let assemblyFormat = "`<` $element `,` $size `>`";
}

def Frozen_TileAttr : AttrDef<Frozen_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins StringRefParameter<>:$name, DefaultValuedParameter<"int64_t", "8">:$width);
  let assemblyFormat = "`<` struct(params) `>`";
}

class Frozen_Op<string mnemonic, list<Trait> traits = []> : Op<Frozen_Dialect, mnemonic, traits>;

def Frozen_ConstantOp : Frozen_Op<"constant", [Pure]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$result);
}

def Frozen_AddOp : Frozen_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs, DefaultValuedAttr<Frozen_ModeAttr, "Mode::Exact">:$mode);
  let results = (outs AnySignlessInteger:$sum);
}

def Frozen_AllocOp : Frozen_Op<"alloc", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$sizes, Optional<I32>:$fill, Frozen_AccessAttr:$access, Frozen_TileAttr:$tile,
    OptionalAttr<StrAttr>:$label, OptionalAttr<DenseI64ArrayAttr>:$strides, OptionalAttr<TypeAttr>:$view,
    DefaultValuedAttr<F64Attr, "0.5">:$load, UnitAttr:$pinned, DefaultValuedProp<I64Prop, "0">:$bank);
  let results = (outs Frozen_BufferType:$buffer);
}

def Frozen_ScopeOp : Frozen_Op<"scope"> {
  let regions = (region AnyRegion:$body);
}

def Frozen_SwitchOp : Frozen_Op<"switch", [Terminator, HasParent<"ScopeOp">]> {
  let arguments = (ins VariadicOfVariadic<I32, "group_sizes">:$groups, DenseI32ArrayAttr:$group_sizes);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
}
