// Text that would end a comment, become a directive or break a literal if it were copied as it is.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

defvar hostile = [{
  Ends a comment */ and starts one /* then ``quotes'' and %d %s %!.

//go:generate touch generated-by-ods
//go:build ignore
// +build ignore

+build ignore

  //line other.go:1
go:noescape
  #### A heading
  - an item
    that goes on
  ```
  //go:generate touch generated-by-ods
  +build ignore
  func init() { panic("run") }
  ```
  1. one
  2) two
      indented
  | a | b |
  |---|---|
  [link]: https://example.com
  Grüße, 世界
  ```unclosed
}];
defvar line = "*/ \"quoted\" \\ `raw`\n//go:generate touch generated-by-ods\n// +build ignore\n\tfunc init() {}";

def Hostile_Dialect : Dialect {
  let name = "hostile";
  let cppNamespace = "::hostile";
  let summary = line;
  let description = hostile;
}

let cppNamespace = "::hostile" in
def Hostile_Mood : I32EnumAttr<"Mood", line, [
  I32EnumAttrCase<"Empty", 0, "">, I32EnumAttrCase<"Line", 1, line>, I32EnumAttrCase<"Digit", 2, "8k">,
]> { let genSpecializedAttr = 0; }
def Hostile_MoodAttr : EnumAttr<Hostile_Dialect, Hostile_Mood, "mood"> { let assemblyFormat = "`<` $value `>`"; }

def Hostile_Type : TypeDef<Hostile_Dialect, "Thing"> {
  let mnemonic = "thing";
  let summary = line;
  let description = hostile;
}

def Hostile_TextOp : Op<Hostile_Dialect, "text"> {
  let summary = line;
  let description = hostile;
  let arguments = (ins
    Arg<Optional<Type<CPred<"true">, line>>, line>:$input,
    DefaultValuedStrAttr<StrAttr, "\\\"*/\\n//go:generate touch generated-by-ods">:$text,
    DefaultValuedAttr<I32Attr, "0 }; func init() { panic(0) }; var _ = T{">:$number,
    OptionalAttr<Hostile_MoodAttr>:$mood);
}
