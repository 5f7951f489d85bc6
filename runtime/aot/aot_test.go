package aot_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/aot"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
)

func TestMain(m *testing.M) {
	if strings.Contains(os.Getenv("CGO_CPPFLAGS"), "-DMLIRGO_PYTHON") {
		os.Args = append(os.Args, "-test.run=WithoutLLVM")
	}
	m.Run()
}

func TestWithoutLLVM(t *testing.T) {
	err := aot.Compile(new(bytes.Buffer), expect.Module(t, ""))
	if sharesPython := strings.Contains(os.Getenv("CGO_CPPFLAGS"), "-DMLIRGO_PYTHON"); errors.Is(err, errors.ErrUnsupported) != sharesPython {
		t.Errorf("got the error %v", err)
	}
}

// write compiles a module to the file "module" in a new current folder.
func write(t *testing.T, text string, opts aot.CompileOpts) string {
	t.Helper()
	var file bytes.Buffer
	expect.OK(t, aot.Compile(&file, expect.Module(t, text), opts))
	t.Chdir(t.TempDir())
	expect.OK(t, os.WriteFile("module", file.Bytes(), 0o666))
	return file.String()
}

func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	return mlirtest.Output(t, exec.Command(mlirtest.Tool(t, name), args...))
}

func wantMatches(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		pattern, unwanted := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile(pattern).MatchString(text) == unwanted {
			t.Errorf("is %q there: want %v, in\n%s", pattern, !unwanted, text)
		}
	}
}

const library = `
func.func private @elsewhere(i32) -> i32
func.func private @hidden(%x: i32) -> i32 attributes {no_inline} {
  %y = call @elsewhere(%x) : (i32) -> i32
  return %y : i32
}
func.func @abs(%x: i32) -> i32 {
  %y = call @hidden(%x) : (i32) -> i32
  %z = arith.muli %x, %y : i32
  return %z : i32
}
func.func @double(%m: memref<8xf32>) -> memref<8xf32> {
  %new = memref.alloc() : memref<8xf32>
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<8xf32>, vector<8xf32>
  %w = arith.addf %v, %v : vector<8xf32>
  vector.store %w, %new[%c0] : memref<8xf32>, vector<8xf32>
  return %new : memref<8xf32>
}`

func TestProgramNeedsOnlyTheCLibrary(t *testing.T) {
	write(t, library+`
	func.func private @erf(%x: f64) -> f64 { return %x : f64 }
	func.func @show(%x: f64) {
	  %own = call @erf(%x) : (f64) -> f64
	  %short = arith.truncf %own : f64 to bf16
	  %rounded = arith.extf %short : bf16 to f64
	  %one = math.erf %x : f64
	  %pair = tensor.from_elements %rounded, %one : tensor<2x1xf64>
	  %padded = tensor.pad %pair low[0, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f64 } : tensor<2x1xf64> to tensor<2x2xf64>
	  %c0 = arith.constant 0 : index
	  %v = vector.transfer_read %padded[%c0, %c0], %x : tensor<2x2xf64>, vector<2x2xf64>
	  vector.print %v : vector<2x2xf64>
	  return
	}`, aot.CompileOpts{})
	wantMatches(t, tool(t, "llvm-nm", "module"), `T abs\n`, `U elsewhere\n`, `U erf\n`, `!T hidden`)
	cc := exec.Command("cc", "-fno-builtin", "-o", "program", "module", "-x", "c", "-", "-lm")
	cc.Stdin = strings.NewReader(`#include <stdio.h>
		int abs(int); void show(double); int elsewhere(int x) { return x + 1; }
		int main() { printf("%d ", abs(-4)); show(259); }`)
	mlirtest.Output(t, cc)
	if got, want := mlirtest.Output(t, exec.Command("./program")), "12 ( ( 259, 260 ), ( 259, 1 ) )\n"; got != want {
		t.Errorf("the program printed %q, want %q", got, want)
	}
}

func TestOtherMachines(t *testing.T) {
	write(t, library, aot.CompileOpts{Triple: "aarch64-linux-gnu"})
	wantMatches(t, tool(t, "llvm-objdump", "-dr", "module"), "elf64-littleaarch64", `fadd\s+v\d+\.4s`, `R_AARCH64_(CALL|JUMP)26\s+elsewhere`, `<abs>:`)
	write(t, `module attributes {llvm.target_triple = "arm64-apple-macosx"} {`+library+`}`, aot.CompileOpts{})
	wantMatches(t, tool(t, "llvm-objdump", "-t", "module"), "mach-o arm64", ` _abs\n`)
	wantMatches(t, write(t, library, aot.CompileOpts{Triple: "wasm32-wasi", Format: aot.Assembly}), `functype\s+malloc \(i32\) -> \(i32\)`)
	wantMatches(t, write(t, `llvm.func @id() -> i32 { %id = nvvm.read.ptx.sreg.tid.x : i32  llvm.return %id : i32 }`,
		aot.CompileOpts{Triple: "nvptx64-nvidia-cuda", Format: aot.Assembly}), `%tid\.x`)
}

func TestCodeIsPortableUnlessAsked(t *testing.T) {
	const triple = "x86_64-linux-gnu"
	wantMatches(t, write(t, library, aot.CompileOpts{Triple: triple, Format: aot.Assembly}), `\saddps\s+%xmm`, "!ymm")
	wantMatches(t, write(t, library, aot.CompileOpts{Triple: triple, Format: aot.Assembly, CPU: "x86-64-v3"}), `vaddps\s+%ymm`)
	wantMatches(t, write(t, library, aot.CompileOpts{Triple: triple, Format: aot.Assembly, Features: "+sse4.2,+avx"}), `vaddps\s+%ymm`)
	if runtime.GOARCH == "amd64" {
		wantMatches(t, write(t, library, aot.CompileOpts{Format: aot.Assembly, CPU: "native", Features: "-avx"}), "!ymm")
	}
}

func TestLLVMIR(t *testing.T) {
	opts := aot.CompileOpts{Format: aot.LLVMIR, Triple: "aarch64-linux-gnu", CPU: "neoverse-n1"}
	patterns := []string{`triple = "aarch64-unknown-linux-gnu"`, `"target-cpu"="neoverse-n1"`, `define .*@abs\(`}
	wantMatches(t, write(t, library, opts), append(patterns, "tail call")...)
	opts.Format, opts.OptLevel = aot.Bitcode, new(0)
	write(t, library, opts)
	wantMatches(t, tool(t, "llvm-dis", "-o", "-", "module"), append(patterns, "!tail call")...)
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text string
		opts aot.CompileOpts
		want string
	}{
		{library, aot.CompileOpts{Triple: "z80-nowhere"}, "z80"},
		{library, aot.CompileOpts{Triple: "x86_64-linux-gnu", CPU: "pentium9"}, `has no CPU "pentium9"`},
		{library, aot.CompileOpts{Triple: "aarch64-linux-gnu", Features: "+neon,+avx2"}, `has no feature "avx2"`},
		{library, aot.CompileOpts{Features: "avx2"}, `the feature "avx2" must start with + or -`},
		{library, aot.CompileOpts{Triple: "s390x-linux-gnu", CPU: "native"}, `the CPU "native" is this machine's`},
		{library, aot.CompileOpts{Triple: "x86_64-linux-gnu", CPU: "i386"}, "64-bit code requested"},
		{library, aot.CompileOpts{CPU: "a\x00"}, "hold a zero byte"},
		{library, aot.CompileOpts{Format: 9}, "there is no Format 9"},
		{library, aot.CompileOpts{OptLevel: new(-1)}, "OptLevel is -1"},
		{`llvm.func @f() { llvm.call_intrinsic "llvm.x86.sse2.pause"() : () -> ()  llvm.return }`, aot.CompileOpts{Triple: "aarch64-linux-gnu"},
			"op is for x86, but the code is for aarch64-unknown-linux-gnu"},
		{`func.func @tanh(%x: f64) -> f64 { %y = math.tanh %x : f64  return %y : f64 }`, aot.CompileOpts{},
			"-:1:1: the module exports @tanh, and its code also needs the C library's tanh"},
	} {
		var file bytes.Buffer
		if expect.Error(t, aot.Compile(&file, expect.Module(t, c.text), c.opts), c.want); file.Len() > 0 {
			t.Errorf("%d bytes were written before %q", file.Len(), c.want)
		}
	}
	expect.Panic(t, "the writer is nil", func() { aot.Compile(nil, expect.Module(t, "")) })
}
