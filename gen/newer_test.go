package gen

import "testing"

// No MLIR after 22 is packaged, so these records stand in for its ODS.
func TestNewerODS(t *testing.T) {
	d := newGoDialect(t, `include "mlir/IR/EnumAttr.td"
def Token : Type<CPred<"::llvm::isa<::mlir::TokenType>($_self)">, "token", "::mlir::TokenType">,
            BuildableType<"$_builder.getType<::mlir::TokenType>()">;
def Weights : ElementsAttrBase<CPred<"::llvm::isa<::mlir::DenseTypedElementsAttr>($_self)">, ""> {
  let storageType = "::mlir::DenseTypedElementsAttr";
}
def StartOp : Op<D, "start"> { let arguments = (ins Weights:$weights); let results = (outs Token:$done); }
def OwnToken : Type<CPred<"isa<TokenType>($_self)">>, BuildableType<"$_builder.getType<TokenType>()">;
def OwnOp : Op<D, "own"> { let results = (outs OwnToken:$done); }

def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"left", 0>]> { let cppNamespace = "::d"; let genSpecializedAttr = 0; }
def SideAttr : EnumAttr<D, Side, "side"> { let assemblyFormat = "`+"`<` $value `>`"+`"; }
class Wrapped<EnumAttr wrapped> : AttrParameter<"::d::SideAttr", ""> { EnumAttr attr = wrapped; }
def Turn : AttrDef<D, "Turn"> {
  let mnemonic = "turn";
  let parameters = (ins Wrapped<SideAttr>:$bare, "SideAttr":$whole);
  let assemblyFormat = "`+"`<` struct(params) `>`"+`";
}`)
	d.Link = LinkNone
	d.want(d.generated(), "func Start(b *mlir.Builder, weights mlir.DenseElementsAttr, opts", `ResultOfType("token")`,
		"func Own(b *mlir.Builder, doneType mlir.Type)",
		"func NewTurnAttr(ctx *mlir.Context, bare Side, whole Side)",
		`{Name: "bare", Kind: mlirimpl.KindEnum, Enum: &_Side}`, `Mnemonic: "side", Open: "<", Close: ">"}`)
	d.Link = LinkGo
	d.want(d.generated(), "SpellEnumWord", "SpellStripped")
}
