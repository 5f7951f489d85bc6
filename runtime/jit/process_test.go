package jit_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// This file tests what an engine does to the process around it.

func needLLVM(t *testing.T) {
	if sharesPython() {
		t.Skip("the library of Python's bindings gives no access to LLVM")
	}
}

func TestOutputReachesAPipeInOrder(t *testing.T) {
	if os.Getenv("JIT_TEST_CHILD") != "" {
		e := compile(t, `func.func private @putchar(i32) -> i32
		func.func private @between()
		func.func @f(%c: i32, %v: vector<2xf32>) {
		  %0 = call @putchar(%c) : (i32) -> i32
		  call @between() : () -> ()
		  vector.print %v : vector<2xf32>
		  vector.print %c : i32
		  return
		}`, calling("between", func() { fmt.Print("B") }))
		wantCall(t, e, "f", []any{'A', [2]float32{1.5, -2}})
		fmt.Print("end")
		os.Exit(0)
	}
	home := t.TempDir()
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(child.Environ(), "JIT_TEST_CHILD=1", "HOME="+home)
	if got := mlirtest.Output(t, child); got != "AB( 1.5, -2 )\n65\nend" {
		t.Errorf("the process printed %q", got)
	}
	if left, _ := filepath.Glob(home + "/*"); len(left) > 0 {
		t.Errorf("the process left %v", left)
	}
}

func TestOwnFunctionsWithLibraryNames(t *testing.T) {
	const text = `
	memref.global @y0 : memref<f64> = dense<4.0>
	func.func @pow(%a: f64, %b: f64) -> f64 attributes {llvm.emit_c_interface} {
	  %r = arith.addf %a, %b : f64
	  return %r : f64
	}
	func.func private @erf(%a: f64) -> f64 { return %a : f64 }
	func.func @f(%a: f64) -> (f64, f64) {
	  %g = memref.get_global @y0 : memref<f64>
	  %four = memref.load %g[] : memref<f64>
	  %two = arith.constant 2.0 : f64
	  %sum = call @pow(%four, %two) : (f64, f64) -> f64
	  %one = math.erf %a : f64
	  return %sum, %one : f64, f64
	}`
	e := compile(t, text)
	wantCall(t, e, "f", []any{100.0}, 6.0, 1.0)
	wantCall(t, e, "erf", []any{100.0}, 100.0)

	m := expect.Module(t, text)
	expect.OK(t, pass.Run(m.Operation(), jit.DefaultLowering()))
	for _, name := range []string{"pow", "_mlir_ciface_pow", "y0"} {
		if _, ok := m.Operation().LookupSymbol(name); !ok {
			t.Errorf("the default lowering has lost @%s", name)
		}
	}
	e, err := jit.NewEngine(m, jit.EngineOpts{Lowering: pass.Text("cse")})
	expect.OK(t, err)
	wantCall(t, e, "erf", []any{100.0}, 100.0)
	e.Close()
}

func TestEachEngineUsesItsOwnLibraries(t *testing.T) {
	const text = `func.func private @labs(i64) -> i64
	func.func private @mlirgo_test_which() -> i64
	func.func @f() -> (i64, i64) {
	  %n = arith.constant -5 : i64
	  %x = call @labs(%n) : (i64) -> i64
	  %y = call @mlirgo_test_which() : () -> i64
	  return %x, %y : i64, i64
	}`
	for n := range int64(2) {
		library := filepath.Join(t.TempDir(), "libown.so")
		cc(t, fmt.Sprintf("long labs(long x) { return %d; } long mlirgo_test_which(void) { return %[1]d; }", n), library, "-shared", "-fPIC", "-fno-builtin")
		wantCall(t, compile(t, text, jit.EngineOpts{Libraries: []string{library}}), "f", nil, n, n)
	}
}

func TestLinkagesAndConventions(t *testing.T) {
	var text strings.Builder
	heads := []string{"internal", "private", "weak", "linkonce_odr", "fastcc", "internal coldcc", "hidden", "preserve_mostcc"}
	for _, head := range heads {
		fmt.Fprintf(&text, "llvm.func %s @%q(%%x: i32, %%y: i32) -> i32 { %%r = llvm.sub %%x, %%y : i32  llvm.return %%r : i32 }\n", head, head)
	}
	for _, level := range []int{0, 2} {
		e := compile(t, text.String(), jit.EngineOpts{OptLevel: &level})
		for _, head := range heads {
			wantCall(t, e, head, []any{9, 2}, int32(7))
		}
	}
	_, err := jit.NewEngine(expect.Module(t, `llvm.func @absent()  llvm.func @f(%x: i128) { llvm.call @absent() : () -> ()  llvm.return }`))
	expect.Error(t, err, "uses @absent")
}

func TestThreadLocalGlobal(t *testing.T) {
	wantCall(t, compile(t, `llvm.mlir.global thread_local @own(7 : i32) : i32
	llvm.func @get() -> i32 {
	  %p = llvm.mlir.addressof @own : !llvm.ptr
	  %v = llvm.load %p : !llvm.ptr -> i32
	  llvm.return %v : i32
	}`), "get", nil, int32(7))
}

func TestFatalErrorsOfLLVMAreErrors(t *testing.T) {
	needLLVM(t)
	for body, want := range map[string]string{
		`%r = llvm.intr.powi(%x, %n) : (f64, i64) -> f64`:                                                        "POWI exponent",
		`%r = llvm.inline_asm "", "={nosuch}" : () -> f64`:                                                       "couldn't allocate output register",
		`%r = llvm.call_intrinsic "llvm.experimental.deoptimize.f64"(%x) : (f64) -> f64`:                         "cannot compile the module",
		`%t = llvm.call_intrinsic "llvm.sponentry.p0"() : () -> !llvm.ptr  %r = llvm.load %t : !llvm.ptr -> f64`: "cannot compile the module",
	} {
		if strings.Contains(body, "sponentry") && runtime.GOARCH != "amd64" {
			continue
		}
		_, err := jit.NewEngine(expect.Module(t, "llvm.func @f(%x: f64, %n: i64) -> f64 { "+body+"  llvm.return %r : f64 }"))
		if expect.Error(t, err, want); errors.Is(err, mlir.ErrCrashed) != strings.Contains(err.Error(), "LLVM crashed") {
			t.Errorf("%v is of the wrong kind", err)
		}
	}
	wantCall(t, compile(t, square), "square", []any{3}, int32(9))
}

// lifecycle has two constructors and a destructor, which give their number to @note.
func lifecycle() string {
	list := func(op, attribute, names, priorities, data string) string {
		text := fmt.Sprintf("%s = [%s], priorities = [%s]", attribute, names, priorities)
		if mlir.Version() < 21 {
			return fmt.Sprintf("llvm.mlir.%s {%s}\n", op, text)
		}
		return fmt.Sprintf("llvm.mlir.%s %s, data = [%s]\n", op, text, data)
	}
	text := "llvm.func @note(i32)\nllvm.func @pow() { llvm.return }\n" +
		list("global_ctors", "ctors", "@f2, @f1", "300 : i32, 200 : i32", "#llvm.zero, #llvm.zero") + list("global_dtors", "dtors", "@f3", "200 : i32", "#llvm.zero")
	for n := 1; n <= 3; n++ {
		text += fmt.Sprintf("llvm.func internal @f%d() { %%n = llvm.mlir.constant(%[1]d : i32) : i32  llvm.call @note(%%n) : (i32) -> ()  llvm.return }\n", n)
	}
	return text
}

func TestConstructorsAndDestructors(t *testing.T) {
	notes := ""
	e := compile(t, lifecycle(), calling("note", func(n int32) { notes += fmt.Sprint(n) }))
	var object bytes.Buffer
	err := e.WriteObject(&object)
	notes += "-"
	if e.Close(); notes != "12-3" {
		t.Errorf("the engine ran %s", notes)
	}
	if sharesPython() {
		expect.Error(t, err, "that needs MLIR's own libraries")
		return
	}
	expect.OK(t, err)
	t.Chdir(t.TempDir())
	expect.OK(t, os.WriteFile("module.o", object.Bytes(), 0o666))
	cc(t, "#include <stdio.h>\nvoid _mlir_pow(void **); void note(int n) { printf(\"%d\", n); }\nint main() { _mlir_pow(0); printf(\"-\"); }", "program", "module.o")
	if got := mlirtest.Output(t, exec.Command("./program")); got != "12-3" {
		t.Errorf("the program ran %s", got)
	}
}

func TestObjectIsNotForAnotherMachine(t *testing.T) {
	e := compile(t, `module attributes {llvm.target_triple = "s390x-unknown-linux-gnu"} {`+square+`}`)
	expect.Error(t, e.WriteObject(new(bytes.Buffer)), "the module is for s390x-unknown-linux-gnu")
}
