package jit_test

import (
	"fmt"
	"testing"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// counted compiles a module whose malloc and free report to Go. It returns how many
// allocations are live, and fails the test if anything else is freed.
func counted(t *testing.T, text string) (e *jit.Engine, live func() int) {
	blocks := map[uintptr][]byte{}
	redirect := pass.Func("redirect", func(module mlir.Operation) error {
		for _, name := range []string{"malloc", "free"} {
			if op, ok := module.LookupSymbol(name); ok {
				expect.OK(t, op.RenameSymbol("counted_"+name))
			}
		}
		return nil
	})
	return compile(t, text, jit.EngineOpts{Lowering: pass.Sequence(jit.DefaultLowering(), redirect), Functions: map[string]any{
		"counted_malloc": func(size int) *byte {
			block := make([]byte, size+1)
			blocks[uintptr(unsafe.Pointer(&block[0]))] = block
			return &block[0]
		},
		"counted_free": func(p uintptr) {
			if blocks[p] == nil && p != 0 {
				t.Errorf("%#x is freed, but is not allocated", p)
			}
			clear(blocks[p])
			delete(blocks, p)
		},
	}}), func() int { return len(blocks) }
}

// keeper is a module that keeps a buffer. Each function has the given parameters besides its own.
func keeper(more string) string {
	return fmt.Sprintf(`
	memref.global "private" @slot : memref<memref<1xi64>> = uninitialized
	func.func private @keep(%%m: memref<1xi64>) {
	  %%slot = memref.get_global @slot : memref<memref<1xi64>>
	  memref.store %%m, %%slot[] : memref<memref<1xi64>>
	  return
	}
	func.func @new(%%v: i64 %s) -> memref<1xi64> {
	  %%m = memref.alloc() : memref<1xi64>
	  affine.store %%v, %%m[0] : memref<1xi64>
	  call @keep(%%m) : (memref<1xi64>) -> ()
	  return %%m : memref<1xi64>
	}
	func.func @view(%%unused: i64 %[1]s) -> memref<1xi64> {
	  %%slot = memref.get_global @slot : memref<memref<1xi64>>
	  %%m = memref.load %%slot[] : memref<memref<1xi64>>
	  return %%m : memref<1xi64>
	}
	func.func @add(%%v: i64 %[1]s) {
	  %%m = call @view(%%v %s) : (i64 %s) -> memref<1xi64>
	  %%old = affine.load %%m[0] : memref<1xi64>
	  %%sum = arith.addi %%old, %%v : i64
	  affine.store %%sum, %%m[0] : memref<1xi64>
	  return
	}`, map[string]string{"tensor": ", %t: tensor<1xf32>"}[more], map[string]string{"tensor": ", %t"}[more], map[string]string{"tensor": ", tensor<1xf32>"}[more])
}

func TestKeptBuffersAreNotFreed(t *testing.T) {
	for more, tensor := range map[string][]any{"": nil, "tensor": {[]float32{0}}} {
		e := compile(t, keeper(more)+identities("tensor<1xf32>"))
		wantCall(t, e, "new", append([]any{70}, tensor...), jit.NewMemRef([]int64{70}, 1))
		for sum := int64(71); sum < 74; sum++ {
			wantCall(t, e, "add", append([]any{1}, tensor...))
			wantCall(t, e, "view", append([]any{0}, tensor...), jit.NewMemRef([]int64{sum}, 1))
		}
	}
}

func TestTemporariesAreFreed(t *testing.T) {
	if mlir.Version() < 21 {
		t.Skip("an older MLIR cannot bufferize all of these")
	}
	e, live := counted(t, `
	func.func private @double(%t: tensor<?xf32>) -> tensor<?xf32> {
	  %r = arith.addf %t, %t : tensor<?xf32>
	  return %r : tensor<?xf32>
	}
	func.func private @last(%t: tensor<?xf32>) -> f32 {
	  %c1 = arith.constant 1 : index
	  %r = tensor.extract %t[%c1] : tensor<?xf32>
	  return %r : f32
	}
	func.func @loop(%t: tensor<?xf32>, %n: index) -> f32 {
	  %c0 = arith.constant 0 : index
	  %c1 = arith.constant 1 : index
	  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %t) -> tensor<?xf32> {
	    %y = func.call @double(%x) : (tensor<?xf32>) -> tensor<?xf32>
	    scf.yield %y : tensor<?xf32>
	  }
	  %x = call @last(%r) : (tensor<?xf32>) -> f32
	  return %x : f32
	}
	func.func @branches(%t: tensor<?xf32>, %n: index) -> f32 {
	  %c0 = arith.constant 0 : index
	  %c1 = arith.constant 1 : index
	  cf.br ^test(%n, %t : index, tensor<?xf32>)
	^test(%left: index, %x: tensor<?xf32>):
	  %more = arith.cmpi ne, %left, %c0 : index
	  cf.cond_br %more, ^step, ^done
	^step:
	  %y = arith.addf %x, %x : tensor<?xf32>
	  %fewer = arith.subi %left, %c1 : index
	  cf.br ^test(%fewer, %y : index, tensor<?xf32>)
	^done:
	  %r = call @last(%x) : (tensor<?xf32>) -> f32
	  return %r : f32
	}
	func.func private @scratch(%n: index) -> memref<?xf32> {
	  %m = memref.alloc(%n) : memref<?xf32>
	  return %m : memref<?xf32>
	}
	func.func @manual(%t: tensor<?xf32>, %n: index) -> f32 {
	  %given = call @scratch(%n) : (index) -> memref<?xf32>
	  %own = memref.alloc(%n) : memref<?xf32>
	  %forgotten = memref.alloc(%n) : memref<?xf32>
	  %doubled = arith.addf %t, %t : tensor<?xf32>
	  %x = call @loop(%doubled, %n) : (tensor<?xf32>, index) -> f32
	  linalg.fill ins(%x : f32) outs(%forgotten : memref<?xf32>)
	  memref.copy %forgotten, %own : memref<?xf32> to memref<?xf32>
	  memref.copy %own, %given : memref<?xf32> to memref<?xf32>
	  %r = affine.load %given[0] : memref<?xf32>
	  memref.dealloc %given : memref<?xf32>
	  memref.dealloc %own : memref<?xf32>
	  return %r : f32
	}
	func.func @unrelated() {
	  cf.br ^again
	^again:
	  cf.br ^again
	}`)
	for name, want := range map[string]float32{"loop": 24, "branches": 24, "manual": 48} {
		if wantCall(t, e, name, []any{[]float32{1, 3}, 3}, want); live() != 0 {
			t.Fatalf("@%s leaves %d allocations", name, live())
		}
	}
}
