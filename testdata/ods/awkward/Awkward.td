// Names that clash with Go's keywords, with generated names and with each other.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"

def Awkward_Dialect : Dialect {
  let name = "awk_ward";
  let cppNamespace = "::awkward";
}

class Awkward_Op<string mnemonic, list<Trait> traits = []> : Op<Awkward_Dialect, mnemonic, traits>;

def Awkward_KeywordsOp : Awkward_Op<"keywords"> {
  let arguments = (ins I32:$range, I32:$type, I32:$len, I32:$nil, I64Attr:$int64, StrAttr:$func);
  let results = (outs AnyType:$map);
}

def Awkward_LocalsOp : Awkward_Op<"locals"> {
  let arguments = (ins I32:$b, I32:$s, I32:$o, I32:$op, I32:$opts, I32:$mlir, I32:$mlirimpl, I32:$arith,
                       OptionalAttr<Arith_FastMathAttr>:$a, OptionalAttr<I32Attr>:$resultTypes);
  let results = (outs I1:$v, I8:$err);
}

def Awkward_MethodsOp : Awkward_Op<"methods"> {
  let arguments = (ins I32:$operation, I32:$string, I32:$x, I32:$set_x, I32:$foo_bar, I32:$fooBar, I32:$result);
  let results = (outs I32);
}

def Awkward_UnnamedOp : Awkward_Op<"unnamed"> {
  let arguments = (ins I32, Variadic<I32>);
  let results = (outs Variadic<I32>);
  let regions = (region AnyRegion);
}

def Awkward_abs : Awkward_Op<"abs">;
def Awkward_abs_ : Awkward_Op<"abs_">;
def NoPrefix : Awkward_Op<"no-prefix">;
def Awkward_2dOp : Awkward_Op<"2d.dot">;
def : Awkward_Op<"anonymous.def">;

// The dialect's name is dropped unless the mnemonic has it, or that takes another op's name.
def AwkWardLoadOp : Awkward_Op<"load">;
def AwkWardnessOp : Awkward_Op<"ness">;
def AwkWardOfOp : Awkward_Op<"awk_ward_of">;
def AwkWardStoreOp : Awkward_Op<"store2">;
def Awkward_StoreOp : Awkward_Op<"store">;

def Awkward_TwinOp : Awkward_Op<"twin">;
def Inner_TwinOp : Awkward_Op<"inner.twin"> { let cppNamespace = "::awkward::inner"; }

let cppNamespace = "::awkward" in
def Awkward_Transpose : I32EnumAttr<"Transpose", "", [
  I32EnumAttrCase<"no_transpose", 0>, I32EnumAttrCase<"CONJ_1", 1>, I32EnumAttrCase<"x", 2>, I32EnumAttrCase<"X", 3>,
]>;
def Awkward_TransposeOp : Awkward_Op<"transpose"> { let arguments = (ins Awkward_Transpose:$how); }
