package gen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/printer"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

func dumpOfPasses(t *testing.T, records string) *tblgenjson.Dump {
	file := filepath.Join(t.TempDir(), "Passes.td")
	if err := os.WriteFile(file, []byte("include \"mlir/Pass/PassBase.td\"\n"+records), 0o666); err != nil {
		t.Fatal(err)
	}
	return mlirtest.Dump(t, file)
}

func renderPasses(t *testing.T, docs Docs, dumps ...*tblgenjson.Dump) (printer.File, error) {
	passes, err := ods.LoadPasses(dumps)
	if err != nil {
		return printer.File{}, err
	}
	if err := newReader(Config{}).nameAnchors(t.Context(), mlirtest.Install(t), passes); err != nil {
		t.Fatal(err)
	}
	return printPasses(passes, docs)
}

func TestPasses(t *testing.T) {
	dump := dumpOfPasses(t, `
	def Plain : InterfacePass<"toy-to-llvm", "::mlir::FunctionOpInterface"> { let summary = "lower toys"; }
	def Tile : Pass<"2d-tile", "::mlir::func::FuncOp"> {
	  let options = [
	    Option<"a", "slack", "double", "0.30f", "how much to spare">,
	    Option<"b", "own_parser", "toy::Spec", "toy::Spec()", "">,
	    ListOption<"c", "sizes", "unsigned", "">,
	    Option<"d", "abi", "toy::ABI", "toy::ABI::New", "", [{llvm::cl::values(
	      clEnumValN(::toy::ABI::Old, "1.0", "old, slow"), clEnumValN( ::toy::ABI::New,
	      "next-one", "new"))}]>,
	  ];
	}`)
	for docs, prose := range map[Docs]bool{DocsFull: true, DocsFacts: false} {
		pkg, err := renderPasses(t, docs, dump, dump)
		if err != nil {
			t.Fatal(err)
		}
		code := strings.Join(strings.Fields(strings.ReplaceAll(string(pkg.Content), "\n//", "")), " ")
		for part, want := range map[string]bool{
			"Lower toys.": prose, "How much to spare.": prose,
			"It runs on ops that implement FunctionOpInterface,": true, `pass.Nest("func.func", ToyToLLVM())`: true,
			`pass.Nest("func.func", X2dTile())`:                               true,
			`func ToyToLLVM() pass.Pass { return pass.Named("toy-to-llvm") }`: true, "func X2dTile(opts ...X2dTileOpts)": true,
			"The default is 0.30.": true, "Slack *float64": true, "OwnParser *string": true, "toy::Spec()": false, "Sizes []uint32": true,
			"ABI *X2dTileABI": true, `X2dTileABI1_0 X2dTileABI = "1.0"`: true, "The default is [X2dTileABINextOne].": true,
		} {
			if strings.Contains(code, part) != want {
				t.Errorf("with %s docs, having %q should be %v:\n%s", docs, part, want, pkg.Content)
			}
		}
	}
}

func TestFaultyPasses(t *testing.T) {
	for records, want := range map[string]string{
		`def A : Pass<"a-b">; def B : Pass<"a_b">;`:      `Passes.td:2: B: pass "a-b" and pass "a_b" would both be AB in Go`,
		`def A : Pass<"a">; def B : Pass<"a", "FooOp">;`: `B: the pass "a" is also defined at`,
		`def A : Pass<"">;`:                              "argument",
	} {
		if _, err := renderPasses(t, DocsFull, dumpOfPasses(t, records)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %q", records, err, want)
		}
	}
}
