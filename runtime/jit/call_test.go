package jit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
)

func compile(t testing.TB, text string, opts ...jit.EngineOpts) *jit.Engine {
	t.Helper()
	e, err := jit.NewEngine(expect.Module(t, text), opts...)
	expect.OK(t, err)
	t.Cleanup(e.Close)
	return e
}

// wantCall checks the results of a call, with their Go types.
func wantCall(t *testing.T, e *jit.Engine, name string, args []any, want ...any) {
	t.Helper()
	got, err := e.Call(name, args...)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("@%s%v: got %#v and the error %v, want %#v", name, args, got, err, want)
	}
}

// identities defines, for each type, a function of that name that returns its argument.
func identities(types ...string) string {
	var text strings.Builder
	for _, t := range types {
		fmt.Fprintf(&text, "func.func @%q(%%x: %[1]s) -> %[1]s { return %%x : %[1]s }\n", t)
	}
	return text.String()
}

func TestScalars(t *testing.T) {
	types := []string{"i1", "f64", "i8", "i16", "si8", "complex<f32>", "ui8", "i32", "ui16", "i64", "f32", "ui32", "i1", "complex<f64>", "ui64", "index"}
	values := []any{true, -2.5, int8(-128), int16(32767), int8(3), complex64(1 + 2i), uint8(255), int32(-7), uint16(65535),
		int64(math.MinInt64), float32(0.1), uint32(math.MaxUint32), false, 3 - 4i, uint64(math.MaxUint64), -9}
	var arguments, names []string
	for i, t := range types {
		arguments, names = append(arguments, fmt.Sprintf("%%a%d: %s", i, t)), append(names, fmt.Sprint("%a", i))
	}
	all := fmt.Sprintf("func.func @all(%s) -> (%[3]s) { return %[2]s : %[3]s }", strings.Join(arguments, ","), strings.Join(names, ","), strings.Join(types, ","))
	e := compile(t, all+identities(slices.Compact(slices.Sorted(slices.Values(types)))...))
	wantCall(t, e, "all", values, values...)
	for i, name := range types {
		wantCall(t, e, name, values[i:i+1], values[i])
	}

	type celsius float64
	wantCall(t, e, "f32", []any{celsius(1.5)}, float32(1.5))
	wantCall(t, e, "i8", []any{uint8(255)}, int8(-1))
	wantCall(t, e, "ui8", []any{255}, uint8(255))
	for _, c := range []struct {
		name string
		arg  any
		want string
	}{
		{"i8", 128, "argument 0 is i8: 128 is out of its range"},
		{"i8", -129, "-129 is out of its range"},
		{"i8", uint16(256), "256 is out of its range"},
		{"si8", uint8(128), "128 is out of its range"},
		{"ui64", -1, "-1 is out of its range"},
		{"f32", 1e300, "1e+300 is out of its range"},
		{"f64", 1, "got int, want float64"},
		{"i1", 1, "got int, want bool"},
		{"i32", nil, "got nil, want int32"},
		{"i32", []int32{1}, "got []int32, want int32"},
	} {
		_, err := e.Call(c.name, c.arg)
		expect.Error(t, err, c.want)
	}
	_, err := e.Call("i32", 1, 2)
	expect.Error(t, err, "cannot call @i32: got 2 arguments, but its type is (i32) -> i32")
}

func TestMemRefArguments(t *testing.T) {
	const strided, shifted = "memref<?x?xi32, strided<[?, ?], offset: ?>>", "memref<2xi32, strided<[2], offset: 5>>"
	e := compile(t, identities("memref<?xf32>", "memref<2x3xi32>", "memref<?x?xi32>", "memref<f64>", strided, shifted,
		"memref<?xi1>", "memref<?xindex>", "memref<?xf16>", "memref<?xcomplex<f64>>", "memref<?xui8>",
		"memref<*xi32>", "vector<2x3xi32>", "vector<3xi1>", "vector<f64>", "!llvm.ptr"))
	six := []int32{1, 2, 3, 4, 5, 6}
	view := func(shape, strides []int) jit.MemRef[int32] {
		return jit.MemRef[int32]{Data: six, Shape: shape, Strides: strides}
	}
	for _, c := range []struct {
		name      string
		arg, want any
	}{
		{"memref<?xf32>", []float32{1, 2}, jit.NewMemRef([]float32{1, 2}, 2)},
		{"memref<?xf32>", []float32(nil), jit.NewMemRef([]float32{}, 0)},
		{"memref<2x3xi32>", six, jit.NewMemRef(six, 2, 3)},
		{"memref<?x?xi32>", new(jit.NewMemRef([]uint32{7}, 1, 1)), jit.NewMemRef([]int32{7}, 1, 1)},
		{"memref<?x?xi32>", view([]int{1, 2}, []int{99, 1}), jit.NewMemRef(six[:2], 1, 2)},
		{"memref<f64>", []float64{8}, jit.NewMemRef([]float64{8}, []int{}...)},
		{strided, view([]int{3, 2}, []int{1, 3}), jit.NewMemRef([]int32{1, 4, 2, 5, 3, 6}, 3, 2)},
		{strided, view([]int{2, 2}, []int{0, 5}), jit.NewMemRef([]int32{1, 6, 1, 6}, 2, 2)},
		{strided, view([]int{2, 3}, []int{-3, 1}), jit.NewMemRef([]int32{4, 5, 6, 1, 2, 3}, 2, 3)},
		{strided, view([]int{2, 2}, []int{-1, -4}), jit.NewMemRef([]int32{6, 2, 5, 1}, 2, 2)},
		{"memref<*xi32>", six, jit.NewMemRef(six, 6)},
		{"memref<*xi32>", view([]int{3, 1, 2}, []int{1, 0, 3}), jit.NewMemRef([]int32{1, 4, 2, 5, 3, 6}, 3, 1, 2)},
		{"vector<2x3xi32>", [2][3]int32{{1, 2, 3}, {4, 5, 6}}, [2][3]int32{{1, 2, 3}, {4, 5, 6}}},
		{"vector<3xi1>", [3]bool{true, false, true}, [3]bool{true, false, true}},
		{"vector<f64>", [1]float64{8}, [1]float64{8}},
		{"!llvm.ptr", six, unsafe.Pointer(&six[0])},
		{"!llvm.ptr", &six[1], unsafe.Pointer(&six[1])},
		{"!llvm.ptr", nil, unsafe.Pointer(nil)},
		{shifted, view([]int{2}, []int{2}), jit.NewMemRef([]int32{1, 3}, 2)},
		{"memref<?xi1>", []bool{true, false}, jit.NewMemRef([]bool{true, false}, 2)},
		{"memref<?xindex>", []int64{-1}, jit.NewMemRef([]int{-1}, 1)},
		{"memref<?xf16>", []uint16{0x3c00}, jit.NewMemRef([]uint16{0x3c00}, 1)},
		{"memref<?xcomplex<f64>>", []complex128{1i, 2}, jit.NewMemRef([]complex128{1i, 2}, 2)},
	} {
		wantCall(t, e, c.name, []any{c.arg}, c.want)
	}
	for _, c := range []struct {
		name string
		arg  any
		want string
	}{
		{"memref<?xf32>", []float64{1}, "argument 0 is memref<?xf32>: got []float64, want []float32 or jit.MemRef[float32]"},
		{"memref<?xf32>", float32(1), "got float32, want []float32"},
		{"memref<?xf32>", (*jit.MemRef[float32])(nil), "want []float32"},
		{"memref<?xui8>", []int8{1}, "got []int8, want []uint8"},
		{"memref<?xf32>", jit.NewMemRef([]float32{1}, 1, 1), "got the shape [1 1]"},
		{"memref<2x3xi32>", six[:5], "the shape [2 3] does not fit a slice of length 5"},
		{"memref<2x3xi32>", jit.NewMemRef(six, 3, 2), "got the shape [3 2]"},
		{"memref<?x?xi32>", six, "a slice has no shape; pass jit.NewMemRef"},
		{"memref<?x?xi32>", jit.NewMemRef(six, -2, -3), "got the shape [-2 -3]"},
		{"memref<?x?xi32>", jit.NewMemRef(six[:0], 1<<32, 1<<32), "does not fit a slice of length 0"},
		{"memref<?x?xi32>", view([]int{2, 2}, []int{3, 1}), "dimension 0 has the stride 3, want 2"},
		{strided, view([]int{2, 3}, []int{4, 1}), "with the strides [4 1] does not fit a slice of length 6"},
		{strided, view([]int{2, 3}, []int{-4, 1}), "with the strides [-4 1] does not fit"},
		{strided, view([]int{2, 1}, []int{math.MinInt, 1}), "does not fit"},
		{strided, view([]int{2, 3}, []int{1}), "with the strides [1] does not fit"},
		{strided, view([]int{5, 1}, []int{1 << 62, 1}), "does not fit"},
		{"vector<2x3xi32>", [6]int32{}, "got [6]int32, want [2][3]int32"},
		{"!llvm.ptr", 8, "got int, want unsafe.Pointer"},
		{shifted, six[:2], "dimension 0 has the stride 1, want 2"},
	} {
		_, err := e.Call(c.name, c.arg)
		expect.Error(t, err, c.want)
	}
}

// Freeing any of these results but the first two, or the first twice, would crash.
func TestWhoFreesAResult(t *testing.T) {
	e := compile(t, `
	memref.global "private" constant @table : memref<2xi32> = dense<[10, 20]>
	func.func @kinds(%m: memref<?xi32>) -> (i8, memref<2xi32>, memref<2xi32>, memref<2xi32>, memref<2xi32, strided<[2], offset: 1>>) {
	  %global = memref.get_global @table : memref<2xi32>
	  %new = memref.alloc() {alignment = 64} : memref<2xi32>
	  memref.copy %global, %new : memref<2xi32> to memref<2xi32>
	  %view = memref.subview %m[1] [2] [2] : memref<?xi32> to memref<2xi32, strided<[2], offset: 1>>
	  %byte = arith.constant 9 : i8
	  return %byte, %new, %new, %global, %view : i8, memref<2xi32>, memref<2xi32>, memref<2xi32>, memref<2xi32, strided<[2], offset: 1>>
	}
	func.func @dealloc(%m: memref<?xi32>) {
	  memref.dealloc %m : memref<?xi32>
	  return
	}
	func.func @allocate(%n: index) -> (index, memref<?xi8>) {
	  %new = memref.alloc(%n) : memref<?xi8>
	  %address = memref.extract_aligned_pointer_as_index %new : memref<?xi8> -> index
	  return %address, %new : index, memref<?xi8>
	}`)
	table := jit.NewMemRef([]int32{10, 20}, 2)
	wantCall(t, e, "kinds", []any{[]int32{1, 2, 3, 4}}, int8(9), table, table, table, jit.NewMemRef([]int32{2, 4}, 2))
	wantCall(t, e, "dealloc", []any{[]int32{1}})

	const calls = 200
	addresses := map[any]bool{}
	for range calls {
		results, err := e.Call("allocate", 4096)
		expect.OK(t, err)
		addresses[results[0]] = true
	}
	if len(addresses) > calls/2 {
		t.Errorf("%d calls had %d addresses, so results are not freed", calls, len(addresses))
	}
}

const matmul = `
func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
func.func @tensors(%a: tensor<?x?xf32>, %b: tensor<?x?xf32> {my.note}, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %e = math.absf %d : tensor<?x?xf32>
  return %e : tensor<?x?xf32>
}`

func TestMatmulMatchesGo(t *testing.T) {
	e := compile(t, matmul)
	var wg sync.WaitGroup
	for seed := range uint64(8) {
		wg.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			m, k, n := 1+random.IntN(20), 1+random.IntN(20), 1+random.IntN(20)
			a, b, c, want := make([]float32, m*k), make([]float32, k*n), make([]float32, m*n), make([]float32, m*n)
			for _, matrix := range [][]float32{a, b} {
				for i := range matrix {
					matrix[i] = float32(random.IntN(100))
				}
			}
			for i := range want {
				for j := range k {
					want[i] += a[i/n*k+j] * b[j*n+i%n]
				}
			}
			runtime.GC()
			args := []any{jit.NewMemRef(a, m, k), jit.NewMemRef(b, k, n), jit.NewMemRef(c, m, n)}
			wantCall(t, e, "tensors", args, jit.NewMemRef(want, m, n))
			if slices.Max(c) != 0 {
				t.Errorf("the function wrote to its tensor argument: %v", c)
			}
			if wantCall(t, e, "matmul", args); !slices.Equal(c, want) {
				t.Errorf("got %v, want %v", c, want)
			}
		})
	}
	wg.Wait()
}
