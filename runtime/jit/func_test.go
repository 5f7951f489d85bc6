package jit_test

import (
	"errors"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func typed[F any](t testing.TB, e *jit.Engine, name string) F {
	t.Helper()
	f, err := jit.Func[F](e, name)
	expect.OK(t, err)
	return f
}

const forTypedCalls = matmul + `
func.func @scale(%n: i8, %x: f32, %negate: i1) -> f32 {
  %m = arith.sitofp %n : i8 to f32
  %y = arith.mulf %m, %x : f32
  %z = arith.negf %y : f32
  %r = arith.select %negate, %z, %y : f32
  return %r : f32
}
func.func @rank(%m: memref<*xf32>) -> index {
  %r = memref.rank %m : memref<*xf32>
  return %r : index
}
llvm.func @next(%p: !llvm.ptr) -> !llvm.ptr {
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return %q : !llvm.ptr
}`

func TestTypedCalls(t *testing.T) {
	e := compile(t, forTypedCalls)
	scale := typed[func(int8, float32, bool) float32](t, e, "scale")
	multiply := typed[func(a, b, c jit.MemRef[float32]) error](t, e, "matmul")
	rank := typed[func(jit.MemRef[float32]) int](t, e, "rank")
	next := typed[func(*int32) *int32](t, e, "next")
	a, b, c := jit.NewMemRef([]float32{1, 2}, 1, 2), jit.NewMemRef([]float32{3, 4}, 2, 1), jit.NewMemRef([]float32{0}, 1, 1)
	pair := new([2]int32)
	allocations := testing.AllocsPerRun(100, func() {
		c.Data[0] = 0
		if err := multiply(a, b, c); err != nil || c.Data[0] != 11 || scale(-3, 1.5, true) != 4.5 || rank(a) != 2 || next(&pair[0]) != &pair[1] {
			t.Fatalf("a result is wrong: %v, %v, %v, %v", err, c.Data, scale(-3, 1.5, true), rank(a))
		}
	})
	info, _ := debug.ReadBuildInfo()
	withRace := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) // which moves values to the heap
	if allocations != 0 && runtime.GOARCH == "amd64" && !withRace {
		t.Errorf("the calls allocate %v times", allocations)
	}
	if got := typed[func(a, b, c jit.MemRef[float32]) []float32](t, e, "tensors")(a, b, c); !slices.Equal(got, []float32{22}) {
		t.Errorf("got %v", got)
	}

	const misfit = "argument 1 is memref<?x?xf32>: the shape [2 2] does not fit a slice of length 2"
	wrong := jit.NewMemRef(b.Data, 2, 2)
	expect.Error(t, multiply(a, wrong, c), "cannot call @matmul: "+misfit)
	expect.Panic(t, misfit, func() { typed[func(a, b, c jit.MemRef[float32])](t, e, "matmul")(a, wrong, c) })
	_, err := typed[func(a, b, c jit.MemRef[float32]) (jit.MemRef[float32], error)](t, e, "tensors")(a, wrong, c)
	expect.Error(t, err, "does not fit a slice of length 2")

	e.Close()
	if err := mlir.Try(func() { scale(1, 1, true) }); !errors.Is(err, mlir.ErrStale) {
		t.Errorf("a call after Close gave %v", err)
	}
}

func TestFloatsOnOneSideOnly(t *testing.T) {
	e := compile(t, `func.func @float(%n: i64) -> f64 { %x = arith.sitofp %n : i64 to f64  return %x : f64 }
	func.func @integer(%x: f64) -> i64 { %n = arith.fptosi %x : f64 to i64  return %n : i64 }`)
	if x, n := typed[func(int) float64](t, e, "float")(3), typed[func(float64) int](t, e, "integer")(7.5); x != 3 || n != 7 {
		t.Errorf("got %v and %v", x, n)
	}
}

func refusal[F any](e *jit.Engine, name string) error {
	_, err := jit.Func[F](e, name)
	return err
}

func TestTypesThatDoNotFit(t *testing.T) {
	e := compile(t, forTypedCalls)
	for want, err := range map[string]error{
		"the module defines no such function":                          refusal[func()](e, "absent"),
		"int is not the type of a function":                            refusal[int](e, "scale"),
		"a fixed number of arguments":                                  refusal[func(...int)](e, "scale"),
		"the Go type is func(int8), but its type is (i8, f32, i1) -> ": refusal[func(int8)](e, "scale"),
		"argument 0 is i8: got int, want int8":                         refusal[func(int, float32, bool) float32](e, "scale"),
		"result 0 is f32: got float64, want float32":                   refusal[func(int8, float32, bool) float64](e, "scale"),
		"got []float64, want []float32 or jit.MemRef[float32]":         refusal[func([]float64) int](e, "rank"),
		"got *jit.MemRef[float32]":                                     refusal[func(*jit.MemRef[float32]) int](e, "rank"),
		"got struct { jit.MemRef[float32] }":                           refusal[func(struct{ jit.MemRef[float32] }) int](e, "rank"),
		"a slice has no shape":                                         refusal[func(a, b, c []float32)](e, "matmul"),
	} {
		expect.Error(t, err, want)
	}
}

// These arguments and results fill Go's registers of both kinds, and go on to its stack.
func TestTypedCallsFollowGosConvention(t *testing.T) {
	const types = "i8, vector<3xi16>, complex<f32>, i1, i64, vector<1xf32>, i16, ui8, i32, index, !llvm.ptr, i8, i16, i8, " +
		"complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, f32, complex<f32>, f64, f32"
	type echo = func(int8, [3]int16, complex64, bool, int64, [1]float32, int16, uint8, int32, int, unsafe.Pointer, int8, int16, int8,
		complex128, complex128, complex128, complex128, complex128, float32, complex64, float64, float32,
	) (int8, [3]int16, complex64, bool, int64, [1]float32, int16, uint8, int32, int, unsafe.Pointer, int8, int16, int8,
		complex128, complex128, complex128, complex128, complex128, float32, complex64, float64, float32, error)
	args := []any{int8(-1), [3]int16{2, 3, 4}, complex64(5 + 6i), true, int64(-7), [1]float32{8}, int16(9), uint8(200), int32(-11), 12,
		unsafe.Pointer(t), int8(13), int16(-14), int8(15), 16 + 1i, 17 + 2i, 18 + 3i, 19 + 4i, 20 + 5i, float32(21), complex64(22 + 23i), 24.0, float32(25)}
	var values []reflect.Value
	for _, arg := range args {
		values = append(values, reflect.ValueOf(arg))
	}
	// The way back goes through a Go function, which so sees the same types.
	back := reflect.MakeFunc(reflect.TypeFor[echo](), func(in []reflect.Value) []reflect.Value {
		return append(in, reflect.Zero(reflect.TypeFor[error]()))
	})
	e := compile(t, forwarder(types), jit.EngineOpts{Functions: map[string]any{"back": back.Interface()}})
	for i, got := range reflect.ValueOf(typed[echo](t, e, "forward")).Call(values) {
		if want := append(args, nil)[i]; got.Interface() != want {
			t.Errorf("result %d is %v, want %v", i, got, want)
		}
	}
}

// Nothing but the call refers to its arguments, and the stack moves during it.
func TestArgumentsOutliveCollections(t *testing.T) {
	var deepen func(n int) int
	deepen = func(n int) int {
		if n == 0 {
			return 0
		}
		return 1 + deepen(n-1)
	}
	churn := func() {
		deepen(2000)
		runtime.GC()
		for range 64 {
			sink = slices.Repeat([]int64{-1}, 64)
		}
	}
	var oneAtATime sync.Mutex
	e := compile(t, `func.func private @churn()
	func.func @sum(%a: memref<?xi64>, %b: memref<?xi64>, %c: memref<?xi64>) -> i64 {
	  call @churn() : () -> ()
	  %i = arith.constant 63 : index
	  %x = memref.load %a[%i] : memref<?xi64>
	  %y = memref.load %b[%i] : memref<?xi64>
	  %z = memref.load %c[%i] : memref<?xi64>
	  %xy = arith.addi %x, %y : i64
	  %r = arith.addi %xy, %z : i64
	  return %r : i64
	}`, jit.EngineOpts{Functions: map[string]any{"churn": func() {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		churn()
	}}})
	sum := typed[func([]int64, jit.MemRef[int64], []int64) int64](t, e, "sum")
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			filled := func(n int64) []int64 { return slices.Repeat([]int64{n}, 64) }
			if got := sum(filled(1), jit.NewMemRef(filled(20), 64), filled(300)); got != 321 {
				t.Errorf("got %d", got)
			}
		})
	}
	wg.Wait()
}

var sink []int64

func BenchmarkCall(b *testing.B) {
	e := compile(b, matmul+identities("i64"))
	one := jit.NewMemRef([]float32{0}, 1, 1)
	scalar, multiply := typed[func(int64) int64](b, e, "i64"), typed[func(a, b, c jit.MemRef[float32])](b, e, "matmul")
	for name, call := range map[string]func(){
		"Func/i64":    func() { scalar(1) },
		"Func/matmul": func() { multiply(one, one, one) },
		"Call/i64":    func() { e.Call("i64", 1) },
		"Call/matmul": func() { e.Call("matmul", one, one, one) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call()
			}
		})
	}
}
