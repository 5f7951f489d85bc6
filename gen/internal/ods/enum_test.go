package ods

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

const bitEnums = `
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Bits_Dialect : Dialect { let name = "bits"; let cppNamespace = "::bits"; }

def Bits_NopOp : Op<Bits_Dialect, "nop">;

def A : I32BitEnumAttrCaseBit<"a", 0>;
def B : I32BitEnumAttrCaseBit<"b", 1>;
def C : I32BitEnumAttrCaseBit<"c", 2>;
def D : I32BitEnumAttrCaseBit<"d", 3>;
def Early : I32BitEnumAttrCaseGroup<"early", [D]>;
def AlsoC : I32BitEnumAttrCaseBit<"alsoC", 2>;
def OnlyA : I32BitEnumAttrCaseGroup<"onlyA", [A]>;
def AB : I32BitEnumAttrCaseGroup<"ab", [A, B]>;
def BD : I32BitEnumAttrCaseGroup<"bd", [B, D]>;
def PlainBC : I32BitEnumAttrCase<"plainBC", 6>;
def PlainB : I32BitEnumAttrCase<"plainB", 2>;
def Unprinted : I32BitEnumAttrCase<"unprinted", 16>;

class Bits<string name, bit primary>
    : I32BitEnumAttr<name, "", [Early, A, B, C, AlsoC, D, OnlyA, AB, BD, PlainBC, PlainB, Unprinted]> {
  let cppNamespace = "::bits";
  let printBitEnumPrimaryGroups = primary;
}
def Grouped : Bits<"Grouped", 1>;
def Flat : Bits<"Flat", 0>;
`

// cppStep is one statement of a stringify function that mlir-tblgen writes.
var cppStep = regexp.MustCompile(`if \((\d+)u == \(\d+u & val\)\)( \{)?\s+strs.push_back\("(\w+)"\)`)

func TestBitEnumsPrintAsInCPlusPlus(t *testing.T) {
	file := filepath.Join(t.TempDir(), "Bits.td")
	if err := os.WriteFile(file, []byte(bitEnums), 0o666); err != nil {
		t.Fatal(err)
	}
	include := mlirtest.Install(t).IncludeDir()
	for name, file := range map[string]string{"bits": file, "llvm": filepath.Join(include, "mlir/Dialect/LLVMIR/LLVMOps.td")} {
		dialect, err := Load([]*tblgenjson.Dump{mlirtest.Dump(t, file)}, name)
		if err != nil {
			t.Fatal(err)
		}
		cpp := mlirtest.Output(t, exec.Command(mlirtest.Tool(t, "mlir-tblgen"), "--gen-enum-defs", "-I", include, file))
		checked := 0
		for _, e := range dialect.Enums {
			if e.Bits {
				_, function, _ := strings.Cut(cpp, "std::string stringify"+e.Class+"(")
				function, _, _ = strings.Cut(function, "\n}")
				compareWithCPlusPlus(t, e, cppStep.FindAllStringSubmatch(function, -1))
				checked++
			}
		}
		if checked < 2 {
			t.Errorf("%s has %d bit enums", name, checked)
		}
	}
}

func compareWithCPlusPlus(t *testing.T, e *Enum, steps [][]string) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var value uint64
		for range 1 + random.IntN(5) {
			value |= e.Cases[random.IntN(len(e.Cases))].Value
		}
		var want []string
		rest, lost := value, value
		for _, step := range steps {
			if bits, _ := strconv.ParseUint(step[1], 10, 64); rest&bits == bits {
				want, lost = append(want, step[3]), lost&^bits
				if step[2] != "" {
					rest &^= bits
				}
			}
		}
		// Go keeps the one case that C++ cannot print, so that a constructor does not drop it.
		if lost != 0 {
			want = append(want, "unprinted")
		}
		if got, ok := e.Format(value); value != 0 && (!ok || got != strings.Join(want, e.Separator)) {
			t.Fatalf("%s(%#x) is %q, want %q", e.Class, value, got, want)
		}
	}
}
