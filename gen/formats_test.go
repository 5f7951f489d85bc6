package gen

import (
	"slices"
	"testing"
)

func TestListShowsHowDefsAreMade(t *testing.T) {
	entries, err := list(loadFixture(t, "formats"), Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []Entry{
		{"type", "!formats.grid", "GridType", "made by NewGridType"},
		{"attribute", "#formats.custom", "CustomAttr", "made by ParseCustomAttr alone: custom<Value> in its format is C++"},
		{"fallback", "#formats.raw:dims", "string", "MLIR's text of it, since only C++ knows the syntax of this llvm::ArrayRef<int64_t>"},
	} {
		if !slices.Contains(entries, want) {
			t.Errorf("%v is not among %v", want, entries)
		}
	}
	if others := slices.DeleteFunc(entries, func(e Entry) bool { return e.Kind != "fallback" }); len(others) != 4 {
		t.Errorf("got the fallbacks %v, want only that, the distinct attribute, the lanes and the items", others)
	}
}

func TestANewConstructorYields(t *testing.T) {
	d := newGoDialect(t, `def Slot : AttrDef<D, "Slot"> {
  let mnemonic = "slot";
  let parameters = (ins "int":$index, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "$index $type";
}`)
	d.Link = LinkNone
	d.want(d.generated(), "func NewSlotAttr(ctx *mlir.Context, index int32, type_ mlir.Type)")
	d.hooks("func (SlotAttr) Index() int")
	d.want(d.generated(), "func ParseSlotAttr(", "-NewSlotAttr")
	d.want(d.listed(), "the name SlotAttr.Index is taken")
}

func TestAPropertySetterYields(t *testing.T) {
	d := newGoDialect(t, `def A : Op<D, "a"> { let arguments = (ins I64Prop:$row_count, I64Attr:$rowCount, OptionalProp<I64Prop>:$limit); }`)
	d.Link = LinkNone
	d.want(d.generated(), `SetRowCount sets the attribute "rowCount"`, "func (op AOp) SetLimit(", "UpgradeMlirgoIfUndefinedV2")
	d.hooks("func (AOp) SetLimit()")
	d.want(d.generated(), "func (op AOp) RemoveLimit(", "-SetLimit")
	d.want(d.listed(), "SetLimit is left out: the name is taken")
}
