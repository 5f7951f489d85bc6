package jit_test

import (
	"bytes"
	"debug/elf"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

const square = `func.func @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}`

// sharesPython reports whether the test links the Python bindings' MLIR, which has no access to LLVM.
func sharesPython() bool { return strings.Contains(os.Getenv("CGO_CPPFLAGS"), "-DMLIRGO_PYTHON") }

func TestDefaultLoweringCoversItsDialects(t *testing.T) {
	e := compile(t, `
	func.func @loops(%m: memref<?xf64>) -> f64 {
	  %c0 = index.constant 0
	  %n = memref.dim %m, %c0 : memref<?xf64>
	  %zero = arith.constant 0.0 : f64
	  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> f64 {
	    %x = affine.load %m[%i] : memref<?xf64>
	    %t = arith.addf %s, %x : f64
	    affine.yield %t : f64
	  }
	  %negative = arith.cmpf olt, %sum, %zero : f64
	  %r = scf.if %negative -> f64 {
	    %poison = ub.poison : f64
	    scf.yield %poison : f64
	  } else {
	    %root = math.sqrt %sum : f64
	    scf.yield %root : f64
	  }
	  return %r : f64
	}
	func.func @numbers(%x: f64, %z: complex<f64>, %a: i32, %b: i32) -> (f64, complex<f64>, i32) {
	  %erf = math.erf %x : f64
	  %square = complex.mul %z, %z : complex<f64>
	  %up = arith.ceildivsi %a, %b : i32
	  return %erf, %square, %up : f64, complex<f64>, i32
	}
	func.func @vectors(%m: memref<2x4xi32>) -> i32 {
	  %c0 = arith.constant 0 : index
	  %pad = arith.constant 0 : i32
	  %v = vector.transfer_read %m[%c0, %c0], %pad : memref<2x4xi32>, vector<2x4xi32>
	  %row = vector.extract %v[1] : vector<4xi32> from vector<2x4xi32>
	  %sum = vector.reduction <add>, %row : vector<4xi32> into i32
	  return %sum : i32
	}
	func.func @tensors(%t: tensor<?xi32>, %x: i32) -> (tensor<?xi32>, tensor<?xi32>, tensor<2xi32>) {
	  %c0 = arith.constant 0 : index
	  %changed = tensor.insert %x into %t[%c0] : tensor<?xi32>
	  %constant = arith.constant dense<[5, 6]> : tensor<2xi32>
	  return %changed, %t, %constant : tensor<?xi32>, tensor<?xi32>, tensor<2xi32>
	}`)
	wantCall(t, e, "loops", []any{[]float64{4, 5, 7}}, 4.0)
	wantCall(t, e, "numbers", []any{math.Inf(1), 1 + 2i, 7, 2}, 1.0, -3+4i, int32(4))
	wantCall(t, e, "vectors", []any{[]int32{1, 2, 3, 4, 5, 6, 7, 8}}, int32(26))
	wantCall(t, e, "tensors", []any{[]int32{1, 2}, 9}, jit.NewMemRef([]int32{9, 2}, 2), jit.NewMemRef([]int32{1, 2}, 2), jit.NewMemRef([]int32{5, 6}, 2))
}

func TestEngineIsIndependentOfTheModule(t *testing.T) {
	m := expect.Module(t, square)
	before, op := m.String(), expect.First(t, m.Operation(), "arith.muli")
	var engines []*jit.Engine
	for _, level := range []int{0, 3} {
		e, err := jit.NewEngine(m, jit.EngineOpts{OptLevel: &level, Lowering: pass.Text("convert-to-llvm")})
		expect.OK(t, err)
		engines = append(engines, e)
	}
	if expect.IR(t, m, before); !op.IsValid() {
		t.Error("a handle into the module went stale")
	}
	m.Context().Close()
	e := engines[0]
	wantCall(t, engines[1], "square", []any{6}, int32(36))
	runtime.GC() // frees the other one
	wantCall(t, e, "square", []any{7}, int32(49))

	_, err := e.Call("cube", 2)
	expect.Error(t, err, "cannot call @cube: the module defines no such function; it has @square")
	e.Close()
	e.Close()
	expect.Panic(t, "use of a stale jit.Engine: it was closed", func() { e.Call("square", 1) })
	expect.Panic(t, "use of a stale jit.Engine", func() { e.WriteObject(new(bytes.Buffer)) })
	expect.Panic(t, "nil or zero jit.Engine", func() { new(jit.Engine).Call("square", 1) })
	expect.Panic(t, "use of a stale Module", func() { jit.NewEngine(m) })
}

func TestRefusedModules(t *testing.T) {
	assembly, foreign := "invalid inline assembly: ", "aarch64.hint"
	if sharesPython() {
		assembly = "cannot check its inline assembly"
	}
	if runtime.GOARCH == "arm64" {
		foreign = "x86.sse2.pause"
	}
	type refusal struct {
		text string
		opts jit.EngineOpts
		want string
	}
	cases := []refusal{
		{square, jit.EngineOpts{Lowering: pass.Text("cse")}, "cannot lower the module: -:1:1: 'func.func' op is not lowered to the llvm dialect"},
		{square, jit.EngineOpts{Lowering: pass.Text("convert-to-lvm")}, `cannot lower the module: invalid pipeline`},
		{`func.func @f(%x: index) -> index { %y = arith.muli %x, %x : index  return %y : index }`,
			jit.EngineOpts{Lowering: pass.Text("convert-arith-to-llvm,convert-func-to-llvm")}, "must end with reconcile-unrealized-casts"},
		{square, jit.EngineOpts{OptLevel: new(4)}, "OptLevel is 4, but must be from 0 to 3"},
		{square, jit.EngineOpts{Libraries: []string{"libabsent.so"}}, "cannot load a library: libabsent.so: cannot open shared object file"},
		{square, jit.EngineOpts{Libraries: []string{"engine.go"}}, "engine.go: invalid ELF header"},
		{square, jit.EngineOpts{Libraries: []string{""}}, `"" is not the name of a library`},
	}
	for body, want := range map[string]string{
		`%r = shape.const_size 1  func.call @use(%r) : (!shape.size) -> ()`:                                                 "is not lowered to the llvm dialect",
		`%id = nvvm.read.ptx.sreg.tid.x : i32  nvvm.barrier0`:                                                               "op is for a GPU",
		`%id = gpu.thread_id x  func.call @index(%id) : (index) -> ()`:                                                      "'gpu.thread_id' op is for a GPU",
		`llvm.call_intrinsic "llvm.amdgcn.s.barrier"() : () -> ()`:                                                          "'llvm.call_intrinsic' op is for a GPU",
		`llvm.call_intrinsic "llvm.` + foreign + `"() : () -> ()`:                                                           "but the JIT compiles for this machine's",
		`llvm.call_intrinsic "llvm.no.such"() : () -> ()`:                                                                   "could not find LLVM intrinsic",
		`llvm.inline_asm has_side_effects "no such instruction", "" : () -> ()`:                                             assembly,
		`func.call @absent() : () -> ()`:                                                                                    "uses @absent, which neither the module, this program nor EngineOpts.Libraries defines",
		`%m = memref.get_global @elsewhere : memref<i32>  %c = arith.constant 1 : i32  memref.store %c, %m[] : memref<i32>`: "uses @elsewhere",
	} {
		text := "func.func private @absent() func.func private @index(index) memref.global @elsewhere : memref<i32>\nfunc.func @f() { " + body + "\nreturn }"
		if strings.Contains(body, "@use") {
			text += " func.func private @use(!shape.size)"
		}
		cases = append(cases, refusal{text: text, want: want})
	}
	if runtime.GOARCH == "amd64" {
		cases = append(cases, refusal{text: identities("vector<[4]xf32>"), want: "uses the scalable vector<[4]xf32>"})
	}
	for _, c := range cases {
		_, err := jit.NewEngine(expect.Module(t, c.text), c.opts)
		expect.Error(t, err, c.want)
	}

	m := expect.Module(t, square)
	expect.First(t, m.Operation(), "func.return").Erase()
	_, err := jit.NewEngine(m)
	expect.Error(t, err, "invalid IR")
}

func TestFunctionsThatGoCannotCall(t *testing.T) {
	e := compile(t, identities("i128", "f16", "memref<2xvector<4xf32>>", "memref<2xf32, 1>")+`
	llvm.func @pair(%p: !llvm.struct<(i32, i32)>) { llvm.return }
	llvm.func @variadic(%x: i32, ...) { llvm.return }
	llvm.func cc_10 @haskell(%x: i64) { llvm.return }
	llvm.func @lowered(%x: i32, %y: f64) -> f64 { llvm.return %y : f64 }`)
	wantCall(t, e, "lowered", []any{1, 2.5}, 2.5)
	for name, want := range map[string]string{
		"i128":                    "its signature has the type i128, for which there is no Go value",
		"f16":                     "the type f16, for which there is no Go value",
		"memref<2xvector<4xf32>>": "for which there is no Go value",
		"memref<2xf32, 1>":        "a call needs MLIR's default convention",
		"pair":                    "give NewEngine the module before it is lowered",
		"variadic":                "has more than scalars, pointers and vectors",
		"haskell":                 "its calling convention cc_10 is not for ordinary calls",
	} {
		_, err := e.Call(name, 0)
		expect.Error(t, err, want)
	}
	for _, option := range []string{"use-bare-ptr-memref-call-conv", "index-bitwidth=32"} {
		e := compile(t, identities("memref<2xf32>"), jit.EngineOpts{Lowering: pass.Text("convert-func-to-llvm{" + option + "},reconcile-unrealized-casts")})
		_, err := e.Call("memref<2xf32>", []float32{1, 2})
		expect.Error(t, err, "the lowering turned its type (memref<2xf32>) -> memref<2xf32> into !llvm.func<")
	}
}

func TestGlobalConstructorsAndAssembly(t *testing.T) {
	data := ", data = [#llvm.zero]"
	list := "ctors = [@setup], priorities = [0 : i32]" + data
	if mlir.Version() < 21 {
		list = "{" + strings.TrimSuffix(list, data) + "}"
	}
	nop := `llvm.inline_asm has_side_effects "nop", "" : () -> ()`
	if sharesPython() {
		nop = ""
	}
	wantCall(t, compile(t, `
	llvm.mlir.global internal @state(0 : i32) : i32
	llvm.mlir.global_ctors `+list+`
	llvm.func @setup() {
	  %p = llvm.mlir.addressof @state : !llvm.ptr
	  %v = llvm.mlir.constant(42 : i32) : i32
	  llvm.store %v, %p : i32, !llvm.ptr
	  `+nop+`
	  llvm.return
	}
	llvm.func @get() -> i32 {
	  %p = llvm.mlir.addressof @state : !llvm.ptr
	  %v = llvm.load %p : !llvm.ptr -> i32
	  llvm.return %v : i32
	}`), "get", nil, int32(42))
}

// cc compiles C source with the compiler that cgo uses.
func cc(t *testing.T, source, output string, args ...string) {
	compiler := strings.Fields(mlirtest.Output(t, exec.Command("go", "env", "CC")))
	cmd := exec.Command(compiler[0], slices.Concat(compiler[1:], args, []string{"-o", output, "-x", "c", "-"})...)
	cmd.Stdin = strings.NewReader(source)
	mlirtest.Output(t, cmd)
}

func TestLibraries(t *testing.T) {
	const text = `
	func.func private @mlirgo_test_triple(i32) -> i32
	func.func private @abs(i32) -> i32
	func.func @f(%x: i32) -> i32 {
	  %y = call @mlirgo_test_triple(%x) : (i32) -> i32
	  %z = call @abs(%y) : (i32) -> i32
	  return %z : i32
	}`
	t.Chdir(t.TempDir())
	cc(t, "int mlirgo_test_triple(int x) { return 3 * x; }", "libtriple.so", "-shared", "-fPIC")
	wantCall(t, compile(t, text, jit.EngineOpts{Libraries: []string{"libtriple.so", "./libtriple.so"}}), "f", []any{-5}, int32(15))

	runner, _ := filepath.Glob(filepath.Join(mlirtest.Install(t).LibDir(), "libmlir_c_runner_utils.so*"))
	if !sharesPython() { // then the loader looks beside the bindings
		runner[0] = filepath.Base(runner[0])
	}
	e := compile(t, `func.func @copy(%from: memref<2xi32, strided<[2]>>, %to: memref<2xi32>) {
	  memref.copy %from, %to : memref<2xi32, strided<[2]>> to memref<2xi32>
	  return
	}`, jit.EngineOpts{Libraries: runner[:1]})
	to := make([]int32, 2)
	wantCall(t, e, "copy", []any{jit.MemRef[int32]{Data: []int32{1, 2, 3}, Shape: []int{2}, Strides: []int{2}}, to})
	if !slices.Equal(to, []int32{1, 3}) {
		t.Errorf("got %v", to)
	}
}

func TestObjectLinksIntoACProgram(t *testing.T) {
	var object bytes.Buffer
	expect.OK(t, compile(t, square).WriteObject(&object))
	if file, err := elf.NewFile(bytes.NewReader(object.Bytes())); err != nil || file.Type != elf.ET_REL {
		t.Fatalf("not an object file: %v", err)
	}
	t.Chdir(t.TempDir())
	expect.OK(t, os.WriteFile("square.o", object.Bytes(), 0o666))
	cc(t, "#include <stdio.h>\nint square(int);\nint main() { printf(\"%d\", square(12)); }", "program", "square.o")
	if got := mlirtest.Output(t, exec.Command("./program")); got != "144" {
		t.Errorf("the program printed %q", got)
	}
	expect.Error(t, compile(t, "").WriteObject(&object), "the module has no function")
}

func TestLLVMIRMatchesTranslate(t *testing.T) {
	const lowering = "builtin.module(convert-arith-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)"
	got, err := jit.LLVMIR(expect.Module(t, square), jit.LLVMIROpts{Lowering: pass.Text(lowering)})
	if sharesPython() {
		expect.Error(t, err, "that needs MLIR's own libraries")
		return
	}
	cmd := exec.Command(mlirtest.Tool(t, "mlir-translate"), "--mlir-to-llvmir")
	cmd.Stdin = strings.NewReader(mlirtest.Opt(t, square, "--pass-pipeline="+lowering))
	if want := mlirtest.Output(t, cmd); got != want {
		t.Errorf("got the error %v and\n%s\nwant\n%s", err, got, want)
	}
	_, err = jit.LLVMIR(expect.Module(t, `llvm.func @f() { llvm.call_intrinsic "llvm.no.such"() : () -> ()  llvm.return }`))
	expect.Error(t, err, "cannot translate the module to LLVM IR")
}
