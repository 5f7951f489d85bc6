package jit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file has uses of ops that MLIR's own passes leave, or get wrong.

func need22(t *testing.T) {
	if mlir.Version() < 22 {
		t.Skip("the cases are written for MLIR 22")
	}
}

func TestVectorsOfBoolsInMemory(t *testing.T) {
	need22(t)
	const all = "%all = arith.constant dense<true> : vector<4xi1>\n"
	bodies := []string{
		"%v = vector.load %from[%i] : $M, $V  vector.store %v, %to[%i] : $M, $V",
		"%v = affine.vector_load %from[1] : $M, $V  affine.vector_store %v, %to[1] : $M, $V",
		"%no = arith.constant false  %v = vector.transfer_read %from[%i], %no : $M, $V  vector.transfer_write %v, %to[%i] : $V, $M",
		all + "%v = vector.maskedload %from[%i], %all, %all : $M, $V, $V into $V  vector.maskedstore %to[%i], %all, %v : $M, $V, $V",
		all + "%v = vector.expandload %from[%i], %all, %all : $M, $V, $V into $V  vector.compressstore %to[%i], %all, %v : $M, $V, $V",
		all + `%n = vector.step : vector<4xindex>
		%v = vector.gather %from[%i][%n], %all, %all : $M, vector<4xindex>, $V, $V into $V
		vector.scatter %to[%i][%n], %all, %v : $M, vector<4xindex>, $V, $V`,
	}
	for _, body := range bodies {
		e := compile(t, strings.NewReplacer("$M", "memref<?xi1>", "$V", "vector<4xi1>").Replace(
			"func.func @f(%from: $M, %to: $M, %i: index) -> $V {"+body+"\nreturn %v : $V }"))
		to := make([]bool, 6)
		wantCall(t, e, "f", []any{[]bool{true, true, false, true, true, true}, to, 1}, [4]bool{true, false, true, true})
		if !slices.Equal(to, []bool{false, true, false, true, true, false}) {
			t.Errorf("%s stored %v", body, to)
		}
	}
	wantCall(t, compile(t, `func.func @f(%t: tensor<2x2xi1>, %pad: i1) -> vector<2x3xi1> {
	  %c0 = arith.constant 0 : index
	  %v = vector.transfer_read %t[%c0, %c0], %pad : tensor<2x2xi1>, vector<2x3xi1>
	  return %v : vector<2x3xi1>
	}`), "f", []any{[]bool{false, true, true, false}, true}, [2][3]bool{{false, true, true}, {true, false, true}})
}

func TestVectorsThatMemoryWouldGarble(t *testing.T) {
	for want, text := range map[string]string{
		"memref<4xi24>, whose elements have gaps": `(%m: memref<4xi24>, %v: vector<4xi24>, %i: index) {
			vector.store %v, %m[%i] : memref<4xi24>, vector<4xi24>  return }`,
		"memref<4xi1>, whose elements have gaps": `(%m: memref<4xi1>) -> memref<vector<4xi1>> {
			%r = vector.type_cast %m : memref<4xi1> to memref<vector<4xi1>>  return %r : memref<vector<4xi1>> }`,
		"whose rows LLVM pads": `(%m: memref<2x3xf32>) -> memref<vector<2x3xf32>> {
			%r = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>  return %r : memref<vector<2x3xf32>> }`,
	} {
		_, err := jit.NewEngine(expect.Module(t, "func.func @f"+text))
		expect.Error(t, err, want)
	}
}

func TestRowsChosenAtRunTime(t *testing.T) {
	need22(t)
	e := compile(t, `func.func @f(%v: vector<3x2x2xi32>, %i: index, %j: index) -> (vector<2x2xi32>, vector<3x2x2xi32>, vector<3x2x2xi32>) {
	  %plane = vector.extract %v[%i] : vector<2x2xi32> from vector<3x2x2xi32>
	  %row = vector.extract %v[%i, %j] : vector<2xi32> from vector<3x2x2xi32>
	  %x = vector.extract %v[%i, 0, %j] : i32 from vector<3x2x2xi32>
	  %withRow = vector.insert %row, %v[%j, %j] : vector<2xi32> into vector<3x2x2xi32>
	  %withX = vector.insert %x, %v[1, %j, %j] : i32 into vector<3x2x2xi32>
	  return %plane, %withRow, %withX : vector<2x2xi32>, vector<3x2x2xi32>, vector<3x2x2xi32>
	}`)
	v := [3][2][2]int32{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}, {{9, 10}, {11, 12}}}
	for i := range 3 {
		for j := range 2 {
			withRow, withX := v, v
			withRow[j][j], withX[1][j][j] = v[i][j], v[i][0][j]
			wantCall(t, e, "f", []any{v, i, j}, v[i], withRow, withX)
		}
	}
}

func TestLoadAndStoreOfSeveralRows(t *testing.T) {
	need22(t)
	e := compile(t, `func.func @f(%m: memref<3x3xi32>, %zero: index, %one: index) -> vector<2x2xi32> {
	  %v = vector.load %m[%one, %zero] : memref<3x3xi32>, vector<2x2xi32>
	  vector.store %v, %m[%zero, %one] : memref<3x3xi32>, vector<2x2xi32>
	  return %v : vector<2x2xi32>
	}`)
	m := []int32{1, 2, 3, 4, 5, 6, 7, 8, 9}
	if wantCall(t, e, "f", []any{m, 0, 1}, [2][2]int32{{4, 5}, {7, 8}}); !slices.Equal(m, []int32{1, 4, 5, 4, 7, 8, 7, 8, 9}) {
		t.Errorf("the memref is now %v", m)
	}
}

func TestPoisonTensor(t *testing.T) {
	need22(t)
	wantCall(t, compile(t, `func.func @f(%x: i32) -> tensor<2xi32> {
	  %any = ub.poison : tensor<2xi32>
	  %r = linalg.fill ins(%x : i32) outs(%any : tensor<2xi32>) -> tensor<2xi32>
	  return %r : tensor<2xi32>
	}`), "f", []any{5}, jit.NewMemRef([]int32{5, 5}, 2))
}

func TestContractionOfNarrowFactors(t *testing.T) {
	need22(t)
	const dot = `vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}`
	e := compile(t, fmt.Sprintf(`func.func @f(%%a: vector<2xi8>, %%n: i32, %%b: vector<2xf32>, %%x: f64, %%mask: vector<2xi1>) -> (i32, f64) {
	  %%r = %s %%a, %%a, %%n : vector<2xi8>, vector<2xi8> into i32
	  %%s = vector.mask %%mask { %[1]s %%b, %%b, %%x : vector<2xf32>, vector<2xf32> into f64 } : vector<2xi1> -> f64
	  return %%r, %%s : i32, f64
	}`, dot))
	wantCall(t, e, "f", []any{[2]int8{100, -120}, 1, [2]float32{4097, 5}, 0.5, [2]bool{true, false}}, int32(100*100+120*120+1), 4097*4097+0.5)
}

func TestAffineOpsCarryTensors(t *testing.T) {
	need22(t)
	e, live := counted(t, `func.func @f(%t: tensor<2xi32>) -> i32 {
	  %r = affine.for %i = 0 to 5 iter_args(%x = %t) -> tensor<2xi32> {
	    %y = affine.if affine_set<(i) : (i - 2 >= 0)>(%i) -> tensor<2xi32> {
	      %twice = arith.addi %x, %x : tensor<2xi32>
	      affine.yield %twice : tensor<2xi32>
	    } else {
	      affine.yield %x : tensor<2xi32>
	    }
	    affine.yield %y : tensor<2xi32>
	  }
	  %c1 = arith.constant 1 : index
	  %last = tensor.extract %r[%c1] : tensor<2xi32>
	  return %last : i32
	}`)
	if wantCall(t, e, "f", []any{[]int32{1, 3}}, int32(24)); live() != 0 {
		t.Errorf("%d allocations are left", live())
	}
}

func TestSoftmaxOnMemRefs(t *testing.T) {
	need22(t)
	e := compile(t, `func.func @f(%in: memref<?xf32>, %out: memref<?xf32>) {
	  linalg.softmax dimension(0) ins(%in : memref<?xf32>) outs(%out : memref<?xf32>)
	  return
	}`)
	in, out, want := []float32{3, -1000, 3}, make([]float32, 3), []float32{0.5, 0, 0.5}
	if wantCall(t, e, "f", []any{in, out}); !slices.Equal(out, want) || in[0] != 3 {
		t.Errorf("got %v, and the input is now %v", out, in)
	}
	if wantCall(t, e, "f", []any{in, in}); !slices.Equal(in, want) {
		t.Errorf("in place, got %v", in)
	}
}
