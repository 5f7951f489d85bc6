// A dialect whose hooks do what a test tells them to.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Rogue_Dialect : Dialect {
  let name = "rogue";
  let hasConstantMaterializer = 1;
}

def Rogue_BoxType : TypeDef<Rogue_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$held);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Rogue_ActOp : Op<Rogue_Dialect, "act", [DeclareOpInterfaceMethods<InferTypeOpInterface>,
                                            DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
                                            DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins AnyType:$input, OptionalAttr<I64Attr>:$count);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Rogue_JumpOp : Op<Rogue_Dialect, "jump", [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest attr-dict";
}
