package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// loadText loads the dialect "d", which text adds records to.
func loadText(t *testing.T, text string) *ods.Dialect {
	t.Helper()
	file := filepath.Join(t.TempDir(), "D.td")
	const preamble = `include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
`
	if err := os.WriteFile(file, []byte(preamble+text), 0o666); err != nil {
		t.Fatal(err)
	}
	return load(t, "d", file)
}

func wantSource(t *testing.T, pkg rendered, parts ...string) {
	t.Helper()
	source := strings.Join(strings.Fields(strings.NewReplacer("// ", "", "//\n", "").Replace(pkg.source())), " ")
	for _, part := range parts {
		if !strings.Contains(source, part) {
			t.Errorf("the package lacks %s", part)
		}
	}
}

func wantError(t *testing.T, d *ods.Dialect, o Config, parts ...string) {
	t.Helper()
	_, err := render(d, o)
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestLinkDecidesResultTypes(t *testing.T) {
	d := loadFixture(t, "shapes")
	same := []string{
		"func NewScopeOp(b *mlir.Builder, resultTypes []mlir.Type) ScopeOp",
		"func Start(b *mlir.Builder, opts ...StartOpts) mlir.Value",
		"func Sum(b *mlir.Builder, terms []mlir.Value, opts ...SumOpts) mlir.Value",
	}
	wantSource(t, generate(t, d, Config{}), append(same, "Link: mlirimpl.LinkNone",
		"func Declared(b *mlir.Builder, resultType mlir.Type) mlir.Value",
		"func Element(b *mlir.Builder, resultType mlir.Type, x mlir.Value) mlir.Value")...)
	wantSource(t, generate(t, d, Config{Link: LinkHandle}), append(same, "mlirGetDialectHandle__shapes__",
		"func Declared(b *mlir.Builder, opts ...DeclaredOpts) mlir.Value",
		"func Element(b *mlir.Builder, x mlir.Value, opts ...ElementOpts) mlir.Value")...)
}

func TestClashesAndRenames(t *testing.T) {
	d := loadText(t, `
def A_CellOp : Op<D, "cell">;
def B_CellOp : Op<D, "cell2">;
def A_CellTypeOp : Op<D, "cell_type">;
def Cell : TypeDef<D, "Cell"> { let mnemonic = "cell"; }
def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Fast", 0>]> { let cppNamespace = "::d"; }
def A_ModeFastOp : Op<D, "mode_fast">;`)
	wantError(t, d, Config{},
		"D.td:6: B_CellOp: op d.cell and op d.cell2 both need the Go name CellOp; settle it with --rename 'd.cell2=NAME'",
		"op d.cell_type and type !d.cell both need the Go name CellType",
		"op d.mode_fast and enum d::Mode both need the Go name ModeFast")

	renames := map[string]string{"d.cell": "Room", "!d.cell": "Slot", "Mode": "Speed"}
	wantSource(t, generate(t, d, Config{Renames: renames}),
		"func Room(b *mlir.Builder) RoomOp", "func Cell(b *mlir.Builder) CellOp", "func ParseSlot(", "SpeedFast Speed = 0")

	renames["d.nothing"] = "X"
	wantError(t, d, Config{Renames: renames}, "--rename d.nothing: dialect d has no op, type, attribute or enum of that name")
	wantError(t, d, Config{Renames: map[string]string{"d.cell": "lower"}}, `"lower" is not an exported Go name`)
}

func TestBadOptions(t *testing.T) {
	d := loadText(t, `def D_AOp : Op<D, "a">;`)
	wantError(t, d, Config{Package: "a-b"}, `--package "a-b" is not a Go package name`)
	wantError(t, d, Config{Link: "static"}, "--link must be")
	wantError(t, d, Config{Docs: "some"}, "--docs must be")
	wantError(t, d, Config{Imports: map[string]string{"e": "a b"}}, "--import e: malformed import path")
	d.Name = "d(); evil"
	wantError(t, d, Config{Link: LinkHandle}, "can have no C API handle")
}

func TestOwners(t *testing.T) {
	d := loadText(t, `
include "mlir/Dialect/Arith/IR/ArithBase.td"
def E : Dialect { let name = "e"; let cppNamespace = "::e"; }
def E_SideOp : Op<E, "side">;
let cppNamespace = "::e" in def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"Left", 0>]>;
def E_Tag : AttrDef<E, "Tag"> { let mnemonic = "tag"; }
def D_UseOp : Op<D, "use"> { let arguments = (ins Arith_FastMathAttr:$flags, Side:$side, E_Tag:$tag, AnyAttr:$rest); }`)
	if got := d.Needs(); !slices.Equal(got, []string{"arith", "e"}) {
		t.Errorf("it needs %v", got)
	}
	wantSource(t, generate(t, d, Config{}), `"`+catalog.CommittedPath+`/arith"`,
		"flags arith.FastMathFlags, side Side, tag mlir.Attribute,", "SideLeft Side = 0")
	wantSource(t, generate(t, d, Config{Imports: map[string]string{"e": "example.com/e/v2", "arith": "example.com/arith"}}),
		`e "example.com/e/v2"`, `"example.com/arith"`, "side e.SideEnum, tag e.TagAttr,")

	entries, err := list(d, Config{})
	listed := fmt.Sprint(entries, err)
	for _, want := range []string{
		"{enum Side Side copied from dialect e;", "{enum FastMathFlags arith.FastMathFlags imported",
		"{fallback d.use:tag mlir.Attribute #e.tag needs --import e=PATH}", "{fallback d.use:rest mlir.Attribute stored as",
	} {
		if !strings.Contains(listed, want) {
			t.Errorf("the list lacks %s: %s", want, listed)
		}
	}

	// The committed package's constants would be wrong for another version's enum.
	d.Enums[1].Cases[1].Value = 1 << 20
	wantSource(t, generate(t, d, Config{}), "flags FastMathFlags,")
}

func TestNoLocalHidesAnImport(t *testing.T) {
	d := loadText(t, `
def A : Dialect { let name = "a"; let cppNamespace = "::a"; }
def A_Tag : AttrDef<A, "Tag"> { let mnemonic = "tag"; }
def D_UseOp : Op<D, "use"> { let arguments = (ins OptionalAttr<A_Tag>:$tag); }`)
	wantSource(t, generate(t, d, Config{Imports: map[string]string{"a": "example.com/a"}}), `a_ "example.com/a"`, "[a_.TagAttr](a)")
}

func TestListShowsWhatHasNoGoType(t *testing.T) {
	entries, err := list(loadFixture(t, "kinds"), Config{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range entries {
		if entry.Kind == "fallback" {
			got = append(got, entry.Name)
		}
	}
	want := []string{"!kinds.NamelessType", "kinds.properties:opaque", "kinds.wrapped:nameless", "kinds.wrapped:anything", "kinds.wrapped:rank"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOrderOfDumpsDoesNotMatter(t *testing.T) {
	roots, err := mlirtest.Install(t).Roots()
	if err != nil {
		t.Fatal(err)
	}
	files := roots["linalg"]
	forward := generate(t, load(t, "linalg", files...), Config{})
	slices.Reverse(files)
	if len(files) < 2 || generate(t, load(t, "linalg", files...), Config{}).source() != forward.source() {
		t.Errorf("the package depends on the order of %s", files)
	}
}
