memref.global "private" @table : memref<4xf32> = dense<1.0>
ml_program.global private mutable @count(dense<0> : tensor<i32>) : tensor<i32>
func.func @effects(%a: memref<4xf32>, %i: index, %n: i32, %go: i1) {
  %heap = memref.alloc() : memref<4xf32>
  %stack = memref.alloca() : memref<f32>
  %table = memref.get_global @table : memref<4xf32>
  memref.copy %table, %heap : memref<4xf32> to memref<4xf32>
  scf.if %go {
    %x = memref.load %a[%i] : memref<4xf32>
    memref.store %x, %heap[%i] : memref<4xf32>
  }
  linalg.add ins(%a, %heap : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  memref.dealloc %heap : memref<4xf32>
  %count = ml_program.global_load @count : tensor<i32>
  %two = arith.constant 2 : i32
  %safe = arith.divsi %n, %two : i32
  %unsafe = arith.divsi %two, %n : i32
  %sum = arith.addi %n, %two : i32
  %same = arith.addi %two, %n : i32
  %size = index.constant 7
  %poison = ub.poison : f32
  %null = llvm.mlir.zero : !llvm.ptr
  return
}
// -----
func.func @loops(%n: index, %x: f32, %go: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %sum = scf.for %i = %c0 to %n step %c2 iter_args(%s = %x) -> f32 {
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  affine.for %i = 1 to %n step 3 {
  }
  scf.forall (%i, %j) in (%n, 8) {
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c2) {
  }
  %last = scf.while (%s = %x) : (f32) -> f32 {
    scf.condition(%go) %s : f32
  } do {
  ^bb0(%s: f32):
    scf.yield %sum : f32
  }
  return
}
// -----
func.func private @declared(i32) -> i32
func.func @calls(%n: i32) -> i32 {
  %f = constant @declared : (i32) -> i32
  %a = call @declared(%n) : (i32) -> i32
  %b = call_indirect %f(%a) : (i32) -> i32
  %c = call @calls(%b) : (i32) -> i32
  return {see = [@inner::@declared]} %c : i32
}
module @inner {
  llvm.func @declared()
  llvm.func @caller() {
    llvm.call @declared() : () -> ()
    llvm.return
  }
}
// -----
func.func @diamond(%go: i1) -> i1 {
  cf.cond_br %go, ^left, ^right
^left:
  %a = arith.andi %go, %go : i1
  cf.br ^join(%a : i1)
^right:
  scf.execute_region {
    cf.br ^inner
  ^inner:
    scf.yield
  }
  cf.cond_br %go, ^right, ^join(%go : i1)
^join(%b: i1):
  return %b : i1
^lost:
  cf.br ^join(%go : i1)
}
