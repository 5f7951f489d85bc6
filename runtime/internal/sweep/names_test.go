package sweep

import (
	"bytes"
	"debug/elf"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/aot"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
)

// libraryNames returns the names that LLVM's optimizer knows, and those that its code generators call.
func libraryNames(t *testing.T) []string {
	names := map[string]bool{}
	listing := mlirtest.Output(t, exec.Command(mlirtest.Tool(t, "llvm-tli-checker"), "--dump-tli", "--triple=x86_64-linux-gnu"))
	for _, m := range regexp.MustCompile(`available: '([^']+)'`).FindAllStringSubmatch(listing, -1) {
		names[m[1]] = true
	}
	optimizer := len(names)
	header, err := os.ReadFile(filepath.Join(mlirtest.Install(t).IncludeDir(), "llvm/IR/RuntimeLibcalls.inc"))
	expect.OK(t, err)
	for _, m := range regexp.MustCompile(`(?m)^  impl_\w+ = \d+, // (\S+)$`).FindAllSubmatch(header, -1) {
		names[string(m[1])] = true
	}
	if optimizer < 400 || len(names) < optimizer+400 {
		t.Fatalf("found only %d and %d names", optimizer, len(names)-optimizer)
	}
	return slices.Sorted(maps.Keys(names))
}

// needy has LLVM and MLIR call the library for its work, whatever the module defines.
const needy = `
func.func @needy(%x: f64, %n: index) -> (f64, f64, f32, f64, memref<?xi8>, memref<?xi8>, i64) {
  %log = math.log %x : f64
  %erf = math.erf %x : f64
  %single = arith.truncf %x : f64 to f32
  %power = math.powf %single, %single : f32
  %short = arith.truncf %x : f64 to bf16
  %rounded = arith.extf %short : bf16 to f64
  %seven = arith.constant 7 : i8
  %filled = memref.alloc(%n) : memref<?xi8>
  linalg.fill ins(%seven : i8) outs(%filled : memref<?xi8>)
  %copied = memref.alloc(%n) : memref<?xi8>
  memref.copy %filled, %copied : memref<?xi8> to memref<?xi8>
  %wide = arith.fptosi %x : f64 to i128
  %back = arith.trunci %wide : i128 to i64
  return %log, %erf, %power, %rounded, %filled, %copied, %back : f64, f64, f32, f64, memref<?xi8>, memref<?xi8>, i64
}`

// LLVM takes a function for the library's only if its type fits too, so each name is tried with the common ones.
var signatures = [][]string{
	{"f64", "f64"}, {"f32", "f32"}, {"f64", "f64", "f64"}, {"f32", "f32", "f32"}, {"i32", "i32"}, {"i64", "i64"},
	{"i64", "!llvm.ptr"}, {"i32", "!llvm.ptr", "!llvm.ptr"}, {"i32", "!llvm.ptr", "!llvm.ptr", "i64"},
}

// definitions returns a function of each name that returns its number, and one that calls it with constants.
func definitions(names []string, signature []string) string {
	constant := func(t string, n int) string {
		switch t[0] {
		case '!':
			return "llvm.mlir.addressof @text : !llvm.ptr"
		case 'f':
			return fmt.Sprintf("arith.constant %d.0 : %s", n, t)
		}
		return fmt.Sprintf("arith.constant %d : %s", n, t)
	}
	var text strings.Builder
	text.WriteString(`llvm.mlir.global private constant @text("ab\00")` + "\n")
	for i, name := range names {
		var parameters, args, setup []string
		for n, t := range signature[1:] {
			parameters, args = append(parameters, fmt.Sprintf("%%p%d: %s", n, t)), append(args, fmt.Sprintf("%%p%d", n))
			setup = append(setup, args[n]+" = "+constant(t, 2))
		}
		fmt.Fprintf(&text, "func.func @%q(%s) -> %s { %%r = %s  return %%r : %[3]s }\n", name, strings.Join(parameters, ", "), signature[0], constant(signature[0], 1000+i))
		fmt.Fprintf(&text, "func.func @caller%d() -> %s { %s  %%r = call @%q(%s) : (%s) -> %[2]s  return %%r : %[2]s }\n",
			i, signature[0], strings.Join(setup, " "), name, strings.Join(args, ", "), strings.Join(signature[1:], ", "))
	}
	return text.String()
}

func TestLibraryNames(t *testing.T) {
	need22(t)
	names := sample(libraryNames(t), 40)
	names = slices.Compact(slices.Sorted(slices.Values(append(names, "abs", "erf", "free", "log", "malloc", "memcpy", "memset", "pow", "powf", "__truncdfbf2", "__fixdfti"))))
	t.Logf("%d names", len(names))
	for _, signature := range sample(signatures, 4) {
		e, err := jit.NewEngine(expect.Module(t, definitions(names, signature)+needy))
		expect.OK(t, err)
		for i, name := range names {
			var args []any
			for _, parameter := range signature[1:] {
				args = append(args, goTypes[parameter])
			}
			direct, err := e.Call(name, args...)
			expect.OK(t, err)
			indirect, err := e.Call(fmt.Sprint("caller", i))
			expect.OK(t, err)
			if err := compare(flatten(nil, reflect.ValueOf(append(direct, indirect...))), []float64{float64(1000 + i), float64(1000 + i)}, 0); err != nil {
				t.Errorf("@%s of the type %v: %v", name, signature, err)
			}
		}
		const length = 300
		got, err := e.Call("needy", 2.5, length)
		expect.OK(t, err)
		want := slices.Concat([]float64{math.Log(2.5), math.Erf(2.5), math.Pow(2.5, 2.5), 2.5}, slices.Repeat([]float64{7}, 2*length), []float64{2})
		if err := compare(flatten(nil, reflect.ValueOf(got)), want, 1e-6); err != nil {
			t.Errorf("with definitions of the type %v: %v", signature, err)
		}
		e.Close()
	}

	var object bytes.Buffer
	expect.OK(t, aot.Compile(&object, expect.Module(t, definitions(names, signatures[0]))))
	file, err := elf.NewFile(bytes.NewReader(object.Bytes()))
	expect.OK(t, err)
	symbols, err := file.Symbols()
	expect.OK(t, err)
	exported := map[string]bool{}
	for _, symbol := range symbols {
		exported[symbol.Name] = elf.ST_BIND(symbol.Info) == elf.STB_GLOBAL && symbol.Section != elf.SHN_UNDEF
	}
	for _, name := range names {
		if !exported[name] {
			t.Errorf("the object file does not export %s", name)
		}
	}
}
